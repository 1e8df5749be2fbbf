package shatter.construct.koiransontag;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.check.family.Doubt;
import shatter.check.family.FamilyCheck;
import shatter.construct.Catalog;
import shatter.construct.ProofWriter;
import shatter.construct.Recipe;
import shatter.construct.Recipes;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.space.Labeling;

/** The comparator and digit nets. The sizes expected are the formulas of docs/theorems.md. */
class RowsInWeightsTest {
    private static RecurrentNet net(Recipe recipe) {
        return (RecurrentNet) recipe.problem().model();
    }

    /** The label by the paper's definition, in doubles and with no code of the checker. */
    private static boolean simulate(RecurrentNet net, Witness witness, List<Rational> point) {
        double[] numbers =
                witness.parameters().stream().mapToDouble(Rational::approximate).toArray();
        Map<String, Double> states = new HashMap<>();
        for (int i = 0; i < net.units().size(); i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            states.put(unit.name(), unit.initial() ? numbers[net.initialSlot(i)] : 0);
        }
        for (Rational input : point) {
            Map<String, Double> before = new HashMap<>(states);
            before.put("u", input.approximate());
            int slot = 0;
            for (RecurrentNet.Unit unit : net.units()) {
                double sum = 0;
                for (String source : unit.from()) {
                    sum += numbers[slot++] * before.getOrDefault(source, Double.NaN);
                }
                sum += unit.bias() ? numbers[slot++] : 0;
                slot += unit.initial() ? 1 : 0;
                states.put(unit.name(), activate(unit.gate(), sum));
            }
        }
        return states.getOrDefault("o", Double.NaN) > (net.hasCut() ? numbers[net.cutSlot()] : 0);
    }

    private static double activate(Gate gate, double x) {
        return switch (gate.toString()) {
            case "linear" -> x;
            case "threshold" -> x > 0 ? 1 : 0;
            case "relu" -> Math.max(0, x);
            case "logistic" -> 1 / (1 + Math.exp(-x));
            case "tanh" -> Math.tanh(x);
            case "saturated" -> Math.max(0, Math.min(1, x));
            default -> throw new AssertionError(gate);
        };
    }

    private static List<Rational> withZerosInFront(List<Rational> point, int zeros) {
        List<Rational> longer = new ArrayList<>(point);
        IntStream.range(0, zeros).forEach(i -> longer.add(0, Rational.ZERO));
        return longer;
    }

