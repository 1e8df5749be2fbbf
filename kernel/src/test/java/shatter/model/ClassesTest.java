package shatter.model;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.assertBadInput;
import static shatter.Given.model;
import static shatter.Given.numbers;
import static shatter.Given.problem;
import static shatter.Given.quotient;
import static shatter.Given.witness;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Nets;
import shatter.check.Checker;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.space.Labeling;
import shatter.space.Points;

/** Which witnesses each class has, and what they compute, against the definitions written out in doubles. */
class ClassesTest {
    private static final RealArithmetic REALS = new RealArithmetic(64);

    private static boolean has(Model model, int dimension, String numbers) {
        Problem problem = new Problem(model, Points.of(1, dimension, (i, j) -> Rational.ONE));
        return new Checker(problem, Precision.DEFAULT)
                .violation(witness(numbers))
                .isEmpty();
    }

    private static IntStream lengths(Model model, int dimension) {
        return IntStream.range(0, 30).filter(length -> model.admits(length, dimension));
    }

    private static double[] doubles(List<? extends Real> values) {
        return values.stream().mapToDouble(Real::approximate).toArray();
    }

    /** On random small whole numbers, so that ties are common. */
    private static void assertComputes(
            Model model,
            int dimension,
            int least,
            int most,
            int length,
            ToDoubleBiFunction<double[], double[]> definition) {
        Random random = new Random(1);
        for (int trial = 0; trial < 8; trial++) {
            Points points = Points.of(6, dimension, (i, j) -> Rational.of(random.nextInt(least, most + 1)));
            Witness witness = new Witness(
                    random.ints(length, least, most + 1).mapToObj(Rational::of).toList());
            double[] truth = points.rows().stream()
                    .mapToDouble(point -> definition.applyAsDouble(doubles(witness.parameters()), doubles(point)))
                    .toArray();
            assertThat(doubles(model.outputs(REALS, REALS.constants(witness.parameters()), points)))
                    .containsExactly(truth, Offset.offset(1e-9));
            assertThat(doubles(model.signedValues(REALS, witness, points))).containsExactly(truth, Offset.offset(1e-9));
        }
    }

    private static int count(boolean first, boolean second) {
        return (first ? 1 : 0) + (second ? 1 : 0);
    }

    private static double distance(double[] w, int from, double[] x) {
        return Math.pow(w[from] - x[0], 2) + Math.pow(w[from + 1] - x[1], 2);
    }

    @Test
    void eachClassComputesItsDefinition() {
        assertComputes(
                new PolynomialThreshold(2, true),
                2,
                -3,
                3,
                6,
                (w, x) -> w[0]
                        + w[1] * x[0]
                        + w[2] * x[1]
                        + w[3] * x[0] * x[0]
                        + w[4] * x[0] * x[1]
                        + w[5] * x[1] * x[1]);
        assertComputes(new PolynomialThreshold(1, false), 2, -3, 3, 2, (w, x) -> w[0] * x[0] + w[1] * x[1]);
        assertComputes(new Ball(), 2, -3, 3, 3, (w, x) -> w[2] - distance(w, 0, x));
        assertComputes(
                new Box(), 2, 0, 1, 4, (w, x) -> w[0] <= x[0] && x[0] <= w[2] && w[1] <= x[1] && x[1] <= w[3] ? 1 : 0);
        assertComputes(
                new Intervals(2),
                1,
                0,
                3,
                4,
                (w, x) -> count(w[0] <= x[0] && x[0] <= w[1], w[2] <= x[0] && x[0] <= w[3]));
        assertComputes(
                new MonotoneDnf(2, OptionalInt.empty()),
                2,
                0,
                1,
                4,
                (w, x) -> count(w[0] <= x[0] && w[1] <= x[1], w[2] <= x[0] && w[3] <= x[1]));
        assertComputes(
                MonomialSum.neuron(2),
                2,
                0,
                3,
                7,
                (w, x) -> w[0]
                        + w[1] * Math.pow(x[0], w[2]) * Math.pow(x[1], w[3])
                        + w[4] * Math.pow(x[0], w[5]) * Math.pow(x[1], w[6]));
        assertComputes(
                new RbfNetwork(2, true, false),
                2,
                1,
                3,
                10,
                (w, x) -> w[1]
                        + w[4] * Math.exp(w[5] - distance(w, 2, x) / w[0])
                        + w[8] * Math.exp(w[9] - distance(w, 6, x) / w[0]));
    }

