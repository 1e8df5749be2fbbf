package shatter.search.orbit;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.bound.Counting;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitClosure;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Orbits;
import shatter.proof.Symmetry;
import shatter.search.Budget;
import shatter.search.Chunk;
import shatter.search.Job;
import shatter.search.LocalWorkers;
import shatter.search.Recorder;
import shatter.search.Rounds;
import shatter.search.SearchJob;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.verify.Step;

class OrbitSearchTest {
    private static final Model HALFSPACE = new PolynomialThreshold(1, true);
    private static final List<Model> MODELS = List.of(
            HALFSPACE,
            new PolynomialThreshold(1, false),
            new PolynomialThreshold(2, true),
            new PolynomialThreshold(2, false),
            new Ball());

    private static Points cube(int dimension) {
        return Points.of(1 << dimension, dimension, (i, j) -> Rational.of(i >> j & 1));
    }

    private static CheckedSymmetry checkedSymmetry(Problem problem) {
        return CheckedSymmetry.find(problem, CheckedSymmetry.Use.ALWAYS).orElseThrow();
    }

    private static OrbitClosure count(CheckedSymmetry checkedSymmetry, OptionalInt partitions, List<Step> steps) {
        OrbitClosure closure = new OrbitClosure(checkedSymmetry.checker());
        new OrbitSearch(checkedSymmetry, closure, new Rounds(new LocalWorkers(1), partitions), "")
                .run(Long.MAX_VALUE, steps::add, () -> {});
        return closure;
    }

    private static OrbitClosure count(Problem problem) {
        return count(checkedSymmetry(problem), OptionalInt.empty(), new ArrayList<>());
    }

    private static BigInteger walk(Problem problem) {
        Job job = new SearchJob(problem, null, Budget.DEFAULT);
        return job.run(job.labelings().leaves(), Recorder.keeping(problem, 0))
                .counts()
                .realized();
    }

    /** The points in another order, under a random linear map into more dimensions, with a shift if asked. */
    private static Points disguised(Points points, int dimension, boolean shift, Random random) {
        Points map = Points.of(
                dimension,
                points.dimension() + 1,
                (i, j) -> Rational.of(random.nextLong(), 1_000_000_000_000_000_000L));
        List<List<Rational>> rows = new ArrayList<>(points.rows());
        Collections.shuffle(rows, random);
        return Points.of(
                rows.size(),
                dimension,
                (i, j) -> Rational.dot(rows.get(i), map.get(j))
                        .add(shift ? map.get(j).get(points.dimension()) : Rational.ZERO));
    }

    /** The threshold functions, OEIS A000609. The group is that of the (d + 1)-cube. */
    @ParameterizedTest
    @CsvSource({"2, 14, 48", "3, 104, 384", "4, 1882, 3840", "5, 94572, 46080", "6, 15028134, 645120"})
    void cubesHaveThePublishedCountsInAnyCoordinates(int dimension, long labelings, long order) {
        for (Points points :
                List.of(cube(dimension), disguised(cube(dimension), dimension + 3, true, new Random(dimension)))) {
            CheckedSymmetry checkedSymmetry = checkedSymmetry(new Problem(HALFSPACE, points));
            assertThat(count(checkedSymmetry, OptionalInt.empty(), new ArrayList<>())
                            .realized())
                    .isEqualTo(labelings);
            assertThat(checkedSymmetry.order()).isEqualTo(order);
        }
    }

