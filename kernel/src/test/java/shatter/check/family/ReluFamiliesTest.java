package shatter.check.family;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.check.family.HandMadeFamilies.assertEnds;
import static shatter.check.family.HandMadeFamilies.assertProved;
import static shatter.check.family.HandMadeFamilies.changed;
import static shatter.check.family.HandMadeFamilies.check;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Given;
import shatter.Nets;
import shatter.check.Outcome;
import shatter.check.family.ReluFamilies.Claim;
import shatter.model.Gate;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Arithmetic;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.SpanArithmetic;
import shatter.space.Groups;
import shatter.space.Labeling;
import shatter.space.Points;

/** Families of ReLU nets, against a plain simulation in fractions that shares no code with the checker. */
class ReluFamiliesTest {
    /** Every unit's state at the end. Each unit has a bias, and is linear, a threshold or a ReLU. */
    private static List<Rational> simulate(RecurrentNet net, List<Rational> numbers, List<Rational> point) {
        int units = net.units().size();
        List<Rational> states = Collections.nCopies(units, Rational.ZERO);
        for (int time = 0, read = 0; time < net.steps(point.size()); time++) {
            List<Rational> now = new ArrayList<>(states);
            while (now.size() < units + net.inputs().size()) {
                now.add(point.get(read++ % point.size()));
            }
            states = IntStream.range(0, units)
                    .mapToObj(unit -> {
                        Rational sum = IntStream.range(0, net.units().get(unit).weightCount())
                                .mapToObj(k ->
                                        numbers.get(net.weightSlot(unit, k)).multiply(now.get(net.source(unit, k))))
                                .reduce(numbers.get(net.biasSlot(unit)), Rational::add);
                        Gate gate = net.units().get(unit).gate();
                        return gate == Gate.LINEAR
                                ? sum
                                : sum.signum() <= 0 ? Rational.ZERO : gate == Gate.THRESHOLD ? Rational.ONE : sum;
                    })
                    .toList();
        }
        return states;
    }

    private static boolean realizes(Claim claim, Labeling labeling) {
        RecurrentNet net = claim.problem().model().recurrent().orElseThrow();
        List<Rational> numbers = claim.family().numbers(labeling).parameters();
        return IntStream.range(0, labeling.size())
                .allMatch(point -> labeling.get(point)
                        == simulate(net, numbers, claim.problem().points().get(point))
                                        .get(net.output())
                                        .signum()
                                > 0);
    }

    private static boolean holds(Claim claim) {
        int size = claim.problem().size();
        return IntStream.range(0, 1 << size).allMatch(number -> realizes(claim, Labeling.at(number, size)));
    }