    /** Two inputs, fed twice over, so that points share some steps and differ in others. */
    @Test
    void aNetComputesItsRecurrence() {
        Model net = model("{'kind':'recurrent-net','inputs':['u','v'],'output':'d','cut':true,'repeat':2,'units':["
                + "{'name':'a','gate':'threshold','from':['u','c'],'bias':true,'initial':true},"
                + "{'name':'b','gate':'relu','from':['v'],'initial':true},"
                + "{'name':'c','gate':'product','from':['a','b']},"
                + "{'name':'d','gate':'linear','from':['c','d'],'bias':true}]}");
        assertComputes(net, 4, -1, 2, 10, (w, x) -> {
            double[] s = {w[3], w[5], 0, 0};
            for (int t = 0; t < 8; t += 2) {
                s = new double[] {
                    w[0] * x[t % 4] + w[1] * s[2] + w[2] > 0 ? 1 : 0,
                    Math.max(0, w[4] * x[t % 4 + 1]),
                    s[0] * s[1],
                    w[6] * s[2] + w[7] * s[3] + w[8]
                };
            }
            return s[3] - w[9];
        });
        assertComputes(quotient(), 2, 1, 5, 0, (w, x) -> x[0] / x[1]);
        assertThat(lengths(net, 4)).containsExactly(10);
        assertThat(net.weights(4)).isEqualTo(12);
    }

    @Test
    void eachGateComputesItsFunction() {
        Map<String, DoubleUnaryOperator> gates = Map.of(
                "logistic", x -> 1 / (1 + Math.exp(-x)),
                "tanh", Math::tanh,
                "softplus", x -> Math.log(1 + Math.exp(x)),
                "saturated", x -> Math.max(0, Math.min(1, x)),
                "poly:3:0:-2", x -> 3 - 2 * x * x);
        gates.forEach((name, function) -> DoubleStream.of(-1.5, 0, 0.25, 2)
                .forEach(x -> assertThat(Activations.apply(REALS, Gate.activation(name), Rational.from(x))
                                .approximate())
                        .isCloseTo(function.applyAsDouble(x), Offset.offset(1e-12))));
    }

    @Test
    void anRbfNetworksTiesAreExact() {
        assertThat(new RbfNetwork(2, true, false).signedValues(REALS, witness("1 0 -1 1 0 1 -1 0"), Given.points("0")))
                .containsExactly(Rational.ZERO);
    }

    @Test
    void aWitnessHasNoMoreUnitsThanItsClass() {
        assertThat(lengths(new PolynomialThreshold(3, true), 2)).containsExactly(10);
        assertThat(lengths(new PolynomialThreshold(2, false), 4)).containsExactly(14);
        assertThat(lengths(new Ball(), 3)).containsExactly(4);
        assertThat(lengths(new Box(), 3)).containsExactly(6);
        assertThat(lengths(new Intervals(2), 1)).containsExactly(0, 2, 4);
        assertThat(lengths(new MonotoneDnf(2, OptionalInt.empty()), 3)).containsExactly(0, 3, 6);
        assertThat(lengths(MonomialSum.neuron(2), 3)).containsExactly(1, 5, 9);
        assertThat(lengths(new RbfNetwork(2, true, false), 3)).containsExactly(2, 7, 12);
        assertThat(Stream.of(
                                new Intervals(3),
                                new MonotoneDnf(2, OptionalInt.empty()),
                                MonomialSum.neuron(2),
                                new MonomialSum(2, false, true, Optional.empty()),
                                new RbfNetwork(2, true, false),
                                new RbfNetwork(2, false, false))
                        .map(model -> model.weights(3)))
                .containsExactly(6L, 6L, 9L, 8L, 10L, 9L);
    }

