package shatter.theory;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.bound.Bound;
import shatter.model.BallUnion;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.Polytope;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.search.Searches;
import shatter.space.Points;

/** Holds the short arguments to case trees, to witnesses built as the arguments say, and to brute force. */
class PlainRulesTest {
    private static long lower(Model model, int dimension) {
        return value(Bound.greatest(Theory.of(model).lowerBounds(dimension)), 0);
    }

    private static long upper(Model model, int dimension) {
        return value(Bound.least(Theory.of(model).upperBounds(dimension)), Long.MAX_VALUE);
    }

    private static long value(Optional<Bound> bound, long otherwise) {
        return bound.flatMap(Bound::value).map(BigInteger::longValueExact).orElse(otherwise);
    }

    private static Points curve(int size, int dimension) {
        return Points.of(size, dimension, (i, j) -> Rational.of(i).pow(j + 1));
    }

    /** Units as "gate:sources", with + for a bias and ! for a free initial state. They are a, b, ...; the output has >, or is a. */
    private static RecurrentNet net(String text) {
        List<RecurrentNet.Unit> units = new ArrayList<>();
        String output = "a";
        for (String unit : text.replaceAll(" (cut|twice)", "").split(" ", -1)) {
            String[] parts = unit.replaceAll("[+!>]", "").split(":", -1);
            output = unit.contains(">") ? Character.toString('a' + units.size()) : output;
            units.add(new RecurrentNet.Unit(
                    Character.toString('a' + units.size()),
                    parts[0].equals("quotient") ? Gate.Simple.QUOTIENT : Gate.activation(parts[0]),
                    parts[1].chars().mapToObj(Character::toString).toList(),
                    unit.contains("+"),
                    unit.contains("!")));
        }
        List<String> inputs = text.contains("v") ? List.of("u", "v") : List.of("u");
        return new RecurrentNet(inputs, units, output, text.contains(" cut"), text.contains(" twice") ? 2 : 1);
    }

    @ParameterizedTest
    @CsvSource({"threshold, 1, 2", "threshold, 3, 4", "relu, 1, 2", "relu, 2, 3", "relu, 3, 5"})
    void caseTreesAgreeOnALine(String gate, String hidden, int dimension) {
        RecurrentNet net = Searches.mlp(hidden, gate, 1);
        String line = "mlp hidden=" + hidden + " activation=" + gate;
        assertThat(List.of(lower(net, 1), upper(net, 1))).containsOnly((long) dimension);
        assertThat(Searches.decided(line, curve(dimension, 1))).isEqualTo(1L << dimension);
        assertThat(Searches.decided(line, curve(dimension + 1, 1))).isLessThan(2L << dimension);
    }

    @ParameterizedTest
    @CsvSource({"threshold, 2, 3, 7", "threshold, 3, 2, 7", "relu, 2, 3, 7", "relu, 2, 2, 5"})
    void theMomentCurveIsShattered(String gate, String hidden, int inputs, int size) {
        assertThat(lower(Searches.mlp(hidden, gate, inputs), inputs)).isEqualTo(size);
        assertThat(Searches.decided("mlp hidden=" + hidden + " activation=" + gate, curve(size, inputs)))
                .isEqualTo(1L << size);
    }

    @Test
    void farSimplicesAreShattered() {
        assertThat(List.of(lower(new BallUnion(2), 2), lower(new Polytope(2), 3)))
                .containsOnly(6L);
        assertThat(Searches.decided("balls k=2", Searches.points("0,0 1,0 0,1 9,0 10,0 9,1")))
                .isEqualTo(64);
        assertThat(Searches.decided("polytope k=2", Searches.points("0,0,0 1,0,1 0,1,1 9,0,81 10,0,100 9,1,82")))
                .isEqualTo(64);
    }

