package shatter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.json;
import static shatter.Given.model;
import static shatter.Given.multipliers;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.Given.quotient;
import static shatter.Given.witness;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.certificate.Certificate;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.proof.GaveUp;
import shatter.proof.Refutation;

/** Classes and witnesses, against their text as the certificate format states it. */
class TextFormsTest {
    private static final String NET = "{'kind':'recurrent-net','inputs':['u'],'units':["
            + "{'name':'a','gate':'polynomial','coefficients':['1','0','2'],'from':['u','a'],'bias':true,'initial':true},"
            + "{'name':'b','gate':'piecewise','breaks':['1'],'pieces':[['0'],['0','1']],'from':['a'],'initial':true},"
            + "{'name':'c','gate':'product','from':['a','b']},"
            + "{'name':'d','gate':'tanh','from':['c'],'bias':true}],'output':'d','cut':true,'repeat':2}";
    private static final String NET_WITNESS =
            "{'weights':[['1','2'],['5'],[],['7']],'biases':['3','0','0','8'],'initial':['4','6','0','0'],'cut':'9'}";

    private static void assertForm(Model model, String text) {
        assertThat(model(text)).isEqualTo(model);
        assertThat(model.json()).hasToString(json(text));
    }

    private static Witness read(Model model, int dimension, String text) {
        return model.readWitness(Json.parse(json(text)), dimension);
    }

    private static void assertWitness(Model model, int dimension, String numbers, String text) {
        assertThat(read(model, dimension, text)).isEqualTo(witness(numbers));
        assertThat(model.writeWitness(witness(numbers), dimension)).hasToString(json(text));
    }

    @Test
    void everyLimitOfAClassIsInItsText() {
        assertForm(new Ball(), "{'kind':'ball'}");
        assertForm(new Box(), "{'kind':'box'}");
        assertForm(new Intervals(3), "{'kind':'intervals','count':3}");
        assertForm(new PolynomialThreshold(2, false), "{'kind':'polynomial','degree':2,'bias':false}");
        assertForm(new MonotoneDnf(2, OptionalInt.empty()), "{'kind':'monotone-dnf','terms':2}");
        assertForm(new MonotoneDnf(2, OptionalInt.of(3)), "{'kind':'monotone-dnf','terms':2,'width':3}");
        assertForm(MonomialSum.neuron(2).withDegree(5), "{'kind':'higher-order-neuron','terms':2,'degree':5}");
        assertForm(
                new MonomialSum(2, false, false, Optional.empty()), "{'kind':'product-unit','terms':2,'bias':false}");
        assertForm(new RbfNetwork(2, true, false), "{'kind':'rbf','units':2}");
        assertForm(new RbfNetwork(2, false, true), "{'kind':'rbf','units':2,'bias':false,'positive_centers':true}");
        assertThat(model("{'kind':'polynomial','degree':1}")).isEqualTo(HALFSPACE);
        assertThat(model(NET).json()).hasToString(json(NET));
        String plain = NET.replace(",'cut':true,'repeat':2", "");
        assertThat(RecurrentNet.read(Json.parse(json(plain))).json()).hasToString(json(plain));
    }

    @Test
    void aKeyThatMightNarrowTheClassIsNeverIgnored() {
        assertBadInput("unknown model kind", () -> model("{'kind':'cone'}"));
        assertBadInput("unknown key 'radius'", () -> model("{'kind':'ball','radius':'1'}"));
        assertBadInput("no degree", () -> model("{'kind':'product-unit','terms':1,'degree':2}"));
        for (String unit : List.of("'name':'a'", "'name':'b'", "'name':'d'")) {
            assertBadInput("unknown key 'limit'", () -> model(NET.replace(unit, unit + ",'limit':1")));
        }
        assertBadInput("must be recurrent-net", () -> RecurrentNet.read(Json.parse(json("{'kind':'box'}"))));
    }

    @Test
    void aNetThatIsNotWellDefinedIsRefused() {
        BiConsumer<String, String> refused = (cause, change) -> {
            String[] parts = change.split(" => ", -1);
            assertBadInput(cause, () -> model(NET.replace(parts[0], parts[1])));
        };
        refused.accept("used twice", "['u'] => ['u','a']");
        refused.accept("at least one input", "['u'] => []");
        refused.accept("repeat of at least 1", "'repeat':2 => 'repeat':0");
        refused.accept("is not a unit", "'output':'d' => 'output':'u'");
        refused.accept("is not a unit", "'output':'d' => 'output':'z'");
        refused.accept("neither a unit nor an input", "['c'] => ['z']");
        refused.accept("unknown gate", "tanh => sine");
        refused.accept("two sources and no bias", "['a','b'] => ['a','b','b']");
        refused.accept("two sources and no bias", "['a','b'] => ['a','b'],'bias':true");
        refused.accept("one more piece", "[['0'], => [['0'],['0'],");
        refused.accept("must increase", "'breaks':['1'],'pieces':[ => 'breaks':['1','1'],'pieces':[['0'],");
        refused.accept("must increase", "'breaks':['1'],'pieces':[ => 'breaks':['1','3','2'],'pieces':[['0'],['0'],");
        refused.accept("degree 64", "['1','0','2'] => [" + "'1',".repeat(65) + "'1']");
    }

