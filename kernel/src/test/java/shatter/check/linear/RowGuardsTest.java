package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Lists;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;
import shatter.proof.Refutation;
import shatter.space.DoubleRow;
import shatter.space.Points;

/** What the checks in doubles take for granted of the rows that they are given. */
class RowGuardsTest {
    private static ScaledRows filter(Points points) {
        return new ScaledRows(new PolynomialThreshold(1, false), points);
    }

    private static ScaledRows filter(String points) {
        return filter(Given.problem(Given.HALFSPACE, points).points());
    }

    private static boolean encloses(String points) {
        return new Circuits(filter(points)).encloses(new int[] {0, 1}, new int[] {1, -1});
    }

    /** The second coordinate separates the last two points, though its sizes are those of the first. */
    @Test
    void aFeatureIsLeftOutOnlyIfItRepeatsAnotherUpToOneSign() {
        assertThat(encloses("1,1 2,2")).isTrue();
        assertThat(encloses("1,-1 2,-2")).isTrue();
        assertThat(encloses("1,1 2,-2")).isFalse();
    }

    /** The last row is minus the first, less a hair of the second. Only the exact residual shows the sign of the hair. */
    @Test
    void theResidualIsTakenOnTheFeaturesThatAreTested() {
        List<Rational> first = Given.numbers("0 1/3 1/7");
        List<Rational> second = Given.numbers("0 1/5 -1/3");
        for (int sign : List.of(1, -1)) {
            Rational hair = Rational.of(sign).shift(-70);
            List<Rational> last = IntStream.range(0, 3)
                    .mapToObj(
                            j -> first.get(j).add(second.get(j).multiply(hair)).negate())
                    .toList();
            assertThat(new Circuits(filter(new Points(List.of(first, second, last))))
                            .encloses(new int[] {0, 1, 2}, new int[] {1, 1, 1}))
                    .isEqualTo(sign > 0);
        }
    }

    @Test
    void aSupportIsReadWithItsLabels() {
        Balances balances = new Balances(filter("5 1 -1"));
        Refutation.Support opposite = new Refutation.Support(List.of(1, 2));
        assertThat(balances.holds(opposite, point -> true)).isTrue();
        assertThat(balances.holds(opposite, point -> point == 1)).isFalse();
    }

    /** The filter's error bound rests on that. */
    @Test
    void noScaledEntryIsAbove1() {
        Random random = new Random(1);
        ScaledRows filter = filter(Points.of(
                30, 4, (i, j) -> Rational.of(random.nextInt(199) - 99L, 7).shift(random.nextInt(40))));
        assertThat(IntStream.range(0, 30)
                        .mapToDouble(row -> Dense.largest(filter.row(row)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(1);
    }

    /** Rows that are held as doubles take another path than fractions do. */
    @Test
    void scalingByPowersOfTwoKeepsDoublesExactAndAtMost1() {
        Random random = new Random(2);
        List<double[]> given = Lists.of(
                30,
                i -> random.ints(4, -3, 4)
                        .mapToDouble(x -> Math.scalb(x / 7.0, random.nextInt(200) - 100))
                        .toArray());
        ScaledRows filter = filter(new Points(Lists.map(given, DoubleRow::new)));
        for (int row = 0; row < given.size(); row++) {
            assertThat(Dense.largest(filter.row(row))).isLessThanOrEqualTo(1);
            for (int j = 0; j < 4; j++) {
                assertThat(Rational.from(filter.row(row)[j]).shift(filter.rowExponent(row) + filter.exponent(j)))
                        .isEqualTo(Rational.from(given.get(row)[j]));
            }
        }
    }

    @Test
    void sizesDoNotCancelInAnErrorBound() {
        assertThat(Dense.sumOfSizes(new double[] {1, -2, 4})).isEqualTo(7);
    }
}
