package shatter.fact.separation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.InputException;
import shatter.Lists;
import shatter.fact.separation.Design.SignedRow;
import shatter.number.Rational;
import shatter.space.Positions;

class SignsTest {
    private static Design design(double... radii) {
        return new Design(Arrays.stream(radii)
                .mapToObj(radius -> new Design.Variable("x", List.of(), radius))
                .toList());
    }

    private static SignedRow row(Design design, boolean label, Rational... values) {
        return design.row().load(Observation.of(label, List.of(values), List.of()));
    }

    private static Rational number(Random random, int kind) {
        long small = random.nextInt(-999, 1000);
        return switch (kind) {
            case 0 -> Rational.of(small);
            case 1 -> Rational.of(small, 1000);
            case 2 -> Rational.of(small, 7);
            case 3 -> Observation.decimal(random.nextGaussian());
            case 4 -> Rational.of(small * 1_000_000_000_000L + 1, 10);
            case 5 -> Rational.of(small).add(Rational.powerOfTwo(-80));
            case 6 -> Rational.of(small, 10_000_000_000L);
            default -> Observation.decimal((double) small * Double.MIN_VALUE);
        };
    }

    /** The intercept is chosen so that the product is at a threshold, or all but. */
    @Test
    void everyComparisonIsThatOfFractions() {
        Random random = new Random(27);
        for (int trial = 0; trial < 4000; trial++) {
            double radius = trial % 3 == 0 ? 0x1p-20 : 0;
            Design design = design(radius, 0, 0);
            int kind = random.nextInt(8);
            Rational[] values = {number(random, kind), number(random, kind), number(random, random.nextInt(8))};
            Map<Integer, Rational> weights = new HashMap<>();
            Rational sum = Rational.ZERO;
            for (int j = 0; j < 2 + trial % 2; j++) {
                Rational weight = Rational.of(random.nextInt(-9, 10));
                weights.put(j + 1, weight);
                sum = sum.add(weight.multiply(values[j]));
            }
            Rational slack = weights.get(1).abs().multiply(Rational.from(radius));
            Rational miss = Rational.of(random.nextInt(-1, 2)).shift(-random.nextInt(90));
            Rational intercept = slack.multiply(random.nextInt(-1, 2)).add(miss).subtract(sum);
            weights.put(0, random.nextInt(4) == 0 ? intercept.round(0) : intercept);
            boolean label = random.nextBoolean();
            Rational product = sum.add(weights.get(0)).multiply(label ? 1 : -1);
            Score score = new Score(design, Sum.proportionalTo(weights));
            SignedRow row = row(design, label, values);
            for (int slacks = -1; slacks <= 1; slacks++) {
                assertThat(score.compare(row, slacks))
                        .isEqualTo(product.subtract(slack.multiply(slacks)).signum());
            }
            assertThat(score.isWithinSlack(row)).isEqualTo(product.abs().compareTo(slack) <= 0);
        }
    }

    /** Rows at 0 and 2 with label 0, and between them one at x with label 1. */
    private static boolean spans(double radius, Rational x, Rational... multipliers) {
        Design design = design(radius);
        List<SignedRow> rows =
                List.of(row(design, false, Rational.ZERO), row(design, true, x), row(design, false, Rational.of(2)));
        return Spanning.holds(design, rows, List.of(multipliers), List.of(0, 1));
    }

    @Test
    void rowsSpanOnlyIfNoTableWithinTheirRadiiIsSeparated() {
        Rational two = Rational.of(2);
        for (int bits : List.of(0, 10, 30, 60, 200)) {
            Rational x = Rational.powerOfTwo(-bits);
            assertThat(spans(0, x, two.subtract(x), two, x)).isTrue();
            assertThat(spans(Math.scalb(1.0, -bits - 1), x, two.subtract(x), two, x))
                    .isFalse();
            assertThat(spans(0, x.negate(), two, two, x)).isFalse();
            assertThat(spans(0, Rational.ZERO, two, two, x)).isFalse();
        }
        assertThat(spans(0.01, Rational.ONE, Rational.ONE, Rational.of(201, 100), Rational.ONE))
                .isTrue();
    }

    /** They cancel exactly, and the doubles of their two columns are independent by rounding alone. */
    @Test
    void rowsOfLowRankDoNotSpan() {
        Design design = design(0, 0);
        List<SignedRow> rows = IntStream.range(0, 6)
                .mapToObj(i -> row(design, i % 2 == 0, Rational.of(i / 2 + 1, 10), Rational.of(3L * (i / 2 + 1), 10)))
                .toList();
        List<Rational> ones = rows.stream().map(row -> Rational.ONE).toList();
        assertThat(Spanning.holds(design, rows, ones, List.of(0, 1))).isTrue();
        assertThat(Spanning.holds(design, rows, ones, List.of(0, 1, 2))).isFalse();
        assertThat(Spanning.holds(design, List.of(), List.of(), List.of(0))).isFalse();
    }

