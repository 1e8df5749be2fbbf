package shatter.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.HALFSPACE;
import static shatter.Given.model;
import static shatter.Given.numbers;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.bound.Bound;
import shatter.bound.Counting;
import shatter.bound.Logs;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Gate;
import shatter.model.Intervals;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Binomial;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.search.Searches;
import shatter.space.Points;

/** Obstacles and upper bounds, against every function of a small class and against their formulas in doubles. */
class TheoremsTest {
    /** The labelings that some witness with numbers from this list gives. Bit i is point i's label. */
    private static Set<Integer> labelings(Problem problem, int length, String values) {
        List<Rational> choices = numbers(values);
        PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
        Set<Integer> found = new HashSet<>();
        int last = problem.size() - 1;
        for (int code = 0; code < Math.pow(choices.size(), length); code++) {
            List<Rational> parameters = new ArrayList<>();
            for (int rest = code; parameters.size() < length; rest /= choices.size()) {
                parameters.add(choices.get(rest % choices.size()));
            }
            Realization run = checker.realize(branch(""), new Fit(new Witness(parameters)));
            if (run.gives(last, true) || run.gives(last, false)) {
                found.add(IntStream.rangeClosed(0, last)
                        .map(i -> run.gives(i, true) ? 1 << i : 0)
                        .sum());
            }
        }
        return found;
    }

    private static List<List<Rational>> chosen(Problem problem, int set) {
        return BitSet.valueOf(new long[] {set}).stream()
                .mapToObj(problem.points()::get)
                .toList();
    }

    /** No obstacle is realized, and no bound is below what is. */
    private static void assertSound(Problem problem, int length, String values, int dimension, boolean hasObstacles) {
        Set<Integer> realized = labelings(problem, length, values);
        int shattered = 0;
        boolean anyObstacle = false;
        List<BigInteger> bounds = IntStream.rangeClosed(1, problem.size())
                .mapToObj(size -> Theory.labelingBound(problem, size).value().orElseThrow())
                .toList();
        for (int set = 1; set < 1 << problem.size(); set++) {
            int subset = set;
            Set<Integer> traces =
                    realized.stream().map(labels -> labels & subset).collect(Collectors.toSet());
            int size = Integer.bitCount(subset);
            shattered = traces.size() == 1 << size ? Math.max(shattered, size) : shattered;
            assertThat(bounds.get(size - 1).intValueExact()).isGreaterThanOrEqualTo(traces.size());
            for (int ones = 0; ones <= subset; ones++) {
                if ((ones & ~subset) == 0
                        && problem.model().isObstacle(chosen(problem, ones), chosen(problem, subset & ~ones))) {
                    assertThat(traces.contains(ones))
                            .as("labels %d on %d", ones, subset)
                            .isFalse();
                    anyObstacle = true;
                }
            }
        }
        assertThat(shattered).isEqualTo(dimension);
        assertThat(anyObstacle).isEqualTo(hasObstacles);
        assertThat(values(Theory.of(problem.model()).upperBounds(problem.points())))
                .allMatch(bound -> bound >= dimension);
        Theory.of(problem.model())
                .exactDimension(problem.dimension())
                .ifPresent(exact -> assertThat(values(List.of(exact))).containsExactly((long) dimension));
    }

    private static List<Long> values(List<Bound> bounds) {
        return bounds.stream()
                .flatMap(bound -> bound.value().stream())
                .map(BigInteger::longValueExact)
                .toList();
    }

    private static double log2(double x) {
        return Math.log(x) / Math.log(2);
    }

    private static MonotoneDnf dnf(int terms) {
        return new MonotoneDnf(terms, OptionalInt.empty());
    }

