package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.check.Outcome;
import shatter.fact.Evidence;
import shatter.fact.PrefixChecker;
import shatter.model.Intervals;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.space.DoubleRow;
import shatter.space.Groups;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.tally.Share;
import shatter.tally.Trial;
import shatter.verify.Counts;

/** Capacity curves, against Cover's formula and against counting. */
class CapacityTest {
    private static List<Counts> counts(CapacitySearch search, List<Integer> sizes, long trials) {
        List<CapacitySearch.Sums> saved = new ArrayList<>();
        search.complete(sizes, CapacitySearch.Sums.none(sizes.size()), trials, (done, left) -> "", saved::add);
        return saved.get(saved.size() - 1).counts();
    }

    private static CapacitySearch search(Problem pool) {
        return new CapacitySearch(Rounds.local(1), new CapacityTrials(pool, false, Budget.DEFAULT));
    }

    /** Within four standard deviations, and with nothing undecided. */
    private static void assertShare(Counts counts, double share) {
        double trials = counts.total().doubleValue();
        assertThat(counts.undecided()).isZero();
        assertThat(Math.abs(counts.realized().doubleValue() - share * trials))
                .isLessThanOrEqualTo(4 * Math.sqrt(trials * share * (1 - share)) + 0.5);
    }

    @ParameterizedTest
    @CsvSource({
        "halfspace, 4, 5, 1500",
        "halfspace bias=false, 3, 3, 1000",
        "polynomial degree=2, 2, 6, 600",
        "halfspace, 19, 20, 150"
    })
    void inGeneralPositionTheCurveIsCovers(String line, int dimension, int weights, int trials) {
        CapacitySearch search =
                search(Searches.problem(line, Searches.random(new Random(1), 200, dimension, 1_000_000)));
        List<Integer> sizes = search.interestingSizes();
        List<Counts> counts = counts(search, sizes, trials);
        List<Double> cover = sizes.stream()
                .map(size ->
                        (double) Searches.binomials(size - 1, Math.min(size, weights) - 1) / Math.scalb(1.0, size - 1))
                .toList();
        assertThat(cover.get(0)).isGreaterThan(0.97);
        assertThat(cover.get(sizes.size() - 1)).isLessThan(0.05);
        IntStream.range(0, sizes.size()).forEach(i -> assertShare(counts.get(i), cover.get(i)));
        Crossing crossing = Crossing.of(sizes, counts.stream().map(Share::of).toList());
        assertThat(crossing.size()).isBetween(1.9 * weights, 2.1 * weights).isBetween(crossing.low(), crossing.high());
    }

    @Test
    void elsewhereItIsTheMeanOverSubsets() {
        // Of the 70 sets of four corners of a cube, 12 lie in a plane and lose two labelings each.
        Problem cube = Searches.problem("halfspace", Searches.cube(3));
        List<Counts> counts = counts(search(cube), List.of(3, 4, 8), 4000);
        assertShare(counts.get(0), 1);
        assertShare(counts.get(1), 1 - 12.0 / 70 / 8);
        assertShare(counts.get(2), 104.0 / 256);

        // Pairs of neighbours on a line act as single points, of which one interval takes 1 + s (s + 1) / 2 labelings.
        Problem line = onLine(new Intervals(1), 20);
        Groups pairs = new Groups(IntStream.range(0, 20).mapToObj(i -> i / 2).toList());
        counts = counts(search(new Problem(line.model(), line.points(), pairs, false)), List.of(3, 6), 1000);
        assertShare(counts.get(0), 7.0 / 8);
        assertShare(counts.get(1), 22.0 / 64);
    }

    @Test
    void balancedTrialsAreUniformAmongTheBalancedLabelings() {
        // One interval takes 3 of the 6 balanced labelings of four points, 5 of the 6 of three, and 4 of the 20 of six.
        CapacityTrials trials = new CapacityTrials(onLine(new Intervals(1), 12), true, Budget.DEFAULT);
        List<Counts> counts = counts(new CapacitySearch(Rounds.local(1), trials), List.of(3, 4, 6), 1000);
        assertShare(counts.get(0), 5.0 / 6);
        assertShare(counts.get(1), 3.0 / 6);
        assertShare(counts.get(2), 4.0 / 20);
    }

    @Test
    void gardnersCapacityHasItsKnownValues() {
        assertThat(Gardner.perWeight(0)).isEqualTo(2);
        assertThat(Gardner.perWeight(0.25)).isCloseTo(1.3646, within(1e-4));
        assertThat(Gardner.perWeight(2)).isCloseTo(0.2002, within(1e-4));
        // The corners of a cube lie 1/2 from its centre in each coordinate, so a margin of 1/2 is one deviation.
        assertThat(Gardner.crossing(Searches.cube(4), 4, 0.5)).isCloseTo(5 * 0.5196, within(1e-3));
    }

    @Test
    void gaussianPointsCrossNearGardnersCapacity() {
        Points points = gaussian(600, 100);
        List<Integer> sizes = List.of(80, 90, 100, 110, 120);
        List<Counts> counts = counts(search(Searches.problem("halfspace margin=1.5", points)), sizes, 40);
        double expected = 101 * 0.9612;
        assertThat(Gardner.crossing(points, 100, 1.5)).isCloseTo(expected, withinPercentage(1));
        assertThat(Crossing.of(sizes, counts.stream().map(Share::of).toList()).size())
                .isCloseTo(expected, withinPercentage(6));
    }

    /** With a deviation of 3. */
    private static Points gaussian(int size, int dimension) {
        Random random = new Random(3);
        return new Points(Stream.<List<Rational>>generate(
                        () -> new DoubleRow(DoubleStream.generate(() -> 3 * random.nextGaussian())
                                .limit(dimension)
                                .toArray()))
                .limit(size)
                .toList());
    }

