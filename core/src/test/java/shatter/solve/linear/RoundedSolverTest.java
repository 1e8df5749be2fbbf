package shatter.solve.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.bound.Counting;
import shatter.catalog.Radii;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.linear.ScaledRows;
import shatter.leaves.Branch;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RoundedHalfspace;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Statement;
import shatter.search.Budget;
import shatter.search.BudgetedCount;
import shatter.search.Decider;
import shatter.search.DimensionSearch;
import shatter.search.Rounds;
import shatter.solve.linear.BoxDistance.Status;
import shatter.space.DoubleRow;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.verify.Counts;

class RoundedSolverTest {
    /** A product of two Gaussian matrices, worked out in float32. The last columns are a factor's dummies. */
    private static Points lowRank(int size, int width, int rank, int dummies) {
        Random random = new Random(size + width);
        double[][] mixing = IntStream.range(0, rank)
                .mapToObj(k -> IntStream.range(0, width)
                        .mapToDouble(j -> random.nextGaussian())
                        .toArray())
                .toArray(double[][]::new);
        List<List<Rational>> rows = new ArrayList<>();
        for (int i = 0; i < size; i++) {
            double[] row = new double[width + dummies];
            for (double[] loadings : mixing) {
                float factor = (float) random.nextGaussian();
                for (int j = 0; j < width; j++) {
                    row[j] = (float) row[j] + factor * (float) loadings[j];
                }
            }
            if (dummies > 0) {
                row[width + i % dummies] = 1;
            }
            rows.add(new DoubleRow(row));
        }
        return new Points(rows);
    }

    private static Problem rounded(Points points) {
        return new Problem(new RoundedHalfspace(true, Radii.of(points).byColumn()), points);
    }

    private static Outcome checked(Problem problem, Labeling labeling, Statement statement) {
        return new EntryChecker(problem, Precision.DEFAULT)
                .check(LabelPattern.of(labeling), statement)
                .outcome();
    }

    /** By the definition: a plain half-space must give each label to all the corners of its point's box. */
    private static Outcome byCorners(Points points, boolean bias, List<Rational> radii, Labeling labeling) {
        int corners = 1 << radii.size();
        Points all = Points.of(
                points.size() * corners,
                radii.size(),
                (i, j) -> points.get(i / corners).get(j).add(radii.get(j).multiply((i >> j & 1) * 2L - 1)));
        Problem plain = new Problem(new PolynomialThreshold(1, bias), all);
        Labeling spread = Labeling.of(all.size(), i -> labeling.get(i / corners));
        return checked(plain, spread, Decider.decide(plain, spread, Budget.DEFAULT));
    }

