package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.search.Searches.binomials;
import static shatter.search.Searches.decided;
import static shatter.search.Searches.grid;
import static shatter.search.Searches.problem;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.Recipes;
import shatter.fact.Ceiling;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.proof.Fit;
import shatter.solve.linear.IndependentPoints;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.verify.Counts;

/** Many features, and many points. */
class WideAndManyTest {
    private static Rational decimal(double value) {
        return Rational.from(new BigDecimal(value).round(new MathContext(19)));
    }

    private static Points points(String kind, int size, int dimension) {
        Random random = new Random(kind.hashCode());
        double[][] g = Stream.generate(() -> DoubleStream.generate(random::nextGaussian)
                        .limit(dimension)
                        .toArray())
                .limit(size + 5L)
                .toArray(double[][]::new);
        return Points.of(size, dimension, (i, j) -> switch (kind) {
            case "gaussian" -> decimal(g[i][j]);
            case "scaled" -> decimal(g[i][j]).shift(50L * j - 400);
            case "far" -> decimal(g[i][j]).add(Rational.of(10).pow(30));
            case "sparse" -> Rational.of(g[i][j] > 1.1 ? 1 : 0);
            case "coarse" -> Rational.of(Math.round(50 * g[i][j]));
            case "repeated" -> decimal(g[i % (size - 3)][j]);
            case "twins" -> decimal(g[i % (size - 3)][j]).add(decimal(g[i][j]).shift(-90));
            case "blends" -> decimal(i % 9 == 2 ? 0.3 * g[i - 1][j] + 0.7 * g[i - 2][j] : g[i][j]);
            case "redundant" ->
                j == 0
                        ? Rational.of(3, 10)
                        : j < 3 ? Rational.of(i % 2 == j % 2 ? 1 : 0) : decimal(g[i][Math.max(j, 4)]);
            case "rounded" ->
                decimal(IntStream.range(0, 5)
                        .mapToDouble(k -> g[i][k] * g[size + k][j])
                        .sum());
            default -> throw new IllegalArgumentException(kind);
        });
    }

    /** An entry of format 1 is checked in exact arithmetic, by code that knows nothing of enclosures. */
    @ParameterizedTest
    @CsvSource({
        "halfspace, gaussian, 20", "halfspace, scaled, 20", "halfspace, far, 20", "halfspace, sparse, 20",
        "halfspace bias=false, coarse, 21", "halfspace, repeated, 20", "halfspace, twins, 20", "halfspace, blends, 20",
        "halfspace, redundant, 24", "halfspace, rounded, 20", "halfspace, repeated, 60", "ball, gaussian, 20",
        "ball, sparse, 20", "ball, rounded, 20", "ball, far, 20", "polynomial degree=2, gaussian, 5",
        "polynomial degree=18, coarse, 1"
    })
    void everyLabelingIsDecidedByAnEntryThatHoldsInBothFormats(String line, String kind, int dimension) {
        Problem problem = problem(line, points(kind, 42, dimension));
        Chunk chunk = Recipes.run(new SearchJob(problem, new Sample(12, 1), Budget.DEFAULT), 12);
        assertThat(chunk.counts().undecided()).isZero();
        EntryChecker checker = new EntryChecker(problem, Precision.DEFAULT);
        Restatement restatement = new Restatement(problem);
        assertThat(chunk.kept()).hasSize(12).allSatisfy(kept -> {
            String first =
                    Certificate.formatOf(kept.entry()) == 1 ? kept.entry() : restatement.withMultipliers(kept.entry());
            assertThat(Certificate.formatOf(first)).isEqualTo(1);
            assertThat(List.of(
                            checker.check(kept.entry()).outcome(),
                            checker.check(first).outcome()))
                    .containsOnly(kept.outcome());
        });
    }

    @Test
    void pastTheRankOfExactPivotsNearlyEqualPointsAreStillToldApart() {
        Problem problem = new Problem(HALFSPACE, points("twins", 134, 135));
        assertThat(Decider.decide(problem, Labeling.of(134, i -> i % 2 == 0), Budget.DEFAULT))
                .isInstanceOf(Fit.class);
    }

    @Test
    void aDrawsEntryDoesNotDependOnTheDrawsBeforeIt() {
        Problem problem = new Problem(HALFSPACE, points("gaussian", 42, 20));
        List<Chunk.Kept> all = Recipes.run(new SearchJob(problem, new Sample(10, 1), Budget.DEFAULT), 10)
                .kept();
        assertThat(new SearchJob(problem, new Sample(10, 1), Budget.DEFAULT)
                        .run(Range.of(6, 10), Recorder.keeping(problem, 10))
                        .kept())
                .isEqualTo(all.subList(6, 10));
        assertThat(all).anyMatch(kept -> kept.entry().contains("support"));
    }

