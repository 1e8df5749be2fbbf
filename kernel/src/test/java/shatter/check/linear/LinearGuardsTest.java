package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.branch;
import static shatter.Given.numbers;
import static shatter.Given.onLine;
import static shatter.Given.problem;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.model.Ball;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.proof.Balance;
import shatter.proof.Weights;
import shatter.space.Branch;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Prefix;

/** The checks in doubles and longs, against exact arithmetic where rounding and overflow decide. */
public class LinearGuardsTest {
    private static final Model THROUGH_ORIGIN = new PolynomialThreshold(1, false);

    public static LinearFilter filter(Problem problem) {
        return new LinearFilter(problem.model().lifted().orElseThrow(), problem.points());
    }

    private static boolean cancels(Problem problem, Prefix prefix, String rows, long... multipliers) {
        int[] positions = numbers(rows).stream()
                .mapToInt(row -> row.floor().intValueExact())
                .toArray();
        int[] signs = Arrays.stream(positions)
                .map(row -> row == problem.size() || prefix.get(row) ? 1 : -1)
                .toArray();
        return new SmallCircuits(filter(problem).rows()).cancels(positions, signs, multipliers);
    }

    private static boolean holds(Problem problem, String labels, int... rows) {
        return new Balances(filter(problem)).holds(branch(labels), new Balance(rows));
    }

    @Test
    void wholeMultipliersMustBePositiveAndCancelOnThePrefix() {
        Problem line = onLine(HALFSPACE, 3);
        assertThat(cancels(line, branch("101"), "0 1 2", 1, 2, 1)).isTrue();
        assertThat(cancels(line, branch("100"), "0 1 2", 1, 2, 1)).isFalse();
        assertThat(cancels(line, branch("10"), "0 1", 1, 1)).isFalse();
        assertThat(cancels(line, branch("111"), "0 1 2", 1, -2, 1)).isFalse();
        assertThat(cancels(line, branch("111"), "0 1 2", 0, 0, 0)).isFalse();
        assertThat(holds(line, "101", 0, 1, 2)).isTrue();
        assertThat(holds(line, "111")).isFalse();
        assertThat(holds(line, "01", 0, 1, 2)).isFalse();
        assertThat(holds(line, "010", -1)).isFalse();
        assertThat(holds(line, "010", 3)).isFalse();
    }

    @Test
    void aBallsDemandCountsOnOneSideOnly() {
        Problem line = onLine(new Ball(), 3);
        assertThat(cancels(line, branch("101"), "0 1 2 3", 1, 2, 1, 2)).isTrue();
        assertThat(cancels(line, branch("010"), "0 1 2 3", 1, 2, 1, 2)).isFalse();
        assertThat(cancels(line, branch("111"), "0 1 2 3", 1, 2, 1, 2)).isFalse();
    }

    @Test
    void nothingCancelsByOverflow() {
        assertThat(cancels(problem(THROUGH_ORIGIN, "4"), branch("1"), "0", 1L << 62))
                .isFalse();
        assertThat(cancels(problem(THROUGH_ORIGIN, "1*2^64"), branch("1"), "0", 1))
                .isFalse();
        for (String label : List.of("0", "1")) {
            assertThat(cancels(problem(THROUGH_ORIGIN, "1"), branch(label), "0 0 0", Long.MAX_VALUE, Long.MAX_VALUE, 2))
                    .isFalse();
            assertThat(cancels(
                            problem(THROUGH_ORIGIN, "1"),
                            branch(label),
                            "0 0 0 0",
                            1L << 62,
                            1L << 62,
                            1L << 62,
                            1L << 62))
                    .isFalse();
        }
    }