    /** The first two columns are equal, and the third separates. */
    @Test
    void anAliasThatOwesItsSlackToEqualColumnsGivesNoEstimates() {
        Design design = design(0x1p-36, 0x1p-36, 0);
        List<Observation> rows = IntStream.range(0, 2)
                .mapToObj(i -> new Observation(
                        i > 0, new double[] {i + 0.1, i + 0.1, i}, Map.of(), new String[0], Observation.Origin.NONE))
                .toList();
        Rational large = Rational.powerOfTwo(40);
        SeparationRule rule = new SeparationRule(
                design,
                new SeparationProof(
                        List.of(Sum.proportionalTo(Map.of(1, large, 2, large.negate(), 3, Rational.ONE))),
                        Sum.proportionalTo(Map.of(0, Rational.of(-1), 1, Rational.of(2))),
                        false,
                        IntStream.range(0, 3)
                                .mapToObj(j -> Sum.proportionalTo(Map.of(j, Rational.ONE)))
                                .toList(),
                        rows,
                        Sum.EMPTY,
                        Map.of(),
                        List.of()));
        SeparationRule.Tally tally = new SeparationRule.Tally();
        assertThat(rows).allMatch(row -> rule.check(design.row().load(row), tally) == SeparationRule.Standing.CLEAR);
        assertThat(rule.conclude(tally).estimates()).containsOnly(Separation.Estimate.UNKNOWN);
    }

    @Test
    void aRowHasNoNumberThatCouldOverflow() {
        for (int sign : List.of(1, -1)) {
            assertThatThrownBy(() -> row(design(0), true, Rational.of(sign).shift(400)))
                    .isInstanceOf(InputException.class);
        }
    }

    /** There are more weights than a row has entries, so the sum goes by the row's. One object serves all the rows. */
    @Test
    void aRowWithAFactorHasTheSignOfItsOwnLevel() {
        Random random = new Random(5);
        List<String> levels = List.of("a", "b", "c", "d", "e");
        Design design =
                new Design(List.of(new Design.Variable("f", levels, 0), new Design.Variable("x", List.of(), 0)));
        SignedRow row = design.row();
        for (int trial = 0; trial < 300; trial++) {
            List<BigInteger> weights = Lists.of(6, j -> BigInteger.valueOf(2L * random.nextInt(-4, 4) + 1));
            int level = random.nextInt(5);
            int x = random.nextInt(-2, 3);
            boolean label = random.nextBoolean();
            int sum = weights.get(0).intValue()
                    + (level == 0 ? 0 : weights.get(level).intValue())
                    + x * weights.get(5).intValue();
            row.load(Observation.of(label, List.of(Rational.of(x)), List.of(levels.get(level))));
            assertThat(new Score(design, Sum.of(Positions.upTo(6), weights)).compare(row, 0))
                    .isEqualTo(Integer.signum(label ? sum : -sum));
        }
    }

    /** The second column is the first but for 2^-80 in one pair of rows, which doubles cannot see. */
    @Test
    void rowsThatAreAllButDependentSpanIfTheyCancelExactly() {
        Design design = design(0, 0);
        List<SignedRow> rows = Lists.of(
                6,
                i -> row(
                        design,
                        i % 2 == 0,
                        Rational.of(i / 2),
                        Rational.of(i / 2).add(Rational.of(i / 4).shift(-80))));
        List<Rational> ones = Collections.nCopies(6, Rational.ONE);
        assertThat(Spanning.holds(design, rows, ones, List.of(0, 1, 2))).isTrue();
        assertThat(Spanning.holds(design, rows.subList(0, 5), ones.subList(0, 5), List.of(0, 1, 2)))
                .isFalse();
    }

    /** The last column is a combination of the others, whatever their scales, so some direction leaves every row at 0. */
    @Test
    void dependentColumnsNeverPassForIndependent() {
        Random random = new Random(9);
        Design design = design(0, 0, 0);
        for (int trial = 0; trial < 500; trial++) {
            int scale = random.nextInt(-30, 30);
            Rational factor = Rational.of(random.nextInt(-9, 10), 7);
            List<SignedRow> rows = Lists.of(4 + trial % 3, i -> {
                Rational x = Rational.of(random.nextInt(-99, 100), 3);
                Rational y = Rational.of(random.nextInt(-99, 100), 11).shift(scale);
                return row(
                        design, random.nextBoolean(), x, y, x.multiply(factor).add(y));
            });
            assertThat(Spanning.areIndependent(design, rows, List.of(0, 1, 2))).isTrue();
            assertThat(Spanning.areIndependent(design, rows, List.of(0, 1, 2, 3)))
                    .isFalse();
        }
    }
}
