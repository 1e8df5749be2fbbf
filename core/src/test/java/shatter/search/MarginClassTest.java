package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.leaves.Branches.branch;
import static shatter.search.Searches.cube;
import static shatter.search.Searches.decided;
import static shatter.search.Searches.points;
import static shatter.search.Searches.problem;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.Recipes;
import shatter.fact.Ceiling;
import shatter.fact.CeilingProof;
import shatter.fact.Fact;
import shatter.leaves.Branch;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.tally.Trial;
import shatter.theory.Theory;
import shatter.verify.Counts;

/** The class {@code halfspace margin= tail=}. */
class MarginClassTest {
    /** On the unit square 4 labelings have margin 1/2, and 8 have 1/sqrt(8) = 0.35355339059327376220. */
    @Test
    void aTieIsSettledExactly() {
        assertThat(decided("halfspace margin=0.5", cube(2))).isEqualTo(6);
        assertThat(decided("halfspace margin=0.50000000000000000001", cube(2))).isEqualTo(2);
        assertThat(decided("halfspace margin=0.35355339059327376220", cube(2))).isEqualTo(14);
        assertThat(decided("halfspace margin=0.35355339059327376221", cube(2))).isEqualTo(6);
        // Only the constants and the coordinates keep 1/2 on a cube.
        assertThat(decided("halfspace margin=0.5", cube(4))).isEqualTo(2 + 2 * 4);
        assertThat(decided("halfspace margin=0.001", cube(4))).isEqualTo(1882);
    }

    /** On a line, the best direction is left or right. */
    private static boolean onLine(List<Integer> places, Labeling labeling, int quarters, int margin) {
        double[][] sides = IntStream.range(0, 2)
                .mapToObj(side -> IntStream.range(0, places.size())
                        .filter(i -> labeling.get(i) == (side == 1))
                        .mapToDouble(places::get)
                        .sorted()
                        .toArray())
                .toArray(double[][]::new);
        return sides[0].length == 0
                || sides[1].length == 0
                || Math.max(
                                end(sides[0], quarters, false) - end(sides[1], quarters, true),
                                end(sides[1], quarters, false) - end(sides[0], quarters, true))
                        > 2 * margin - 1e-9;
    }

    /** Each point stands for four, so that the tail is a whole number of them. */
    private static double end(double[] sorted, int quarters, boolean top) {
        return IntStream.range(0, Math.max(4, quarters * sorted.length))
                .mapToDouble(k -> sorted[top ? sorted.length - 1 - k / 4 : k / 4])
                .average()
                .orElseThrow();
    }

    @Test
    void countsOnALineAreThoseOfABruteForceAndEveryEntryHolds() {
        Random random = new Random(2);
        for (int trial = 0; trial < 20; trial++) {
            List<Integer> places = random.ints(7, 0, 14).boxed().toList();
            int quarters = trial % 5;
            Points points = Points.of(7, 1, (i, j) -> Rational.of(places.get(i)));
            String line = "halfspace margin=1 tail=" + quarters + "/4";
            assertThat(decided(line, points))
                    .as("%s on %s", line, places)
                    .isEqualTo(LongStream.range(0, 128)
                            .filter(index -> onLine(places, Labeling.at(index, 7), quarters, 1))
                            .count());
            Problem problem = problem(line, points);
            Labeling labeling = Labeling.at(random.nextInt(128), 7);
            assertThat(new EntryChecker(problem, Precision.DEFAULT)
                            .check(LabelPattern.of(labeling), Decider.decide(problem, labeling, Budget.DEFAULT))
                            .outcome())
                    .isEqualTo(onLine(places, labeling, quarters, 1) ? Outcome.REALIZED : Outcome.IMPOSSIBLE);
        }
    }