    /** The first two rows are equal, so nothing inverts them, though half of each leaves only a tiny residual. */
    @Test
    void rowsThatNothingInvertsProveNothing() {
        Problem problem = problem(HALFSPACE, "1 1 1025/1024");
        assertThat(new Checker(problem, Precision.DEFAULT).outcome(new Labeling("110"), Given.witness("2049/2048 -1")))
                .isEqualTo(Outcome.REALIZED);
        assertThat(new Balances(filter(problem)).holds(branch("110"), new Balance(new int[] {0, 1, 2})))
                .isFalse();
    }

    private static Rational determinant(List<List<Rational>> rows) {
        Rational sum = rows.isEmpty() ? Rational.ONE : Rational.ZERO;
        for (int i = 0; i < rows.size(); i++) {
            Rational minor = determinant(without(rows, i).stream()
                    .map(row -> row.subList(1, row.size()))
                    .toList());
            sum = sum.add(rows.get(i).get(0).multiply(minor).multiply(i % 2 == 0 ? 1 : -1));
        }
        return sum;
    }

    private static <T> List<T> without(List<T> list, int index) {
        List<T> rest = new ArrayList<>(list);
        rest.remove(index);
        return rest;
    }

    /** By Cramer's rule, the signs of the one dependency among n + 1 rows of n features. */
    public static int[] dependency(Problem problem) {
        List<List<Rational>> rows = problem.model().lifted().orElseThrow().rows(problem.points());
        return IntStream.range(0, rows.size())
                .map(i -> determinant(without(rows, i)).signum() * (i % 2 == 0 ? 1 : -1))
                .toArray();
    }

    /** Offers all the rows as a circuit for every labeling. Just the true balances must be accepted; returns how many. */
    private static int accepted(Problem problem) {
        Balances balances = new Balances(filter(problem));
        int[] dependency = dependency(problem);
        int[] rows = IntStream.range(0, dependency.length).toArray();
        int accepted = 0;
        for (int leaf = 0; leaf < 1 << problem.size(); leaf++) {
            Labeling labels = Labeling.at(leaf, problem.size());
            int agreement = Arrays.stream(rows)
                    .map(row -> row == labels.size() || labels.get(row) ? dependency[row] : -dependency[row])
                    .sum();
            boolean refuted = balances.holds(Branch.of(labels), new Balance(rows));
            assertThat(refuted).isEqualTo(Math.abs(agreement) == rows.length);
            accepted += refuted ? 1 : 0;
        }
        return accepted;
    }

    @Test
    void aCircuitRefutesJustTheRadonPartition() {
        assertThat(accepted(problem(HALFSPACE, "0,0 7,1 2,9 3,3"))).isEqualTo(2);
        assertThat(accepted(problem(HALFSPACE, "0,0 7,1 2,9 8,8"))).isEqualTo(2);
        assertThat(accepted(problem(new Ball(), "-3 1 4"))).isEqualTo(1);
    }

    @Test
    void roundingNeverGetsATinyMultipliersSignWrong() {
        Random random = new Random(6);
        int accepted = 0;
        for (int trial = 0; trial < 60; trial++) {
            accepted +=
                    accepted(nearlyDegenerate(random, List.of(30, 52, 60, 130).get(trial % 4)));
        }
        assertThat(accepted).isGreaterThan(100);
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

    /** The last point is a hair off the line through two others, so one multiplier is nearly 0. */
    public static Problem nearlyDegenerate(Random random, int hair) {
        Points corners = Points.of(3, 2, (i, j) -> Rational.of(random.nextInt(199) - 99L, 21));
        Rational share = Rational.of(1 + random.nextInt(6), 7);
        int from = random.nextInt(3);
        return new Problem(
                HALFSPACE,
                Points.of(
                        4,
                        2,
                        (i, j) -> i < 3
                                ? corners.get(i).get(j)
                                : corners.get(from)
                                        .get(j)
                                        .multiply(share)
                                        .add(corners.get((from + 1) % 3).get(j).multiply(Rational.ONE.subtract(share)))
                                        .add(Rational.of(random.nextInt(7) - 3).shift(-hair))));
    }
}
