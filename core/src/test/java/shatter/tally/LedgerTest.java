package shatter.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.json;
import static shatter.Given.multipliers;
import static shatter.Given.numbers;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.Given.witness;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.construct.Recipe;
import shatter.fact.Evidence;
import shatter.fact.Fact;
import shatter.fact.PrefixChecker;
import shatter.fact.Unsatisfiable;
import shatter.leaves.AllLabelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Ball;
import shatter.model.Block;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.search.RecipeJob;
import shatter.search.Recorder;
import shatter.space.Points;
import shatter.space.Scope;
import shatter.theory.Oracle;
import shatter.verify.Counts;
import shatter.verify.Verdict;

/** Whoever feeds a ledger cannot skip a leaf, count one twice, or count one that the checker did not settle. */
class LedgerTest {
    private final Problem line = onLine(HALFSPACE, 3);
    private final PrefixChecker checker = new PrefixChecker(line, Precision.DEFAULT);

    static Counts counts(long realized, long impossible, long undecided, long rejected, long unchecked) {
        return new Counts(
                BigInteger.valueOf(realized),
                BigInteger.valueOf(impossible),
                BigInteger.valueOf(undecided),
                BigInteger.valueOf(rejected),
                BigInteger.valueOf(unchecked));
    }

    private Ledger ledger(boolean mirrored, long first, long end) {
        return new Ledger(new Question(line, new AllLabelings(3, mirrored)), Range.of(first, end));
    }

    private Fact realized(String witness) {
        return checker.realize(branch(""), fit(witness));
    }

    @Test
    void factsAddUpByOutcomeAndAMirroredLeafCountsTwice() {
        for (int times = 1; times <= 2; times++) {
            Ledger ledger = ledger(times == 2, 0, 4);
            ledger.add(realized("-1 0"), 3);
            ledger.add(realized("-3 2"), 3);
            assertThat(ledger.next()).hasToString("010");
            ledger.add(checker.refute(branch("101"), multipliers("1 2 1")), 3);
            assertThat(ledger.segment().range()).isEqualTo(Range.of(0, 3));
            ledger.leaveUndecided(3);
            assertThat(ledger.segment().counts()).isEqualTo(counts(2L * times, times, times, 0, 0));
        }
    }

    @Test
    void aFactMustCoverTheLeavesAtTheCursor() {
        Ledger ledger = ledger(false, 0, 8);
        Fact zeros = realized("-1 0");
        assertIllegal("does not cover", () -> ledger.add(zeros, 2));
        assertIllegal("does not cover", () -> ledger.add(realized("1 0"), 3));
        ledger.add(zeros, 3);
        assertIllegal("does not cover", () -> ledger.add(zeros, 3));
        assertIllegal("starts no subtree", () -> ledger.leaveUndecided(2));
        assertThat(ledger.segment().counts()).isEqualTo(counts(1, 0, 0, 0, 0));
    }

    @Test
    void aFactMustBeAboutThePointsInTheTreesOrder() {
        Question question = new Question(line, new AllLabelings(3, false), List.of(2, 0, 1));
        assertThat(question.ordered()).isEqualTo(problem(HALFSPACE, "2 0 1"));
        Ledger ledger = new Ledger(question, Range.of(0, 8));
        assertIllegal("another problem", () -> ledger.add(realized("-1 0"), 3));
    }

    @Test
    void noLeafOutsideTheRangeOrTheTreeIsCounted() {
        Ledger ledger = ledger(true, 0, 4);
        ledger.leaveUndecided(0);
        assertIllegal("past 4", ledger::segment);
        assertIllegal("not 6 leaves", () -> ledger(true, 2, 6));
        assertIllegal("not 3 leaves", () -> new Ledger(new Question(line, new Sample(2, 0)), Range.of(0, 3)));
    }

    @Test
    void aSolversWordIsCountedAsSuch() {
        Problem dnf = problem(new MonotoneDnf(1, OptionalInt.empty()), "0,0 0,1 1,0");
        Ledger ledger = new Ledger(new Question(dnf, new AllLabelings(3, false)), Range.of(4, 8));
        ledger.add(
                new PrefixChecker(dnf, Precision.DEFAULT).takeWord(branch("10"), new Unsatisfiable(Oracle.SAT4J)), 2);
        assertThat(ledger.segment().counts()).isEqualTo(counts(0, 2, 0, 0, 2));
        assertThat(Evidence.of(ledger.segment().counts())).isEqualTo(Evidence.SOLVER);
        assertThat(ledger.segment().range()).isEqualTo(Range.of(4, 6));
    }