    /** Random sums change their label as often as the bound allows, and never more. */
    @ParameterizedTest
    @CsvSource({"rbf, 1", "rbf, 2", "neuron, 1", "neuron, 2", "product, 1", "product, 3"})
    void theChangesOfSignOnALine(String kind, int k) {
        Random random = new Random(k);
        long most = 0;
        for (int trial = 0; trial < 1500; trial++) {
            double[] c = random.doubles(k + 1, -1, 1).toArray();
            double[] e = random.doubles(k, -3, 3).toArray();
            DoubleUnaryOperator label = x -> {
                double sum = c[k];
                for (int i = 0; i < k; i++) {
                    sum += c[i]
                            * switch (kind) {
                                case "rbf" -> 3 * Math.exp(-(x - e[i]) * (x - e[i]));
                                case "neuron" -> Math.pow(x, Math.floor(e[i] + 3));
                                default -> Math.exp(e[i] * x);
                            };
                }
                return sum >= 0 ? 1 : 0;
            };
            double[] labels = IntStream.rangeClosed(-30, 30)
                    .mapToDouble(x -> x / 5.0)
                    .map(label)
                    .toArray();
            most = Math.max(
                    most,
                    IntStream.range(1, labels.length)
                            .filter(i -> labels[i] != labels[i - 1])
                            .count());
        }
        Model model = switch (kind) {
            case "rbf" -> new RbfNetwork(k, true, false);
            case "neuron" -> MonomialSum.neuron(k);
            default -> MonomialSum.productUnits(k);
        };
        assertThat(List.of(lower(model, 1), upper(model, 1))).containsOnly(most + 1);
    }

    @ParameterizedTest
    @CsvSource({"2, 5, 2, 6, 6", "2, 4, 2, 5, 6", "3, 99, 3, 20, 20", "1, 3, 4, 4, 5", "1, 2, 4, 5, 5", "4, 2, 0, 1, 1"
    })
    void aNeuronOfBoundedDegreeIsAPolynomial(int n, int k, int degree, long least, long most) {
        MonomialSum neuron = MonomialSum.neuron(k).withDegree(degree);
        assertThat(List.of(lower(neuron, n), upper(neuron, n))).containsExactly(least, most);
    }