    @ParameterizedTest
    @CsvSource({"2, 4, 1", "20, 24, 1", "2, 100, 1", "12, 6, 3"})
    void bitExtractionIsProvedByRule(int rows, int digits, int bits) {
        assertThat(ReluFamilies.bitExtraction(rows, digits, bits).byRule()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2, 2, 3", "12, 10, 3", "3, 60, 2"})
    void argumentsOfExactlyZeroAreProvedByRule(int rows, int digits, int bits) {
        assertThat(ReluFamilies.digits(rows, digits, bits).byRule()).isEmpty();
    }

    @Test
    void theRuleProvesOnlyTrueFamiliesAndSmallOnesAreAlwaysDecided() {
        Random random = new Random(25);
        List<Claim> claims = List.of(
                ReluFamilies.bitExtraction(1, 4, 1),
                ReluFamilies.bitExtraction(1, 2, 2),
                ReluFamilies.digits(2, 2, 1),
                ReluFamilies.digits(1, 2, 2));
        int byRule = 0;
        int byEnumeration = 0;
        int wrong = 0;
        for (int trial = 0; trial < 160; trial++) {
            Claim sound = claims.get(trial % claims.size());
            Claim claim = sound.plus(
                    random.nextInt(sound.family().base().parameters().size()),
                    Rational.of(random.nextBoolean() ? 1 : -1).shift(1 - random.nextInt(8)));
            Optional<Doubt> doubt = claim.whole();
            assertThat(doubt.isEmpty()).as("trial %d", trial).isEqualTo(holds(claim));
            if (doubt.isPresent()) {
                assertThat(doubt.get().isFault()).isTrue();
                assertThat(realizes(claim, new Labeling(doubt.get().suspects().get(0))))
                        .isFalse();
                wrong++;
            } else if (claim.byRule().isEmpty()) {
                byRule++;
            } else {
                byEnumeration++;
            }
        }
        assertThat(List.of(byRule, wrong)).allMatch(count -> count > 25);
        assertThat(byEnumeration).isPositive();
    }

    /** Three blocks of falling size feed a number to ReLUs of any corner and slope, which later units mix. */
    private static Claim randomNet(Random random) {
        ReluFamilies.Net net = new ReluFamilies.Net();
        net.from("u", 0).from("v", 0).unit("h0", Gate.LINEAR, Rational.ZERO);
        for (int block = 0; block < 3; block++) {
            Rational step = Rational.powerOfTwo(-2L * block);
            net.store(block, 1, List.of(0, 1), List.of(step, step.multiply(random.nextInt(3) - 1L)));
        }
        for (int unit = 1; unit < 9; unit++) {
            for (int k = 0; k < (unit < 5 ? 1 : 3); k++) {
                int source = unit < 5 ? 0 : 1 + random.nextInt(unit < 8 ? 4 : 8);
                net.from("h" + source, Rational.of(random.nextBoolean() ? 1 : -1, 1 + random.nextInt(4) / 3 * 2L));
            }
            Gate gate = unit < 5
                    ? Gate.Simple.RELU
                    : List.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU).get(random.nextInt(3));
            net.unit("h" + unit, gate, Rational.of(random.nextInt(9) - 4L, 4));
        }
        int[] padding = random.ints(8, 0, 7).toArray();
        int[] inputs = random.ints(8 * 16, 0, 2).toArray();
        return net.on(
                List.of("u", "v"),
                1,
                Points.of(
                        8, 16, (point, k) -> Rational.of(k / 2 < padding[point] ? k % 2 : inputs[point / 2 * 16 + k])));
    }

    @Test
    void everyStateOfARandomNetLiesInItsForm() {
        Random random = new Random(4);
        for (int trial = 0; trial < 50; trial++) {
            assertEncloses(SpanArithmetic.INSTANCE, randomNet(random));
            assertEncloses(new RealArithmetic(64), randomNet(random));
        }
    }

    private static <T> void assertEncloses(Arithmetic<T> arithmetic, Claim claim) {
        RecurrentNet net = claim.problem().model().recurrent().orElseThrow();
        Forms<T> forms = new Forms<>(arithmetic, false);
        List<Form<T>> parameters = new Parameters<>(arithmetic, forms, claim.family()).sharp();
        var runs = net.runs(
                forms,
                parameters,
                Map.of(),
                new Updates<>(net, forms, parameters, claim.family().touched()),
                true);
        for (List<Rational> point : claim.problem().points().rows()) {
            List<Form<T>> last = runs.apply(point).get(8);
            for (int number = 0; number < 8; number++) {
                Labeling labeling = Labeling.at(number, 3);
                List<Rational> truth =
                        simulate(net, claim.family().numbers(labeling).parameters(), point);
                for (int unit = 0; unit < truth.size(); unit++) {
                    List<T> picked = new ArrayList<>(List.of(last.get(unit).rest()));
                    last.get(unit)
                            .tables()
                            .forEach(table -> picked.add(table.entries.get(labeling.get(table.block) ? 1 : 0)));
                    List<Rational> ends = arithmetic.ends(arithmetic.sum(picked));
                    assertThat(truth.get(unit)).isBetween(ends.get(0), ends.get(1));
                }
            }
        }
    }

    /** The state stands still on the padding, but a chain's stage may still arrive there. */
    @Test
    void noStepIsSkippedWhereAStateIsReplaced() {
        RecurrentNet net = new RecurrentNet(
                List.of("u"),
                List.of(new RecurrentNet.Unit("a", Gate.LINEAR, List.of("u", "a"), false, false)),
                "a",
                false,
                1);
        RealArithmetic reals = new RealArithmetic(64);
        var run = Nets.outputs(
                net,
                reals,
                reals.constants(Given.numbers("1 10")),
                Map.of(2, Map.<Integer, Real>of(0, Rational.of(7))));
        assertThat(run.apply(Given.numbers("0 0 0 3"))).isEqualTo(Rational.of(703));
    }

    @Test
    void aFamilyOfSixteenLabelsIsEnumeratedWhereTheRuleFails() {
        Claim claim = ReluFamilies.beyondTheRule(16);
        assertThat(claim.byRule()).isPresent();
        assertThat(claim.checker().meet(15, 16, () -> false)).isEqualTo(new ProofChecker.Progress(16, null));
    }

    /** Under 010101 the trap takes the label from the points 1, 3 and 5 only, so the rule's doubt about point 0 is not the fault. */
    @Test
    void enumerationFindsTheOneWrongLabelingAtAnyPoint() {
        Claim sound = ReluFamilies.beyondTheRule(6);
        Claim claim = sound.plus(sound.biasSlot("trap"), Rational.ONE);
        assertThat(sound.whole()).isEmpty();
        assertThat(claim.checker().meet(0, 1, () -> false).doubt()).isNull();
        assertThat(claim.byRule().orElseThrow().isFault()).isFalse();
        assertThat(claim.whole().orElseThrow().reason())
                .isEqualTo("point 1 should get label 1, but its output is -1/2, under the labeling 010101");
    }

    @Test
    void aWrongLabelingThatPartsAGroupIsNeitherAFaultNorProved() {
        Claim sound = ReluFamilies.beyondTheRule(6);
        Problem grouped = new Problem(
                sound.problem().model(), sound.problem().points(), new Groups(List.of(0, 0, 1, 1, 2, 2)), false);
        Claim claim = new Claim(grouped, sound.family());
        assertThat(claim.whole()).isEmpty();
        assertThat(claim.plus(claim.biasSlot("trap"), Rational.ONE)
                        .whole()
                        .orElseThrow()
                        .isFault())
                .isFalse();
        assertThat(claim.plus(claim.biasSlot("out"), Rational.ONE)
                        .whole()
                        .orElseThrow()
                        .isFault())
                .isTrue();
    }

    /** With one label fixed, the other 16 leave z anywhere from -17/2 + 1 to 17/2. */
    @Test
    void aFamilyThatIsNotProvedNamesThePointTheUnitTheStepAndTheRange() {
        assertThat(ReluFamilies.beyondTheRule(17).whole().orElseThrow().reason())
                .isEqualTo(
                        "point 0 is not seen to get its label under every labeling: at step 2, the weighted sum of unit 'p'"
                                + " has the range [-15/2, 17/2], which is too wide");
    }

    /** The steps of the layers before it are wide too, but cancel. */
    @Test
    void theUnitThatIsNamedIsWhereTheOutputWentAstray() {
        Claim sound = ReluFamilies.bitExtraction(1, 20, 1);
        Claim claim = sound.plus(sound.biasSlot("p7.1"), Rational.of(1 << 18))
                .plus(sound.biasSlot("q7.1"), Rational.of(1 << 18));
        Forms<Real> forms = new Forms<>(new RealArithmetic(64), false);
        RecurrentNet net = claim.problem().model().recurrent().orElseThrow();
        var parameters = new Parameters<>(new RealArithmetic(64), forms, claim.family()).sharp();
        var updates = new Updates<>(net, forms, parameters, claim.family().touched());
        var run = net.runs(forms, parameters, Map.of(), updates, true)
                .apply(claim.problem().points().get(7));
        assertThat(new Blame<>(net, updates, new RealArithmetic(64), form -> form, 64)
                        .in(run, Map.of())
                        .text())
                .containsPattern("unit '[pq]7.1'");
    }

    /** The first label decides whether the argument at the second point is 0, or is 1 or -1. */
    @ParameterizedTest
    @CsvSource({
        "threshold, 1, 1, false",
        "threshold, -1, 0, true",
        "relu, 1, 1, false",
        "relu, -1, 0, true",
        "linear, 1, 1, false",
        "linear, -1, 0, true",
        "linear, 1, 0, false"
    })
    void aRangeThatEndsAtZeroIsSettledOnlyOnTheSideThatZeroBelongsTo(String gate, int sign, int label, boolean holds) {
        String model = "{'kind':'recurrent-net','inputs':['u','v'],'units':[{'name':'o','gate':'" + gate
                + "','from':['u','v']}],'output':'o'}";
        String entry = "{'labeling':'*" + label
                + "','family':{'base':{'weights':[['0','0']],'biases':['0'],'initial':['0']},"
                + "'blocks':[{'reads':[0],'at':[['weights',0,0],['weights',0,1]],'add':[[],['1','" + sign + "']]}]}}";
        assertThat(check(model, "[['1','0'],['0','1']]", entry).outcome())
                .isEqualTo(holds ? Outcome.REALIZED : Outcome.REJECTED);
    }

    /** tanh 1 - tanh 1 is 0, which no interval shows. */
    @Test
    void enumerationProvesNothingThatThePlainCheckerLeavesOpen() {
        String model =
                "{'kind':'recurrent-net','inputs':['u'],'repeat':2,'output':'o','units':[{'name':'a','gate':'tanh','from':['u']},"
                        + "{'name':'b','gate':'tanh','from':['u']},{'name':'o','gate':'linear','from':['a','b']}]}";
        String entry =
                "{'labeling':'1','family':{'base':{'weights':[['1'],['1'],['1','-1']],'biases':['0','0','0'],'initial':['0','0','0']}}}";
        assertEnds(check(model, "[['1']]", entry), Outcome.UNDECIDED, "at step 2, the weighted sum of unit 'o'");
        assertProved(check(model, "[['1']]", changed(entry, "'-1'", "'-1/2'")));
        assertEnds(
                check(
                        changed(
                                        model,
                                        "]}]}",
                                        "]},{'name':'q','gate':'quotient','from':['u','d']},{'name':'d','gate':'linear','from':['a','b'],'initial':true}]}")
                                .replace("'repeat':2", "'repeat':3")
                                .replace("'from':['u']}", "'from':['u'],'initial':true}"),
                        "[['1']]",
                        "{'labeling':'1','family':{'base':{'weights':[['1'],['1'],['1','0'],[],['1','-1']],'biases':['0','0','0','0','0'],'initial':['1','0','0','0','1']}}}"),
                Outcome.UNDECIDED,
                "at step 3, in unit 'q', a divisor may be zero, since it has the range [about -");
    }
}