    @Test
    void witnessesListTheirNumbersInTheStatedOrder() {
        assertWitness(new Ball(), 2, "1 2 3", "{'center':['1','2'],'radius_squared':'3'}");
        assertWitness(new Box(), 2, "1 2 3 1/2", "{'low':['1','2'],'high':['3','0.5']}");
        assertWitness(new Intervals(3), 1, "1 2 3 4", "{'intervals':[['1','2'],['3','4']]}");
        assertWitness(HALFSPACE, 2, "1 2 3", "{'weights':['1','2','3']}");
        assertWitness(new MonotoneDnf(3, OptionalInt.empty()), 3, "0 1 1 0 0 0 1 0 0", "{'terms':[[1,2],[],[0]]}");
        assertWitness(
                MonomialSum.neuron(2),
                2,
                "1 2 3 4 5 6 7",
                "{'bias':'1','terms':[{'coefficient':'2','exponents':['3','4']},{'coefficient':'5','exponents':['6','7']}]}");
        assertWitness(
                new RbfNetwork(1, true, false),
                2,
                "1 2 3 4 5 6",
                "{'width_squared':'1','bias':'2','units':[{'center':['3','4'],'weight':'5','log_scale':'6'}]}");
        assertWitness(model(NET), 1, "1 2 3 4 5 6 7 8 9", NET_WITNESS);
        assertWitness(quotient(), 2, "", "{'weights':[[]],'biases':['0'],'initial':['0']}");
    }

    @Test
    void aWitnessCannotNameWhatItsClassLacks() {
        Model dnf = new MonotoneDnf(3, OptionalInt.empty());
        assertBadInput("names variable 3", () -> read(dnf, 3, "{'terms':[[3]]}"));
        assertBadInput("too large", () -> read(dnf, 1_000_001, "{'terms':[[]]}"));
        assertThatThrownBy(() -> read(model(NET), 1, NET_WITNESS.replace("'3','0'", "'3','1'")))
                .isInstanceOf(OutsideClass.class);
        assertThatThrownBy(() -> read(model(NET), 1, NET_WITNESS.replace("'6','0'", "'6','1'")))
                .isInstanceOf(OutsideClass.class);
        assertThatThrownBy(() -> read(model(NET.replace(",'cut':true", "")), 1, NET_WITNESS))
                .isInstanceOf(OutsideClass.class);
    }

    @Test
    void activationsHaveTheirNames() {
        assertThat(Stream.of("tanh", "square", "cube", "poly:1:-2", "saturated")
                        .map(name -> Gate.activation(name).toString()))
                .containsExactly("tanh", "poly:0:0:1", "poly:0:0:0:1", "poly:1:-2", "saturated");
        assertBadInput("unknown activation", () -> Gate.activation("product"));
    }

    @Test
    void aHeaderHoldsTheExactProblem() {
        String header = json("{'format':1,'model':{'kind':'box'},'points':[['0.1','1/3'],['-2','3*2^-900']]}");
        Problem problem = problem(new Box(), "1/10,1/3 -2,3*2^-900");
        assertThat(Certificate.header(problem)).isEqualTo(header);
        assertThat(Certificate.readHeader(header)).isEqualTo(problem);
        for (String format : List.of("0", "99")) {
            assertBadInput("is unknown", () -> Certificate.readHeader(header.replace(":1,", ":" + format + ",")));
        }
    }

    @Test
    void aRefutationKeepsItsMeaningWhenItIsWritten() {
        Refutation refutation = multipliers("2 3");
        String entry = refutation.addTo(new JsonObject()).toString();
        assertThat(entry).isEqualTo(json("{'refutation':{'multipliers':{'0':'2','1':'3'}}}"));
        assertThat(Refutation.read(Json.parse(entry).get("refutation"))).isEqualTo(refutation);

        assertThat(Refutation.read(Json.parse(json("{'points':[5],'multipliers':{'0':'1'}}"))))
                .isEqualTo(multipliers("1"));
    }

    @Test
    void aFormat1HeaderAdmitsNoLaterKindOfEntryHoweverItIsSpelled() {
        Problem problem = onLine(HALFSPACE, 3);
        String support = json("{'labeling':'101','support':{'points':[0,1,2]}}");
        for (String entry : List.of(support, support.replace("support", "\\" + "u0073upport"))) {
            assertBadInput("needs certificate format 2", () -> new Certificate.Header(1, problem).requireHolds(entry));
        }
        Certificate.Header second = Certificate.Header.read(new Certificate.Header(2, problem).line());
        second.requireHolds(support);
        assertThat(Certificate.readEntry(problem, support).statement())
                .isEqualTo(new Refutation.Support(List.of(0, 1, 2)));

        // Format 1 ignored unknown keys, so an entry that it could read keeps its meaning.
        String old = support.replace("}}", json("},'undecided':'tired'}"));
        new Certificate.Header(1, problem).requireHolds(old);
        assertThat(Certificate.readEntry(problem, old).statement()).isEqualTo(new GaveUp("tired"));
        assertBadInput(
                "exactly one", () -> Certificate.readEntry(problem, old.replace("{\"lab", json("{'witness':{},'lab"))));
    }

    @Test
    void aFamilyMustReadEachStarOfItsEntry() {
        String entry = json("{'labeling':'**','family':{'base':{'low':['0'],'high':['1']}}}");
        assertBadInput(
                "read each *",
                () -> Certificate.readEntry(onLine(new Box(), 2), entry).statement());
    }
}
