package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.check.family.HandMadeFamilies.assertEnds;
import static shatter.check.family.HandMadeFamilies.assertProved;
import static shatter.check.family.HandMadeFamilies.changed;
import static shatter.check.family.HandMadeFamilies.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.Given;
import shatter.check.Outcome;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Span;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/** What the checker takes a family's numbers to be. */
class FamilyWeightsTest {
    private static final String BALL = "{'kind':'ball'}";

    /** Twelve blocks of two labels. Each has a slot of its own, and the first two also share slot 12. */
    private static FamilyProof manyBlocks(Random random) {
        List<FamilyProof.Addend> blocks = new ArrayList<>();
        for (int b = 0; b < 12; b++) {
            List<Integer> slots = b < 2 ? List.of(b, 12) : List.of(b);
            List<List<Rational>> rows = Stream.generate(() -> random.ints(slots.size(), -9, 10)
                            .mapToObj(Rational::of)
                            .toList())
                    .limit(4)
                    .toList();
            blocks.add(new FamilyProof.Addend(Block.run(2 * b, 2), slots, rows));
        }
        return new FamilyProof(new Witness(Collections.nCopies(13, Rational.ONE)), false, blocks, List.of(), 0, 0);
    }

    @Test
    void aSumHoldsItsTrueValueWhicheverBlocksAreBlurred() {
        Random random = new Random(4);
        RealArithmetic reals = new RealArithmetic(64);
        Forms<Real> forms = new Forms<>(reals, false);
        FamilyProof family = manyBlocks(random);
        Parameters<Real> parameters = new Parameters<>(reals, forms, family);
        for (int block = 0; block < 12; block++) {
            Form<Real> sum = parameters.focusingOn(block, forms::sum, rough -> true);
            assertThat(sum.tables()).anyMatch(table -> table.entries.size() == 1);
            for (int trial = 0; trial < 20; trial++) {
                Labeling labeling = Labeling.of(24, i -> random.nextBoolean());
                List<Real> picked = new ArrayList<>(List.of(sum.rest()));
                sum.tables()
                        .forEach(table -> picked.add(table.entries.get(
                                table.entries.size() == 1
                                        ? 0
                                        : family.blocks().get(table.block).row(labeling))));
                List<Rational> ends = reals.ends(reals.sum(picked));
                assertThat(family.numbers(labeling).parameters().stream().reduce(Rational.ZERO, Rational::add))
                        .isBetween(ends.get(0), ends.get(1));
            }
            assertThat(sum.tables().get(block).entries).hasSize(4);
        }
    }

    /** No interval holds -1 and 1 without 0. What a block adds to another weight cannot make up for the last. */
    @Test
    void onlyWhatIsAddedToTheLastWeightMakesABall() {
        String entry = "{'labeling':'101','family':{'base':{'weights':['4','0','2']},"
                + "'blocks':[{'reads':[],'at':[['weights',0]],'add':[['-5']]}]}}";
        assertEnds(check(BALL, "[['-1'],['0'],['1']]", entry), Outcome.UNDECIDED, "not always negative");
    }

    /** The weights give 4 - x^2. Read as a centre and a squared radius, they would be the ball around 4. */
    @ParameterizedTest
    @ValueSource(ints = {0, 128})
    void liftedWeightsAreNoCentreAtAnyPrecision(int bits) {
        String entry = "{'labeling':'10','family':{'base':{'weights':['4','0','-1']},'bits':" + bits + "}}";
        assertProved(check(BALL, "[['0'],['4']]", entry));
        for (String wrong : List.of("'01'", "'11'")) {
            assertThat(check(BALL, "[['0'],['4']]", changed(entry, "'10'", wrong))
                            .outcome())
                    .isNotEqualTo(Outcome.REALIZED);
        }
    }

    @Test
    void aFamilyThatWasNotReadFromAFileMustFitItsLabelingsToo() {
        FamilyProof fixed = new FamilyProof(Given.witness("-1 0"), true, List.of(), List.of(), 0, 0);
        assertThatThrownBy(() -> new FamilyCheck(
                                Given.onLine(Given.HALFSPACE, 1), new LabelPattern("*"), fixed, Precision.DEFAULT)
                        .doubt())
                .hasMessageContaining("must read each * once");
    }

