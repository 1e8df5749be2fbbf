package shatter.solve.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.fact.WeakSeparation;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;

class WeakSolverTest {
    private static final PolynomialThreshold HALFSPACES = new PolynomialThreshold(1, true);

    private static WeakSeparation decide(Points points, Labeling labeling) {
        return WeakSolver.decide(new Problem(HALFSPACES, points), labeling, 1).orElseThrow();
    }

    /** On the grid from 0 to 3, a weak separator can be turned onto two grid points, so its weights are small. */
    private static boolean bruteForce(int[][] points, Labeling labeling) {
        return IntStream.range(0, 7 * 7 * 37).anyMatch(code -> {
            int[] values = IntStream.range(0, points.length)
                    .map(i -> (labeling.get(i) ? 1 : -1)
                            * ((code % 7 - 3) * points[i][0] + (code / 7 % 7 - 3) * points[i][1] + code / 49 - 18))
                    .toArray();
            return Arrays.stream(values).allMatch(value -> value >= 0)
                    && Arrays.stream(values).anyMatch(value -> value > 0);
        });
    }

    @Test
    void agreesWithBruteForceOnDegeneratePoints() {
        Random random = new Random(1);
        int separable = 0;
        for (int trial = 0; trial < 400; trial++) {
            int[][] points = IntStream.range(0, 1 + random.nextInt(10))
                    .mapToObj(i -> new int[] {random.nextInt(4), random.nextInt(1 + random.nextInt(4))})
                    .toArray(int[][]::new);
            Labeling labeling = Labeling.of(points.length, i -> random.nextBoolean());
            // Units of very different size change no answer.
            Points scaled = Points.of(
                    points.length,
                    2,
                    (i, j) -> Rational.of(points[i][j]).multiply(Rational.of(10).pow(j == 0 ? 30 : -30)));
            boolean expected = bruteForce(points, labeling);
            assertThat(decide(scaled, labeling).witness().isPresent()).isEqualTo(expected);
            separable += expected ? 1 : 0;
        }
        assertThat(separable).isBetween(100, 300);
    }

    private static double[][] gaussian(int rows, int columns) {
        Random random = new Random(2);
        return IntStream.range(0, rows)
                .mapToObj(i -> IntStream.range(0, columns)
                        .mapToDouble(j -> random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
    }

    private static Points decimals(double[][] rows) {
        return Points.of(rows.length, rows[0].length, (i, j) -> Rational.from(BigDecimal.valueOf(rows[i][j])));
    }

    @Test
    void findsTheRareCategoryWhoseRowsAllHaveOneLabel() {
        double[][] rows = gaussian(300, 10);
        IntStream.range(0, 300).forEach(i -> rows[i][4] = i < 3 ? 1 : 0);
        WeakSeparation found = decide(decimals(rows), Labeling.of(300, i -> i < 3 || i % 2 == 0));
        assertThat(found.witness().orElseThrow().parameters()).hasToString("[0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0]");
        assertThat(found.strictPoints()).isEqualTo(3);
        assertThat(decide(decimals(rows), Labeling.of(300, i -> i % 2 == 0)).witness())
                .isEmpty();
    }

    /** The other two levels less the constant give the same sums. */
    @Test
    void aLevelThatSeparatesIsNamedAlone() {
        Points levels = Points.of(12, 3, (i, j) -> Rational.of(i % 3 == j ? 1 : 0));
        assertThat(decide(levels, Labeling.of(12, i -> i % 3 < 2 && i < 6))
                        .witness()
                        .orElseThrow()
                        .parameters())
                .hasToString("[0, 0, 0, -1]");
    }

    /** Doubles cannot tell such a column from the exact sum, so the exact pivots must finish the search. */
    @Test
    void aColumnThatIsASumButForRoundingIsDecided() {
        double[][] rows = gaussian(200, 6);
        Arrays.stream(rows).forEach(row -> row[5] = row[0] + row[1]);
        assertThat(decide(decimals(rows), Labeling.of(200, i -> i % 2 == 0)).witness())
                .isEmpty();
    }

    @Test
    void aGapBelowRoundingDecidesEitherWay() {
        for (int bits : List.of(80, 12_000)) {
            for (int side : List.of(1, -1)) {
                Rational third = Rational.ONE.add(Rational.of(side).shift(-bits));
                List<Rational> line = List.of(Rational.ZERO, Rational.ONE, third, Rational.of(2));
                Points points = Points.of(4, 1, (i, j) -> line.get(i));
                assertThat(decide(points, new Labeling("0011")).witness().isPresent())
                        .isEqualTo(side > 0);
            }
        }
    }

    @Test
    void aSpentBudgetIsNoAnswer() {
        Problem problem = new Problem(HALFSPACES, decimals(gaussian(50, 5)));
        List<BigInteger[]> rows = WeakSeparation.signedRows(HALFSPACES, problem, Labeling.of(50, i -> i % 2 == 0));
        assertThat(new WeakSolver(rows).within(10_000)).isEmpty();
    }
}