    /** The two means differ under every labeling of 0, 0 and 6, though not of the first two alone. */
    @Test
    void aTailIsNotInherited() throws Ceiling.Refused {
        Problem problem = problem("halfspace margin=1.5 tail=1", points("0 0 6"));
        assertThat(Searches.run(problem, 0).counts().realized()).isEqualTo(8);
        assertThat(Searches.run(problem.on(List.of(0, 1)), 0).counts().realized())
                .isEqualTo(2);
        assertThat(problem.distinct()).hasSize(3);
        assertThat(Theory.upperBound(problem)).isEmpty();
        assertThat(Theory.labelingBound(problem, 3).value().orElseThrow()).isEqualTo(8);
        assertThat(Ceiling.check(problem, new CeilingProof.Distinct(3)).size()).isEqualTo(3);
        DimensionSearch.Found found =
                new DimensionSearch(Rounds.local(1), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY).search();
        assertThat(found.subset()).hasSize(2);
        assertThat(found.exhausted()).isFalse();
        assertThat(found.exactBy()).isEqualTo(Optional.empty());
        Given.assertIllegal("says nothing of its prefixes", () -> new Trial(problem, new Labeling("011")).at(2));
        assertThat(new Decider(problem, Budget.DEFAULT).solve(branch("01"), 0)).isNull();
    }

    @Test
    void withoutATailTheDimensionIsExact() {
        Problem problem = problem("halfspace margin=0.4", cube(2));
        DimensionSearch.Found found =
                new DimensionSearch(Rounds.local(1), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY).search();
        assertThat(found.subset()).hasSize(2);
        assertThat(found.exactBy()).isPresent();
    }

    @Test
    void groupsTakeAMargin() {
        Problem plain = problem("halfspace margin=1 tail=1", points("0 10 4 6 9 9"));
        Problem grouped = new Problem(plain.model(), plain.points(), new Groups(List.of(0, 0, 1, 1, 2, 2)), false);
        // The groups' means are 5, 5 and 9, so every split leaves the means 2 or 4 apart.
        assertThat(Searches.run(grouped, 0).counts().realized()).isEqualTo(8);
    }

    @Test
    void aBatchGetsTheAnswersThatEachLabelingGetsAlone() {
        Points points = Searches.random(new Random(3), 80, 40, 100);
        for (String line : List.of("halfspace margin=3", "halfspace margin=9 tail=0.3")) {
            Problem problem = problem(line, points);
            List<Branch> labelings = IntStream.range(0, 40)
                    .mapToObj(k -> Branch.of(new Sample(1, 0).draw(k, 80)))
                    .toList();
            Decider decider = new Decider(problem, Budget.DEFAULT);
            assertThat(decider.solveAll(labelings).stream().map(Fact::outcome))
                    .contains(Outcome.REALIZED, Outcome.IMPOSSIBLE)
                    .containsExactlyElementsOf(labelings.stream()
                            .map(labeling -> decider.solve(labeling, 0).outcome())
                            .toList());
        }
    }

    @Test
    void aSampleInBatchesCountsItsOwnDraws() {
        Problem problem = problem("halfspace margin=8", Searches.random(new Random(4), 90, 60, 100));
        Sample sample = new Sample(37, 5);
        Decider decider = new Decider(problem, Budget.DEFAULT);
        long realized = LongStream.range(0, 37)
                .filter(k -> decider.solve(Branch.of(sample.draw(k, 90)), 0).outcome() == Outcome.REALIZED)
                .count();
        Counts counts =
                Recipes.run(new SearchJob(problem, sample, Budget.DEFAULT), 0).counts();
        assertThat(decider.solver().batch()).isGreaterThan(1);
        assertThat(realized).isBetween(1L, 36L);
        assertThat(List.of(
                        counts.realized().longValueExact(), counts.impossible().longValueExact()))
                .containsExactly(realized, 37 - realized);
    }

    @Test
    void whatHasNoMeaningIsRefused() {
        Given.assertBadInput("above 0", () -> problem("halfspace margin=0", cube(2)));
        Given.assertBadInput("tail= goes with it", () -> problem("halfspace tail=0.5", cube(2)));
        Given.assertBadInput("bias=false", () -> problem("halfspace margin=1 bias=false", cube(2)));
        Given.assertBadInput("from 0 to 1", () -> problem("halfspace margin=1 tail=50", cube(2)));
    }
}
