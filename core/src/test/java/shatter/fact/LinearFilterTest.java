package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.leaves.Branches.branch;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shatter.model.Ball;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.space.Points;

/** The signs in doubles, against exact arithmetic where rounding decides. */
class LinearFilterTest {
    private static final Model THROUGH_ORIGIN = new PolynomialThreshold(1, false);

    private static LinearFilter filter(Problem problem) {
        return new LinearFilter(problem.model().lifted().orElseThrow(), problem.points(), List.of());
    }

    private static boolean cancels(Model model, String labels, int... rows) {
        return filter(onLine(model, 3)).cancels(branch(labels), new Balance(rows));
    }

    @Test
    void aBalanceMustLieOnThePrefixAndTheDemand() {
        assertThat(cancels(HALFSPACE, "101", 0, 1, 2)).isTrue();
        assertThat(cancels(HALFSPACE, "100", 0, 1, 2)).isFalse();
        assertThat(cancels(HALFSPACE, "111")).isFalse();
        assertThat(cancels(HALFSPACE, "01", 0, 1, 2)).isFalse();
        assertThat(cancels(HALFSPACE, "010", -1)).isFalse();
        assertThat(cancels(HALFSPACE, "010", 3)).isFalse();
        assertThat(cancels(new Ball(), "101", 0, 1, 2, 3)).isTrue();
        assertThat(cancels(new Ball(), "010", 0, 1, 2, 3)).isFalse();
    }

    /** Takes the labels that the weights were found to give, and compares them with exact arithmetic. */
    private static int certainLabels(LinearFilter filter, Problem problem, double[] weights) {
        long[] labels = new long[(problem.size() + 63) / 64];
        int certain = filter.label(new Weights(weights), labels);
        RealArithmetic exact = new RealArithmetic(1 << 14);
        List<Real> outputs =
                problem.model().signedValues(exact, filter.witness(new Weights(weights)), problem.points());
        for (int i = 0; i < certain; i++) {
            assertThat(exact.sign(outputs.get(i)))
                    .isEqualTo((labels[i >> 6] >>> i & 1) != 0 ? Sign.POSITIVE : Sign.NEGATIVE);
        }
        return certain;
    }

    @Test
    void clearSignsAreRightAtAnyScaleAndInEveryWord() {
        Random random = new Random(7);
        for (int trial = 0; trial < 6; trial++) {
            Problem problem = new Problem(
                    THROUGH_ORIGIN,
                    Points.of(
                            trial < 2 ? 130 : 12,
                            9,
                            (i, j) -> Rational.of(1 + 2L * random.nextInt(99) - 100, 7)
                                    .shift(1200L * (i % 2 + j % 2 - 1))));
            LinearFilter filter = filter(problem);
            for (int only = trial < 2 ? -1 : 3; only < (trial < 2 ? 0 : 9); only++) {
                double[] weights = new double[9];
                int kept = only;
                Arrays.setAll(weights, j -> kept < 0 || j == kept || j == 0 ? random.nextGaussian() : 0);
                assertThat(certainLabels(filter, problem, weights)).isEqualTo(problem.size());
            }
        }
    }

    /** Two features all but cancel, so the sum in doubles is rounding error alone. */
    @Test
    void aSumThatIsAllRoundingErrorHasNoSign() {
        Random random = new Random(8);
        int certain = 0;
        for (int trial = 0; trial < 300; trial++) {
            Problem problem =
                    new Problem(THROUGH_ORIGIN, Points.of(1, 6, (i, j) -> Rational.of(1 + random.nextInt(999), 21)));
            LinearFilter filter = filter(problem);
            int first = trial % 6;
            int second = (first + 1 + random.nextInt(5)) % 6;
            double[] weights = new double[6];
            weights[first] = Math.scalb(
                    random.nextGaussian(), List.of(0, 200, -200, -1070, 1015).get(trial % 5));
            weights[second] = -weights[first]
                    * (filter.row(0)[first] / filter.row(0)[second])
                    * (1 + (trial % 7 == 0 ? 0x1p-40 : 0x1p-52 * (random.nextInt(3) - 1)));
            certain += certainLabels(filter, problem, weights);
        }
        assertThat(certain).isBetween(10, 50);
    }

    @Test
    void aTieInALaterWordEndsTheKnownLabels() {
        Problem problem = new Problem(THROUGH_ORIGIN, Points.of(140, 1, (i, j) -> Rational.of(i - 100)));
        assertThat(certainLabels(filter(problem), problem, new double[] {1})).isEqualTo(100);
    }

    @Test
    void weightsMustFitTheClass() {
        Problem problem = onLine(new Ball(), 3);
        LinearFilter filter = filter(problem);
        assertThat(certainLabels(filter, problem, new double[] {-1, 5, -4.5})).isEqualTo(3);
        for (double[] weights : List.of(
                new double[] {1, -5, 4.5}, new double[] {1, 0, 0}, new double[] {1, 0, -1, 0}, new double[] {1, -1})) {
            assertThat(filter.label(new Weights(weights), new long[1])).isZero();
        }
        assertThat(filter(onLine(HALFSPACE, 1)).label(new Weights(new double[2]), new long[1]))
                .isZero();
    }
}