    /** Small whole numbers put many labelings exactly on the limit of the rounding. */
    @Test
    void agreesWithTheCornersOfTheBoxes() {
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            int width = 1 + trial % 3;
            boolean bias = trial % 4 > 0;
            Points points = Points.of(5, width, (i, j) -> Rational.of(random.nextInt(9) - 4L));
            List<Rational> radii = IntStream.range(0, width)
                    .mapToObj(j -> Rational.of(random.nextInt(3), 2))
                    .toList();
            Problem problem = new Problem(new RoundedHalfspace(bias, radii), points);
            ScaledRows filter = new ScaledRows(new PolynomialThreshold(1, bias), points);
            int realized = 0;
            for (int index = 0; index < 32; index++) {
                Labeling labeling = Labeling.at(index, 5);
                Outcome expected = byCorners(points, bias, radii, labeling);
                assertThat(checked(problem, labeling, Decider.decide(problem, labeling, Budget.DEFAULT)))
                        .isEqualTo(expected);
                assertThat(checked(problem, labeling, (Statement)
                                ExactRounded.propose(problem, filter, Branch.of(labeling))))
                        .isEqualTo(expected);
                realized += expected == Outcome.REALIZED ? 1 : 0;
            }
            Counts counts = BudgetedCount.of(problem, Budget.DEFAULT).counts();
            assertThat(List.of(counts.realized(), counts.impossible()))
                    .containsExactly(BigInteger.valueOf(realized), BigInteger.valueOf(32L - realized));
        }
    }

    @ParameterizedTest
    @CsvSource({"12, 32, 3", "14, 8, 2", "60, 3, 1"})
    void lowRankHasCoversCountForThatRank(int size, int width, int rank) {
        Counts counts = BudgetedCount.of(rounded(lowRank(size, width, rank, 0)), Budget.DEFAULT)
                .counts();
        assertThat(counts.realized()).isEqualTo(Counting.cover(size, rank + 1));
        assertThat(counts.undecided()).isZero();
    }

    /** Cover's shares are 0.941, 0.5 and 0.124, and 0.09 is over three standard errors. */
    @ParameterizedTest
    @CsvSource({"16, 0.941", "22, 0.5", "28, 0.124"})
    void rankTenFollowsCoversCurve(int size, double share) {
        Problem problem = rounded(lowRank(size, 64, 10, 0));
        Decider decider = new Decider(problem, Budget.DEFAULT);
        Random random = new Random(size);
        long realized = IntStream.range(0, 300)
                .mapToObj(k -> decider.answer(Labeling.of(size, i -> random.nextBoolean()), 0))
                .filter(answer -> answer.fact().outcome() == Outcome.REALIZED)
                .count();
        assertThat(realized / 300.0).isBetween(share - 0.09, share + 0.09);
    }

    @ParameterizedTest
    @CsvSource({"24, 4", "38, 20"})
    void dummiesBesideFloatsCancelExactly(int size, int dummies) {
        Points points = lowRank(size, 20, 6, dummies);
        Problem problem = rounded(points);
        // Any six of the columns span the rest, so those and the dummies give the same answers without any noise.
        Problem plain = new Problem(
                new PolynomialThreshold(1, true),
                Points.of(size, 6 + dummies, (i, j) -> points.get(i).get(14 + j)));
        Random random = new Random(size);
        List<Outcome> outcomes = new ArrayList<>();
        for (int k = 0; k < 20; k++) {
            Labeling labeling = Labeling.of(size, i -> random.nextInt(3) == 0);
            outcomes.add(checked(problem, labeling, Decider.decide(problem, labeling, Budget.DEFAULT)));
            assertThat(outcomes.get(k))
                    .isEqualTo(checked(plain, labeling, Decider.decide(plain, labeling, Budget.DEFAULT)));
        }
        assertThat(outcomes).containsOnly(Outcome.REALIZED, Outcome.IMPOSSIBLE);
    }

    /** With radii this large, the nearest point of the hull settles few labelings, and the box must move. */
    @Test
    void coarseRadiiNeedNoExactSolver() {
        Points points = lowRank(50, 30, 30, 0);
        List<Rational> radii = Collections.nCopies(30, Rational.of(1, 8));
        Problem problem = new Problem(new RoundedHalfspace(true, radii), points);
        RoundedRows rows = new RoundedRows(
                new ScaledRows(new PolynomialThreshold(1, true), points),
                problem.model().radii());
        BoxDistance distance = new BoxDistance(rows.rows, rows.radii, rows.finest);
        Random random = new Random(2);
        List<Status> found = new ArrayList<>();
        for (int k = 0; k < 30; k++) {
            Labeling labeling = Labeling.of(50, i -> random.nextBoolean());
            found.add(distance.solve(
                    IntStream.range(0, 50).map(i -> labeling.get(i) ? 1 : -1).toArray(), false));
            assertThat(checked(problem, labeling, Decider.decide(problem, labeling, Budget.DEFAULT)))
                    .isEqualTo(found.get(k) == Status.SEPARATED ? Outcome.REALIZED : Outcome.IMPOSSIBLE);
        }
        assertThat(found).containsOnly(Status.SEPARATED, Status.STUCK);
    }

    @ParameterizedTest
    @CsvSource({"60, 24, 3, 0, 4", "60, 30, 14, 0, 15", "60, 24, 10, 4, 14", "14, 10, 2, 0, 3", "30, 90, 40, 0, 30"})
    void theDimensionIsTheRankWithoutTheNoise(int size, int width, int rank, int dummies, int dimension) {
        Problem problem = rounded(lowRank(size, width, rank, dummies));
        DimensionSearch.Found found =
                new DimensionSearch(Rounds.local(1), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY).search();
        assertThat(found.subset()).hasSize(dimension);
        assertThat(found.exactBy().orElseThrow().ceiling().size()).isEqualTo(dimension);
        assertThat(BudgetedCount.of(problem.on(found.subset()), Budget.DEFAULT)
                        .counts()
                        .realized())
                .isEqualTo(BigInteger.ONE.shiftLeft(dimension));
    }

    @ParameterizedTest
    @CsvSource({"40, 20, 5, 0, 0, 15", "400, 20, 5, 3, 0, 16", "40, 8, 30, 1, 1, 0", "10, 20, 30, 0, 0, 0"})
    void countsConstantAndDependentColumns(int size, int width, int rank, int dummies, int constant, int dependent) {
        Points points = lowRank(size, width, rank, dummies);
        assertThat(ColumnRank.of(points, Radii.of(points).byColumn()))
                .isEqualTo(new ColumnRank(width + dummies, constant, dependent));
    }
}
