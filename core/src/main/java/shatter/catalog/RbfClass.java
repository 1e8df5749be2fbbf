package shatter.catalog;

import com.google.auto.service.AutoService;
import shatter.Internal;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.RbfNetwork;

/** Gaussian networks of uniform width. */
@AutoService(ModelClass.class)
@Internal
public final class RbfClass extends ModelClass {
    public RbfClass() {
        super("rbf", "searched", Parameter.integer("k", "Gaussian units"));
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return new RbfNetwork(arguments.integer("k", 1, 100), true, false);
    }

    @Override
    long maxWeights() {
        return MAX_SEARCHED_WEIGHTS;
    }
}
