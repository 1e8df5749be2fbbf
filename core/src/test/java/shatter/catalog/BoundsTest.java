package shatter.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.bound.Bound;
import shatter.construct.Recipes;
import shatter.model.Gate;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.search.Searches;
import shatter.theory.DnfTheory;
import shatter.theory.NetBounds;
import shatter.theory.NetSize;
import shatter.theory.Subject;
import shatter.theory.Theory;

/** The expected numbers were worked out from the inequalities of the proofs, apart from this code. */
class BoundsTest {
    private static long value(List<Bound> bounds, String source) {
        return bounds.stream()
                .filter(bound -> bound.source().endsWith(source))
                .findFirst()
                .orElseThrow()
                .value()
                .orElseThrow()
                .longValueExact();
    }

    private static NetSize size(String gate, int n, int w, int k, boolean real) {
        return new NetSize(Set.of(Gate.activation(gate)), n, w, k, 1, true, real);
    }

    @ParameterizedTest
    @CsvSource({
        "2, 8, 10, 97, 115, 26, 30, 126, 256, 345",
        "5, 12, 10, 196, 244, 77, 87, 189, 384, 518",
        "8, 20, 18, 426, 511, 188, 204, 347, 961, 1371"
    })
    void theoremsTwoThreeAndEight(
            int n,
            int w,
            int k,
            long two,
            long twoReal,
            long eight,
            long eightReal,
            long linear,
            long square,
            long cube) {
        assertThat(value(NetBounds.of(size("threshold", n, w, k, false)), " 2")).isEqualTo(two);
        assertThat(value(NetBounds.of(size("threshold", n, w, k, true)), " 2")).isEqualTo(twoReal);
        assertThat(value(NetBounds.of(size("threshold", n, w, k, false)), " 8")).isEqualTo(eight);
        assertThat(value(NetBounds.of(size("threshold", n, w, k, true)), " 8")).isEqualTo(eightReal);
        assertThat(Stream.of("linear", "square", "cube")
                        .map(gate -> value(NetBounds.of(size(gate, n, w, k, true)), " 3")))
                .containsExactly(linear, square, cube);
    }

    @Test
    void whereNoConstantIsProvedNoNumberIsGiven() {
        assertThat(NetBounds.of(size("logistic", 5, 12, 10, true)))
                .singleElement()
                .matches(bound -> bound.value().isEmpty() && bound.formula().startsWith("O("));
    }

    /** The largest s with 2^s <= (11 (k + 1) b n s / p)^(pk) (11 (k + 1) s / p)^p, for b breaks and p parameters. */
    @ParameterizedTest
    @CsvSource({"relu, false, 2182", "relu, true, 3092", "saturated, true, 3278"})
    void piecewiseLinearNetsHaveANumberFromTheirSize(String gate, boolean real, long most) {
        assertThat(value(NetBounds.of(size(gate, 5, 12, 10, real)), "by steps")).isEqualTo(most);
    }

    private static Subject thresholds(String hidden, int inputs) {
        return new Subject(Searches.mlp(hidden, "threshold", inputs), inputs);
    }

    private static Precedent checked(Subject subject, boolean upper, int size) {
        return new Precedent(subject, upper, Bound.of(size, "a run", "").on(Bound.Basis.CHECKED));
    }

    private static String least(Subject subject, Precedent... found) {
        Bound bound = Bound.least(KnownBounds.upperOf(subject, List.of(found))).orElseThrow();
        return bound.value().orElseThrow() + " " + bound.basis();
    }

    @Test
    void aBoundIsNoFirmerThanItsWeakestPremise() {
        Subject four = thresholds("4", 2);
        Precedent six = checked(thresholds("2", 2), true, 6);
        Precedent ten = checked(thresholds("3", 2), true, 10);
        assertThat(least(four)).isEqualTo("28 claimed");
        assertThat(KnownBounds.of(four, List.of()).withoutClaims().least()).contains(BigInteger.valueOf(47));
        assertThat(least(four, six)).isEqualTo("28 claimed");
        assertThat(least(four, ten)).isEqualTo("28 claimed");
        assertThat(least(four, six, checked(thresholds("3", 2), true, 11))).isEqualTo("28 claimed");
        assertThat(least(four, six, ten)).isEqualTo("28 argued");

        assertThat(least(thresholds("2", 2), six)).isEqualTo("6 checked");
        List<Precedent> record = List.of(checked(thresholds("2", 2), false, 6));
        Subject tanh = new Subject(Searches.mlp("2", "tanh", 2), 2);
        assertThat(Bound.greatest(KnownBounds.of(tanh, record).lower()).orElseThrow())
                .extracting(Bound::source, Bound::basis)
                .containsExactly("a run", Bound.Basis.ARGUED);

        Problem cube = Searches.problem("mlp hidden=1 activation=threshold", Searches.cube(3));
        assertThat(Theory.labelingBound(cube, 8).basis()).isEqualTo(Bound.Basis.ARGUED);
    }

    @Test
    void schmittsBounds() {
        assertThat(value(Theory.of(MonomialSum.neuron(8).withDegree(29)).upperBounds(8), "section 1"))
                .isEqualTo((long) (128 * Math.log(261) / Math.log(2)));
        assertThat(value(Theory.of(new MonotoneDnf(3, OptionalInt.empty())).upperBounds(5), "Corollary 5"))
                .isEqualTo(14);
        assertThat(DnfTheory.gap(5, 5).orElseThrow().value()).contains(BigInteger.valueOf(6));
        assertThat(DnfTheory.gap(5, 2)).isEmpty();
        assertThat(DnfTheory.gap(2, 5)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "threshold-rnn m=%d L=64",
                "threshold-rnn m=%d L=2 bias=false",
                "smooth-rnn nu=%d kappa=9 activation=square",
                "low-degree-neuron n=%d k=5",
                "signed-neuron n=%d k=1",
                "signed-neuron n=1 k=%d",
                "monotone-dnf n=32 m=8 l=2 k=%d",
                "polynomial n=2 degree=%d"
            })
    void noCertifiedSizeExceedsItsUpperBound(String line) {
        for (int size = 1; size <= 8; size++) {
            Problem problem =
                    Recipes.build(line.replace("%d", String.valueOf(size))).problem();
            assertThat(Theory.upperBound(problem).orElseThrow().value().orElseThrow())
                    .isGreaterThanOrEqualTo(BigInteger.valueOf(problem.size()));
        }
    }

    @Test
    void everyLowerBoundIsACommandThatAttainsItWithinTheSizes() {
        List<Bound> all = new ArrayList<>();
        for (String gate : List.of("threshold", "tanh", "square", "relu")) {
            for (Bound bound :
                    RnnClass.claims(new NetSize(Set.of(Gate.activation(gate)), 60, 300, 20, 1, false, true))) {
                Problem problem = Recipes.build(bound.formula()).problem();
                RecurrentNet net = (RecurrentNet) problem.model();
                assertThat(net.units()).allMatch(unit -> unit.gate().equals(Gate.activation(gate)) && !unit.bias());
                assertThat(net.units()).hasSizeLessThanOrEqualTo(60);
                assertThat(net.weights(0)).isLessThanOrEqualTo(300);
                assertThat(problem.dimension()).isLessThanOrEqualTo(20);
                all.add(bound);
            }
        }
        all.addAll(NeuronClass.claims(3, 4, 20));
        all.addAll(DnfClass.claims(16, 5));
        assertThat(all)
                .hasSize(10)
                .allMatch(bound -> bound.value().orElseThrow().intValue()
                        == Recipes.build(bound.formula()).points().size());
    }
}
