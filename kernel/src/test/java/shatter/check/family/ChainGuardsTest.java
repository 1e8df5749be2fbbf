package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.check.family.HandMadeFamilies.AXES;
import static shatter.check.family.HandMadeFamilies.CHAIN;
import static shatter.check.family.HandMadeFamilies.LATE_PULSES;
import static shatter.check.family.HandMadeFamilies.LINE;
import static shatter.check.family.HandMadeFamilies.PULSES;
import static shatter.check.family.HandMadeFamilies.SPLIT_CHAIN;
import static shatter.check.family.HandMadeFamilies.SPLIT_TENT;
import static shatter.check.family.HandMadeFamilies.TENT;
import static shatter.check.family.HandMadeFamilies.THIRDS;
import static shatter.check.family.HandMadeFamilies.assertEnds;
import static shatter.check.family.HandMadeFamilies.assertProved;
import static shatter.check.family.HandMadeFamilies.changed;
import static shatter.check.family.HandMadeFamilies.check;

import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;

/** Each test breaks one rule about chains in a family that otherwise holds, or keeps it narrowly. */
class ChainGuardsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'times':[0,2] | 'times':[1,3]                   | rise from 0
            'times':[0,2] | 'times':[0,0]                   | rise from 0
            'times':[0,2] | 'times':[0,5]                   | after the last step
            'unit':'x'    | 'unit':'u'                      | no unit
            'unit':'x'    | 'unit':'g'                      | a free initial state
            'unit':'x'    | 'unit':'x','with':{'x':'1'}     | has already
            'unit':'x'    | 'unit':'x','or':1               | unknown key
            'blocks':[]   | 'blocks':[{'reads':[],'at':[['initial',0]],'add':[['0']]}] | that no block adds to
            'blocks':[]   | 'blocks':[{'reads':[],'at':[['biases',0]],'add':[['1']]}]  | leaves free
            """)
    void aChainOfTheWrongShapeIsMalformed(String from, String to, String reason) {
        CheckedEntry entry = check(TENT, PULSES, changed(CHAIN, from, to));
        assertThat(entry.isMalformed()).isTrue();
        assertThat(entry.reason()).contains(reason);
    }

    @Test
    void onlyANetHasChains() {
        String entry = "{'labeling':'*1','family':{'base':{'weights':['1','1']},"
                + "'chains':[{'unit':'x','reads':[0],'times':[0],'intervals':[" + THIRDS + "]}]}}";
        assertThat(check(LINE, AXES, entry).reason()).contains("only a net");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ['1/16','3/8']  | ['1/15','3/8']   | not seen to reach
            ['1/16','3/8']  | ['1/16','5/16']  | not seen to reach
            ['5/8','15/16'] | ['11/16','15/16'] | not seen to reach
            ['5/8','15/16'] | ['5/8','7/8']    | not seen to reach
            ['1/16','1/4']  | ['1/4','1/32']   | not seen to reach
            ['3/4','1']     | ['33/32','3/4']  | not seen to reach
            '1/2','0','-1/2' | '1/4','0','-1/2' | not seen to reach
            'times':[0,2]   | 'times':[0,2],'with':{'o':'0'} | not read only as their combination
            'blocks':[]     | 'blocks':[{'reads':[],'at':[['weights',1,0]],'add':[['-1/2']]}] | not a continuous function
            'blocks':[]     | 'blocks':[{'reads':[],'at':[['weights',2,0]],'add':[['-1/2']]}] | not a continuous function
            'blocks':[]     | 'blocks':[{'reads':[],'at':[['initial',2]],'add':[['1']]}]      | not a continuous function
            ['1/16','1/4']  | ['1/16','9/16']  | point 1 is not seen
            ['1/16','1/4']  | ['9/16','1/16']  | point 1 is not seen
            """)
    void aChainThatMayNotExistProvesNothing(String from, String to, String reason) {
        assertEnds(check(TENT, PULSES, changed(CHAIN, from, to)), Outcome.UNDECIDED, reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ['3','-3']                   | ['2.9','-2.9']
            'gate':'piecewise','breaks':['1/2'],'pieces':[['0','3'],['3','-3']] | 'gate':'threshold'
            'from':['a','z']             | 'from':['a','u']
            'from':['a','z']             | 'from':['a','o']
            'from':['z']                 | 'from':['u']
            """)
    void aStageIsAContinuousFunctionOfTheLastAlone(String from, String to) {
        assertEnds(check(changed(TENT, from, to), PULSES, CHAIN), Outcome.UNDECIDED, "not a continuous function");
    }

    @Test
    void aQuotientOrAVaryingBiasBreaksAChain() {
        String piece = "'gate':'piecewise','breaks':['1/2'],'pieces':[['0','3'],['3','-3']],'from':['x']";
        assertEnds(
                check(
                        changed(TENT, piece, "'gate':'quotient','from':['x','z']"),
                        PULSES,
                        changed(CHAIN, "'-1/4'],['1']", "'-1/4'],[]")),
                Outcome.UNDECIDED,
                "not a continuous function");
        assertEnds(
                check(
                        changed(TENT, piece, piece + ",'bias':true"),
                        PULSES,
                        changed(CHAIN, "'blocks':[]", "'blocks':[{'reads':[],'at':[['biases',1]],'add':[['5']]}]")),
                Outcome.UNDECIDED,
                "not a continuous function");
    }

    /** The initial state of z is the chain's to choose, so z is not steady. */
    @Test
    void aChainCannotLeanOnAnother() {
        String entry = changed(
                changed(CHAIN, "'**'", "'***'"),
                "'chains':[",
                "'chains':[{'unit':'z','reads':[2],'times':[0],'intervals':[[['1/2','1/2'],['1/2','1/2']]]},");
        Problem problem = Certificate.readHeader(
                ("{'format':2,'model':" + TENT + ",'points':" + PULSES.replace("]]", "],['0','0','0','0']]") + "}")
                        .replace('\'', '"'));
        Certificate.Entry read = Certificate.readEntry(problem, entry.replace('\'', '"'));
        FamilyCheck check =
                new FamilyCheck(problem, read.labelings(), (FamilyProof) read.statement(), new Precision(64));
        assertThat(new ProofChecker(check).meet(3, 4, () -> false).doubt())
                .extracting(Doubt::reason)
                .asString()
                .contains("not a continuous");
    }

    @Test
    void theUnitsOfAStageAreReadOnlyTogether() {
        String reason = "not read only as their combination";
        assertEnds(
                check(SPLIT_TENT, LATE_PULSES, changed(SPLIT_CHAIN, "['2','-2']", "['2','-1']")),
                Outcome.UNDECIDED,
                reason);
        assertEnds(
                check(changed(SPLIT_TENT, "['d','u']", "['y','u']"), LATE_PULSES, SPLIT_CHAIN),
                Outcome.UNDECIDED,
                reason);
        assertEnds(
                check(changed(SPLIT_TENT, "'output':'o'", "'output':'y'"), LATE_PULSES, SPLIT_CHAIN),
                Outcome.UNDECIDED,
                reason);
        assertEnds(
                check(
                        SPLIT_TENT,
                        LATE_PULSES,
                        changed(
                                SPLIT_CHAIN,
                                "'blocks':[]",
                                "'blocks':[{'reads':[],'at':[['weights',6,1]],'add':[['1']]}]")),
                Outcome.UNDECIDED,
                reason);
    }

    /** With a bias of 1/8, y moves the stage x - y by that much, and the chain must make up for it. */
    @Test
    void aStageIsTheWholeCombination() {
        String model = changed(SPLIT_TENT, "'from':[]", "'from':[],'bias':true");
        String moved = changed(SPLIT_CHAIN, "'0','0'],'initial'", "'1/8','0'],'initial'");
        assertEnds(check(model, LATE_PULSES, moved), Outcome.UNDECIDED, "not seen to reach");
        assertProved(check(model, LATE_PULSES, changed(moved, "'-1/4'", "'0'")));
    }

    /** The weights that follow g's place among the parameters are those of a multiple of x - y. */
    @Test
    void aProductReadsNoCombination() {
        assertEnds(
                check(
                        changed(SPLIT_TENT, "['d','u']", "['x','y']"),
                        LATE_PULSES,
                        changed(SPLIT_CHAIN, "[],['1','1']", "[],['1','-1']")),
                Outcome.UNDECIDED,
                "not read only as their combination");
    }

    /** y is 1 at the second stage. If that were taken off the stage once more, the output would be negative. */
    @Test
    void aStageStandsInForAllItsUnits() {
        String model = changed(SPLIT_TENT, "'from':[]", "'from':[],'bias':true");
        String entry = changed(changed(SPLIT_CHAIN, "'0','0'],'initial'", "'1','0'],'initial'"), "'-1/4'", "'7/4'");
        assertProved(check(model, LATE_PULSES, entry));
    }

    @Test
    void aLaterLinkTakesOnlyTheStepsBetweenItsStages() {
        String points = "[['1','0','0','0','0','0'],['0','0','1','0','0','0'],['0','0','0','0','1','0']]";
        String entry = changed(
                changed(CHAIN, "'**'", "'***'"),
                "'reads':[0,1],'times':[0,2],'intervals':[",
                "'reads':[0,1,2],'times':[0,2,4],'intervals':[" + THIRDS + ",");
        assertProved(check(TENT, points, entry));
    }

    /** The sum 3 (1/3) - 1 is 0, which doubles cannot tell from the numbers beside it. */
    @Test
    void aThresholdAtATieThatDoublesCannotSeeIsOff() {
        String model =
                "{'kind':'recurrent-net','inputs':['u'],'output':'o','units':[{'name':'o','gate':'threshold','from':['u'],'bias':true}]}";
        String entry = "{'labeling':'0','family':{'base':{'weights':[['3']],'biases':['-1'],'initial':['0']}}}";
        assertProved(check(model, "[['1/3']]", entry));
        assertEnds(
                check(model, "[['1/3']]", changed(entry, "'labeling':'0'", "'labeling':'1'")),
                Outcome.REJECTED,
                "should get label 1");
    }

    /** The output is x plus a bias, which a block moves so far that the label is always 1. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void aBlockCountsBesideAChainOfAnyOrder(int order) {
        String model =
                "{'kind':'recurrent-net','inputs':['u'],'output':'o','units':[{'name':'x','gate':'linear','from':['x'],'initial':true},"
                        + "{'name':'o','gate':'linear','from':['x'],'bias':true}]}";
        String entry =
                "{'labeling':'*','family':{'base':{'weights':[['1'],['1']],'biases':['0','0'],'initial':['0','0']},"
                        + "'blocks':[{'reads':[],'at':[['biases',1]],'add':[['100']]}],'order':" + order
                        + ",'chains':[{'unit':'x','reads':[0],'times':[0],'intervals':[[['-2','-1'],['1','2']]]}]}}";
        assertProved(check(model, "[['0']]", changed(entry, "'100'", "'1/2'")));
        assertThat(check(model, "[['0']]", entry).outcome()).isNotEqualTo(Outcome.REALIZED);
    }

    /** The steady unit c is 0 at first and then its bias. A bias of 100 throws x out of its intervals in the second link. */
    @Test
    void aLinkStartsFromTheSteadyStatesOfItsOwnTime() {
        String model = "{'kind':'recurrent-net','inputs':['u'],'output':'o','units':["
                + "{'name':'x','gate':'piecewise','breaks':['0'],'pieces':[['1','3'],['1','-3']],'from':['x','c'],'initial':true},"
                + "{'name':'c','gate':'linear','from':[],'bias':true},{'name':'g','gate':'product','from':['u','x']},"
                + "{'name':'o','gate':'linear','from':['o','g']}]}";
        String points = "[['1','0','0','0'],['0','1','0','0'],['0','0','1','0']]";
        String entry = "{'labeling':'***','family':{'base':{'weights':[['1','1'],[],[],['1','1']],"
                + "'biases':['0','100','0','0'],'initial':['0','0','0','0']},"
                + "'chains':[{'unit':'x','reads':[0,1,2],'times':[0,1,2],'intervals':["
                + String.join(",", Collections.nCopies(3, "[['-3/5','-1/10'],['1/10','3/5']]")) + "]}]}}";
        assertProved(check(model, points, changed(entry, "'100'", "'0'")));
        assertEnds(check(model, points, entry), Outcome.UNDECIDED, "at time 2, is not seen to reach");
    }

    /** The chain needs z to start at 1. That is also the weight of z, which must not be taken for its start. */
    @Test
    void aSteadyUnitWithoutAnInitialStateStartsAtZero() {
        String entry = changed(CHAIN, "'-1/4'", "'-1/8'");
        assertProved(check(TENT, PULSES, changed(entry, "'1/2','0','-1/2'", "'1','0','-1/2'")));
        assertEnds(
                check(
                        changed(TENT, "'from':['z'],'initial':true", "'from':['z']"),
                        PULSES,
                        changed(entry, "'1/2','0','-1/2'", "'0','0','-1/2'")),
                Outcome.UNDECIDED,
                "not seen to reach");
    }

    /** y is steady, and 1 when the second link starts. The stage x - y has that in it already. */
    @Test
    void aLaterLinkStartsFromTheStageAloneToo() {
        String model = changed(SPLIT_TENT, "'from':[]", "'from':[],'bias':true");
        String entry = changed(changed(SPLIT_CHAIN, "'0','0'],'initial'", "'1','0'],'initial'"), "'-1/4'", "'7/4'");
        assertProved(check(
                model,
                "[['0','1','0','0','0','0','0'],['0','0','0','1','0','0','0'],['0','0','0','0','0','1','0']]",
                changed(
                        changed(entry, "'**'", "'***'"),
                        "'reads':[0,1],'times':[0,2],'intervals':[",
                        "'reads':[0,1,2],'times':[0,2,4],'intervals':[" + THIRDS + ",")));
    }
}
