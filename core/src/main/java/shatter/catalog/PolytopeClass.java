package shatter.catalog;

import com.google.auto.service.AutoService;
import shatter.Internal;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.Polytope;
import shatter.model.Regions;

/** Intersections of closed half-spaces. */
@AutoService(ModelClass.class)
@Internal
public final class PolytopeClass extends ModelClass {
    public PolytopeClass() {
        super(
                "polytope",
                "decided exactly if small, else searched; inside is 1",
                Parameter.integer("k", "half-spaces"));
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return new Polytope(arguments.integer("k", 1, Regions.MAX_COUNT));
    }

    @Override
    long maxWeights() {
        return MAX_SEARCHED_WEIGHTS;
    }
}