    /** Every labeling of up to 8 points, and random ones of more. The theorems also allow zeros in front. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comparator-rnn m=2 b=4",
                "comparator-rnn m=4 b=1",
                "comparator-rnn m=3 b=2 inputs=boolean",
                "comparator-rnn m=5 b=7 inputs=boolean",
                "digit-rnn m=2 digits=2 bits=2",
                "digit-rnn m=3 digits=3 bits=4",
                "digit-rnn m=4 digits=2 bits=1 activation=relu",
                "digit-rnn m=3 digits=3 bits=4 activation=relu",
                "digit-rnn m=2 digits=2 bits=2 activation=logistic",
                "digit-rnn m=2 digits=3 bits=1 activation=tanh",
                "digit-rnn m=3 digits=3 bits=3 activation=tanh",
                "digit-rnn m=2 digits=1 bits=3 activation=saturated"
            })
    void aPlainSimulationGivesTheLabelsAskedFor(String line) {
        Recipe recipe = Recipes.build(line);
        int size = recipe.points().size();
        Random random = new Random(25);
        for (int leaf = 0; leaf < (size <= 8 ? 1 << size : 12); leaf++) {
            Labeling wanted = size <= 8 ? Labeling.at(leaf, size) : Labeling.of(size, i -> random.nextBoolean());
            Witness witness = recipe.witness(wanted);
            for (int zeros : line.matches(".*(logistic|tanh)") ? List.of(0) : List.of(0, 1 + leaf % 3)) {
                assertThat(Labeling.of(
                                size,
                                i -> simulate(
                                        net(recipe),
                                        witness,
                                        withZerosInFront(recipe.points().get(i), zeros))))
                        .isEqualTo(wanted);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "comparator-rnn m=55 b=19, 328, 38, 1045",
        "comparator-rnn m=43 b=24 inputs=boolean, 424, 91, 1032",
        "digit-rnn m=24 digits=12 bits=4, 169, 27, 1152",
        "digit-rnn m=24 digits=12 bits=4 activation=relu, 202, 40, 1152",
        "digit-rnn m=24 digits=12 bits=4 activation=logistic, 175, 27, 1152",
        "digit-rnn m=24 digits=12 bits=4 activation=tanh, 173, 27, 1152",
        "digit-rnn m=24 digits=12 bits=4 activation=saturated, 170, 27, 1152"
    })
    void theSizesAreThoseOfTheTheorems(String line, int weights, int steps, int points) {
        Recipe recipe = Recipes.build(line);
        assertThat(net(recipe).weights(0)).isEqualTo(weights);
        assertThat(recipe.points().dimension()).isEqualTo(steps);
        assertThat(recipe.points().size()).isEqualTo(points);
    }

    @ParameterizedTest
    @CsvSource({
        "comparator-rnn m=2 b=3, threshold",
        "comparator-rnn m=2 b=3 inputs=boolean, threshold",
        "digit-rnn m=2 digits=1 bits=2 activation=relu, relu",
        "digit-rnn m=2 digits=1 bits=2 activation=logistic, logistic",
        "digit-rnn m=2 digits=1 bits=2 activation=tanh, tanh"
    })
    void everyUnitHasTheOneGateAndRemarkOneCostsTwoWeightsAtMost(String line, String gate) {
        RecurrentNet strict = net(Recipes.build(line + " bias=false"));
        assertThat(strict.units()).allMatch(unit -> unit.gate().equals(Gate.activation(gate)) && !unit.bias());
        assertThat(strict.weights(0) - net(Recipes.build(line)).weights(0)).isBetween(1L, 2L);
    }

    @Test
    void booleanInputsAreZeroOrOne() {
        Recipe recipe = Recipes.build("comparator-rnn m=4 b=3 inputs=boolean");
        assertThat(IntStream.range(0, 12).boxed().flatMap(i -> recipe.points().get(i).stream()))
                .containsOnly(Rational.ZERO, Rational.ONE);
    }

    private static int points(NetConstruction construction, Map<String, String> options, int w, int k, int units) {
        return construction
                .largest(Catalog.arguments(construction, options), w, k, units)
                .map(NetConstruction.Shape::points)
                .orElse(0);
    }

    @Test
    void weightsLengthAndUnitsGiveTheMostPointsThatFit() {
        Random random = new Random(25);
        for (int trial = 0; trial < 40; trial++) {
            int w = 1 + random.nextInt(400);
            int k = 1 + random.nextInt(60);
            int units = 1 + random.nextInt(200);
            int[] most = new int[4];
            for (int m = 1; m <= w; m++) {
                for (int d = 1; d <= k; d++) {
                    if (3 * m + 9 * d - 6 <= w && 2 * d <= k && m + 3 * d - 1 <= units) {
                        most[0] = Math.max(most[0], m * d);
                    }
                    if (5 * m + 9 * d - 7 <= w && m + 2 * d <= k && m + 3 * d - 1 <= units) {
                        most[1] = Math.max(most[1], m * d);
                    }
                    for (int r = 1, base = 2; base <= w; r++, base *= 2) {
                        if (3 * m + 5 * base + 5 * r - 3 <= w && 2 * d + 3 <= k && m + base + 2 * r + 2 <= units) {
                            most[2] = Math.max(most[2], m * d * r);
                        }
                        if (3 * m + 7 * base + 6 * r - (r == 1 ? 5 : 6) <= w
                                && 3 * d + 4 <= k
                                && m + 2 * base + 2 * r + 2 <= units) {
                            most[3] = Math.max(most[3], m * d * r);
                        }
                    }
                }
            }
            assertThat(new int[] {
                        points(new ComparatorRnn(), Map.of("bias", "false"), w, k, units),
                        points(new ComparatorRnn(), Map.of("inputs", "boolean"), w, k, units),
                        points(new DigitRnn(), Map.of(), w, k, units),
                        points(new DigitRnn(), Map.of("activation", "relu"), w, k, units)
                    })
                    .isEqualTo(most);
        }
    }

    @Test
    void weightsAndLengthNameAnInstanceOrTheLeastThatIsNeeded() {
        assertThat(Recipes.build("comparator-rnn w=328 k=38").points().size()).isEqualTo(55 * 19);
        assertThat(Recipes.build("digit-rnn w=169 k=27").points().size()).isEqualTo(12 * 3 * 39);
        assertThatThrownBy(() -> Recipes.build("digit-rnn w=17 k=9 activation=relu"))
                .isInstanceOf(InputException.class)
                .hasMessage("digit-rnn needs at least w=18 and k=7");
        assertThatThrownBy(() -> Recipes.build("digit-rnn m=1 digits=1 bits=11"))
                .hasMessage("digit-rnn needs bits from 1 to 10, not 11");
    }

    /** Rows of 60 labels are too long for doubles. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comparator-rnn m=3 b=60",
                "comparator-rnn m=4 b=5 inputs=boolean bias=false",
                "comparator-rnn m=2 b=3 unfolded=true",
                "digit-rnn m=3 digits=20 bits=3",
                "digit-rnn m=1 digits=2 bits=7",
                "digit-rnn m=4 digits=20 bits=3 activation=relu bias=false",
                "digit-rnn m=3 digits=4 bits=3 activation=logistic bias=false",
                "digit-rnn m=2 digits=12 bits=2 activation=logistic",
                "digit-rnn m=3 digits=4 bits=3 activation=tanh bias=false",
                "digit-rnn m=3 digits=9 bits=1 activation=tanh",
                "digit-rnn m=3 digits=4 bits=3 activation=saturated"
            })
    void allLabelingsAreProvedAtOnce(String line) {
        Recipe recipe = Recipes.build(line);
        assertThat(new ProofWriter(recipe).entries())
                .singleElement()
                .satisfies(entry ->
                        assertThat(doubt(recipe, entry, entry.family())).isEmpty());
    }

    private static Optional<Doubt> doubt(Recipe recipe, ProofWriter.Entry entry, FamilyProof family) {
        return new FamilyCheck(recipe.problem(), entry.labelings(), family, new Precision(256)).doubt();
    }

    /** Each number in turn changes its sign. Wherever the plain simulation then finds a wrong label, the proof must fail. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "comparator-rnn m=2 b=3",
                "comparator-rnn m=2 b=2 inputs=boolean",
                "digit-rnn m=1 digits=2 bits=2",
                "digit-rnn m=1 digits=2 bits=2 activation=relu",
                "digit-rnn m=2 digits=2 bits=1 activation=logistic",
                "digit-rnn m=2 digits=2 bits=1 activation=tanh"
            })
    void aProofWithOneWeightChangedIsRefused(String line) {
        Recipe recipe = Recipes.build(line);
        int size = recipe.points().size();
        ProofWriter.Entry entry = new ProofWriter(recipe).entries().get(0);
        FamilyProof right = entry.family();
        int slots = right.base().parameters().size();
        int wrong = 0;
        for (int slot = 0; slot < slots; slot++) {
            List<Rational> numbers = new ArrayList<>(right.base().parameters());
            numbers.set(slot, numbers.get(slot).negate());
            FamilyProof changed =
                    new FamilyProof(new Witness(numbers), false, right.blocks(), List.of(), right.bits(), 0);
            if (IntStream.range(0, 1 << size)
                    .mapToObj(leaf -> Labeling.at(leaf, size))
                    .anyMatch(labels -> !labels.equals(Labeling.of(
                            size,
                            i -> simulate(
                                    net(recipe),
                                    changed.numbers(labels),
                                    recipe.points().get(i)))))) {
                wrong++;
                assertThat(doubt(recipe, entry, changed)).as("slot %d", slot).isPresent();
            }
        }
        assertThat(wrong).isGreaterThan(slots / 2);
    }
}
