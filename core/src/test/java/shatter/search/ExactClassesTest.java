package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.search.Searches.*;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.Recipes;
import shatter.fact.Evidence;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.space.Points;
import shatter.tally.Tally;
import shatter.verify.Counts;
import shatter.verify.Coverage;

/** Counts from the OEIS, from Cover's formula and from brute force. */
class ExactClassesTest {
    @ParameterizedTest
    @CsvSource({"1, 4", "2, 14", "3, 104", "4, 1882", "5, 94572"})
    void thresholdFunctionsOfTheCubeAreA000609(int n, long expected) {
        assertThat(decided("halfspace", cube(n))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"2, 14", "3, 58", "4, 174", "5, 402", "6, 838"})
    void halfPlanesOnGridsAreA114146(int side, long expected) {
        assertThat(decided("halfspace", grid(side))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"14, 3", "70, 2", "16, 6", "9, 30"})
    void pointsOnTheMomentCurveGiveCoversCount(int size, int dimension) {
        Points curve = Points.of(size, dimension, (i, j) -> Rational.of(i + 1L).pow(j + 1));
        assertThat(decided("halfspace", curve)).isEqualTo(2 * binomials(size - 1, dimension));
        assertThat(decided("halfspace bias=false", curve)).isEqualTo(2 * binomials(size - 1, dimension - 1));
    }

    @Test
    void knownCounts() {
        assertThat(decided("polynomial degree=2", cube(3))).isEqualTo(254);
        assertThat(decided("polynomial degree=3", cube(4))).isEqualTo(65_534);
        assertThat(decided("ball", grid(3))).isEqualTo(108);
        assertThat(decided("box", grid(3))).isEqualTo(37);
        assertThat(decided("box", grid(9))).isEqualTo(45 * 45 + 1);
    }

    @Test
    void decimalsAreExactAndDoublesWouldBeWrong() {
        Points line = points("0.1,0.3 0.2,0.6 0.3,0.9");
        Points anscombe = points("10,7.46 8,6.77 13,12.74 9,7.11 11,7.81 14,8.84 6,6.08 4,5.39 12,8.15 7,6.42 5,5.73");
        assertThat(decided("halfspace", line)).isEqualTo(6);
        assertThat(decided("halfspace", asDoubles(line))).isEqualTo(8);
        assertThat(decided("halfspace", anscombe)).isEqualTo(86);
        assertThat(decided("halfspace", asDoubles(anscombe))).isEqualTo(106);
    }

    private static Points asDoubles(Points points) {
        return Points.of(
                points.size(),
                points.dimension(),
                (i, j) -> Rational.from(Double.parseDouble(points.get(i).get(j).toDecimalString())));
    }