    @Test
    void aTermsDegreeIsTheSumOfItsExponents() {
        Model quadratic = MonomialSum.neuron(2).withDegree(2);
        assertThat(has(quadratic, 2, "7 7 2 0 7 1 1")).isTrue();
        for (String exponents : List.of("2 2", "2 1", "0 3", "3 -1", "1/2 1/2", "1 1*2^99999999", "1 1*2^-99999999")) {
            assertThat(has(quadratic, 2, "0 1 " + exponents + " 1 0 0")).isFalse();
            assertThat(has(quadratic, 2, "0 1 0 0 1 " + exponents)).isFalse();
        }
    }

    /** A block of a recipe may be checked against one restriction alone, so none may rely on another to keep it from failing. */
    @Test
    void theLimitOnTheDegreeRefusesAbsurdExponentsByItself() {
        List<Model.Restriction> all = MonomialSum.neuron(1).withDegree(2).restrictions(4, 2);
        for (String absurd : List.of("1*2^99999999", "1*2^-99999999")) {
            assertThat(all.get(all.size() - 1).holds(numbers("0 1 1 " + absurd)::get))
                    .isFalse();
        }
    }

    @Test
    void onlyProductUnitsHaveExponentsThatAreNotNatural() {
        for (String numbers : List.of("0 1 -1 0", "0 1 0 1/2")) {
            assertThat(has(MonomialSum.neuron(1), 2, numbers)).isFalse();
            assertThat(has(MonomialSum.productUnits(1), 2, numbers)).isTrue();
        }
        assertThat(has(MonomialSum.neuron(2), 1, "-1/2 -1/2 0 -1/2 9")).isTrue();
        Model unbiased = new MonomialSum(1, false, true, Optional.empty());
        assertThat(List.of(has(unbiased, 1, "0 1 1"), has(unbiased, 1, "-1 1 1")))
                .containsExactly(true, false);
    }

    @Test
    void anRbfNetworkKeepsToItsWidthBiasAndCentres() {
        Model narrow = new RbfNetwork(2, false, true);
        List<Rational> good = numbers("1 0 1 1 -1 -1 1 1 -1 -1");
        Checker checker = new Checker(problem(narrow, "1,1"), Precision.DEFAULT);
        for (int slot = 0; slot < good.size(); slot++) {
            List<Rational> changed = new ArrayList<>(good);
            changed.set(slot, slot == 1 ? Rational.ONE : Rational.ZERO);
            assertThat(checker.violation(new Witness(changed)).isEmpty())
                    .isEqualTo(Set.of(4, 5, 8, 9).contains(slot));
        }
        assertThat(has(new RbfNetwork(1, true, false), 1, "1 -1 -1 -1 -1")).isTrue();
        assertThat(has(new RbfNetwork(1, true, false), 1, "-1 -1 -1 -1 -1")).isFalse();
    }

    @Test
    void aTermOfADnfIsASmallSetOfVariables() {
        Model narrow = new MonotoneDnf(2, OptionalInt.of(2));
        assertThat(has(narrow, 3, "1 1 0 0 1 1")).isTrue();
        for (String numbers : List.of("1 1 1 0 0 0", "0 0 0 1 1 1", "0 0 0 0 0 -1", "2 0 0")) {
            assertThat(has(narrow, 3, numbers)).isFalse();
        }
        assertThat(has(new MonotoneDnf(1, OptionalInt.empty()), 3, "1 1 1")).isTrue();
    }

