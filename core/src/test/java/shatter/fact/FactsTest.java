package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.fit;
import static shatter.Given.multipliers;
import static shatter.Given.obstacle;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.Given.quotient;
import static shatter.leaves.Branches.branch;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Nets;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.leaves.Branch;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Intervals;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.space.Labeling;
import shatter.theory.Oracle;

/** A fact covers the labelings that were checked, and no others. */
class FactsTest {
    private static PrefixChecker checker(Problem problem) {
        return new PrefixChecker(problem, Precision.DEFAULT);
    }

    /** The prefixes that a fact covers, each as the first labels of every leaf below it. */
    private static Set<String> covered(Fact fact) {
        int size = fact.problem().size();
        Set<String> covered = new TreeSet<>();
        for (int leaf = 0; leaf < 1 << size; leaf++) {
            Labeling labels = Labeling.at(leaf, size);
            for (int depth = 0; depth <= size; depth++) {
                if (fact.covers(Branch.of(labels), depth)) {
                    covered.add(labels.text().substring(0, depth));
                }
            }
        }
        return covered;
    }

    @Test
    void aLemmaCoversTheComplementOnlyInAClassThatHasComplements() {
        Lemma mirrored = checker(onLine(HALFSPACE, 4)).refute(branch("1011"), multipliers("1 2 1"));
        assertThat(covered(mirrored)).containsExactly("010", "0100", "0101", "101", "1010", "1011");
        Lemma plain = checker(onLine(new Ball(), 4)).refute(branch("101"), multipliers("1 2 1"));
        assertThat(covered(plain)).containsExactly("101", "1010", "1011");
        assertThat(plain.outcome()).isEqualTo(Outcome.IMPOSSIBLE);
        assertThat(plain.evidence()).isEqualTo(Evidence.CHECKED);
        assertThat(plain.refutation()).isEqualTo(multipliers("1 2 1"));
    }

    @Test
    void aLemmaReadsItsPointsInEveryWordOfALongLabeling() {
        Lemma lemma = checker(onLine(new Intervals(1), 140))
                .refute(Branch.of(Labeling.of(140, i -> i != 70)), obstacle(135, 3, 70));
        Random random = new Random(1);
        for (int trial = 0; trial < 60; trial++) {
            Branch leaf = Branch.of(Labeling.of(140, i -> random.nextBoolean()));
            assertThat(lemma.covers(leaf, 136)).isEqualTo(leaf.get(3) && !leaf.get(70) && leaf.get(135));
            assertThat(lemma.covers(leaf, 135)).isFalse();
        }
    }

    @Test
    void aBallsDemandIsNoPointOfALemma() {
        Lemma lemma = checker(onLine(new Ball(), 3)).refute(branch("101"), new Balance(new int[] {3, 2, 1, 0}));
        assertThat(covered(lemma)).containsExactly("101");
        assertThat(lemma.refutation().points()).containsExactlyInAnyOrder(0, 1, 2);
    }

    @Test
    void aRefutationMayUseOnlyThePrefix() {
        PrefixChecker checker = checker(onLine(new Intervals(1), 3));
        Branch branch = branch("101");
        assertThat(checker.refute(branch, obstacle(0, 1, 2))).isNotNull();
        assertThat(checker.refute(branch, obstacle(-1, 0, 1, 2))).isNull();
        assertThat(checker.refute(branch, obstacle(0, 1))).isNull();
        branch.turn(1, false);
        assertThat(checker.refute(branch, obstacle(0, 1, 2))).isNull();
    }

    @Test
    void nothingButARefutationRefutes() {
        for (Model model : List.of(HALFSPACE, new Box(), new MonotoneDnf(1, OptionalInt.empty()))) {
            for (Proposal proposal : List.of(
                    fit("0 1"),
                    new GaveUp("tired"),
                    new Unsatisfiable(Oracle.SAT4J),
                    new Weights(new double[] {-1, 3}),
                    new Balance(new int[] {0, 1}))) {
                assertThat(checker(onLine(model, 2)).refute(branch("01"), proposal))
                        .isNull();
            }
        }
    }

    @Test
    void nothingButAWitnessRealizes() {
        for (Proposal proposal : List.of(
                new GaveUp("tired"), new Unsatisfiable(Oracle.SAT4J), obstacle(0), new Weights(new double[] {1, 1}))) {
            assertThat(checker(onLine(new Box(), 2)).realize(branch("0"), proposal))
                    .isNull();
        }
        assertThat(checker(onLine(HALFSPACE, 2)).realize(branch("0"), obstacle(0)))
                .isNull();
    }

    @Test
    void onlyTheOracleOfTheClassIsHeeded() {
        PrefixChecker checker = checker(problem(new MonotoneDnf(1, OptionalInt.empty()), "0,1 1,0 0,0"));
        Branch branch = branch("10");
        SolversWord word = checker.takeWord(branch, new Unsatisfiable(Oracle.SAT4J));
        branch.turn(0, false);
        assertThat(covered(word)).containsExactly("10", "100", "101");
        assertThat(word.evidence()).isEqualTo(Evidence.SOLVER);
        assertThat(word.outcome()).isEqualTo(Outcome.IMPOSSIBLE);
        assertThat(checker.takeWord(branch, new Unsatisfiable(Oracle.SMTINTERPOL)))
                .isNull();
        for (Oracle oracle : Oracle.values()) {
            assertThat(checker(onLine(HALFSPACE, 2)).takeWord(branch, new Unsatisfiable(oracle)))
                    .isNull();
        }
    }

