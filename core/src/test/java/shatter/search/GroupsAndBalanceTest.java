package shatter.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.Recipes;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.tally.Tally;
import shatter.theory.Theory;
import shatter.verify.Counts;
import shatter.verify.Coverage;
import shatter.verify.Verdict;

/** Searches over groups and balanced labelings, against deciding each labeling of the points by itself. */
class GroupsAndBalanceTest {
    /** Points near their group's centre, with the groups in no order. */
    private static Problem clusters(String line, Random random, int groups, int points, int spread, boolean balanced) {
        int dimension = line.startsWith("intervals") ? 1 : line.contains("dnf") ? 5 : 2;
        Points centres = Searches.random(random, groups, dimension, 1000);
        List<Integer> of = new ArrayList<>(
                IntStream.range(0, points).mapToObj(i -> i % groups).toList());
        Collections.shuffle(of, random);
        Problem plain = Searches.problem(
                line,
                Points.of(
                        points,
                        dimension,
                        (i, j) -> line.contains("dnf")
                                ? Rational.of(random.nextInt(2))
                                : centres.get(of.get(i)).get(j).add(Rational.of(random.nextInt(spread)))));
        return new Problem(plain.model(), plain.points(), groups == points ? null : new Groups(of), balanced);
    }

    private static boolean isRealizable(Problem problem, Labeling labeling) {
        Labeling ofPoints = Labeling.of(problem.size(), point -> labeling.get(problem.labelOf(point)));
        return Decider.decide(new Problem(problem.model(), problem.points()), ofPoints, Budget.DEFAULT) instanceof Fit;
    }

    private static List<Labeling> inQuestion(Problem problem) {
        int labels = problem.labels();
        return LongStream.range(0, 1L << labels)
                .filter(number -> !problem.balanced() || Math.abs(2 * Long.bitCount(number) - labels) <= 1)
                .mapToObj(number -> Labeling.at(number, labels))
                .toList();
    }

    /** In random ranges, each by a job of its own that has read the problem from its text. */
    private static List<Chunk> inPieces(Problem problem, Random random, long keep) {
        List<Chunk> chunks = new ArrayList<>();
        for (BigInteger from = BigInteger.ZERO; ; ) {
            Job job = new SearchJob(Certificate.readHeader(Certificate.header(problem)), null, Budget.DEFAULT);
            BigInteger end = job.labelings().leaves().end();
            if (from.equals(end)) {
                return chunks;
            }
            BigInteger step = new BigInteger(end.bitLength() - 1, random)
                    .divide(job.grain())
                    .add(BigInteger.ONE);
            BigInteger to = from.add(step.multiply(job.grain())).min(end);
            chunks.add(job.run(new Range(from, to), Recorder.keeping(problem, keep)));
            from = to;
        }
    }