    @Test
    void boxesAndIntervals() {
        assertSound(problem(new Box(), "0,1 1,0 2,1 1,2 1,1 0,0"), 4, "0 1 2", 4, true);
        assertSound(problem(new Box(), "0,1,1 1,0,1 1,1,0 2,1,1 1,2,1 1,1,2 1,1,1"), 6, "0 1 2", 6, true);
        assertSound(problem(new Intervals(0), "0 1"), 0, "0", 0, true);
        assertSound(problem(new Intervals(1), "2 0 3 1"), 2, "0 1 2 3", 2, true);
        assertSound(problem(new Intervals(2), "2 0 4 3 1"), 4, "0 1 2 3 4", 4, true);
    }

    @Test
    void obstaclesIncludeTheirBoundaries() {
        Problem square = problem(new Box(), "0,0 1,1 0,1");
        assertThat(new Box().isObstacle(chosen(square, 3), chosen(square, 4))).isTrue();
        assertThat(dnf(1).isObstacle(chosen(square, 1), chosen(square, 4))).isTrue();
    }

    @Test
    void monotoneFormulas() {
        String cube = "0,0,1 0,1,0 1,0,0 0,1,1 1,0,1 1,1,0";
        assertSound(problem(dnf(0), "0 1"), 0, "0", 0, true);
        assertSound(problem(dnf(1), cube), 3, "0 1", 3, true);
        assertSound(problem(dnf(2), cube), 6, "0 1", 3, true);
    }

    @Test
    void halfspacesPolynomialsAndBalls() {
        assertSound(problem(HALFSPACE, "0,0 1,0 0,1 1,1"), 3, "-4 -2 -1 1 2 4", 3, false);
        assertSound(problem(new PolynomialThreshold(1, false), "1,0 0,1 1,1"), 2, "-2 -1 1 2", 2, false);
        assertSound(problem(new PolynomialThreshold(0, true), "1 2"), 1, "-1 1", 1, false);
        assertSound(problem(new PolynomialThreshold(2, true), "-1 0 1 2"), 3, "-3 -1 1 3", 3, false);
        assertSound(problem(new Ball(), "0,0 2,0 0,2 2,2"), 3, "0 1 2 4", 3, false);
    }

    @Test
    void aNeuronWithNoTermsShattersOnePointWithABiasAndNoneWithout() {
        for (boolean bias : List.of(true, false)) {
            Model constants = new MonomialSum(0, bias, true, Optional.empty());
            for (Model model : List.of(constants, ((MonomialSum) constants).withDegree(3))) {
                assertSound(problem(model, "1 2"), 1, "-1 0 1", bias ? 1 : 0, false);
                assertThat(values(Theory.of(model).upperBounds(1))).containsExactly(bias ? 1L : 0L);
            }
        }
        assertSound(problem(MonomialSum.neuron(1).withDegree(0), "1 2"), 3, "-1 0 1", 1, false);
        assertSound(problem(MonomialSum.neuron(1).withDegree(2), "-1 0 1"), 3, "-2 -1 0 1 2", 3, false);
        assertSound(problem(new RbfNetwork(1, true, false), "-1 1"), 5, "-1 1", 2, false);
    }

    private static Model net(String gate, String flags) {
        return model("{'kind':'recurrent-net','inputs':['u'],'output':'a','units':[{'name':'a','gate':" + gate
                + ",'from':['u','a']" + flags + "}]}");
    }

    @Test
    void smallNets() {
        assertSound(problem(net("'threshold'", ",'bias':true"), "0,0 0,1 1,0 1,1"), 3, "-2 -1 1 2", 2, false);
        assertSound(problem(net("'linear'", ""), "0,1 1,0 1,1"), 2, "-2 -1 1", 2, false);
    }

