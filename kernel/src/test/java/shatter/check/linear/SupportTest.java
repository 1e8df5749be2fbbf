package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.onLine;
import static shatter.Given.problem;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Refutation;
import shatter.space.Points;

/** Refutations that give only their points. */
class SupportTest {
    private static final Model THROUGH_ORIGIN = new PolynomialThreshold(1, false);

    private static ScaledRows filter(Problem problem) {
        return new ScaledRows(problem.model().lifted().orElseThrow(), problem.points());
    }

    private static boolean holds(Problem problem, String labels, String points) {
        String entry = "{\"labeling\":\"" + labels + "\",\"support\":{\"points\":[" + points + "]}}";
        assertThat(Certificate.formatOf(entry)).isEqualTo(2);
        return new EntryChecker(problem, Precision.DEFAULT).check(entry).outcome() == Outcome.IMPOSSIBLE;
    }

    @Test
    void aSupportHoldsJustWherePositiveMultipliersExist() {
        Problem square = problem(HALFSPACE, "0,0 1,1 0,1 1,0 2,2 0,0");
        assertThat(holds(square, "1100**", "3,2,1,0,0")).isTrue();
        assertThat(holds(square, "1010**", "0,1,2,3")).isFalse();
        assertThat(holds(square, "110***", "0,1,2,3")).isFalse();
        assertThat(holds(square, "1100**", "0,1,2")).isFalse();
        assertThat(holds(square, "1100**", "")).isFalse();
        assertThat(holds(square, "1100**", "0,1,2,3,6")).isFalse();
        assertThat(holds(square, "10**1*", "0,1,4")).isTrue();
        assertThat(holds(square, "01**0*", "0,1,4")).isTrue();
        assertThat(holds(square, "11**0*", "0,1,4")).isFalse();
        assertThat(holds(square, "101*1*", "0,1,2,4")).isFalse();
        assertThat(holds(square, "1****0", "0,5")).isTrue();
        assertThat(holds(square, "1****1", "0,5")).isFalse();
        assertThat(holds(problem(THROUGH_ORIGIN, "0,0 0,1"), "11", "0")).isTrue();
        assertThat(holds(problem(THROUGH_ORIGIN, "0,0 0,1"), "11", "1")).isFalse();
        assertThat(holds(onLine(new Box(), 3), "101", "0,1,2")).isFalse();
    }

    @Test
    void aBallsSupportMayLeaveSquaredLengthOverButNotShort() {
        assertThat(holds(onLine(new Ball(), 3), "101", "0,1,2")).isTrue();
        assertThat(holds(onLine(new Ball(), 3), "010", "0,1,2")).isFalse();
        assertThat(holds(onLine(new Ball(), 4), "0101", "0,1,2,3")).isTrue();
        assertThat(holds(problem(new Ball(), "0,0 1,1 0,1 1,0"), "0011", "0,1,2,3"))
                .isTrue();
    }

    @Test
    void whatVanishesOnlyInDoublesOrModuloThePrimesIsNotZero() {
        assertThat(holds(problem(THROUGH_ORIGIN, "1,1*2^-2000 1,0 0,1"), "10*", "0,1"))
                .isFalse();
        BigInteger product =
                Lifting.PRIMES.stream().map(BigInteger::valueOf).reduce(BigInteger.ONE, BigInteger::multiply);
        assertThat(holds(problem(THROUGH_ORIGIN, "1," + product + " 1,0"), "10", "0,1"))
                .isFalse();
        int prime = Lifting.PRIMES.get(0);
        assertThat(holds(problem(THROUGH_ORIGIN, "1,0,1 1," + prime + ",1 1," + 2 * prime + ",1"), "101", "0,1,2"))
                .isTrue();
    }

    @Test
    void anEarlierAnswerServesOnlyTheSameRowsAndLabels() {
        Balances balances = new Balances(filter(onLine(HALFSPACE, 4)));
        int[] rows = {0, 1, 2};
        assertThat(balances.holds(rows, new int[] {1, -1, 1})).isTrue();
        assertThat(balances.holds(rows, new int[] {1, -1, -1})).isFalse();
        assertThat(balances.holds(rows, new int[] {1, -1, -1})).isFalse();
        int[] signs = {1, -1, 1};
        assertThat(balances.holds(rows, signs)).isTrue();
        signs[2] = -1;
        assertThat(balances.holds(rows, signs)).isFalse();
        rows[1] = 3;
        assertThat(balances.holds(rows, new int[] {1, -1, 1})).isFalse();
    }

    /** The unit vectors, and a last point whose coordinates are their multipliers. A shear makes the sums inexact. */
    private static Problem simplex(int n, Rational least, int hair, Function<List<Rational>, List<Rational>> widen) {
        Random random = new Random(n);
        Points shear = Points.of(
                n,
                n,
                (i, j) -> Rational.of(random.nextInt(19) - 9L, 7).shift(-hair).add(Rational.of(j + 1L, 3)));
        List<Rational> last = Given.vector(
                n,
                j -> Given.dot(
                        Given.vector(n, i -> i == 0 ? least : Rational.ONE),
                        Given.vector(n, i -> shear.get(i).get(j))));
        return new Problem(
                THROUGH_ORIGIN,
                new Points(Stream.concat(shear.rows().stream(), Stream.of(last))
                        .map(widen)
                        .toList()));
    }

