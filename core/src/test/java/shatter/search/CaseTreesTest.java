package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.search.Searches.*;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.check.Outcome;
import shatter.fact.Evidence;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Refutation;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.verify.Counts;

class CaseTreesTest {
    private static final Points PLANAR =
            points("-65,46 96,-83 -34,-69 27,95 16,21 67,-2 -46,-75 25,-92 0,11 56,96 97,-99 79,15 -31,85 -41,52");

    private static Points named(String name) {
        int size = Integer.parseInt(name.replaceAll("\\D", ""));
        return switch (name.replaceAll("\\d", "")) {
            case "cube" -> cube(size);
            case "grid" -> grid(size);
            case "line" -> Points.of(size, 1, (i, j) -> Rational.of(i));
            default -> PLANAR.subset(Positions.upTo(size));
        };
    }

    private static long checked(String line, Points points) {
        Counts counts = count(line, points);
        assertThat(counts.undecided().add(counts.unchecked()).add(counts.rejected()))
                .isZero();
        return counts.realized().longValueExact();
    }

    /** From a separate program in C++, with an enumeration or a checker of its own behind each. dev/bench/nets.py has the slow ones. */
    @ParameterizedTest
    @CsvSource({
        "cube3,    104,  254,  256,  254,  256",
        "grid3,     58,  320,  508,  360,  512",
        "line10,    20,   92,  260,   92,  512",
        "planar8,   58,  222,  256,  234,  256",
        "planar10,  92,  618, 1014,  654, 1024",
        "planar12, 134, 1440, 3778, 1828, 4096",
        "planar14, 184, 2928,    0, 4232,    0",
        "grid4,    174, 3066,    0, 4594,    0"
    })
    void theReferenceCountsHold(String name, int relu1, int threshold2, int threshold3, int relu2, int relu3) {
        Points points = named(name);
        assertThat(checked("mlp hidden=1 activation=relu", points)).isEqualTo(relu1);
        assertThat(checked("mlp hidden=2 activation=threshold", points)).isEqualTo(threshold2);
        assertThat(checked("mlp hidden=2 activation=relu", points)).isEqualTo(relu2);
        if (relu3 > 0) {
            assertThat(checked("mlp hidden=3 activation=threshold", points)).isEqualTo(threshold3);
            assertThat(checked("mlp hidden=3 activation=relu", points)).isEqualTo(relu3);
        }
    }

    private static Set<Integer> realized(String line, Points points) {
        Chunk chunk = run(problem(line, points), 1 << points.size());
        assertThat(chunk.counts().undecided()).isZero();
        return chunk.kept().stream()
                .filter(kept -> kept.outcome() == Outcome.REALIZED)
                .map(kept -> Integer.parseInt(kept.labeling(), 2))
                .collect(Collectors.toSet());
    }

    private static Set<Integer> combine(Set<Integer> left, Set<Integer> right, IntBinaryOperator gate) {
        Set<Integer> found = new HashSet<>();
        left.forEach(a -> right.forEach(b -> found.add(gate.applyAsInt(a, b))));
        return found;
    }