    @Test
    void theCountingBoundsAreTheirSums() {
        assertThat(Binomial.of(10, 4)).isEqualTo(210);
        assertThat(Counting.sauer(10, 3)).isEqualTo(1 + 10 + 45 + 120);
        assertThat(Counting.sauer(3, 10)).isEqualTo(8);
        assertThat(Counting.cover(4, 3)).isEqualTo(14);
        assertThat(Theory.labelingBound(problem(HALFSPACE, "0,0"), 5).value()).contains(BigInteger.valueOf(22));
        assertThat(Theory.labelingBound(problem(new Ball(), "0,0"), 5).value()).contains(BigInteger.valueOf(26));
        assertThat(Theory.labelingBound(onLine(new Intervals(Integer.MAX_VALUE), 1), 5)
                        .value())
                .contains(BigInteger.valueOf(32));
        assertThat(Theory.of(new PolynomialThreshold(500, true)).upperBounds(500))
                .isEmpty();
    }

    @Test
    void aDimensionPastALongDoesNotWrapAroundInSauersLemma() {
        Model vast = new MonomialSum(Integer.MAX_VALUE, true, true, Optional.of(BigInteger.ONE.shiftLeft(3 << 20)));
        Problem problem = new Problem(vast, Points.of(1, 1 << 10, (i, j) -> Rational.ONE));
        assertThat(Theory.upperBound(problem)
                        .orElseThrow()
                        .value()
                        .orElseThrow()
                        .longValue())
                .isNegative();
        assertThat(Theory.labelingBound(problem, 5).value()).contains(BigInteger.valueOf(32));
    }

    @Test
    void textbookClassesHaveTheirDimensionAsABound() {
        assertThat(Stream.of(new Box(), new Intervals(4), new Ball(), HALFSPACE)
                        .map(model -> values(Theory.of(model).upperBounds(3))))
                .containsExactly(List.of(6L), List.of(8L), List.of(4L), List.of(4L));
    }

    @Test
    void aBoundThatIsAWholeNumberIsNotRoundedDownPastIt() {
        assertThat(Logs.floor(Logs.times(3, Logs.log(Rational.of(8))))).isEqualTo(9);
        assertThat(Logs.floor(Rational.of(7, 2))).isEqualTo(3);
    }

    @Test
    void schmittsBoundsAreTheirFormulas() {
        assertThat(values(Theory.of(MonomialSum.neuron(3).withDegree(4)).upperBounds(5)))
                .containsExactly(126L, (long) (30 * log2(36)));
        assertThat(values(Theory.of(MonomialSum.neuron(3)).upperBounds(5))).isEmpty();
        assertThat(Theory.of(MonomialSum.productUnits(3)).upperBounds(5)).isEmpty();
        assertThat(values(Theory.of(dnf(1)).upperBounds(6))).containsExactly(7L, 6L, 20L);
        assertThat(values(Theory.of(dnf(9)).upperBounds(6))).containsExactly((long) (54 - 9 * log2(9 / Math.E)), 20L);
        assertThat(values(Theory.of(dnf(99)).upperBounds(3))).containsExactly((long) (24 - 8 * log2(8 / Math.E)), 3L);
        assertThat(values(Theory.of(dnf(9)).upperBounds(64))).containsExactly((long) (576 - 9 * log2(9 / Math.E)));
        assertThat(DnfTheory.gap(3, 8).orElseThrow().value()).contains(BigInteger.valueOf((long)
                (8 * log2(8 / Math.E) + 2)));
        assertThat(DnfTheory.gap(64, 3)).isPresent();
        assertThat(DnfTheory.gap(3, 9)).isEmpty();
        assertThat(DnfTheory.gap(3, 2)).isEmpty();
    }

    @Test
    void theThresholdBoundsAreTheirFormulasAndTheorem8NeedsOneBooleanInput() {
        for (int free = 0; free <= 1; free++) {
            for (int m = 1; m <= 3; m += 2) {
                long s = 1000;
                while (s > 3 + 7 * (3 + log2(10.0 * s)) + free * 3 * (1 + m * log2((double) s))) {
                    s--;
                }
                assertThat(values(NetBounds.of(new NetSize(Set.of(Gate.THRESHOLD), 3, 7, 10, m, false, free == 1))))
                        .containsExactly(s);
                assertThat(values(NetBounds.of(new NetSize(Set.of(Gate.THRESHOLD), 3, 7, 10, m, true, free == 1))))
                        .isEqualTo(m == 1 ? List.of(s, 3 + 4 * 7L + 6L * free) : List.of(s));
            }
        }
        Model net = net("'threshold'", "");
        assertThat(values(Theory.of(net).upperBounds(Searches.points("0,1 1,0"))))
                .hasSize(4);
        assertThat(values(Theory.of(net).upperBounds(Searches.points("0,1 2,0"))))
                .hasSize(3)
                .isEqualTo(values(Theory.of(net).upperBounds(2)));
    }

