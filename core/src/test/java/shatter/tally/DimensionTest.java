package shatter.tally;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertIllegal;
import static shatter.Given.fit;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.Given.problem;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.fact.Ceiling;
import shatter.fact.CeilingProof;
import shatter.fact.Evidence;
import shatter.fact.PrefixChecker;
import shatter.fact.Unsatisfiable;
import shatter.leaves.AllLabelings;
import shatter.leaves.Branch;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.model.Intervals;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Statement;
import shatter.theory.Oracle;

/** Claims about the dimension and the growth function follow from facts about that very problem. */
class DimensionTest {
    private static final Problem LINE = onLine(new Intervals(1), 4);
    private static final Problem CHAIN = problem(new MonotoneDnf(1, OptionalInt.empty()), "0,1 1,1");

    private static Optional<Ceiling> ceiling(Problem problem, CeilingProof proof) throws Ceiling.Refused {
        return Optional.of(Ceiling.check(problem, proof));
    }

    private static Optional<Ceiling> chainOnSolversWord() throws Ceiling.Refused {
        return ceiling(
                CHAIN,
                new CeilingProof.Search(
                        1, List.of(new CeilingProof.Exclusion(List.of(0), List.of(1), Optional.empty()))));
    }

    /** Settles the leaves in order, each by one proposal. */
    private static Ledger settle(Problem whole, List<Integer> subset, Statement... proposals) {
        Problem problem = whole.on(subset);
        Labelings all = new AllLabelings(subset.size(), false);
        Ledger ledger = new Ledger(new Question(problem, all), all.leaves());
        PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
        for (Statement proposal : proposals) {
            Branch leaf = Branch.of(ledger.next());
            if (proposal instanceof GaveUp) {
                ledger.leaveUndecided(subset.size());
            } else if (proposal instanceof Unsatisfiable word) {
                ledger.add(checker.takeWord(leaf, word), subset.size());
            } else {
                ledger.add(
                        proposal instanceof Fit ? checker.realize(leaf, proposal) : checker.refute(leaf, proposal),
                        subset.size());
            }
        }
        return ledger;
    }

    private static Tally tally(Ledger ledger) {
        Tally tally = new Tally(ledger.question().labelings());
        tally.add(ledger.segment());
        return tally;
    }

    private static Ledger shatterEnds(Statement last) {
        return settle(LINE, List.of(0, 3), fit(""), fit("3 3"), fit("0 0"), last);
    }

    private static Ledger chain(Statement third) {
        return settle(CHAIN, List.of(0, 1), fit(""), fit("1 1"), third, fit("0 0"));
    }

    private static DimensionClaim ends(Tally tally, Optional<Ceiling> ceiling) {
        return DimensionClaim.of(LINE, List.of(0, 3), LINE.on(List.of(0, 3)), tally, ceiling);
    }

    private static void assertValue(GrowthValue value, int size, int labelings, Evidence evidence) {
        assertThat(value.size()).isEqualTo(size);
        assertThat(value.labelings()).isEqualTo(labelings);
        assertThat(value.evidence()).isEqualTo(evidence);
    }

    @Test
    void aDimensionIsExactOnlyWhereTheCeilingMeetsTheShatteredSubset() throws Ceiling.Refused {
        Tally shattered = tally(shatterEnds(fit("0 3")));
        DimensionClaim exact = ends(shattered, ceiling(LINE, new CeilingProof.Theorem(2)));
        assertThat(exact.size()).isEqualTo(2);
        assertThat(exact.exactBy()).isPresent();
        assertThat(exact.evidence()).isEqualTo(Evidence.CHECKED);
        assertValue(exact.growth(2), 2, 4, Evidence.CHECKED);
        assertIllegal("not known to be shattered", () -> exact.growth(3));
        assertThat(ends(shattered, ceiling(LINE, new CeilingProof.Theorem(3))).exactBy())
                .isEmpty();
        assertThat(ends(shattered, Optional.empty()).exactBy()).isEmpty();
        assertThat(DimensionClaim.ofNoPoints(ceiling(LINE, new CeilingProof.Theorem(2)))
                        .exactBy())
                .isEmpty();
    }

    @Test
    void theTallyMustShowThatSubsetShattered() {
        Tally shattered = tally(shatterEnds(fit("0 3")));
        Problem counted = LINE.on(List.of(0, 3));
        for (List<Integer> subset : List.of(List.of(0, 2), List.of(-1, 3), List.of(0, 4), List.of(0, 1, 3))) {
            assertIllegal(
                    "not the class on that subset",
                    () -> DimensionClaim.of(LINE, subset, counted, shattered, Optional.empty()));
        }
        assertIllegal(
                "not the class",
                () -> DimensionClaim.of(
                        onLine(new Intervals(0), 4), List.of(0, 3), counted, shattered, Optional.empty()));
        assertIllegal("inconclusive", () -> ends(tally(shatterEnds(new GaveUp(""))), Optional.empty()));
        assertIllegal(
                "labelings of 3 points",
                () -> DimensionClaim.of(
                        LINE, List.of(0, 1, 3), LINE.on(List.of(0, 1, 3)), shattered, Optional.empty()));
    }