    /** Lattices with repeated points, long fractions, lines and circles but for rounding, and all far from the origin. */
    private static Points awkward(int seed) {
        Random random = new Random(seed);
        Points whole = random(random, 9, seed % 5 == 4 ? 3 : 2, seed % 2 == 0 ? 1 : 2);
        return Points.of(seed % 4 == 2 ? 7 : 9, whole.dimension(), (i, j) -> {
            Rational x = whole.get(i).get(j);
            return switch (seed % 4) {
                case 0 -> x;
                case 1 -> Rational.from(0.1 * x.approximate() + 0.7);
                case 2 -> x.add(Rational.of(random.nextInt(9) - 4L).shift(-90)).add(Rational.powerOfTwo(70));
                default -> Rational.from(random.nextGaussian());
            };
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 4, 5, 9})
    void bitOperationsOnHalfSpacesAndBallsGiveTheSameLabelings(int seed) {
        Points points = awkward(seed);
        Set<Integer> halves = realized("halfspace", points);
        Set<Integer> both = combine(halves, halves, (a, b) -> a & b);
        Set<Integer> either = combine(halves, halves, (a, b) -> a | b);
        assertThat(realized("polytope k=2", points)).isEqualTo(both);
        assertThat(realized("polytope k=3", points)).isEqualTo(combine(both, halves, (a, b) -> a & b));
        Set<Integer> balls = realized("ball", points);
        assertThat(realized("balls k=2", points)).isEqualTo(combine(balls, balls, (a, b) -> a | b));

        Set<Integer> two = new HashSet<>(both);
        two.addAll(either);
        assertThat(realized("mlp hidden=2 activation=threshold", points)).isEqualTo(two);
        Set<Integer> three = combine(two, halves, (a, b) -> a & b);
        three.addAll(combine(two, halves, (a, b) -> a | b));
        halves.forEach(c -> three.addAll(combine(halves, halves, (a, b) -> (a & b) | (c & (a | b)))));
        assertThat(realized("mlp hidden=3 activation=threshold", points)).isEqualTo(three);
        assertThat(realized("mlp hidden=1 activation=relu", points)).isEqualTo(halves);
        assertThat(realized("mlp hidden=2 activation=relu", points)).containsAll(halves);
    }

    /** An affine map changes no count, though doubles see only a line and its rounding. */
    @Test
    void aGridThatIsSquashedAndMovedAndLiesInManyDimensionsIsStillAGrid() {
        Points grid = grid(3);
        Points moved = Points.of(
                9,
                40,
                (i, j) -> grid.get(i)
                        .get(0)
                        .multiply(j + 1L)
                        .add(grid.get(i).get(1).multiply((long) j * j).shift(-200))
                        .add(Rational.of(1, 3).shift(80)));
        assertThat(checked("mlp hidden=2 activation=relu", moved)).isEqualTo(360);
    }

    @Test
    void onALineEachThresholdGivesOneChangeOfLabel() {
        assertThat(checked("mlp hidden=4 activation=threshold", named("line7"))).isEqualTo(2 * binomials(6, 4));
    }

    @Test
    void onALineBallsAreIntervals() {
        assertThat(checked("balls k=4", named("line11"))).isEqualTo(binomials(11, 8));
    }

    @Test
    void anImpossibleLabelingComesWithPointsThatAreAllNeeded() {
        Problem problem = problem("mlp hidden=2 activation=relu", random(new Random(4), 60, 2, 100));
        Random random = new Random(1);
        Labeling labeling = Labeling.of(60, i -> random.nextBoolean());
        List<Integer> used = ((Refutation) Decider.decide(problem, labeling, Budget.DEFAULT)).points();
        for (Integer spared : used) {
            List<Integer> rest = new ArrayList<>(used);
            rest.remove(spared);
            assertThat(Decider.decide(
                            problem.on(rest), Labeling.of(rest.size(), i -> labeling.get(rest.get(i))), Budget.DEFAULT))
                    .isInstanceOf(Fit.class);
        }
    }

    /** The first six points are shattered, and no seven points of the plane are. */
    @Test
    void anExactDimensionRestsOnTrees() {
        Problem problem = problem("mlp hidden=2 activation=threshold", points("0,4 4,8 5,4 7,2 0,2 4,0 9,9 3,1"));
        DimensionSearch.Found found =
                new DimensionSearch(Rounds.local(1), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY).search();
        assertThat(found.subset()).hasSize(6);
        assertThat(found.exactBy().orElseThrow().ceiling().evidence()).isEqualTo(Evidence.CHECKED);
    }

    /** Where a budget may run out, no entry may depend on what was solved before it, but for its ancestors. */
    @Test
    void aLargerNetGivesTheVerySameEntriesHoweverTheTreeIsCut() {
        Problem problem = problem("polytope k=5", random(new Random(3), 8, 2, 9));
        SearchJob job = new SearchJob(problem, null, Budget.DEFAULT);
        assertThat(job.decider().solver().mayGiveUp()).isTrue();
        Set<String> whole = proofs(run(problem, 256));
        Set<String> parts = new HashSet<>();
        IntStream.of(3, 1, 2, 0)
                .forEach(k ->
                        parts.addAll(proofs(job.run(Range.of(64L * k, 64L * k + 64), Recorder.keeping(problem, 256)))));
        assertThat(parts).isEqualTo(whole).anyMatch(proof -> proof.contains("cases"));
        assertThat(run(problem, 0).counts().undecided()).isEqualTo(BigInteger.ZERO);
    }

    private static Set<String> proofs(Chunk chunk) {
        return chunk.kept().stream()
                .map(kept -> kept.entry().replace(kept.labeling(), ""))
                .collect(Collectors.toSet());
    }
}
