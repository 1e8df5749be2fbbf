package shatter.catalog;

import com.google.auto.service.AutoService;
import shatter.InputException;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.space.Points;

/** Polynomials of bounded degree. */
@AutoService(ClassDefinition.class)
public class PolynomialClass extends ClassDefinition {
    static final Parameter BIAS = Parameter.choice("bias", "false leaves out the constant term", "true", "false");

    public PolynomialClass() {
        this("polynomial", Parameter.integer("degree", "the highest degree"), BIAS);
    }

    PolynomialClass(String name, Parameter... parameters) {
        super(PolynomialThreshold.class, name, "decided exactly", parameters);
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return new PolynomialThreshold(arguments.integer("degree", 0, 1000), arguments.flag("bias"));
    }

    @Override
    void requireSuitable(Arguments arguments, Points points) {

        for (int i = 0; !arguments.flag("bias") && i < points.size(); i++) {
            if (points.get(i).stream().allMatch(x -> x.signum() == 0)) {
                throw new InputException(
                        "point %d is the origin. With bias=false it lies on every boundary, and %s separates strictly",
                        i, this);
            }
        }
    }
}