    @Test
    void aCeilingCountsForItsOwnProblemOnly() throws Ceiling.Refused {
        Optional<Ceiling> ofTwoPoints = ceiling(LINE.on(List.of(0, 3)), new CeilingProof.Distinct(2));
        Optional<Ceiling> ofAnotherClass = ceiling(onLine(HALFSPACE, 4), new CeilingProof.Theorem(2));
        for (Optional<Ceiling> ceiling : List.of(ofTwoPoints, ofAnotherClass)) {
            assertIllegal("another problem", () -> ends(tally(shatterEnds(fit("0 3"))), ceiling));
            assertIllegal("another problem", () -> new GrowthTally(LINE, 3, ceiling));
        }
    }

    @Test
    void aSolversWordMarksTheDimensionAndCannotUndercutAShatteredSubset() throws Ceiling.Refused {
        Tally one = tally(settle(CHAIN, List.of(0), fit(""), fit("0 0")));
        assertThat(DimensionClaim.of(CHAIN, List.of(0), CHAIN.on(List.of(0)), one, chainOnSolversWord())
                        .evidence())
                .isEqualTo(Evidence.SOLVER);
        Optional<Ceiling> lie = ceiling(
                CHAIN,
                new CeilingProof.Search(
                        0,
                        Stream.of(0, 1)
                                .map(point -> new CeilingProof.Exclusion(List.of(point), List.of(), Optional.empty()))
                                .toList()));
        assertIllegal("at most 0", () -> DimensionClaim.of(CHAIN, List.of(0), CHAIN.on(List.of(0)), one, lie));
    }

    @Test
    void oneSubsetThatReachesTheBoundSettlesTheGrowth() throws Ceiling.Refused {
        GrowthTally pairs = new GrowthTally(LINE, 2, ceiling(LINE, new CeilingProof.Theorem(2)));
        assertThat(pairs.add(List.of(0, 3), shatterEnds(new GaveUp("")))).isFalse();
        assertThat(pairs.value()).isEmpty();
        assertThat(pairs.add(List.of(0, 3), shatterEnds(fit("0 3")))).isTrue();
        assertValue(pairs.value().orElseThrow(), 2, 4, Evidence.CHECKED);
        assertThat(new GrowthTally(LINE, 4, ceiling(LINE, new CeilingProof.Distinct(4))).bound())
                .isEqualTo(1 + 4 + 6);

        GrowthTally onWord = new GrowthTally(CHAIN, 2, chainOnSolversWord());
        onWord.add(List.of(0, 1), chain(new GaveUp("")));
        assertValue(onWord.value().orElseThrow(), 2, 3, Evidence.SOLVER);
    }

    @Test
    void belowTheBoundEverySubsetMustBeDecidedOnce() {
        Problem repeats = problem(new Intervals(1), "5 5 5");
        Statement[] two = {fit(""), obstacle(0, 1), obstacle(0, 1), fit("5 5")};
        GrowthTally pairs = new GrowthTally(repeats, 2, Optional.empty());
        for (List<Integer> subset : List.of(List.of(0, 1), List.of(1, 0), List.of(0, 2))) {
            pairs.add(subset, settle(repeats, subset, two));
        }
        pairs.add(List.of(1, 2), settle(repeats, List.of(1, 2), Arrays.copyOf(two, 3)));
        assertThat(pairs.value()).isEmpty();
        pairs.add(List.of(1, 2), settle(repeats, List.of(1, 2), two));
        assertValue(pairs.value().orElseThrow(), 2, 2, Evidence.CHECKED);

        GrowthTally onWord = new GrowthTally(CHAIN, 2, Optional.empty());
        onWord.add(List.of(0, 1), chain(new Unsatisfiable(Oracle.SAT4J)));
        assertValue(onWord.value().orElseThrow(), 2, 3, Evidence.SOLVER);
    }

    @Test
    void growthTakesOnlyAllLabelingsOfASubsetOfItsSize() {
        GrowthTally pairs = new GrowthTally(LINE, 2, Optional.empty());
        for (List<Integer> subset : List.of(List.of(1, 1), List.of(0, 1, 1), List.of(0))) {
            assertIllegal("that subset", () -> pairs.add(subset, settle(LINE, subset)));
        }
        assertIllegal("that subset", () -> pairs.add(List.of(0, 1), shatterEnds(fit("0 3"))));
        Ledger sampled = new Ledger(new Question(LINE.on(List.of(0, 1)), new Sample(4, 0)), Range.of(0, 4));
        assertIllegal("that subset", () -> pairs.add(List.of(0, 1), sampled));
        assertIllegal("no subset of 0", () -> new GrowthTally(LINE, 0, Optional.empty()));
        assertIllegal("no subset of 5", () -> new GrowthTally(LINE, 5, Optional.empty()));
        assertThat(new GrowthTally(LINE, 1, Optional.empty()).bound()).isEqualTo(2);
    }

    @Test
    void aSolversWordOnOneSubsetMarksTheGrowthThoughTheLastWasChecked() {
        Problem three = problem(CHAIN.model(), "0,1 1,1 1,1");
        GrowthTally pairs = new GrowthTally(three, 2, Optional.empty());
        pairs.add(List.of(0, 1), chain(new Unsatisfiable(Oracle.SAT4J)));
        pairs.add(List.of(0, 2), chain(new Unsatisfiable(Oracle.SAT4J)));
        pairs.add(List.of(1, 2), settle(three, List.of(1, 2), fit(""), obstacle(0, 1), obstacle(0, 1), fit("0 0")));
        assertValue(pairs.value().orElseThrow(), 2, 3, Evidence.SOLVER);
    }
}