    @Test
    void onlyPolynomialGatesHaveThePolynomialBoundAtTheirHighestDegree() {
        Function<Set<Gate>, List<Bound>> bounds = gates -> NetBounds.of(new NetSize(gates, 3, 70, 3, 1, true, true));
        Map.of(
                        Gate.LINEAR,
                        4,
                        Gate.Polynomial.of(5),
                        4,
                        Gate.Polynomial.of(),
                        4,
                        Gate.Polynomial.of(0, 0, 0, 1, 0),
                        54 + 9 + 3)
                .forEach((gate, degree) -> assertThat(values(bounds.apply(Set.of(gate, Gate.Polynomial.of(0, 1)))))
                        .containsExactly((long) (140 * log2(8 * Math.E * degree))));
        for (Gate gate : List.of(Gate.THRESHOLD, Gate.Simple.RELU, Gate.SATURATED)) {
            assertThat(bounds.apply(Set.of(Gate.LINEAR, gate)))
                    .first()
                    .matches(bound -> bound.formula().startsWith("O(k w^2)")
                            && bound.value().isEmpty());
        }
        assertThat(bounds.apply(Set.of(Gate.Simple.LOGISTIC)))
                .singleElement()
                .matches(bound -> bound.value().isEmpty());
        for (Gate gate : List.of(Gate.Simple.LOGISTIC, Gate.Simple.TANH, Gate.Simple.PRODUCT, Gate.Simple.QUOTIENT)) {
            assertThat(bounds.apply(Set.of(Gate.LINEAR, gate))).isEmpty();
        }
    }

    @Test
    void aNetsBoundsGoByItsSizeWithBiasesAsConnections() {
        RecurrentNet plain = (RecurrentNet) net("'threshold'", "");
        RecurrentNet biased = (RecurrentNet) net("'threshold'", ",'bias':true,'initial':true");
        assertThat(NetSize.of(plain, 5, true)).isEqualTo(new NetSize(Set.of(Gate.THRESHOLD), 1, 2, 5, 1, true, false));
        assertThat(NetSize.of(biased, 5, false))
                .isEqualTo(new NetSize(Set.of(Gate.THRESHOLD), 2, 6, 5, 1, false, true));
        assertThat(Theory.of(net("'logistic'", ",'bias':true")).strictWeights(1))
                .isEqualTo(4);
        assertThat(Theory.of(net("'product'", "},{'name':'b','gate':'linear','from':['u'],'bias':true"))
                        .strictWeights(1))
                .isEqualTo(6);
        Model repeated = model(plain.json().put("repeat", 50).toString());
        List<Bound> papers = NetBounds.of(NetSize.of(plain, 100, false));
        assertThat(Theory.of(repeated).upperBounds(2)).containsAll(papers);
        assertThat(Theory.of(repeated).upperBounds(Searches.points("2,2"))).containsAll(papers);
        assertThat(Theory.of(plain).upperBounds(2)).doesNotContain(papers.get(0));
    }

    @Test
    void onlyANetOfThresholdsHasAnOracle() {
        assertThat(Theory.of(net("'threshold'", "")).oracle()).contains(Oracle.SMTINTERPOL);
        assertThat(Theory.of(net("'relu'", "")).oracle()).isEmpty();
        assertThat(Theory.of(net("'threshold'", "},{'name':'b','gate':'linear','from':['u']"))
                        .oracle())
                .isEmpty();
    }
}