    @Test
    void theFirstLabelThatABlockReadsIsTheMostSignificant() {
        String entry = "{'labeling':'**','family':{'base':{'weights':['-1','-1']},"
                + "'blocks':[{'reads':[0,1],'at':[['weights',0],['weights',1]],'add':[[],['0','2'],['2','0'],['2','2']]}]}}";
        assertProved(check(HandMadeFamilies.LINE, HandMadeFamilies.AXES, entry));
        assertEnds(
                check(HandMadeFamilies.LINE, HandMadeFamilies.AXES, changed(entry, "[0,1]", "[1,0]")),
                Outcome.REJECTED,
                "should get label");
    }

    /** There are enough points for several threads, and one at a time has the wrong label. */
    @Test
    void noPointFallsBetweenTheSharesOfTheThreads() {
        Problem problem = Given.onLine(Given.HALFSPACE, 129);
        FamilyProof ones = new FamilyProof(Given.witness("1 0"), true, List.of(), List.of(), 0, 0);
        assertThat(new FamilyCheck(problem, new LabelPattern("1".repeat(129)), ones, Precision.DEFAULT).doubt())
                .isEmpty();
        for (int wrong : List.of(0, 1, 63, 64, 65, 127, 128)) {
            LabelPattern labels = new LabelPattern("1".repeat(wrong) + "0" + "1".repeat(128 - wrong));
            assertThat(new FamilyCheck(problem, labels, ones, Precision.DEFAULT).doubt())
                    .isPresent();
        }
    }

    /** All terms are positive, so that the errors of rounding are as large as they get. */
    @Test
    void aSumInDoublesHoldsTheExactOne() {
        Random random = new Random(8);
        for (int trial = 0; trial < 40; trial++) {
            List<Rational> weights =
                    random.ints(60, 1, 999).mapToObj(n -> Rational.of(n, 7)).toList();
            List<Rational> features =
                    random.ints(60, 1, 999).mapToObj(n -> Rational.of(n, 11)).toList();
            Span sum = new WeightedSums(new FamilyProof(new Witness(weights), true, List.of(), List.of(), 0, 0))
                    .at(features)
                    .rest();
            assertThat(Given.dot(weights, features)).isBetween(Rational.from(sum.low()), Rational.from(sum.high()));
        }
    }

    @Test
    void aPointThatNoBlockReadsMustGetThePatternsLabel() {
        String entry = "{'labeling':'00','family':{'base':{'weights':['-1','-1']}}}";
        assertProved(check(HandMadeFamilies.LINE, HandMadeFamilies.AXES, entry));
        assertEnds(
                check(HandMadeFamilies.LINE, HandMadeFamilies.AXES, changed(entry, "'00'", "'01'")),
                Outcome.REJECTED,
                "should get label");
    }

    /** The base gives 1 at the point (1, 1). The block takes 2 from that, by a weight that is 0 in the base. */
    @Test
    void aWeightCountsThoughOnlyABlockSetsIt() {
        String entry = "{'labeling':'1','family':{'base':{'weights':['1','0']},"
                + "'blocks':[{'reads':[],'at':[['weights',1]],'add':[['-2']]}]}}";
        assertEnds(check(HandMadeFamilies.LINE, "[['1','1']]", entry), Outcome.REJECTED, "should get label");
    }

    /** The first weight is 1 or -5, and the second -1 or 3. */
    @Test
    void theRadiiReachAsFarAsTheLargestWeightsTakeThem() {
        FamilyProof.Addend block =
                new FamilyProof.Addend(List.of(0), List.of(0, 1), List.of(Given.numbers("0 0"), Given.numbers("-6 4")));
        FamilyProof family = new FamilyProof(Given.witness("1 -1"), true, List.of(block), List.of(), 0, 0);
        assertThat(family.reach(Given.numbers("2 10"))).isEqualTo(Rational.of(2 * 5 + 10 * 3));
    }
}
