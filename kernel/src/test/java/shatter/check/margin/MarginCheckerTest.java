package shatter.check.margin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.InputException;
import shatter.check.MarginRule;
import shatter.check.Outcome;
import shatter.model.Margin;
import shatter.model.MarginHalfspace;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.MarginBounds;
import shatter.proof.Refutation;
import shatter.space.DoubleRow;
import shatter.space.LabelPattern;
import shatter.space.Points;

class MarginCheckerTest {
    private static final Margin PLAIN = new Margin(Rational.ZERO, Rational.ZERO);

    private static List<Rational> numbers(String... texts) {
        return Stream.of(texts).map(Rational::parse).toList();
    }

    private static Points line(String... places) {
        return new Points(numbers(places).stream().map(List::of).toList());
    }

    /** The two labels are nearly the same cloud but for one column, so that sums cancel and rounding errors show. */
    @Test
    void theBoundsInDoublesHoldInExactNumbers() {
        Random random = new Random(1);
        int positive = 0;
        for (int trial = 0; trial < 600; trial++) {
            Rational offset = Rational.of(random.nextInt(3) == 0 ? 1_000_000_007L : random.nextInt(5), 3);
            Rational apart = Rational.of(1, 7).shift(-random.nextInt(50));
            Rational[] places = {Rational.of(random.nextInt(1000), 997), Rational.of(-random.nextInt(1000), 991)};
            int[] signs = {1, -1, 1, -1};
            // Along the diagonal, with label 1 a little above it.
            Points points = Points.of(
                    4, 2, (i, j) -> places[i / 2].add(offset).add(j == 1 && signs[i] > 0 ? apart : Rational.ZERO));
            MarginChecker checker =
                    new MarginChecker(points, new Margin(Rational.ZERO, Rational.of(random.nextInt(4), 3)));
            Rational scale = Rational.of(1 + random.nextInt(1000), 13);
            Witness best = new Witness(List.of(apart.multiply(scale).shift(-1).negate(), scale.negate(), scale));
            Rational far = Rational.of(1000 + random.nextInt(100), 1009);
            Refutation.Hulls nearest = new Refutation.Hulls(new TreeMap<>(Map.of(0, far, 1, far, 2, far, 3, far)));
            // The witness has a margin of apart / sqrt(8), and the two means are apart by just that number.
            Rational low = Rational.from(checker.atLeast(signs, best));
            assertThat(low.pow(2)).isLessThanOrEqualTo(apart.pow(2).shift(-3));
            assertThat(Rational.from(checker.atMost(signs, nearest))).isGreaterThanOrEqualTo(apart.shift(-1));
            positive += low.signum();
            if (apart.approximate() > 1e-6) {
                assertThat(low.approximate() * Math.sqrt(8) / apart.approximate())
                        .isGreaterThan(1 - 1e-6);
            }
        }
        assertThat(positive).isBetween(400, 599);
    }

    @Test
    void aTailIsTheMeanOfTheWorstShareWithTheLastPointInPart() {
        // Half of three points is one and a half: (1 + 4 / 2) / 1.5 = 2 on either side.
        MarginChecker checker =
                new MarginChecker(line("1", "4", "9", "-1", "-4", "-50"), new Margin(Rational.ZERO, Rational.HALF));
        int[] signs = {1, 1, 1, -1, -1, -1};
        Witness witness = new Witness(numbers("0", "3"));
        assertThat(checker.atLeast(signs, witness)).isBetween(2 - 1e-12, 2.0);
        assertThat(checker.reaches(signs, witness, Rational.of(2))).isTrue();
        assertThat(checker.reaches(signs, witness, Rational.parse("2.000000000000000000001")))
                .isFalse();
        signs[2] = 0;
        assertThat(checker.reaches(signs, witness, Rational.HALF)).isFalse();
        assertThat(checker.atLeast(signs, witness)).isZero();
    }