    @Test
    void withATailEachSizeIsItsOwnQuestion() {
        // With tail=1 the margin is half the distance of the means. Of the three ways to halve the points 0, 1, 2 and
        // 9, that is 2.5,
        // 2 and 1.5, and of the six pairs, three have 2 or more.
        Problem line = Searches.problem("halfspace margin=1.9 tail=1", Searches.points("0 1 2 9"));
        List<Counts> counts = counts(
                new CapacitySearch(Rounds.local(1), new CapacityTrials(line, true, Budget.DEFAULT)),
                List.of(2, 4),
                900);
        assertShare(counts.get(0), 3.0 / 6);
        assertShare(counts.get(1), 2.0 / 3);
    }

    @Test
    void doublesTravelWithoutBecomingText() {
        Problem plain = Searches.problem("halfspace", gaussian(6, 2));
        Problem grouped = new Problem(plain.model(), plain.points(), new Groups(List.of(0, 1, 0, 1, 2, 2)), true);
        PortableProblem sent = PortableProblem.compact(grouped);
        // Under another digest it is not found in this JVM, and so is made anew.
        assertThat(new PortableProblem(sent.header(), "elsewhere", sent.doubles()).problem())
                .isEqualTo(grouped)
                .isNotSameAs(grouped);
        assertThat(Stream.of(
                                grouped,
                                plain,
                                plain.on(List.of(0, 1, 2, 3, 5, 4)),
                                new Problem(plain.model(), plain.points(), null, true))
                        .map(problem -> PortableProblem.compact(problem).digest()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aTrialDoesNotDependOnTheSizes() {
        CapacitySearch search = search(Searches.problem("ball", Searches.grid(5)));
        List<Counts> whole = counts(search, List.of(2, 5, 7, 9, 20), 90);
        List<Integer> few = List.of(5, 7);
        assertThat(counts(search, few, 90)).isEqualTo(whole.subList(1, 3));
    }

    /** With coordinates from -1 to 1 there are dependent points too. */
    @ParameterizedTest
    @CsvSource({"halfspace, 1000", "halfspace, 1", "ball, 1000", "ball, 1"})
    void goingOnFromAWitnessGivesWhatStartingAfreshGives(String line, int range) {
        CapacitySearch search = search(Searches.problem(line, Searches.random(new Random(2), 80, 18, range)));
        List<Integer> sizes = List.of(5, 25, 34, 38, 39, 44, 70);

        List<Counts> together = counts(search, sizes, 12);

        assertThat(together)
                .allMatch(counts -> counts.undecided().signum() == 0)
                .isEqualTo(sizes.stream()
                        .map(size -> counts(search, List.of(size), 12).get(0))
                        .toList());
    }

    @Test
    void undecidedTrialsOnlyRaiseTheUpperLimit() {
        Function<Outcome, List<Share>> losing = outcome -> Stream.of(100, 60, 20)
                .map(realized -> Share.of(Counts.of(Outcome.REALIZED, BigInteger.valueOf(realized))
                        .plus(Counts.of(outcome, BigInteger.valueOf(100L - realized)))))
                .toList();
        Crossing decided = Crossing.of(List.of(10, 20, 30), losing.apply(Outcome.IMPOSSIBLE));
        assertThat(decided.size()).isEqualTo(22.5);
        assertThat(Crossing.of(List.of(10, 20, 30), losing.apply(Outcome.UNDECIDED)))
                .isEqualTo(new Crossing(null, decided.low(), null));
        assertThat(losing.apply(Outcome.UNDECIDED)).allMatch(share -> share.high() == 1);
        // The published limits for 20 of 100.
        Share last = losing.apply(Outcome.IMPOSSIBLE).get(2);
        assertThat(last.low()).isBetween(0.1266, 0.1267);
        assertThat(last.high()).isBetween(0.2918, 0.2919);
    }

    @Test
    void aFactSettlesJustThePrefixesThatItCovers() {
        Problem line = onLine(new Intervals(1), 5);
        PrefixChecker checker = new PrefixChecker(line, Precision.DEFAULT);
        Trial trial = new Trial(line, new Labeling("11010"));
        Supplier<String> outcomes = () -> IntStream.rangeClosed(1, 5)
                .mapToObj(trial::at)
                .map(counts -> counts.realized().signum() > 0
                        ? "r"
                        : counts.impossible().signum() > 0 ? "i" : "?")
                .collect(Collectors.joining());
        trial.add(checker.refute(branch("101"), obstacle(0, 1, 2)));
        assertThat(outcomes.get()).isEqualTo("?????");
        trial.add(checker.realize(branch("11"), fit("0 3")));
        trial.add(checker.realize(branch("1"), fit("0 0")));
        trial.add(checker.refute(branch("11010"), obstacle(1, 2, 3)));
        assertThat(outcomes.get()).isEqualTo("rr?ii");
        assertThat(Evidence.of(trial.at(4))).isEqualTo(Evidence.CHECKED);
        assertIllegal(
                "another problem",
                () -> new Trial(onLine(new Intervals(2), 5), new Labeling("11010"))
                        .add(checker.realize(branch("1"), fit("0 0"))));
        assertIllegal("not of this problem", () -> new Trial(line, new Labeling("1101")));
        assertIllegal("no prefix", () -> trial.at(6));
        assertIllegal("no prefix", () -> trial.at(0));
    }

    @Test
    void aSolversWordIsMarked() {
        Counts counts = counts(
                        search(Searches.problem("monotone-dnf k=1", Searches.points("1,0,0 0,1,0 0,0,1"))),
                        List.of(3),
                        24)
                .get(0);
        assertThat(counts.unchecked()).isPositive().isEqualTo(counts.impossible());
    }
}
