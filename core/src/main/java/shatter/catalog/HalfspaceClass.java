package shatter.catalog;

import com.google.auto.service.AutoService;
import shatter.InputException;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Margin;
import shatter.model.MarginHalfspace;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;

/** Half-spaces, which are the polynomials of degree 1, and those that keep a margin. */
@AutoService(ClassDefinition.class)
public final class HalfspaceClass extends PolynomialClass {
    private static final Parameter MARGIN =
            decimal("margin", "the least distance from the boundary, in the units of the points");
    private static final Parameter TAIL =
            decimal("tail", "with margin=, the share of each label's worst points whose mean must keep it");

    public HalfspaceClass() {
        super("halfspace", BIAS, MARGIN, TAIL);
    }

    private static Parameter decimal(String name, String description) {
        return Parameter.of(name, description, text -> Rational.parse(text).toDecimalString())
                .optional();
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        if (!arguments.has("margin") && !arguments.has("tail")) {
            return new PolynomialThreshold(1, arguments.flag("bias"));
        }
        if (!arguments.has("margin") || arguments.rational("margin").signum() <= 0) {
            throw new InputException(
                    "margin= must be above 0, and tail= goes with it. Leave both out for plain half-spaces");
        }
        if (!arguments.flag("bias")) {
            throw new InputException(
                    "margin= is half the distance between the labels, so it does not go with bias=false");
        }
        return new MarginHalfspace(new Margin(
                arguments.rational("margin"), arguments.has("tail") ? arguments.rational("tail") : Rational.ZERO));
    }

    @Override
    long maxWeights() {
        return PolynomialThreshold.MAX_MONOMIALS;
    }
}