    @Test
    void aGridInManyCoordinatesHasTheCountOfTheGrid() {
        Points grid = grid(4);
        Points plane = points("gaussian", 2, 40);
        assertThat(decided(
                        "halfspace",
                        Points.of(
                                16,
                                40,
                                (i, j) -> Rational.dot(
                                        grid.get(i),
                                        Lists.of(2, k -> plane.get(k).get(j))))))
                .isEqualTo(174);
    }

    @ParameterizedTest
    @CsvSource({
        "halfspace, gaussian, 19", "halfspace, scaled, 30", "halfspace, rounded, 30", "halfspace, twins, 30",
        "halfspace bias=false, sparse, 300", "ball, gaussian, 30", "ball, far, 19", "polynomial degree=2, gaussian, 6"
    })
    void independentPointsHaveAFamilyThatTheCheckerAccepts(String line, String kind, int dimension) {
        Problem problem = problem(line, points(kind, 20, dimension));
        FamilyProof family = IndependentPoints.allOf(problem).orElseThrow().family();
        String entry = Certificate.entry(problem, new LabelPattern("*".repeat(20)), family);
        assertThat(new EntryChecker(problem, Precision.DEFAULT).check(entry).outcome())
                .isEqualTo(Outcome.REALIZED);
    }

    @Test
    void dependentPointsHaveALargestIndependentSetAndARankToMatch() throws Ceiling.Refused {
        assertThat(IndependentPoints.allOf(new Problem(HALFSPACE, points("repeated", 20, 30))))
                .isEmpty();
        Problem problem = new Problem(HALFSPACE, points("redundant", 40, 24));
        IndependentPoints found = IndependentPoints.among(problem).orElseThrow();
        // Of 25 features one is constant, one completes a one-hot pair, and one is repeated.
        assertThat(found.largest()).isEqualTo(Positions.upTo(22));
        assertThat(Ceiling.check(problem, found.rank().orElseThrow()).size()).isEqualTo(22);
    }

    @Test
    void theLimitsOnMonomialsAreStated() {
        assertThat(new Problem(HALFSPACE, Points.of(2, 10_000, (i, j) -> Rational.ONE)).size())
                .isEqualTo(2);
        assertBadInput("10,001 monomials", () -> new Problem(HALFSPACE, Points.of(2, 10_001, (i, j) -> Rational.ONE)));
        assertBadInput(
                "limit is 390 points",
                () -> problem("polynomial degree=2", Points.of(391, 100, (i, j) -> Rational.ONE)));
    }

    @Test
    void manyPointsInGeneralPositionGiveTheCountsOfTheFormulas() {
        assertThat(decided("halfspace", Searches.random(new Random(1), 140, 2, 1_000_000)))
                .isEqualTo(2 * binomials(139, 2));
        assertThat(decided("ball", Points.of(140, 1, (i, j) -> Rational.of(i)))).isEqualTo(binomials(140, 2));
        assertThat(decided("intervals k=1", Points.of(200, 1, (i, j) -> Rational.of(i % 70))))
                .isEqualTo(binomials(70, 2));
        assertThat(decided(
                        "box", Points.of(140, 2, (i, j) -> grid(10).get(i % 100).get(j))))
                .isEqualTo(55 * 55 + 1);
    }

    /** A listener that takes no runs makes the walk settle each subtree by itself. */
    @ParameterizedTest
    @CsvSource({"halfspace, 2, 4", "halfspace bias=false, 3, 2", "ball, 2, 2", "box, 2, 5", "intervals k=2, 1, 6"})
    void runsGiveTheCountsOfThePlainWalkOnDegeneratePoints(String line, int dimension, int range) {
        Problem problem = problem(line, Searches.random(new Random(7), 66, dimension, range));
        SearchJob job = new SearchJob(problem, null, Budget.DEFAULT);
        assertThat(job.decider().nothingAssumed()).isNotNull();
        AtomicLong leaves = new AtomicLong();
        job.walk(job.labelings().leaves(), new Walk.Listener() {
            @Override
            public void realized(Branch branch, Realization realization) {
                leaves.incrementAndGet();
            }

            @Override
            public boolean hasHadEnough() {
                return false;
            }
        });
        Counts counts = Searches.run(problem, 5).counts();
        assertThat(counts.realized()).isEqualTo(job.labelings().countIn(Range.of(0, leaves.get())));
        assertThat(counts.undecided()).isZero();
    }

    /** Instance ids hash this text, and it is written for every coordinate. */
    @Test
    void aDecimalIsWrittenAsBigDecimalWritesIt() {
        Random random = new Random(9);
        for (int trial = 0; trial < 2000; trial++) {
            BigDecimal number = BigDecimal.valueOf(random.nextInt(2001) - 1000, trial % 48 - 3)
                    .divide(BigDecimal.valueOf(List.of(1, 8, 625).get(random.nextInt(3))))
                    .stripTrailingZeros();
            Rational exact = Rational.from(number);
            assertThat(exact.toDecimalString())
                    .isEqualTo(number.scale() > 40 ? exact.toString() : number.toPlainString());
        }
        assertThat(Rational.of(1, 30).toDecimalString()).isEqualTo("1/30");
    }
}