    private static boolean encloses(Problem problem) {
        int n = problem.size() - 1;
        return new Circuits(filter(problem))
                .encloses(
                        IntStream.rangeClosed(0, n).toArray(),
                        IntStream.rangeClosed(0, n).map(k -> k < n ? 1 : -1).toArray());
    }

    @Test
    void aSecondStepSeesMultipliersFarBelowTheFirstRadiusAndNeverTheWrongSign() {
        for (int hair : List.of(0, 20)) {
            for (int bits = 10; bits < 130; bits += 4) {
                Rational tiny = Rational.powerOfTwo(-bits);
                assertThat(bits > 46 || encloses(simplex(3, tiny, hair, row -> row)))
                        .as("2^-%d", bits)
                        .isTrue();
                assertThat(encloses(simplex(3, tiny.negate(), hair, row -> row)))
                        .isFalse();
            }
            assertThat(encloses(simplex(3, Rational.ZERO, hair, row -> row))).isFalse();
        }
        assertThat(encloses(simplex(3, Rational.ONE, 70, row -> row))).isFalse();
        assertThat(holds(simplex(3, Rational.ONE, 70, row -> row), "1110", "0,1,2,3"))
                .isTrue();
    }

    private static Problem withFeatures(List<Function<List<Rational>, Rational>> more) {
        return simplex(
                Balances.SMALL,
                Rational.ONE,
                0,
                row -> Stream.concat(row.stream(), more.stream().map(feature -> feature.apply(row)))
                        .toList());
    }

    @Test
    void aFeatureIsPassedOverOnlyIfItIsZeroOrACombinationOfOthers() {
        Function<List<Rational>, Rational> sum =
                row -> row.get(0).multiply(Rational.of(3, 7)).add(row.get(5));
        assertThat(encloses(withFeatures(List.of(row -> Rational.ZERO, sum, row -> row.get(2)))))
                .isTrue();
        // This one looks like that combination modulo the prime, and to doubles.
        Rational hidden = Rational.of(Lifting.PRIMES.get(0)).shift(-200);
        assertThat(encloses(withFeatures(List.of(row -> sum.apply(row).add(hidden)))))
                .isFalse();
        assertThat(encloses(withFeatures(List.of(row -> Rational.ONE)))).isFalse();
        assertThat(encloses(simplex(
                        3,
                        Rational.ONE,
                        0,
                        row -> Stream.concat(row.stream(), Stream.of(Rational.ZERO))
                                .toList())))
                .isTrue();
    }

    /** The last feature is 0 at every pivot, so lifting offers the relation that it is 0, which the last point belies. */
    @Test
    void aRelationThatHoldsOnlyAtThePivotsDropsNoFeature() {
        int n = Balances.SMALL;
        Points points = Points.of(
                n + 1, n + 1, (i, j) -> Rational.of(i < n ? (i.equals(j) ? 1 : 0) : j < n ? 1 : Lifting.PRIMES.get(0)));
        assertThat(encloses(new Problem(THROUGH_ORIGIN, points))).isFalse();
    }

    @Test
    void theMultipliersOfASupportAreGivenByPoint() {
        var byPoint = ((Refutation.Multipliers) new Balances(filter(problem(new Ball(), "9 0 1/3 1")))
                        .multipliers(new Refutation.Support(List.of(3, 1, 2)), point -> point != 2)
                        .orElseThrow())
                .byPoint();
        Rational unit = byPoint.get(3);
        assertThat(unit.signum()).isPositive();
        assertThat(byPoint).isEqualTo(Map.of(1, unit.multiply(2), 2, unit.multiply(3), 3, unit));
    }

    @Test
    void aRelationMustHoldOnEveryRowAndSaySomething() {
        BiFunction<Integer, Integer, Lifting.Combination> relation =
                (top, bottom) -> new Lifting.Combination(List.of(BigInteger.valueOf(top)), BigInteger.valueOf(bottom));
        Circuits circuits = new Circuits(filter(problem(THROUGH_ORIGIN, "2,3,3 4,6,5")));
        assertThat(circuits.relates(1, List.of(0), relation.apply(3, 2))).isTrue();
        assertThat(circuits.relates(2, List.of(0), relation.apply(3, 2))).isFalse();
        assertThat(circuits.relates(2, List.of(0), relation.apply(0, 0))).isFalse();
    }

    @Test
    void liftingFindsPlantedFractionsOfAnyLength() {
        Random random = new Random(4);
        for (int bits : List.of(1, 24, 26, 63, 64, 65, 300)) {
            int n = 2 + bits % 7;
            Supplier<BigInteger> draw =
                    () -> new BigInteger(bits + 3, random).subtract(new BigInteger(bits + 3, random));
            List<List<BigInteger>> vectors = Stream.generate(
                            () -> Stream.generate(draw).limit(n).toList())
                    .limit(n + 1L)
                    .toList();
            Lifting lifting = new Lifting(vectors, Lifting.PRIMES.get(0), n);
            Lifting.Combination found =
                    lifting.express(vectors.get(n), Long.MAX_VALUE).orElseThrow();
            assertThat(found.denominator()).isPositive();
            for (int j = 0; j < n; j++) {
                BigInteger sum = BigInteger.ZERO;
                for (int k = 0; k < n; k++) {
                    sum = sum.add(
                            found.numerators().get(k).multiply(vectors.get(k).get(j)));
                }
                assertThat(sum)
                        .isEqualTo(found.denominator().multiply(vectors.get(n).get(j)));
            }
        }
        assertThat(Lifting.PRIMES).allMatch(prime -> BigInteger.valueOf(prime).isProbablePrime(50));
    }
}
