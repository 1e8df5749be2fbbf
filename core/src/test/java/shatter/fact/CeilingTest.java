package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.json;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.Given.problem;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.certificate.Certificate;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Intervals;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;

class CeilingTest {
    private static final Model DNF = new MonotoneDnf(1, OptionalInt.empty());

    /** Through the stored text, as an audit reads it. */
    private static Ceiling check(Problem problem, CeilingProof proof) throws Ceiling.Refused {
        CeilingCertificate stored = CeilingCertificate.read(new CeilingCertificate(problem, proof).text());
        assertThat(stored).isEqualTo(new CeilingCertificate(problem, proof));
        return Ceiling.check(stored.problem(), stored.proof());
    }

    private static void assertProved(Problem problem, CeilingProof proof, int size, Evidence evidence)
            throws Ceiling.Refused {
        Ceiling ceiling = check(problem, proof);
        assertThat(ceiling.size()).isEqualTo(size);
        assertThat(ceiling.evidence()).isEqualTo(evidence);
        assertThat(ceiling.basis().contains("solver's word")).isEqualTo(evidence == Evidence.SOLVER);
    }

    private static void assertRefused(Problem problem, CeilingProof proof, String cause) {
        assertThatThrownBy(() -> check(problem, proof))
                .isInstanceOf(Ceiling.Refused.class)
                .hasMessageContaining(cause);
    }

    private static CeilingProof rank(List<Integer> spanning, String... others) {
        return new CeilingProof.Rank(
                spanning, Arrays.stream(others).map(Given::numbers).toList());
    }

    private static CeilingProof search(int size, CeilingProof.Exclusion... excluded) {
        return new CeilingProof.Search(size, List.of(excluded));
    }

    /** That the middle point cannot be left out. */
    private static CeilingProof.Exclusion between(int left, int middle, int right) {
        return new CeilingProof.Exclusion(
                List.of(left, right), List.of(middle), Optional.of(obstacle(left, middle, right)));
    }

    private static CeilingProof.Exclusion word(List<Integer> ones, List<Integer> zeros) {
        return new CeilingProof.Exclusion(ones, zeros, Optional.empty());
    }

    @Test
    void aTheoremOrACountHoldsFromItsValueUp() throws Ceiling.Refused {
        Problem problem = problem(HALFSPACE, "0,0 0,1 1,0 1,1 2,2 0,1");
        assertProved(problem, new CeilingProof.Theorem(3), 3, Evidence.CHECKED);
        assertProved(problem, new CeilingProof.Theorem(4), 4, Evidence.CHECKED);
        assertRefused(problem, new CeilingProof.Theorem(2), "as low as 2");
        assertProved(problem, new CeilingProof.Distinct(5), 5, Evidence.CHECKED);
        assertRefused(problem, new CeilingProof.Distinct(4), "as low as 4");
        assertRefused(problem(MonomialSum.neuron(1), "1,2 2,1"), new CeilingProof.Theorem(1000), "no such bound");
    }

    @Test
    void aRankNeedsEveryOtherFeatureSpannedOnEveryPoint() throws Ceiling.Refused {
        String onALine = "0,1 1,3 2,5 3,7";
        for (Model model : List.of(HALFSPACE, new Ball())) {
            Problem problem = problem(model, onALine);
            assertProved(problem, rank(List.of(0, 1), "1 2"), 2, Evidence.CHECKED);
            assertProved(problem, rank(List.of(2, 0), "1/2 -1/2"), 2, Evidence.CHECKED);
            assertRefused(problem, rank(List.of(0, 1), "2 1"), "not that combination");
            assertRefused(problem(model, onALine + " 4,8"), rank(List.of(0, 1), "1 2"), "not that combination");
            assertRefused(problem, rank(List.of(0, 1)), "each once");
            assertRefused(problem, rank(List.of(0, 1), "1 2", "1 2"), "each once");
            assertRefused(problem, rank(List.of(0, 0), "0 0", "1 0"), "each once");
            assertRefused(problem, rank(List.of(0, 3), "0 0", "1 0"), "each once");
            assertRefused(problem, rank(List.of()), "each once");
            assertRefused(problem(model, "5,0 5,1"), rank(List.of(0), "5", "0"), "not that combination");
        }
        assertRefused(problem(new Box(), onALine), rank(List.of(0, 1), "1 2"), "bounds nothing");
    }