    @Test
    void numbersThatDoublesCannotHoldGiveNoFalseBound() {
        MarginChecker checker = new MarginChecker(line("-1", "1"), PLAIN);
        int[] signs = {-1, 1};
        for (String scale : List.of("1*2^-1070", "1*2^-600", "1*2^600", "1*2^1023", "1*2^2000")) {
            Witness witness = new Witness(numbers("0", scale));
            Rational weight = Rational.parse(scale);
            Refutation.Hulls hulls = new Refutation.Hulls(new TreeMap<>(Map.of(0, weight, 1, weight)));
            assertThat(checker.atLeast(signs, witness)).isBetween(0.0, 1.0);
            assertThat(checker.atMost(signs, hulls)).isGreaterThan(1.0);
            assertThat(checker.reaches(signs, witness, Rational.ONE)).isTrue();
            assertThat(checker.fault(signs, hulls, Rational.ONE)).isPresent();
            assertThat(checker.fault(signs, hulls, Rational.of(2))).isEmpty();
        }
        MarginChecker tiny = new MarginChecker(line("-1*2^-1080", "1*2^-1080"), PLAIN);
        assertThat(tiny.atMost(signs, new Refutation.Hulls(new TreeMap<>(Map.of(0, Rational.ONE, 1, Rational.ONE)))))
                .isPositive();
        assertThat(checker.reaches(signs, new Witness(numbers("0", "1", "0")), Rational.HALF))
                .isFalse();
        assertThatThrownBy(() -> new CentredPoints(line("0", "1*2^200"))).isInstanceOf(InputException.class);
    }

    @Test
    void aLengthThatUnderflowsGivesNoFalseBound() {
        MarginChecker checker = new MarginChecker(line("-1*2^100", "1*2^100"), PLAIN);
        assertThat(checker.atLeast(new int[] {-1, 1}, new Witness(numbers("0", "1*2^-540"))))
                .isBetween(0.0, 0x1p100);
    }

    /** The small shortfalls are lost when they are added to the sum of the large ones. */
    @Test
    void aLongTailIsSummedWithItsRoundingErrors() {
        Rational near = Rational.of(2).subtract(Rational.powerOfTwo(-42));
        Points points =
                Points.of(8194, 1, (i, j) -> i < 2 ? Rational.of(i == 0 ? -3 : 2) : i % 2 == 0 ? Rational.ONE : near);
        int[] signs = IntStream.range(0, 8194).map(i -> i == 0 ? -1 : 1).toArray();
        MarginChecker checker = new MarginChecker(points, new Margin(Rational.ZERO, Rational.ONE));
        Rational mean =
                near.add(Rational.ONE).multiply(4096).add(Rational.of(2)).divide(Rational.of(8193));
        assertThat(Rational.from(checker.atLeast(signs, new Witness(numbers("0", "1")))))
                .isBetween(Rational.parse("1.5"), mean);
    }

    @Test
    void sharesThatAreNoMeansGiveNoBound() {
        CentredPoints points = new CentredPoints(line("0", "1", "2"));
        assertThat(points.halfDifferenceAtMost(new int[] {-1, -1, 1}, new double[] {-1, 2, 1})[0])
                .isInfinite();
        assertThat(points.halfDifferenceAtMost(new int[] {0, -1, 1}, new double[] {1, 1, 1})[0])
                .isInfinite();
        assertThat(points.halfDifferenceAtMost(new int[] {-1, -1, 1}, new double[] {1, 1, 0})[0])
                .isInfinite();
    }

    /** The column's mean, 1, is taken off. Its size is then 3 + 2, the greatest entry before and after. */
    @Test
    void theErrorBoundsAreThoseThatTheArgumentsGive() {
        CentredPoints points = new CentredPoints(line("3", "-1", "1", "1"));
        int[] signs = {1, -1, -1, 1};
        double error = 9 * 0x1p-52 * (7 + 2 * 5);
        assertThat(points.sumsAtLeast(signs, -7, new double[] {-2}))
                .containsExactly(-11 - error, 3 - error, 7 - error, -7 - error);
        assertThat(points.halfDifferenceAtMost(new int[] {-1, 1, 1, -1}, new double[] {4, 1, 1, 0}))
                .containsExactly(1.5 + 2 * 11 * 0x1p-52 * 5);
        assertThat(new CentredPoints(line("0", "0")).halfDifferenceAtMost(new int[] {-1, 1}, new double[] {1, 1}))
                .containsExactly(0x1p-500);
        assertThat(MarginChecker.lengthAtMost(new double[] {3, -4})).isEqualTo(5 * (1 + 10 * 0x1p-52));
        assertThat(MarginChecker.lengthAtMost(new double[] {0x1p-540})).isGreaterThanOrEqualTo(0x1p-540);
    }

