package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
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
import shatter.space.Labeling;
import shatter.space.Points;

/** The checks in doubles and longs, against exact arithmetic where rounding and overflow decide. */
public class LinearGuardsTest {
    private static final Model THROUGH_ORIGIN = new PolynomialThreshold(1, false);

    public static ScaledRows filter(Problem problem) {
        return new ScaledRows(problem.model().lifted().orElseThrow(), problem.points());
    }

    private static boolean cancels(Problem problem, String labels, String rows, long... multipliers) {
        int[] positions = numbers(rows).stream()
                .mapToInt(row -> row.floor().intValueExact())
                .toArray();
        int[] signs = Arrays.stream(positions)
                .map(row -> row == problem.size() || labels.charAt(row) == '1' ? 1 : -1)
                .toArray();
        long[] factors = IntStream.range(0, signs.length)
                .mapToLong(k -> signs[k] * multipliers[k])
                .toArray();
        return new SmallCircuits(filter(problem).rows()).cancels(positions, factors)
                && Circuits.arePositive(k -> Long.signum(factors[k]), signs);
    }

    @Test
    void wholeMultipliersMustBePositiveAndCancelOnThePrefix() {
        Problem line = onLine(HALFSPACE, 3);
        assertThat(cancels(line, "101", "0 1 2", 1, 2, 1)).isTrue();
        assertThat(cancels(line, "100", "0 1 2", 1, 2, 1)).isFalse();
        assertThat(cancels(line, "10", "0 1", 1, 1)).isFalse();
        assertThat(cancels(line, "111", "0 1 2", 1, -2, 1)).isFalse();
        assertThat(cancels(line, "111", "0 1 2", 0, 0, 0)).isFalse();
        assertThat(new Balances(filter(line)).holds(new int[0], new int[0])).isFalse();
    }

    @Test
    void aBallsDemandCountsOnOneSideOnly() {
        Problem line = onLine(new Ball(), 3);
        assertThat(cancels(line, "101", "0 1 2 3", 1, 2, 1, 2)).isTrue();
        assertThat(cancels(line, "010", "0 1 2 3", 1, 2, 1, 2)).isFalse();
        assertThat(cancels(line, "111", "0 1 2 3", 1, 2, 1, 2)).isFalse();
    }

    @Test
    void nothingCancelsByOverflow() {
        assertThat(cancels(problem(THROUGH_ORIGIN, "4"), "1", "0", 1L << 62)).isFalse();
        assertThat(cancels(problem(THROUGH_ORIGIN, "1*2^64"), "1", "0", 1)).isFalse();
        for (String label : List.of("0", "1")) {
            assertThat(cancels(problem(THROUGH_ORIGIN, "1"), label, "0 0 0", Long.MAX_VALUE, Long.MAX_VALUE, 2))
                    .isFalse();
            assertThat(cancels(problem(THROUGH_ORIGIN, "1"), label, "0 0 0 0", 1L << 62, 1L << 62, 1L << 62, 1L << 62))
                    .isFalse();
        }
    }

    /** Products of two of these coordinates overflow a long, and their minors do not. */
    @Test
    void multipliersAreGuessedOnALatticeFarFromTheOrigin() {
        Problem far = problem(HALFSPACE, "1700000000000,5 1700000000003,1700000000005 1700000000006,3400000000005");
        assertThat(new SmallCircuits(filter(far).rows()).dependence(new int[] {0, 1, 2}))
                .containsExactly(3, -6, 3);
    }

    /** The first two rows are equal, so nothing inverts them, though half of each leaves only a tiny residual. */
    @Test
    void rowsThatNothingInvertsProveNothing() {
        Problem problem = problem(HALFSPACE, "1 1 1025/1024");
        assertThat(new Checker(problem, Precision.DEFAULT).outcome(new Labeling("110"), Given.witness("2049/2048 -1")))
                .isEqualTo(Outcome.REALIZED);
        assertThat(new Balances(filter(problem)).holds(new int[] {0, 1, 2}, new int[] {1, 1, -1}))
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
            int[] signs = Arrays.stream(rows)
                    .map(row -> row == labels.size() || labels.get(row) ? 1 : -1)
                    .toArray();
            int agreement =
                    Arrays.stream(rows).map(row -> signs[row] * dependency[row]).sum();
            boolean refuted = balances.holds(rows, signs);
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