    @Test
    void shiftingAndScalingChangeNothing() {
        Rational far = Rational.of(10).pow(40);
        Points grid = grid(3);
        Points shifted = Points.of(9, 2, (i, j) -> grid.get(i).get(j).add(far));
        Points tiny = Points.of(9, 2, (i, j) -> grid.get(i).get(j).divide(far.pow(10)));
        for (Points points : List.of(shifted, tiny)) {
            assertThat(decided("halfspace", points)).isEqualTo(58);
            assertThat(decided("ball", points)).isEqualTo(108);
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 5", "2, 12", "3, 9", "1, 130"})
    void intervalsRealizeTheSumOfBinomials(int k, int size) {
        Points line = Points.of(size, 1, (i, j) -> Rational.of(i * 37L % 131, 10));
        assertThat(decided("intervals k=" + k, line)).isEqualTo(binomials(size, 2 * k));
    }

    @ParameterizedTest
    @CsvSource({"2, 6", "3, 20", "4, 168", "5, 7581"})
    void monotoneFunctionsAreDedekindsNumbers(int n, long expected) {
        Counts counts = count("monotone-dnf k=10", cube(n));
        assertThat(counts.realized()).isEqualTo(expected);
        assertThat(Evidence.of(counts)).isEqualTo(Evidence.CHECKED);
    }

    @Test
    void twoTermFormulasAgreeWithBruteForceOnASolversWord() {
        Set<Integer> functions = new HashSet<>(Set.of(0));
        for (int a = 0; a < 16; a++) {
            for (int b = 0; b < 16; b++) {
                int table = 0;
                for (int x = 0; x < 16; x++) {
                    table |= (x & a) == a || (x & b) == b ? 1 << x : 0;
                }
                functions.add(table);
            }
        }
        Counts counts = count("monotone-dnf k=2", cube(4));
        assertThat(counts.realized()).isEqualTo(functions.size());
        assertThat(Evidence.of(counts)).isEqualTo(Evidence.SOLVER);
    }

    /** The plain checker knows nothing of filters, ranks or remembered refutations. */
    @ParameterizedTest
    @CsvSource({"halfspace, 3", "polynomial degree=2, 2", "ball, 2", "ball, 1", "box, 3", "intervals k=2, 1"})
    void everyEntryOnDegeneratePointsPassesThePlainCheckerAndTheyTileTheSpace(String line, int dimension) {
        Random random = new Random(line.hashCode());
        for (int trial = 0; trial < 12; trial++) {
            Problem problem = problem(line, random(random, 1 + random.nextInt(11), dimension, 1 + trial % 3));
            EntryChecker checker = new EntryChecker(problem, Precision.DEFAULT);
            Coverage coverage = new Coverage(problem.scope());
            Counts again = Counts.NONE;
            Chunk chunk = run(problem, Long.MAX_VALUE);
            for (Chunk.Kept kept : chunk.kept()) {
                Certificate.Entry entry = Certificate.readEntry(problem, kept.entry());
                coverage.add(0, entry.labelings());
                again = again.plus(Counts.of(
                        checker.check(kept.entry()).outcome(), problem.scope().countOf(entry.labelings())));
            }
            assertThat(coverage.overlap()).isEmpty();
            assertThat(again).isEqualTo(chunk.counts());
            assertThat(again.realized().add(again.impossible())).isEqualTo(1L << problem.size());
        }
    }

    @Test
    void anyCutOfTheLeavesAndAnyStopGiveTheSameCounts() {
        Random random = new Random(5);
        for (String line : List.of("halfspace", "ball", "box")) {
            SearchJob job = new SearchJob(
                    problem(line, random(random, 70, line.equals("halfspace") ? 2 : 1, 40)), null, Budget.DEFAULT);
            BigInteger end = job.labelings().leaves().end();
            List<BigInteger> cuts = Stream.concat(
                            Stream.of(BigInteger.ZERO, end),
                            Stream.concat(
                                    job.marks().stream().filter(mark -> random.nextInt(200) == 0),
                                    Stream.generate(() -> new BigInteger(69, random))
                                            .limit(9)))
                    .sorted()
                    .distinct()
                    .toList();
            Tally tally = new Tally(job.labelings());
            for (int i = 1; i < cuts.size(); i++) {
                for (BigInteger at = cuts.get(i - 1); at.compareTo(cuts.get(i)) < 0; ) {
                    Chunk chunk = job.run(new Range(at, cuts.get(i)), new Recorder(job.problem(), Map.of(), 0, 1));
                    tally.add(chunk.segment());
                    at = chunk.range().end();
                }
            }
            assertThat(tally.counts()).isEqualTo(run(job.problem(), 0).counts());
        }
    }

    @Test
    void aSampleAgreesWithTheLabelingsOfTheTree() {
        Problem problem = problem("halfspace", cube(3));
        Set<String> separable = run(problem, 256).kept().stream()
                .filter(kept -> kept.outcome() == Outcome.REALIZED)
                .map(Chunk.Kept::labeling)
                .collect(Collectors.toSet());
        Chunk sample = Recipes.run(new SearchJob(problem, new Sample(300, 7), Budget.DEFAULT), 300);
        assertThat(sample.kept())
                .hasSize(300)
                .allMatch(kept -> kept.outcome()
                        == (separable.contains(kept.labeling()) ? Outcome.REALIZED : Outcome.IMPOSSIBLE));
    }
}
