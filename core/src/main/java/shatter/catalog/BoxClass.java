package shatter.catalog;

import com.google.auto.service.AutoService;
import shatter.Internal;
import shatter.construct.Arguments;
import shatter.model.Box;
import shatter.model.Model;

/** Closed axis-parallel boxes. */
@AutoService(ModelClass.class)
@Internal
public final class BoxClass extends ModelClass {
    public BoxClass() {
        super("box", "decided exactly; axis-parallel, inside is 1");
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return new Box();
    }
}