    @Test
    void aRealizationCoversOneLeafHoweverShortItsPrefix() {
        Realization found = checker(onLine(HALFSPACE, 3)).realize(branch("0"), fit("-1 2"));
        assertThat(covered(found)).containsExactly("011");
        assertThat(found.outcome()).isEqualTo(Outcome.REALIZED);
    }

    @Test
    void aWitnessWithAPointOnItsBoundaryCoversNothing() {
        PrefixChecker checker = checker(onLine(HALFSPACE, 4));
        Realization found = checker.realize(branch("11"), fit("2 -1"));
        assertThat(covered(found)).isEmpty();
        assertThat(found.gives(1, true)).isTrue();
        assertThat(found.gives(2, false)).isFalse();
        assertThat(found.gives(2, true)).isFalse();
        assertThat(checker.realize(branch("110"), fit("2 -1"))).isNull();
        assertThat(checker.realize(branch("111"), fit("2 -1"))).isNull();
    }

    @Test
    void everyWayToRunAWitnessLabelsEachOfManyPoints() {
        Map<Model, Fit> inside60To130 = Map.of(
                new Box(), fit("60 130"), new Ball(), fit("95 1225"), MonomialSum.neuron(2), fit("-7800 190 1 -1 2"));
        Labeling truth = Labeling.of(140, i -> i >= 60 && i <= 130);
        inside60To130.forEach((model, fit) -> {
            PrefixChecker checker = checker(onLine(model, 140));
            Realization found = checker.realize(Branch.of(truth), fit);
            assertThat(Labeling.of(140, i -> found.gives(i, true))).isEqualTo(truth);
            assertThat(Labeling.of(140, i -> !found.gives(i, false))).isEqualTo(truth);
            assertThat(checker.witness(found)).isEqualTo(fit.witness());
            Branch wrong = Branch.of(Labeling.of(140, i -> i >= 60 && i <= 131));
            assertThat(checker.realize(wrong, fit)).isNull();
            assertThat(found.covers(wrong, 140)).isFalse();
        });
    }

    @Test
    void aWitnessOutsideTheClassGivesNoLabel() {
        assertThat(checker(onLine(new Intervals(2), 3)).realize(branch("101"), fit("0 0 2 2")))
                .isNotNull();
        assertThat(checker(onLine(new Intervals(1), 3)).realize(branch("101"), fit("0 0 2 2")))
                .isNull();
        assertThat(checker(onLine(MonomialSum.neuron(0), 2)).realize(branch("01"), fit("-1 1 1")))
                .isNull();
        assertThat(checker(problem(quotient(), "1,1 1,0")).realize(branch("1"), fit("")))
                .isNull();
    }

    @Test
    void aSignThatStaysUnknownGivesNeitherLabel() {
        // The square root of 9 is found through a logarithm, so the tie at that point is never seen.
        PrefixChecker checker = new PrefixChecker(problem(MonomialSum.productUnits(1), "16 9 1"), new Precision(128));
        assertThat(covered(checker.realize(branch("1"), fit("-3 1 1/2")))).isEmpty();
        assertThat(checker.realize(branch("10"), fit("-3 1 1/2"))).isNull();
        assertThat(checker.realize(branch("11"), fit("-3 1 1/2"))).isNull();
    }

    @Test
    void signsThatDoublesMissAreFoundWithMoreBits() {
        PrefixChecker checker = checker(problem(HALFSPACE, "1 1/3 0"));
        Rational justPast = Rational.of(-1, 3).add(Rational.powerOfTwo(-80));
        Realization found = checker.realize(branch(""), new Fit(new Witness(List.of(justPast, Rational.ONE))));
        assertThat(covered(found)).containsExactly("110");
    }

    /** The filter's error bound is for entries of at most 1. */
    @Test
    void theFilterScalesEveryEntryToAtMostOne() {
        LinearFilter filter =
                checker(problem(HALFSPACE, "255/128,7/5 -1000,1/3 0,1*2^-3000")).filter();
        for (int feature = 0; feature < 3; feature++) {
            int column = feature;
            assertThat(IntStream.range(0, 3)
                            .mapToDouble(row -> filter.row(row)[column])
                            .map(Math::abs)
                            .max()
                            .orElseThrow())
                    .isBetween(0.1, 1.0);
        }
    }

    @Test
    void aTieThatTheNetFilterCannotSettleGoesToThePlainChecker() {
        Problem problem = Given.problem(Nets.net(1, 1, false, "o linear x +"), "1");
        assertThat(new PrefixChecker(problem, Precision.DEFAULT).realize(branch("0"), Given.fit("1 -1")))
                .isNotNull();
    }

    @Test
    void aFindingTakesNoStrangersWord() {
        Problem dnf = onLine(new MonotoneDnf(1, OptionalInt.empty()), 2);
        assertThat(SolversWord.finding(dnf, new Unsatisfiable(Oracle.SMTINTERPOL))
                        .outcome())
                .isEqualTo(Outcome.UNDECIDED);
        assertThat(SolversWord.finding(onLine(HALFSPACE, 2), new Unsatisfiable(Oracle.SAT4J))
                        .outcome())
                .isEqualTo(Outcome.UNDECIDED);
        assertThat(SolversWord.finding(dnf, new Unsatisfiable(Oracle.SAT4J)))
                .isEqualTo(new Finding(Outcome.IMPOSSIBLE, "on the word of Sat4j, which the checker cannot confirm"));
    }
}