    @Test
    void factorsThatCouldOverflowOrUnderflowGiveNoBound() {
        CentredPoints points = new CentredPoints(line("-1", "1"));
        int[] signs = {-1, 1};
        assertThat(points.sumsAtLeast(signs, -0x1p400, new double[] {1})).containsOnly(Double.NEGATIVE_INFINITY);
        assertThat(points.sumsAtLeast(signs, 0, new double[] {0x1p200})).containsOnly(Double.NEGATIVE_INFINITY);
        for (double[] shares : new double[][] {{0x1p-200, 1}, {1, 0x1p-200}, {0x1p199, 0x1p199}}) {
            assertThat(points.halfDifferenceAtMost(signs, shares)[0]).isInfinite();
        }
    }

    @Test
    void weightsMustLieOnLabeledPointsAndKeepToTheTail() {
        MarginChecker checker = new MarginChecker(line("0", "0", "9"), PLAIN);
        int[] signs = checker.signs(point -> point < 2, point -> point == 1);
        assertThat(signs).containsExactly(-1, 1, 0);
        for (int other : List.of(2, 3)) {
            Refutation.Hulls hulls =
                    new Refutation.Hulls(new TreeMap<>(Map.of(0, Rational.ONE, 1, Rational.ONE, other, Rational.ZERO)));
            assertThat(checker.fault(signs, hulls, Rational.ONE))
                    .contains("point " + other + " has a negative weight, or no fixed label");
        }
        Refutation.Hulls nearest =
                new Refutation.Hulls(new TreeMap<>(Map.of(0, Rational.ONE, 1, Rational.ONE, 2, Rational.ZERO)));
        MarginChecker means = new MarginChecker(line("0", "0", "9"), new Margin(Rational.ZERO, Rational.ONE));
        assertThat(means.atMost(new int[] {-1, 1, 1}, nearest)).isInfinite();
    }

    @Test
    void aMarginOfZeroStillNeedsTheLabels() {
        Points points = line("0", "0");
        assertThat(new MarginChecker(points, PLAIN)
                        .reaches(new int[] {-1, 1}, new Witness(numbers("0", "1")), Rational.ZERO))
                .isFalse();
        Refutation.Hulls hulls = new Refutation.Hulls(new TreeMap<>(Map.of(0, Rational.ONE, 1, Rational.ONE)));
        MarginRule rule = new MarginRule(new Problem(new MarginHalfspace(PLAIN), points));
        LabelPattern labels = new LabelPattern("01");
        assertThat(rule.judge(labels, new MarginBounds(Rational.ZERO, null, Rational.ONE, hulls))
                        .outcome())
                .isEqualTo(Outcome.UNDECIDED);
        assertThat(rule.judge(labels, new MarginBounds(Rational.HALF, null, Rational.ONE, hulls))
                        .outcome())
                .isEqualTo(Outcome.REJECTED);
    }

    @Test
    void aRowOfDoublesIsItsShortestDecimals() {
        Points points = new Points(List.of(new DoubleRow(new double[] {1e9 + 0.1}), new DoubleRow(new double[] {1e9})));
        assertThat(points.get(0)).isEqualTo(numbers("1000000000.1"));
        assertThat(new MarginChecker(points, PLAIN)
                        .atLeast(new int[] {1, -1}, new Witness(numbers("-1000000000.05", "1"))))
                .isBetween(0.05 - 1e-15, 0.05);
    }

    @Test
    void aQuartileOfIntervalsIsAnIntervalRoundedOutward() {
        List<Bracket> margins = IntStream.of(7, 1, 2, 4)
                .mapToObj(k -> new Bracket(BigDecimal.valueOf(k), BigDecimal.valueOf(k == 1 ? 9 : k + 1)))
                .toList();
        assertThat(IntStream.rangeClosed(0, 4)
                        .mapToObj(k -> Bracket.quartile(margins, k).toString()))
                .containsExactly(
                        "between 1 and 3",
                        "between 1.75 and 4.5",
                        "between 3 and 6.5",
                        "between 4.75 and 8.25",
                        "between 7 and 9");
        assertThat(Bracket.of(Rational.of(2, 3), Rational.of(4, 3)))
                .hasToString("between 0.666666666666 and 1.33333333334");
        assertThat(Bracket.of(Rational.of(2, 3), Rational.of(4, 3)).rounded(2)).hasToString("between 0.66 and 1.4");
    }
}