    @Test
    void aClassIsRefusedWhereItIsNotDefinedOrTooLarge() {
        assertBadInput("point 1 has another", () -> problem(new MonotoneDnf(1, OptionalInt.empty()), "0,1 1,2"));
        assertBadInput("point 1 has one that is not", () -> problem(MonomialSum.productUnits(1), "1,1 1,0"));
        assertBadInput("one coordinate", () -> problem(new Intervals(1), "1,1"));
        assertBadInput("multiple of 2", () -> problem(quotient(), "1,1,1"));
        assertBadInput("monomials", () -> problem(new PolynomialThreshold(2, true), "1,".repeat(139) + "1"));
        assertBadInput(
                "the limit is 203 points",
                () -> new Problem(new PolynomialThreshold(2, true), Points.of(204, 139, (i, j) -> Rational.ONE)));
        assertThat(problem(new PolynomialThreshold(1000, false), "1").model().weights(1))
                .isEqualTo(1000);
        assertBadInput("monomials", () -> problem(new PolynomialThreshold(500, true), "1,".repeat(499) + "1"));
        assertBadInput("15,000 bits", () -> problem(new PolynomialThreshold(2, true), "1 1*2^15000"));
        assertBadInput("30,000 bits", () -> problem(new Ball(), "1*2^30000"));
        assertBadInput("from 1 to", () -> new PolynomialThreshold(0, false));
        assertBadInput("from 0 to", () -> new PolynomialThreshold(1001, true));
        Model endless = model(quotient().json().put("repeat", 7_000_000).toString());
        assertBadInput("states in all", () -> problem(endless, "1,1"));
    }

    @Test
    void anRbfNetworksCentresAreItsOnlyPositiveSlotsInAnyDimension() {
        Model narrow = new RbfNetwork(1, true, true);
        assertThat(has(narrow, 3, "1 -1 1 1 1 -1 -1")).isTrue();
        assertThat(has(narrow, 3, "1 1 -1 1 1 1 1")).isFalse();
    }

    /** A family is checked against a range at its least and greatest value only. */
    @Test
    void aRestrictionThatCallsItselfARangeHasNoHoles() {
        List<Rational> rising = numbers("-2 -1 -1/2 0 1/2 1 3/2 2");
        for (Model model : List.of(
                new RbfNetwork(1, false, true),
                new MonomialSum(1, false, true, Optional.of(BigInteger.TWO)),
                new MonotoneDnf(5, OptionalInt.empty()))) {
            for (Model.Restriction restriction :
                    model.restrictions(lengths(model, 1).max().orElseThrow(), 1)) {
                String holds = Labeling.of(rising.size(), i -> restriction.holds(slot -> rising.get(i)))
                        .text();
                assertThat(!restriction.isRange() || holds.matches("0*1*0*"))
                        .as(restriction.violation())
                        .isTrue();
            }
        }
    }

    @Test
    void aStandInTakesAStatesPlaceAtJustItsTime() {
        RecurrentNet net = (RecurrentNet) model("{'kind':'recurrent-net','inputs':['u'],'output':'a',"
                + "'units':[{'name':'a','gate':'linear','from':['u','a']}]}");
        // The state is the digits so far, read as a decimal number.
        Map.of(0, "7123 7923", 1, "723 723", 2, "73 73", 3, "7 7").forEach((time, outputs) -> {
            Function<List<Rational>, Real> run = Nets.outputs(
                    net,
                    REALS,
                    REALS.constants(numbers("1 10")),
                    Map.of(time, Map.<Integer, Real>of(0, Rational.of(7))));
            assertThat(List.of(run.apply(numbers("1 2 3")), run.apply(numbers("9 2 3"))))
                    .isEqualTo(numbers(outputs));
        });
    }

    @Test
    void eachClassGivesAnOutputOfZeroItsOwnLabel() {
        assertThat(HALFSPACE.zero()).isEqualTo(Model.Zero.REJECTED);
        assertThat(Stream.of(new Ball(), MonomialSum.neuron(1), new RbfNetwork(1, true, false)))
                .allMatch(model -> model.zero() == Model.Zero.LABEL_1);
        assertThat(Stream.of(new Box(), quotient(), new MonotoneDnf(1, OptionalInt.empty())))
                .allMatch(model -> model.zero() == Model.Zero.LABEL_0);
    }

    @Test
    void aListThatMayBeEmptyDoesNotMakeUpForAMissingNumber() {
        Layout layout = Layout.OBJECT.with("bias", Layout.NUMBER).with("terms", Layout.NUMBER.upTo(2));
        assertThat(IntStream.range(0, 6).filter(layout.admits()::test)).containsExactly(1, 2, 3);
    }
}