    @Test
    void aSearchMustExcludeEveryLargerSubsetOfTheDistinctPoints() throws Ceiling.Refused {
        Problem problem = problem(new Intervals(1), "0 1 2 3 1");
        List<CeilingProof.Exclusion> all =
                List.of(between(0, 1, 2), between(0, 1, 3), between(0, 2, 3), between(1, 2, 3));
        assertProved(problem, new CeilingProof.Search(2, all), 2, Evidence.CHECKED);
        assertRefused(problem, new CeilingProof.Search(1, all), "nothing excludes the points [0, 1]");
        assertRefused(problem, new CeilingProof.Search(2, all.subList(0, 3)), "nothing excludes the points [1, 2, 3]");
        assertProved(problem, search(3, all.get(0)), 3, Evidence.CHECKED);
        assertProved(problem, search(Integer.MAX_VALUE), Integer.MAX_VALUE, Evidence.CHECKED);
    }

    @Test
    void eachExclusionIsCheckedOnItsOwnPointsAndLabels() {
        Problem problem = onLine(new Intervals(1), 3);
        assertRefused(problem, search(2, between(1, 0, 2)), "no obstacle");
        assertRefused(problem, search(2, between(0, 1, 3)), "names no point");
        assertRefused(
                problem,
                search(2, new CeilingProof.Exclusion(List.of(0, 2), List.of(), Optional.of(obstacle(0, 1, 2)))),
                "no fixed label");
    }

    @Test
    void aSolversWordCountsOnlyWhereTheClassHasAnOracleAndIsMarked() throws Ceiling.Refused {
        CeilingProof.Exclusion checked =
                new CeilingProof.Exclusion(List.of(0), List.of(1), Optional.of(obstacle(0, 1)));
        CeilingProof.Exclusion unchecked = word(List.of(0), List.of(1));
        assertProved(onLine(DNF, 2), search(1, checked), 1, Evidence.CHECKED);
        assertProved(onLine(DNF, 2), search(1, unchecked, checked), 1, Evidence.SOLVER);
        assertRefused(onLine(HALFSPACE, 2), search(1, unchecked), "no solver's word");
        assertRefused(onLine(DNF, 2), search(0, word(List.of(), List.of())), "is empty");
        assertRefused(onLine(DNF, 2), search(2, word(List.of(2), List.of())), "names no point");
    }

    @Test
    void aStoredProofHasJustItsTwoLinesAndAKnownReason() {
        String header = Certificate.header(onLine(HALFSPACE, 2));
        assertBadInput("two lines", () -> CeilingCertificate.read(header));
        assertBadInput("two lines", () -> CeilingCertificate.read(header + json("\n{'at_most':2,'by':'theorem'}\n{}")));
        assertBadInput("must be theorem", () -> CeilingCertificate.read(header + json("\n{'at_most':2,'by':'faith'}")));
        assertBadInput(
                "must have 1 element",
                () -> CeilingCertificate.read(
                        header + json("\n{'at_most':1,'by':'rank','spanning':[0,1],'others':[]}")));
    }

    @Test
    void excludedSetsFindAnOpenSetJustWhenBruteForceDoes() {
        Random random = new Random(3);
        Set<Boolean> seen = new HashSet<>();
        for (int trial = 0; trial < 400; trial++) {
            int[] sets = IntStream.generate(
                            () -> random.ints(2, 0, 128).reduce((a, b) -> a & b).orElseThrow())
                    .filter(set -> set != 0)
                    .limit(random.nextInt(9))
                    .toArray();
            ExcludedSets excluded = new ExcludedSets();
            Arrays.stream(sets).forEach(set -> excluded.add(new TreeSet<>(members(set))));
            int candidates = random.ints(2, 0, 128).reduce((a, b) -> a | b).orElseThrow();
            int size = random.nextInt(6);
            List<List<Integer>> open = IntStream.range(0, 128)
                    .filter(subset -> Integer.bitCount(subset) == size && (subset & ~candidates) == 0)
                    .filter(subset -> Arrays.stream(sets).allMatch(set -> (set & ~subset) != 0))
                    .mapToObj(CeilingTest::members)
                    .toList();
            Optional<List<Integer>> found = excluded.findSetWithoutAny(members(candidates), size);
            assertThat(found.map(open::contains).orElse(open.isEmpty())).isTrue();
            seen.add(open.isEmpty());
        }
        assertThat(seen).hasSize(2);
    }

    private static List<Integer> members(int set) {
        return BitSet.valueOf(new long[] {set}).stream().boxed().toList();
    }
}
