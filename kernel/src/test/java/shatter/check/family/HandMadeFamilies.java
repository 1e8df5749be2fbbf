package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;

import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.number.Precision;

/** Small families that hold, and short ways to change and check them. */
public final class HandMadeFamilies {
    static final String LINE = "{'kind':'polynomial','degree':1,'bias':false}";
    static final String AXES = "[['1','0'],['0','1']]";
    static final String SIGNS = "{'labeling':'**','family':{'base':{'weights':['-1','-1']},'blocks':["
            + "{'reads':[0],'at':[['weights',0]],'add':[['0'],['2']]},{'reads':[1],'at':[['weights',1]],'add':[['0'],['2']]}]}}";

    /** x follows the tent map through a and the steady unit z. Point j reads x - 1/2 at time 2j. */
    public static final String TENT = "{'kind':'recurrent-net','inputs':['u'],'units':["
            + "{'name':'x','gate':'linear','from':['a','z'],'initial':true},"
            + "{'name':'a','gate':'piecewise','breaks':['1/2'],'pieces':[['0','3'],['3','-3']],'from':['x'],'initial':true},"
            + "{'name':'z','gate':'linear','from':['z'],'initial':true},"
            + "{'name':'g','gate':'product','from':['x','u']},"
            + "{'name':'o','gate':'linear','from':['o','g'],'initial':true}],'output':'o'}";

    public static final String PULSES = "[['1','0','0','0'],['0','0','1','0']]";
    static final String THIRDS = "[['1/16','3/8'],['5/8','15/16']]";
    public static final String CHAIN =
            "{'labeling':'**','family':{'base':{'weights':[['1','-1/4'],['1'],['1'],[],['1','1']],"
                    + "'biases':['0','0','0','0','0'],'initial':['0','0','1/2','0','-1/2']},'blocks':[],"
                    + "'chains':[{'unit':'x','reads':[0,1],'times':[0,2],'intervals':[" + THIRDS
                    + ",[['1/16','1/4'],['3/4','1']]]}]}}";

    /** The same, but that the stage is x - y, where y is always 0. */
    static final String SPLIT_TENT = TENT.replace("'from':['x'],", "'from':['x','y'],")
            .replace("'from':['x','u']", "'from':['d','u']")
            .replace(
                    "}],'output'",
                    "},{'name':'y','gate':'linear','from':[]},{'name':'d','gate':'linear','from':['x','y']}],'output'");

    static final String LATE_PULSES = "[['0','1','0','0','0'],['0','0','0','1','0']]";
    static final String SPLIT_CHAIN = CHAIN.replace(
                    "['1'],['1'],[],['1','1']]", "['1','-1'],['1'],[],['1','1'],[],['2','-2']]")
            .replace("'biases':[", "'biases':['0','0',")
            .replace("'-1/2']}", "'-1','0','0']}")
            .replace("'unit':'x',", "'unit':'x','with':{'y':'-1'},");

    private HandMadeFamilies() {}

    static CheckedEntry check(String model, String points, String entry) {
        Problem problem = Certificate.readHeader(
                ("{'format':2,'model':" + model + ",'points':" + points + "}").replace('\'', '"'));
        return new EntryChecker(problem, new Precision(256)).check(entry.replace('\'', '"'));
    }

    static String changed(String text, String from, String to) {
        assertThat(text).contains(from);
        return text.replace(from, to);
    }

    static void assertProved(CheckedEntry entry) {
        assertThat(entry.outcome()).as(entry.reason()).isEqualTo(Outcome.REALIZED);
    }

    static void assertEnds(CheckedEntry entry, Outcome outcome, String reason) {
        assertThat(entry.reason()).contains(reason);
        assertThat(entry.outcome()).isEqualTo(outcome);
    }
}
