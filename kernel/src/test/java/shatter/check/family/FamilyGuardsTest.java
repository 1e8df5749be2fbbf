package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.check.family.HandMadeFamilies.AXES;
import static shatter.check.family.HandMadeFamilies.CHAIN;
import static shatter.check.family.HandMadeFamilies.LATE_PULSES;
import static shatter.check.family.HandMadeFamilies.LINE;
import static shatter.check.family.HandMadeFamilies.PULSES;
import static shatter.check.family.HandMadeFamilies.SIGNS;
import static shatter.check.family.HandMadeFamilies.SPLIT_CHAIN;
import static shatter.check.family.HandMadeFamilies.SPLIT_TENT;
import static shatter.check.family.HandMadeFamilies.TENT;
import static shatter.check.family.HandMadeFamilies.THIRDS;
import static shatter.check.family.HandMadeFamilies.assertEnds;
import static shatter.check.family.HandMadeFamilies.assertProved;
import static shatter.check.family.HandMadeFamilies.changed;
import static shatter.check.family.HandMadeFamilies.check;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.Outcome;
import shatter.model.Block;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.space.Points;

/** Each false or malformed family here is one change from a true one, and only one guard stands in its way. */
class FamilyGuardsTest {
    @Test
    void theTrueFamiliesAreProved() {
        assertProved(check(LINE, AXES, SIGNS));
        assertProved(check(TENT, PULSES, CHAIN));
        assertProved(check(TENT, PULSES, changed(CHAIN, THIRDS, "[['3/8','1/16'],['15/16','5/8']]")));
        assertProved(check(SPLIT_TENT, LATE_PULSES, SPLIT_CHAIN));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'reads':[1]           | 'reads':[0]                 | must read each * once
            'reads':[1]           | 'reads':[2]                 | must read each * once
            '**'                  | '*1'                        | must read each * once
            'reads':[1]           | 'reads':[1,0]               | needs 4 rows
            'reads':[1]           | 'reads':[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1] | 20 labels at most
            ['2']]}]              | ['2','3']]}]                | of 1 number
            ['weights',1]         | ['weights',2]               | does not lead to a number
            'at':[['weights',0]], | ""                          | has no key
            'reads':[1]           | 'reads':[1],'times':[]      | unknown key
            'blocks'              | 'order':17,'blocks'         | 16 at most
            'blocks'              | 'unless':0,'blocks'         | unknown key
            ['-1','-1']           | ['-1']                      | must have 2 elements
            """)
    void aBlockOfTheWrongShapeIsMalformed(String from, String to, String reason) {
        CheckedEntry entry = check(LINE, AXES, changed(SIGNS, from, to));
        assertThat(entry.isMalformed()).isTrue();
        assertThat(entry.reason()).contains(reason);
    }

    @Test
    void aFormat1FileHoldsNoFamily() {
        Certificate.Header header =
                Certificate.Header.read(("{'format':1,'model':" + LINE + ",'points':" + AXES + "}").replace('\'', '"'));
        for (String key : List.of("family", "f\\u0061mily")) {
            assertThatThrownBy(() ->
                            header.requireHolds(SIGNS.replace("family", key).replace('\'', '"')))
                    .hasMessageContaining("needs certificate format 2");
        }
        String ignored = "{'labeling':'11','witness':{'weights':['1','1']},'family':'ours'}";
        assertThat(Certificate.formatOf(ignored.replace('\'', '"'))).isOne();
        assertProved(check(LINE, AXES, ignored));
    }

    @Test
    void aWrongRowOrFixedLabelIsNamed() {
        assertEnds(
                check(LINE, AXES, changed(SIGNS, "['2']]}]", "['1']]}]")), Outcome.REJECTED, "under the labeling 01");
        String half =
                "{'labeling':'*1','family':{'base':{'weights':['-1','1']},'blocks':[{'reads':[0],'at':[['weights',0]],'add':[[],['2']]}]}}";
        assertProved(check(LINE, AXES, half));
        assertEnds(check(LINE, AXES, changed(half, "'*1'", "'*0'")), Outcome.REJECTED, "point 1 should get label 0");
    }

    @Test
    void aDivisorIsClearOfZeroOnEveryRowEvenIfUnused() {
        String model = "{'kind':'recurrent-net','inputs':['u'],'units':[{'name':'o','gate':'linear','from':['u']},"
                + "{'name':'d','gate':'linear','from':[],'initial':true},{'name':'q','gate':'quotient','from':['o','d']}],'output':'o'}";
        String entry =
                "{'labeling':'*','family':{'base':{'weights':[['0'],[],[]],'biases':['0','0','0'],'initial':['0','1','0']},"
                        + "'blocks':[{'reads':[0],'at':[['weights',0,0],['initial',1]],'add':[['0','0'],['1','-2']]}]}}";
        assertProved(check(model, "[['1']]", entry));
        assertThat(check(model, "[['1']]", changed(entry, "'-2'", "'-1'")).outcome())
                .isNotEqualTo(Outcome.REALIZED);
        assertEnds(
                check(model, "[['1']]", changed(entry, "['0','0'],['1','-2']", "['0','-1'],['1','-1']")),
                Outcome.REJECTED,
                "divides by zero");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'terms':1,'degree':2              | 1 | 1   |
            'terms':1,'degree':1              | 1 | 1   | degree exceeds 1, under the labeling 00
            'terms':1                         | 1 | 1/2 | not a natural number
            'terms':0                         | 1 | 1   | more units or terms
            'terms':1,'degree':2,'bias':false | 1 | 1   | has no bias
            """)
    void everyNeuronLiesInTheClass(String limits, String first, String second, @Nullable String reason) {
        String entry =
                "{'labeling':'**','family':{'base':{'bias':'0','terms':[{'coefficient':'4','exponents':['0','0','0']}]},'blocks':["
                        + "{'reads':[0],'at':[['terms',0,'exponents',0],['bias']],'add':[['" + first
                        + "','0'],['0','1']]},"
                        + "{'reads':[1],'at':[['terms',0,'exponents',1]],'add':[['" + second + "'],['0']]}]}}";
        CheckedEntry checked =
                check("{'kind':'higher-order-neuron'," + limits + "}", "[['-1','1','1'],['1','-1','1']]", entry);
        if (reason == null) {
            assertProved(checked);
        } else {
            assertEnds(checked, Outcome.REJECTED, reason);
        }
    }

    /** The exponents 0 and 1 are natural, and the 1/2 between them is not. */
    @Test
    void onlyARangeIsSettledByItsEnds() {
        String entry =
                "{'labeling':'**','family':{'base':{'bias':'-1','terms':[{'coefficient':'0','exponents':['0']}]},'blocks':["
                        + "{'reads':[0,1],'at':[['terms',0,'exponents',0]],'add':[['0'],['1/2'],['1'],['1']]}]}}";
        assertEnds(
                check("{'kind':'higher-order-neuron','terms':1}", "[['1'],['2']]", entry),
                Outcome.REJECTED,
                "not a natural");
    }

    @Test
    void aSignIsSettledByTheSumOfAllBlocks() {
        String model = "{'kind':'rbf','units':2,'bias':false,'positive_centers':true}";
        String entry = "{'labeling':'**','family':{'base':{'width_squared':'1','bias':'0','units':["
                + "{'center':['1/4'],'weight':'-1','log_scale':'0'},{'center':['9'],'weight':'-1','log_scale':'0'}]},'blocks':["
                + "{'reads':[0],'at':[['units',0,'weight'],['units',0,'center',0]],'add':[['0','0'],['2','-1/8']]},"
                + "{'reads':[1],'at':[['units',1,'weight'],['units',0,'center',0]],'add':[['0','0'],['2','-1/9']]}]}}";
        assertProved(check(model, "[['0'],['9']]", entry));
        assertEnds(
                check(model, "[['0'],['9']]", changed(entry, "-1/9", "-1/8")),
                Outcome.REJECTED,
                "not positive, under the labeling 11");
        String biased = changed(
                entry,
                "['units',0,'center',0]],'add':[['0','0'],['2','-1/9']]",
                "['bias']],'add':[['0','0'],['2','1/9']]");
        assertEnds(check(model, "[['0'],['9']]", biased), Outcome.REJECTED, "no bias");
    }

    @Test
    void tooManyValuesToTryAreNotTakenToLieInTheClass() {
        List<List<Rational>> rows = IntStream.range(0, 1 << 11)
                .mapToObj(row -> List.of(Rational.of(row)))
                .toList();
        FamilyProof.Addend block = new FamilyProof.Addend(Block.run(0, 11), List.of(2), rows);
        Witness base = new Witness(List.of(Rational.ZERO, Rational.ONE, Rational.HALF));
        Problem problem = new Problem(MonomialSum.neuron(1), Points.of(1, 1, (i, j) -> Rational.ONE));
        FamilyProof family = new FamilyProof(base, false, List.of(block, block), List.of(), 0, 0);
        assertThat(Membership.breach(problem, family).orElseThrow().reason()).contains("too many blocks");
    }

    @Test
    void aTermsFlagsAreBits() {
        String entry =
                "{'labeling':'*','family':{'base':{'terms':[[1]]},'blocks':[{'reads':[0],'at':[['terms',0,0]],'add':[['1'],['0']]}]}}";
        String model = "{'kind':'monotone-dnf','terms':1,'width':2}";
        assertProved(check(model, "[['0','1']]", entry));
        assertEnds(check(model, "[['0','1']]", changed(entry, "['1'],", "['2'],")), Outcome.REJECTED, "not a set");
        assertEnds(check(changed(model, "2", "1"), "[['0','1']]", entry), Outcome.REJECTED, "at most 1 variable");
    }

    /** No interval of the line holds -1 and 1 without 0, though the outside of one does. */
    @Test
    void liftedWeightsMakeABallOnlyIfTheLastIsNegative() {
        String entry = "{'labeling':'1*1','family':{'base':{'weights':['5','0','-1']},'blocks':["
                + "{'reads':[1],'at':[['weights',0],['weights',2]],'add':[['-6','3'],[]]}]}}";
        assertEnds(check("{'kind':'ball'}", "[['-1'],['0'],['1']]", entry), Outcome.UNDECIDED, "not always negative");
        String near = "{'labeling':'*','family':{'base':{'weights':['1','0','-1']},'blocks':["
                + "{'reads':[0],'at':[['weights',0],['weights',2]],'add':[['-2','1/2'],[]]}]}}";
        assertProved(check("{'kind':'ball'}", "[['0']]", near));
        assertEnds(
                check("{'kind':'ball'}", "[['0']]", changed(near, "1/2", "1")),
                Outcome.UNDECIDED,
                "not always negative");
    }

    /** In doubles the first sum comes out positive and the second 0, though both are negative. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            '1*2^60','-3','-1*2^60','2'           | '1','1','1','1'
            '1*2^-500','-1*2^-1100','0','0'       | '1*2^-500','1*2^200','0','0'
            """)
    void doublesDecideNoSignThatTheyMightRoundAway(String weights, String point) {
        String entry = "{'labeling':'1','family':{'base':{'weights':[" + weights + "]}}}";
        assertEnds(check(LINE, "[[" + point + "]]", entry), Outcome.REJECTED, "should get label 1");
        assertProved(check(LINE, "[[" + point + "]]", changed(entry, "'labeling':'1'", "'labeling':'0'")));
    }
}
