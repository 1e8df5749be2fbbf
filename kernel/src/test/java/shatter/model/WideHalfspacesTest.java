package shatter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.numbers;
import static shatter.Given.points;
import static shatter.Given.problem;

import java.util.List;
import org.junit.jupiter.api.Test;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;

/** Half-spaces whose boundary has a width, from a margin or from radii. */
class WideHalfspacesTest {
    private static final Rational TOO_LONG = Rational.powerOfTwo(-5000);

    private static List<Real> outputs(Model model, String weights, String points) {
        RealArithmetic exact = new RealArithmetic(64);
        return model.outputs(exact, exact.constants(numbers(weights)), points(points));
    }

    /** The weights (3, 4) have length 5, so a margin of 2 asks for sums of size 10. */
    @Test
    void aSumInsideTheMarginIsZero() {
        Model model = new MarginHalfspace(new Margin(Rational.of(2), Rational.ZERO));
        assertThat(outputs(model, "1 3 4", "3,0 0,2 0,0 -2,-1 -1,-2 4,0")).isEqualTo(numbers("10 0 0 0 -10 13"));
    }

    /** With radii 1 and 1/2, the weights (3, -4) can move a sum by 5. */
    @Test
    void aSumThatTheRadiiCanUndoIsZero() {
        String points = "2,0 1,-1/2 -1,1/2 -2,0";
        assertThat(outputs(new RoundedHalfspace(false, numbers("1 1/2")), "3 -4", points))
                .isEqualTo(numbers("6 0 0 -6"));
        assertThat(outputs(new RoundedHalfspace(true, numbers("1 1/2")), "1 3 -4", points))
                .isEqualTo(numbers("7 6 0 0"));
    }

    @Test
    void marginsTailsAndRadiiHaveTheirRanges() {
        for (Rational wrong : List.of(Rational.of(-1, 2), TOO_LONG)) {
            assertBadInput("a margin cannot", () -> new Margin(wrong, Rational.ZERO));
            assertBadInput("the tail is a share", () -> new Margin(Rational.ONE, wrong));
            assertBadInput("a radius is", () -> new RoundedHalfspace(true, List.of(wrong)));
        }
        assertBadInput("the tail is a share", () -> new Margin(Rational.ONE, Rational.of(3, 2)));
        assertBadInput("30,000 bits", () -> problem(new RoundedHalfspace(true, numbers("1")), "1*2^40000"));
    }
}