    private static Counts total(Problem problem, List<Chunk> chunks) {
        Tally tally = new Tally(Labelings.tree(problem.scope(), Theory.hasComplements(problem)));
        chunks.forEach(chunk -> tally.add(chunk.segment()));
        assertThat(tally.verdict()).isNotIn(Verdict.UNFINISHED, Verdict.SHATTERED);
        return tally.counts();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "halfspace",
                "polynomial degree=2",
                "ball",
                "box",
                "intervals k=2",
                "monotone-dnf k=2",
                "polytope k=2",
                "balls k=2",
                "mlp hidden=2 activation=relu",
                "mlp hidden=1x1 activation=threshold"
            })
    void countsAndCertificatesAgreeWithBruteForce(String line) {
        Random random = new Random(line.hashCode());
        for (int trial = 0; trial < (line.startsWith("mlp") ? 2 : 9); trial++) {
            int groups = (line.startsWith("mlp") ? 3 : 2) + random.nextInt(line.startsWith("mlp") ? 2 : 6);
            Problem problem = clusters(
                    line, random, groups, trial % 3 == 2 ? groups : groups + 1 + random.nextInt(6), 300, trial % 3 > 0);
            List<Labeling> all = inQuestion(problem);
            List<String> realizable = all.stream()
                    .filter(labeling -> isRealizable(problem, labeling))
                    .map(Labeling::text)
                    .toList();
            List<Chunk> chunks = inPieces(problem, random, Long.MAX_VALUE);
            Counts counts = total(problem, chunks);
            assertThat(counts.realized()).isEqualTo(realizable.size());
            assertThat(counts.impossible()).isEqualTo(all.size() - realizable.size());

            List<Chunk.Kept> kept =
                    chunks.stream().flatMap(chunk -> chunk.kept().stream()).toList();
            assertThat(kept.stream()
                            .filter(entry -> entry.outcome() == Outcome.REALIZED)
                            .map(Chunk.Kept::labeling))
                    .containsExactlyInAnyOrderElementsOf(realizable);
            Coverage coverage = new Coverage(problem.scope());
            EntryChecker checker = new EntryChecker(problem, Precision.DEFAULT);
            for (Chunk.Kept entry : kept) {
                assertThat(checker.check(entry.entry()).failed())
                        .as(entry.entry())
                        .isFalse();
                coverage.add(0, new LabelPattern(entry.labeling()));
            }
            assertThat(coverage.overlap()).isEmpty();
            assertThat(coverage.missing()).isZero();

            Sample sample = new Sample(12, trial).within(problem.scope());
            assertThat(Recipes.run(new SearchJob(problem, new Sample(12, trial), Budget.DEFAULT), 0)
                            .counts()
                            .realized())
                    .isEqualTo(LongStream.range(0, 12)
                            .filter(draw -> realizable.contains(
                                    sample.draw(draw, groups).text()))
                            .count());
        }
    }

    /** A listener that takes no runs gets a walk without forced labels. */
    @ParameterizedTest
    @CsvSource({"halfspace, 70, 150", "halfspace, 71, 71", "ball, 48, 60", "intervals k=1, 80, 200"})
    void forcedLabelsChangeNoCount(String line, int groups, int points) {
        Random random = new Random(groups);
        for (boolean balanced : groups == points ? List.of(true) : List.of(true, false)) {
            Problem problem = clusters(line, random, groups, points, 30, balanced);
            SearchJob job = new SearchJob(problem, null, Budget.DEFAULT);
            assertThat(job.decider().nothingAssumed()).isNotNull();
            long[] plain = {0};
            job.walk(job.labelings().leaves(), new Walk.Listener() {
                @Override
                public void realized(Branch branch, Realization realization) {
                    plain[0] += job.labelings().areMirrored() ? 2 : 1;
                }

                @Override
                public boolean hasHadEnough() {
                    return false;
                }
            });
            Counts counts = total(problem, inPieces(problem, random, 0));
            assertThat(counts.realized()).isPositive().isEqualTo(plain[0]);
            assertThat(counts.undecided()).isZero();
        }
    }

    @Test
    void knownCounts() {
        Problem cube = Searches.problem("halfspace", Searches.cube(3));
        Counts counts = Searches.run(new Problem(cube.model(), cube.points(), null, true), 0)
                .counts();
        assertThat(List.of(counts.realized().intValue(), counts.impossible().intValue()))
                .containsExactly(14, 56);
        // A line halves 300 points in convex position in 300 ways.
        Problem arc = Searches.problem("halfspace", Points.of(300, 2, (i, j) -> Rational.of(j == 0 ? i : i * i)));
        assertThat(Searches.run(new Problem(arc.model(), arc.points(), null, true), 0)
                        .counts()
                        .realized())
                .isEqualTo(300);
    }

    @ParameterizedTest
    @ValueSource(strings = {"halfspace", "ball", "box", "intervals k=2"})
    void theDimensionInGroupsAgreesWithBruteForce(String line) {
        Random random = new Random(line.hashCode());
        for (int spread : List.of(50, 900, 3000)) {
            Problem problem = clusters(line, random, 5, 14, spread, false);
            int[] most = new int[6];
            for (int set = 1; set < 32; set++) {
                Problem part = problem.on(
                        BitSet.valueOf(new long[] {set}).stream().boxed().toList());
                int realized = (int) inQuestion(part).stream()
                        .filter(labeling -> isRealizable(part, labeling))
                        .count();
                most[part.labels()] = Math.max(most[part.labels()], realized);
            }
            DimensionSearch.Found found =
                    new DimensionSearch(Rounds.local(1), problem, Budget.DEFAULT, Double.POSITIVE_INFINITY).search();
            assertThat(found.subset()).hasSize((int) IntStream.rangeClosed(1, 5)
                    .filter(size -> most[size] == 1 << size)
                    .count());
            assertThat(found.exactBy()).isPresent();
            for (int size = 1; size <= 5; size++) {
                assertThat(Growth.at(
                                        problem,
                                        size,
                                        found.exactBy().map(DimensionSearch.Proved::ceiling),
                                        Budget.DEFAULT,
                                        1e6)
                                .orElseThrow()
                                .labelings())
                        .isEqualTo(most[size]);
            }
        }
    }
}
