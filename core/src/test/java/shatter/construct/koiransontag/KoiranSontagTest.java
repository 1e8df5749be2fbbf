package shatter.construct.koiransontag;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.check.Reading;
import shatter.construct.Recipe;
import shatter.construct.Recipes;
import shatter.model.Gate;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;

class KoiranSontagTest {
    private static long weights(String line) {
        return Recipes.build(line).problem().model().weights(0);
    }

    private static long length(String line) {
        Problem problem = Recipes.build(line).problem();
        return ((RecurrentNet) problem.model()).steps(problem.dimension());
    }

    /** The labels that a recipe's witness really gives. */
    private static String given(Recipe recipe, Labeling wanted) {
        return new Checker(recipe.problem(), Precision.DEFAULT)
                .readings(recipe.witness(wanted)).stream().map(Reading::label).collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 4, 8})
    void weightsAndLengthsAreThoseOfTheProofs(int n) {
        assertThat(weights("threshold-rnn L=4 m=" + n)).isEqualTo(8L * n + 2);
        assertThat(weights("threshold-rnn L=4 bias=false m=" + n)).isEqualTo(8L * n + 4);
        assertThat(length("threshold-rnn L=4 m=" + n)).isEqualTo(4L * n + 2);
        assertThat(weights("linear-threshold-rnn kappa=3 nu=" + n)).isEqualTo(15L * n + 2);
        assertThat(length("linear-threshold-rnn nu=2 kappa=" + n)).isEqualTo(n + 2L);
        assertThat(weights("sigmoid-rnn kappa=3 activation=tanh nu=" + n)).isEqualTo(18L * n + 3);
        assertThat(weights("product-rnn kappa=3 nu=" + n)).isEqualTo(19L * n - 9);
        assertThat(length("product-rnn kappa=3 nu=" + n)).isEqualTo(6L + 2L * Integer.numberOfTrailingZeros(n));
    }

    @ParameterizedTest
    @ValueSource(strings = {"threshold-rnn", "linear-threshold-rnn", "sigmoid-rnn", "product-rnn", "quotient-rnn"})
    void generalWeightsAndLengthGiveTheLargestInstanceWithin(String name) {
        for (int w : List.of(47, 70, 118)) {
            for (int k : List.of(11, 20)) {
                long most = 0;
                for (int rows = 1; rows <= 15; rows++) {
                    for (int columns = 1; columns <= (name.equals("threshold-rnn") ? 5 : 20); columns++) {
                        String line = name
                                + (name.equals("threshold-rnn")
                                        ? " m=" + rows + " L=" + (1 << columns)
                                        : " nu=" + rows + " kappa=" + columns);
                        if (weights(line) > w || length(line) > k) {
                            break;
                        }
                        most = Math.max(most, (long) rows * columns);
                    }
                }
                assertThat(Recipes.build(name + " w=" + w + " k=" + k).points().size())
                        .isEqualTo(most);
            }
        }
    }

    /** As printed, a row that spells the number r comes out as r - 1. */
    @Test
    void theoremSevenAsPrintedLosesTheLastOneBit() {
        Recipe printed = Recipes.build("linear-threshold-rnn nu=1 kappa=4 variant=printed");
        for (int r = 0; r < 16; r++) {
            assertThat(given(printed, Labeling.at(r, 4)))
                    .isEqualTo(Labeling.at(Math.max(0, r - 1), 4).text());
        }
        assertThat(Recipes.all(Recipes.build("linear-threshold-rnn nu=3 kappa=3 variant=printed"))
                        .realized())
                .isOne();
    }

    @Test
    void withoutACutALogisticOutputLabelsEverythingOne() {
        Recipe recipe = Recipes.build("sigmoid-rnn nu=2 kappa=2");
        List<Rational> numbers =
                new ArrayList<>(recipe.witness(new Labeling("0000")).parameters());
        numbers.set(((RecurrentNet) recipe.problem().model()).cutSlot(), Rational.ZERO);
        assertThat(new Checker(recipe.problem(), Precision.DEFAULT).outcome(new Labeling("1111"), new Witness(numbers)))
                .isEqualTo(Outcome.REALIZED);
    }

    @Test
    void withZeroInitialStatesLemmaFourDividesByZero() {
        Recipe recipe = Recipes.build("quotient-rnn nu=2 kappa=2");
        RecurrentNet net = (RecurrentNet) recipe.problem().model();
        List<Rational> numbers =
                new ArrayList<>(recipe.witness(new Labeling("0110")).parameters());
        IntStream.range(0, net.units().size())
                .filter(i -> net.units().get(i).initial()
                        && net.units().get(i).name().startsWith("d"))
                .forEach(i -> numbers.set(net.initialSlot(i), Rational.ZERO));
        assertThat(new Checker(recipe.problem(), Precision.DEFAULT)
                        .check(new Labeling("0110"), new Witness(numbers))
                        .reason())
                .contains("divides by zero");
    }

    /** The family has L^m members, so it shatters no more than m log L points. The net must compute that very family. */
    @Test
    void lemmaOnesDimensionIsExactlyMLogL() {
        Recipe recipe = Recipes.build("or-of-selectors m=2 L=4");
        Points everyInput = Points.of(256, 10, (i, j) -> Rational.of(i >> j & 1));
        Set<String> family = new HashSet<>();
        for (int t = 0; t < 16; t++) {
            int mask = 1 << (t % 4) | 16 << (t / 4);
            family.add(Labeling.of(256, i -> (i & mask) != 0).text());
        }
        Recipe onEveryInput = new Recipe(recipe.problem().model(), everyInput, recipe.family());
        assertThat(IntStream.range(0, 16).mapToObj(leaf -> given(onEveryInput, Labeling.at(leaf, 4))))
                .hasSize(16)
                .containsExactlyInAnyOrderElementsOf(family);
        assertThat(Recipes.all(recipe)).isEqualTo(Recipes.realized(family.size()));
    }

    @Test
    void lemmaTwosOrbitFallsOnTheWantedSides() {
        for (int leaf = 0; leaf < 256; leaf++) {
            Labeling labels = Labeling.at(leaf, 8);
            Rational x = LogisticOrbit.start(labels);
            for (int j = 0; j < 8; j++) {
                assertThat(x.compareTo(Rational.HALF)).isEqualTo(labels.get(j) ? 1 : -1);
                x = x.multiply(4).multiply(Rational.ONE.subtract(x));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "sigmoid-rnn, logistic",
        "sigmoid-rnn, tanh",
        "sigmoid-rnn, saturated",
        "smooth-rnn, logistic",
        "smooth-rnn, tanh",
        "smooth-rnn, softplus",
        "smooth-rnn, cube"
    })
    void everyUnitHasTheOneActivationAndRemarkOneLeavesNoBias(String name, String activation) {
        RecurrentNet net = (RecurrentNet) Recipes.build(name + " nu=3 kappa=2 bias=false activation=" + activation)
                .problem()
                .model();
        assertThat(net.units()).allMatch(unit -> unit.gate().equals(Gate.activation(activation)) && !unit.bias());
    }

    @Test
    void theoremNineHasNoDivision() {
        assertThat(((RecurrentNet) Recipes.build("product-rnn nu=5 kappa=2")
                                .problem()
                                .model())
                        .units())
                .extracting(RecurrentNet.Unit::gate)
                .containsOnly(Gate.LINEAR, Gate.Simple.PRODUCT);
    }

    /** The printed variant gives labels other than those wanted, so this tests more than shattering. */
    @ParameterizedTest
    @ValueSource(strings = {"bias=false", "unfolded=true"})
    void transformationsPreserveEveryLabel(String option) {
        Recipe plain = Recipes.build("linear-threshold-rnn nu=2 kappa=3 variant=printed");
        Recipe changed = Recipes.build("linear-threshold-rnn nu=2 kappa=3 variant=printed " + option);
        for (int leaf = 0; leaf < 64; leaf++) {
            assertThat(given(changed, Labeling.at(leaf, 6))).isEqualTo(given(plain, Labeling.at(leaf, 6)));
        }
    }

    @Test
    void anUnfoldedNetHasNoCycle() {
        RecurrentNet net = (RecurrentNet)
                Recipes.build("threshold-rnn m=2 L=4 unfolded=true").problem().model();
        Set<String> ready = new HashSet<>(net.inputs());
        for (int round = 0; round < net.units().size(); round++) {
            net.units().stream().filter(unit -> ready.containsAll(unit.from())).forEach(unit -> ready.add(unit.name()));
        }
        assertThat(ready).hasSize(net.units().size() + net.inputs().size());
    }

    @ParameterizedTest
    @ValueSource(strings = {"sigmoid-rnn nu=1 kappa=64", "product-rnn nu=2 kappa=40"})
    void doublesCannotHoldTheseWitnesses(String line) {
        Recipe recipe = Recipes.build(line);
        Labeling labeling = Labeling.of(recipe.points().size(), i -> i == 0 || i == 39);
        Witness rounded = new Witness(recipe.witness(labeling).parameters().stream()
                .map(x -> Rational.from(x.approximate()))
                .toList());
        assertThat(recipe.check(labeling).outcome()).isEqualTo(Outcome.REALIZED);
        assertThat(new Checker(recipe.problem(), Precision.DEFAULT).outcome(labeling, rounded))
                .isEqualTo(Outcome.REJECTED);
    }
}