    @Test
    void aRecipesFactsCountForItsOwnProblemOnly() {
        Points axes = Points.of(6, 6, (i, j) -> Rational.of(i.equals(j) ? 1 : 0));
        // The last point never gets label 0.
        List<Block> blocks = IntStream.range(0, 6)
                .mapToObj(i ->
                        new Block(List.of(i), List.of(i), labels -> numbers(labels.get(0) || i == 5 ? "1" : "-1")))
                .toList();
        Recipe recipe =
                Recipe.of(json("{'kind':'polynomial','degree':1,'bias':false}"), axes, witness("0 0 0 0 0 0"), blocks);
        RecipeJob job = new RecipeJob(recipe, null, Precision.DEFAULT);
        assertThat(job.run(Range.of(1, 64), Recorder.keeping(job.problem(), 0)).counts())
                .isEqualTo(counts(32, 0, 0, 31, 0));
        Ledger other = new Ledger(new Question(onLine(HALFSPACE, 6), job.labelings()), Range.of(0, 64));
        assertIllegal("another problem", () -> job.settle(other, Recorder.keeping(job.problem(), 0)));
    }

    @Test
    void aQuestionHasEachPointOnceAndMirrorsOnlyWhereTheClassDoes() {
        assertIllegal("each point once", () -> new Question(line, new AllLabelings(3, false), List.of(0, 1, 1)));
        assertIllegal("each point once", () -> new Question(line, new AllLabelings(2, false), List.of(0, 1)));
        assertIllegal("complement", () -> new Question(onLine(new Ball(), 3), new AllLabelings(3, true)));
    }

    @Test
    void theVerdictIsTheFirstThatApplies() {
        Map.of(
                        counts(7, 0, 0, 0, 0), "unfinished",
                        counts(5, 1, 1, 1, 0), "construction-fails",
                        counts(6, 1, 1, 0, 0), "not-shattered",
                        counts(7, 0, 1, 0, 0), "inconclusive",
                        counts(8, 0, 0, 0, 0), "shattered")
                .forEach((counts, verdict) -> assertThat(
                                Verdict.of(counts, BigInteger.valueOf(8), Optional.of(Scope.all(3))))
                        .hasToString(verdict));
    }

    @Test
    void noCountIsNegative() {
        assertIllegal("negative", () -> counts(-1, 0, 0, 0, 0));
        assertIllegal("negative", () -> counts(9, -1, 0, 0, 0));
        assertIllegal("negative", () -> counts(9, 0, -1, 0, 0));
        assertIllegal("negative", () -> counts(9, 0, 0, -1, 0));
        assertIllegal("negative", () -> counts(0, 0, 0, 0, -1));
        assertIllegal("negative", () -> counts(0, 1, 0, 0, 2));
    }

    @Test
    void aTallyTakesJustTheRangesThatAreStillOpen() {
        Random random = new Random(4);
        for (int trial = 0; trial < 40; trial++) {
            Tally tally = new Tally(new AllLabelings(4, false));
            BitSet open = new BitSet();
            open.set(0, 16);
            for (int step = 0; step < 12; step++) {
                int first = random.nextInt(17);
                int end = first + random.nextInt(5);
                Segment segment = Segment.undecided(Range.of(first, end));
                if (end > first && open.nextClearBit(first) >= end) {
                    assertIllegal("sum to", () -> tally.restore(segment.range(), counts(end - first + 1L, 0, 0, 0, 0)));
                    tally.add(segment);
                    open.clear(first, end);
                } else {
                    assertIllegal("the chunk", () -> tally.add(segment));
                }
            }
            List<Range> gaps = open.stream()
                    .filter(leaf -> leaf == 0 || !open.get(leaf - 1))
                    .mapToObj(leaf -> Range.of(leaf, open.nextClearBit(leaf)))
                    .toList();
            assertThat(tally.gaps()).isEqualTo(gaps);
            assertThat(tally.counts()).isEqualTo(counts(0, 0, 16L - open.cardinality(), 0, 0));
        }
    }
}
