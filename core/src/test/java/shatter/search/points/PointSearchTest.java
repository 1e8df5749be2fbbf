package shatter.search.points;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.catalog.ClassDefinition;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.search.Budget;
import shatter.search.LocalWorkers;
import shatter.search.Rounds;
import shatter.solve.fit.Domain;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.LatticePoints;
import shatter.space.LabelPattern;
import shatter.space.Points;
import shatter.verify.Counts;

class PointSearchTest {
    private static SearchSpace searchSpace(String name, Map<String, String> given, int dimension) {
        ClassDefinition kind = ClassDefinition.find(name);
        return SearchSpace.of(
                kind.problem(kind.arguments(given), Points.of(1, dimension, (i, j) -> Rational.ONE), null)
                        .model(),
                dimension);
    }

    private static SearchSpace thresholds(int hidden) {
        return searchSpace("mlp", Map.of("hidden", String.valueOf(hidden), "activation", "threshold"), 2);
    }

    private static Counts checked(SearchSpace searchSpace, Position position, Map<String, String> entries) {
        return new Certification(searchSpace, position, entries, Budget.DEFAULT)
                .check(Range.of(0, 1L << position.size()))
                .counts();
    }

    /** Runs until it has the goal, however long that takes, and returns the sets that it kept. */
    private static List<Position> search(SearchSpace searchSpace, Points lead, int goal, int refusals) {
        List<Position> kept = new ArrayList<>();
        PointSearch.Keeper keeper = new PointSearch.Keeper() {
            private int left = refusals;

            @Override
            public boolean keep(Position shattered) {
                return left-- <= 0 && kept.add(shattered);
            }

            @Override
            public void save(PointSearch.Effort effort) {}
        };
        new PointSearch(
                        searchSpace,
                        new PointSearch.Course("", null, lead, 1, goal, 1e4),
                        new Rounds(new LocalWorkers(1), OptionalInt.of(2)),
                        keeper)
                .run();
        return kept;
    }

    @ParameterizedTest
    @CsvSource({
        "box, '', 2, 4",
        "intervals, 2, 1, 4",
        "monotone-dnf, 1, 3, 3",
        "balls, 2, 2, 6",
        "rbf, 1, 2, 4",
        "higher-order-neuron, 1, 2, 3"
    })
    void reachesWhatIsKnownToBeShattered(String name, String k, int dimension, int size) {
        SearchSpace searchSpace = searchSpace(name, k.isEmpty() ? Map.of() : Map.of("k", k), dimension);
        List<Position> kept = search(searchSpace, null, size, 0);
        assertThat(checked(searchSpace, kept.get(kept.size() - 1), Map.of()).realized())
                .isEqualTo(1 << size);
    }

    @Test
    void aSetThatTheCheckerRefusesIsNoRecord() {
        List<Position> kept = search(thresholds(1), null, 3, 1);
        assertThat(kept.get(kept.size() - 1).size()).isEqualTo(3);
    }

    @Test
    void pointsFarFromTheOriginKeepTheirShape() {
        Points far = Points.of(3, 2, (i, j) -> Rational.parse("1000000000." + (i * (j + 1) * i)));
        LatticePoints lattice = Lattices.coarsest(Lattices.of(far, Domain.AFFINE));
        assertThat(IntStream.range(0, 3).mapToObj(lattice::point))
                .containsExactly(new int[] {-2, -4}, new int[] {-1, -2}, new int[] {2, 4});
    }

    /** Strides are undone, and most labelings are reviewed late or against new patterns only, so this count could drift. */
    @Test
    void theRunningCountIsThatOfAFreshTable() {
        Fitter fitter = thresholds(2).fitter();
        RandomGenerator random = new SplittableRandom(5);
        FitTable table = new FitTable(
                fitter, new LatticePoints(4096, 2, random.ints(18, -4096, 4096).toArray()), random);
        table.fill(Integer.MAX_VALUE, () -> false);
        int first = table.missing();
        Annealer annealer = new Annealer(table, fitter.domain(), new int[0], random);
        int[] asked = {0};
        for (int stride = 0; stride < 40; stride++) {
            annealer.stride(0, () -> ++asked[0] % 997 == 0);
            assertThat(2 * table.missing())
                    .isEqualTo(new Refit(thresholds(2), table.lattice(), Set.of(), 1)
                            .run()
                            .missing());
        }
        assertThat(table.missing()).isLessThan(first);
    }

    @Test
    void aPositionThatTravelsWithoutItsFitsGetsThemBack() {
        SearchSpace searchSpace = thresholds(2);
        Position whole = new Refit(
                        searchSpace,
                        new LatticePoints(
                                99, 2, new SplittableRandom(2).ints(16, -99, 99).toArray()),
                        Set.of(),
                        1)
                .run();
        FitTable table = FitTable.unpack(searchSpace.fitter(), whole.within(0), new SplittableRandom(0));
        assertThat(table.isCounted()).isFalse();
        table.fill(Integer.MAX_VALUE, () -> false);
        assertThat(2 * table.missing()).isEqualTo(whole.missing()).isPositive();
    }

    @Test
    void neitherFalseFitsNorFalseWitnessesAreCounted() {
        SearchSpace searchSpace = thresholds(1);
        LatticePoints square = new LatticePoints(1, 2, new int[] {0, 0, 0, 1, 1, 0, 1, 1});
        Position honest = new Refit(searchSpace, square, Set.of(), 1).run();
        double[][] fits = new double[8][];
        Arrays.fill(fits, honest.fits()[0]);
        Position forged = new Position(square, fits, new BitSet(), new int[0], 0);
        String entry = Certificate.entry(
                new Problem(searchSpace.model(), square.exact()),
                new LabelPattern("0110"),
                new Fit(new Witness(Collections.nCopies(5, Rational.ONE))));
        Counts counts = checked(searchSpace, forged, Map.of("0110", entry));
        assertThat(counts.realized()).isEqualTo(14);
        assertThat(counts.undecided()).isEqualTo(2);
    }

    @Test
    void sumsOfManyFeaturesNeedNoSearch() {
        SearchSpace searchSpace = searchSpace("polynomial", Map.of("degree", "5"), 2);
        IndependentSet found = IndependentSet.find(searchSpace, 21, 0).orElseThrow();
        Problem problem = new Problem(searchSpace.model(), found.points());
        String entry = Certificate.entry(problem, new LabelPattern("*".repeat(21)), found.family());
        assertThat(new EntryChecker(problem, Precision.DEFAULT).check(entry).outcome())
                .isEqualTo(Outcome.REALIZED);
        assertThat(IndependentSet.find(searchSpace, 22, 0)).isEmpty();
    }

    @Test
    void aWideNetStartsFromWhatAHalfSpaceShatters() {
        SearchSpace wide = searchSpace("mlp", Map.of("hidden", "2", "activation", "relu"), 24);
        assertThat(IndependentSet.find(wide, 1000, 0).orElseThrow().points().size())
                .isEqualTo(25);
        assertThat(IndependentSet.find(thresholds(2), 1000, 0)).isEmpty();
    }
}