    @Test
    void withoutABiasThereIsNoLowerBound() {
        for (Model model :
                List.of(new RbfNetwork(2, false, false), new MonomialSum(2, false, true, Optional.empty()))) {
            assertThat(Theory.of(model).lowerBounds(1)).isEmpty();
            assertThat(Theory.of(model).extent(1)).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1", "2, 2, 2", "3, 3, 3", "4, 4, 4", "5, 5, 5", "8, 6, 6", "12, 7, 7", "16, 7, 7", "23, 8, 8"})
    void oneLinearStateShattersAGrayCode(int length, int size, long most) {
        RecurrentNet net = net("linear:au");
        assertThat(List.of(lower(net, length), upper(net, length))).containsExactly((long) size, most);
        String last = LinearState.GRAY_CODES.get(Math.min(size - 1, 6));
        String code = size == 8 ? last + "6" + new StringBuilder(last).reverse() : last;
        List<List<Rational>> rows = new ArrayList<>();
        for (int bit = 0; bit < size; bit++) {
            Rational[] p = new Rational[length];
            Arrays.fill(p, Rational.ZERO);
            p[length - 1] = Rational.ONE;
            for (int move = code.indexOf('0' + bit); move >= 0; move = code.indexOf('0' + bit, move + 1)) {
                for (int j = 0; j < length; j++) {
                    p[j] = p[j].multiply(-2L * move - 1).add(j + 1 < length ? p[j + 1] : Rational.ZERO);
                }
            }
            rows.add(List.of(p));
        }
        RealArithmetic reals = new RealArithmetic(1024);
        Set<List<Sign>> labelings = new HashSet<>();
        for (int move = 0; move <= code.length(); move++) {
            for (int b : List.of(1, -1)) {
                Witness witness = new Witness(List.of(Rational.of(2L * move), Rational.of(b)));
                labelings.add(net.signedValues(reals, witness, new Points(rows)).stream()
                        .map(reals::sign)
                        .toList());
            }
        }
        assertThat(labelings).hasSize(1 << size).allMatch(signs -> !signs.contains(Sign.ZERO));
    }

    /**
     * This is the proof of the bound. With a weight on the input, the unit compares it with one level after state 0 and another after
     * state 1, from the same side. Ties can be broken, since no level needs to lie on a number.
     */
    @Test
    void noOrderOfEightNumbersLetsOneThresholdShatterFourPairs() {
        int most = 0;
        for (int code = 0; code < 1 << 12; code++) {
            int[] second = {code & 7, code >> 3 & 7, code >> 6 & 7, code >> 9};
            int[] first = IntStream.range(0, 8)
                    .filter(x -> Arrays.stream(second).noneMatch(y -> y == x))
                    .toArray();
            int labelings = 0;
            for (int choice = 0; first.length == 4 && choice < 162; choice++) {
                int afterZero = choice % 9;
                int afterOne = choice / 9 % 9;
                boolean above = choice < 81;
                int labels = 0;
                for (int i = 0; i < 4; i++) {
                    int level = (first[i] >= afterZero) == above ? afterOne : afterZero;
                    labels |= (second[i] >= level) == above ? 1 << i : 0;
                }
                labelings |= 1 << labels;
            }
            most = Math.max(most, Integer.bitCount(labelings));
        }
        assertThat(most).isEqualTo(15);
        assertThat(upper(net("threshold:au+"), 2)).isEqualTo(3);
    }

    /** A row that is not bounded lacks one condition of the rule that would give that number. */
    @ParameterizedTest
    @CsvSource({
        "threshold:auv, 1, 2, 2, true",
        "threshold:auv!, 1, 3, 3, true",
        "square:auv+, 1, 0, 3, false",
        "logistic:uv cut, 1, 3, 3, true",
        "logistic:uv, 1, 0, 2, true",
        "tanh:b linear:bcu linear:b, 3, 1, 3, true",
        "tanh:b linear:bcu linear:b+, 3, 1, 4, true",
        "tanh:b linear:bcu linear:b!, 3, 1, 4, true",
        "tanh:b linear:bcu relu:b, 3, 1, 4, false",
        "square:b linear:bu, 3, 0, 4, false",
        "linear:b relu:u+, 2, 2, 3, false",
        "linear:b relu:u+, 1, 0, 0, true",
        "linear:b square:u+, 2, 0, 3, false",
        "linear:au, 8, 6, 6, true",
        "linear:au quotient:au, 8, 0, 6, true",
        "linear:au twice, 8, 1, 7, true",
        "linear:au+, 99, 10, 20, true",
        "linear:auv, 8, 6, 15, false",
        "threshold:au+!, 2, 2, 3, false",
        "square:bc+ threshold:u+ threshold:u+ twice, 1, 0, 3, true",
        "linear:bcu+ threshold:u+ threshold:u+ twice, 1, 2, 4, false",
        "threshold:bc+ relu:u+ relu:u+ twice, 1, 3, 3, true",
        "linear:bcu+ relu:u+ relu:u+ twice, 1, 2, 4, false",
        "square:bc+ relu:u+ relu:u+ twice, 1, 0, 4, false",
        "linear:bc+ relu:u+ relu:u twice, 1, 2, 3, true",
        "linear:bc relu:u+ relu:u+ twice, 1, 2, 3, true",
        "linear:bc+ relu:uv+ relu:u+ twice, 1, 3, 4, false",
        "linear:bc+ relu:u+ threshold:u+ twice, 1, 2, 4, false",
    })
    void aRuleAppliesOnlyWhereItsArgumentDoes(String text, int length, long least, long most, boolean bounded) {
        RecurrentNet net = net(text);
        int dimension = length * net.inputs().size();
        assertThat(lower(net, dimension)).isEqualTo(least);
        assertThat(upper(net, dimension)).matches(bound -> bounded ? bound <= most && bound >= least : bound > most);
    }

    /** Small whole weights and inputs meet every tie. The nets are run here, apart from the model's code. */
    @Test
    void randomNetsShatterNoMoreThanTheUpperBoundAndNoLessThanTheLower() {
        Random random = new Random(5);
        int met = 0;
        for (int trial = 0; trial < 150; trial++) {
            int units = 1 + random.nextInt(3);
            StringBuilder text = new StringBuilder();
            for (int unit = 0; unit < units; unit++) {
                text.append(List.of("linear:", "threshold:", "relu:").get(random.nextInt(3)));
                ("abc".substring(0, units) + "u")
                        .chars()
                        .filter(c -> random.nextInt(5) < 3)
                        .forEach(text::appendCodePoint);
                text.append(random.nextBoolean() ? "+" : "").append(random.nextInt(4) == 0 ? "! " : " ");
            }
            text.append(random.nextInt(4) == 0 ? "cut " : "").append(random.nextInt(3) == 0 ? "twice" : "");
            RecurrentNet net = net(text.toString().strip());
            int length = 1 + random.nextInt(2);
            long found = largestShattered(net, length, random);
            assertThat(found).as("%s for %d", text, length).isBetween(lower(net, length), upper(net, length));
            met += found == upper(net, length) ? 1 : 0;
        }
        assertThat(met).isGreaterThan(50);
    }

    private static long largestShattered(RecurrentNet net, int length, Random random) {
        int[][] points = length == 1
                ? new int[][] {{-3}, {-2}, {-1}, {0}, {1}, {2}, {3}}
                : new int[][] {{0, 0}, {1, 0}, {0, 1}, {-1, 2}, {2, -1}, {-2, -1}, {3, 2}};
        Set<Integer> labelings = new HashSet<>();
        for (int draw = 0; draw < 1500; draw++) {
            int[] weights = random.ints(net.parameterCount(), -3, 4).toArray();
            int labels = 0;
            for (int i = 0; i < points.length; i++) {
                labels |= isOne(net, weights, points[i]) ? 1 << i : 0;
            }
            labelings.add(labels);
        }
        return IntStream.range(0, 1 << points.length)
                .filter(set -> labelings.stream()
                                .map(labels -> labels & set)
                                .distinct()
                                .count()
                        == 1L << Integer.bitCount(set))
                .map(Integer::bitCount)
                .max()
                .orElseThrow();
    }

    private static boolean isOne(RecurrentNet net, int[] weights, int[] point) {
        int units = net.units().size();
        long[] now = new long[units + 1];
        for (int i = 0; i < units; i++) {
            now[i] = net.units().get(i).initial() ? weights[net.initialSlot(i)] : 0;
        }
        for (int step = 0; step < point.length * net.repeat(); step++) {
            now[units] = point[step % point.length];
            long[] next = new long[units + 1];
            for (int i = 0; i < units; i++) {
                RecurrentNet.Unit unit = net.units().get(i);
                long sum = unit.bias() ? weights[net.biasSlot(i)] : 0;
                for (int k = 0; k < unit.from().size(); k++) {
                    sum += weights[net.weightSlot(i, k)] * now[net.source(i, k)];
                }
                next[i] = unit.gate() == Gate.LINEAR ? sum : sum <= 0 ? 0 : unit.gate() == Gate.THRESHOLD ? 1 : sum;
            }
            now = next;
        }
        return now[0] > (net.hasCut() ? weights[net.cutSlot()] : 0);
    }

    @ParameterizedTest
    @CsvSource({
        "relu:au, 2, relu:abuv+! tanh:a cut, 5, true",
        "relu:au, 5, relu:au, 2, false",
        "relu:au+, 2, relu:au+, 4, false",
        "relu:au!, 2, relu:au!, 4, false",
        "logistic:au cut, 2, logistic:au cut, 4, false",
        "relu:au twice, 2, relu:au twice, 4, false",
        "relu:au twice, 2, relu:au, 2, false",
        "threshold:au+, 2, threshold:abu+ relu:u, 4, true",
        "threshold:au+, 2, threshold:au+, 3, false",
        "threshold:au+!, 1, threshold:au+!, 3, false",
        "threshold:abu+ threshold:u+, 2, threshold:abu+ threshold:u+, 4, false",
        "relu:au+, 2, relu:au, 2, false",
        "relu:au!, 2, relu:au, 2, false",
        "relu:au cut, 2, relu:au, 2, false",
        "relu:au, 2, tanh:au, 2, false",
        "relu:au, 2, relu:bu relu:a, 2, false",
        "relu:auv, 2, relu:au, 2, false",
        "relu:abu relu:u, 2, relu:au, 2, false",
        "relu:au, 2, relu:au quotient:au, 2, false",
        "relu:au quotient:au, 2, relu:au quotient:au, 2, true",
        "relu:au cut, 2, relu:abu tanh:u cut, 2, true",
        "relu:u, 2, relu:b relu:u, 2, false",
        "relu:bc tanh:u tanh:u, 2, relu:b tanh:u relu:u, 2, false",
        "relu:bu tanh:u, 2, tanh:u relu:au>, 2, true",
        "tanh:u relu:au>, 2, relu:bu tanh:u, 2, true",
        "tanh:u relu:acu> logistic:u, 2, tanh:u logistic:u relu:abu>, 2, true",
        "tanh:u logistic:u relu:abu>, 2, tanh:u relu:acu> logistic:u, 2, true"
    })
    void oneArchitectureLiesInAnother(String small, int length, String large, int largeLength, boolean lies) {
        Subject part = new Subject(net(small), length * net(small).inputs().size());
        Subject whole =
                new Subject(net(large), largeLength * net(large).inputs().size());
        assertThat(part.isAtMost(whole)).isEqualTo(lies);
    }

    @ParameterizedTest
    @CsvSource({
        "mlp hidden=2 activation=threshold, 2, mlp hidden=3x1 activation=tanh, 3, true",
        "mlp hidden=2 activation=threshold, 2, mlp hidden=4 activation=softplus, 2, true",
        "mlp hidden=2 activation=threshold, 2, mlp hidden=3 activation=relu, 2, false",
        "mlp hidden=2 activation=relu, 2, mlp hidden=9 activation=threshold, 2, false",
        "mlp hidden=2 activation=relu, 3, mlp hidden=9 activation=relu, 2, false",
        "mlp hidden=2 activation=relu, 2, mlp hidden=1x9 activation=relu, 2, false",
        "mlp hidden=2x2 activation=relu, 2, mlp hidden=9 activation=relu, 2, false",
        "mlp hidden=2 activation=square, 2, mlp hidden=3 activation=square, 2, true",
        "mlp hidden=2 activation=poly:1, 2, mlp hidden=3x3 activation=poly:1, 2, false",
        "balls k=3, 2, mlp hidden=3 activation=relu, 3, true",
        "balls k=3, 2, polytope k=3, 2, false",
        "polytope k=3, 2, rbf k=3, 2, true",
        "polytope k=3, 2, product-unit k=3, 2, true",
        "higher-order-neuron k=2, 1, product-unit k=2, 1, false"
    })
    void oneClassIsSimulatedByAnother(String small, int inputs, String large, int largeInputs, boolean is) {
        Subject part = new Subject(Searches.problem(small, ones(inputs)).model(), inputs);
        Subject whole = new Subject(Searches.problem(large, ones(largeInputs)).model(), largeInputs);
        assertThat(part.isAtMost(whole)).isEqualTo(is);
    }

    private static Points ones(int dimension) {
        return Points.of(1, dimension, (i, j) -> Rational.ONE);
    }
}