    /** Orbits of small whole points under some signed permutations of the axes, so that many are coplanar, parallel or equal. */
    private static Points symmetric(Random random, int range) {
        int dimension = 2 + random.nextInt(3);
        List<List<Integer>> maps = new ArrayList<>();
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            List<Integer> axes = new ArrayList<>(Positions.upTo(dimension));
            Collections.shuffle(axes, random);
            maps.add(axes.stream()
                    .map(axis -> random.nextBoolean() ? axis : ~axis)
                    .toList());
        }
        List<List<Integer>> points = new ArrayList<>();
        for (int tries = 0; tries < 6; tries++) {
            List<List<Integer>> orbit = new ArrayList<>();
            orbit.add(random.ints(dimension, -range, range + 1).boxed().toList());
            for (int i = 0; i < orbit.size(); i++) {
                for (List<Integer> map : maps) {
                    List<Integer> from = orbit.get(i);
                    List<Integer> image = map.stream()
                            .map(axis -> axis < 0 ? -from.get(~axis) : from.get(axis))
                            .toList();
                    if (!orbit.contains(image)) {
                        orbit.add(image);
                    }
                }
            }
            if (points.size() + orbit.size() <= 10) {
                points.addAll(orbit);
            } else if (points.isEmpty()) {
                maps.remove(0);
            }
        }
        points.add(points.get(random.nextInt(points.size())));
        Collections.shuffle(points, random);
        return Points.of(
                points.size(), dimension, (i, j) -> Rational.of(points.get(i).get(j)));
    }

    @Test
    void randomSymmetricSetsHaveTheCountsOfTheWalk() {
        Random random = new Random(15);
        int symmetric = 0;
        for (int trial = 0; trial < 105; trial++) {
            Points points = symmetric(random, trial % 3 == 0 ? 1_000_000_000 : 2);
            Model model = MODELS.get(trial % MODELS.size());
            Problem problem = new Problem(
                    model, trial % 7 == 0 ? disguised(points, points.dimension() + 1, false, random) : points);
            BigInteger walked = walk(problem);
            Optional<CheckedSymmetry> checkedSymmetry = CheckedSymmetry.find(problem, CheckedSymmetry.Use.ALWAYS);
            if (walked.signum() == 0) {
                assertThat(checkedSymmetry).as("the origin, without a bias").isEmpty();
                continue;
            }
            OrbitClosure count = count(checkedSymmetry.orElseThrow(), OptionalInt.of(1 + trial % 3), new ArrayList<>());
            assertThat(count.realized()).as(Certificate.header(problem)).isEqualTo(walked);
            symmetric += checkedSymmetry.orElseThrow().order().compareTo(BigInteger.TWO) > 0 ? 1 : 0;
        }
        assertThat(symmetric).isGreaterThan(70);
    }

    /** Doubles cannot tell these points from collinear ones. They are in general position, so Cover's count holds. */
    @Test
    void nearlyDegeneratePointsAreDecidedExactly() {
        Rational tiny = Rational.powerOfTwo(-2000);
        List<List<Rational>> rows = new ArrayList<>(List.of(List.of(Rational.ZERO, Rational.ONE)));
        for (int x : List.of(-3, -2, -1, 1, 2, 3)) {
            rows.add(List.of(Rational.of(x), tiny.multiply((long) x * x)));
        }
        assertThat(count(new Problem(HALFSPACE, new Points(rows))).realized()).isEqualTo(Counting.cover(7, 3));
    }

    /** One dependency, so all labelings but two. A search of the group's elements would never end. */
    @Test
    void aSimplexAndItsCentreHaveAHugeGroupAndFewOrbits() {
        Problem problem =
                new Problem(HALFSPACE, Points.of(26, 25, (i, j) -> Rational.of(i == 25 ? 1 : i.equals(j) ? 25 : 0)));
        CheckedSymmetry checkedSymmetry =
                CheckedSymmetry.find(problem, CheckedSymmetry.Use.AUTO).orElseThrow();
        assertThat(count(checkedSymmetry, OptionalInt.empty(), new ArrayList<>())
                        .realized())
                .isEqualTo((1 << 26) - 2);
        List<Chunk.Kept> examples = Examples.of(new SearchJob(problem, null, Budget.DEFAULT), Budget.DEFAULT, 32);
        EntryChecker checker = new EntryChecker(problem, Precision.DEFAULT);
        assertThat(examples).allMatch(kept -> checker.check(kept.entry()).outcome() == kept.outcome());
        assertThat(examples)
                .filteredOn(kept -> kept.outcome() == Outcome.REALIZED)
                .hasSize(32);
        assertThat(examples).anyMatch(kept -> kept.outcome() == Outcome.IMPOSSIBLE);
    }

    @Test
    void aMissingGeneratorOnlyCostsOrbits() {
        Problem problem = new Problem(HALFSPACE, cube(4));
        Symmetry full = checkedSymmetry(problem).symmetry();
        for (int kept = 0; kept < full.generators().size(); kept++) {
            CheckedSymmetry part = CheckedSymmetry.read(
                    problem, new Symmetry(full.basis(), full.generators().subList(0, kept)).line());
            assertThat(count(part, OptionalInt.empty(), new ArrayList<>()).realized())
                    .isEqualTo(1882);
        }
    }

    @Test
    void leavingOutAnyOneOrbitLeavesTheListOpen() {
        CheckedSymmetry checkedSymmetry = checkedSymmetry(new Problem(HALFSPACE, cube(5)));
        List<Step> steps = new ArrayList<>();
        long orbits = count(checkedSymmetry, OptionalInt.of(3), steps).orbits();
        for (int missing = -1; missing < orbits; missing++) {
            List<String> entries = new ArrayList<>();
            int index = 0;
            for (Step step : steps) {
                Orbits entry = Orbits.read(step.entry());
                List<Orbits.Representative> kept = new ArrayList<>();
                for (Orbits.Representative representative : entry.representatives()) {
                    if (index++ != missing) {
                        kept.add(representative);
                    }
                }
                entries.add(0, new Orbits(kept, entry.dependencies()).line());
            }
            OrbitClosure closure = new OrbitClosure(checkedSymmetry.checker());
            entries.forEach(entry -> closure.add(checkedSymmetry.checker().check(entry)));
            assertThat(closure.isComplete()).isEqualTo(missing < 0);
        }
    }

    @Test
    void theTreeIsWalkedWhereOrbitsWouldNotPay() {
        Random random = new Random(4);
        for (Problem problem : List.of(
                new Problem(HALFSPACE, cube(4)),
                new Problem(new Box(), cube(6)),
                new Problem(HALFSPACE, Points.of(900, 2, (i, j) -> Rational.of(j == 0 ? i / 30 : i % 30))),
                new Problem(HALFSPACE, Points.of(40, 6, (i, j) -> Rational.of(random.nextInt(1000)))),
                new Problem(HALFSPACE, Points.of(30, 30, (i, j) -> Rational.of(i.equals(j) ? 1 : 0))),
                new Problem(HALFSPACE, Points.of(140, 70, (i, j) -> Rational.of(i / 2 == j ? 1 - i % 2 * 2 : 0))))) {
            assertThat(CheckedSymmetry.find(problem, CheckedSymmetry.Use.AUTO)).isEmpty();
        }
        assertThat(CheckedSymmetry.find(new Problem(HALFSPACE, cube(5)), CheckedSymmetry.Use.AUTO))
                .isPresent();
        assertThat(CheckedSymmetry.find(new Problem(HALFSPACE, cube(5)), CheckedSymmetry.Use.NONE))
                .isEmpty();
    }

    /** Modulo the finder's prime this is a square. */
    @Test
    void whatOnlyLooksSymmetricIsWalked() {
        Points points =
                Points.of(4, 2, (i, j) -> Rational.of((i >> j & 1) + (i == 3 && j == 0 ? Fingerprints.PRIME : 0)));
        assertThat(CheckedSymmetry.find(new Problem(HALFSPACE, points), CheckedSymmetry.Use.ALWAYS))
                .isEmpty();
    }
}
