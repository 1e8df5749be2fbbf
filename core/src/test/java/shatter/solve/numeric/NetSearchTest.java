package shatter.solve.numeric;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Nets.net;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Given;
import shatter.catalog.ClassDefinition;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.fact.PrefixChecker;
import shatter.leaves.Branch;
import shatter.leaves.Sample;
import shatter.model.Feedforward;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.search.Budget;
import shatter.search.Decider;
import shatter.search.Searches;
import shatter.solve.SolverContext;
import shatter.space.Labeling;
import shatter.space.Points;

class NetSearchTest {
    private static Points gaussian(int size, int dimension) {
        Random random = new Random(size);
        return Points.of(size, dimension, (i, j) -> Rational.from(random.nextGaussian()));
    }

    private static SolverContext context(Problem problem) {
        return new SolverContext(problem, new PrefixChecker(problem, Precision.DEFAULT), 1, 0);
    }

    /** The trainer alone must fit some random labelings, in the plain checker's judgement. */
    private static void assertTrains(RecurrentNet net, Points points) {
        Problem problem = new Problem(net, points);
        Trainer trainer = new Trainer(
                context(problem),
                () -> new DenseNet(Feedforward.of(net, points.dimension()).orElseThrow(), points));
        assertThat(NetSearch.isLayered(net, points.dimension())).isTrue();
        assertFitsRandomLabelings(trainer, problem);
    }

    static void assertFitsRandomLabelings(Trainer trainer, Problem problem) {
        for (int draw = 0; draw < 3; draw++) {
            Labeling labeling = new Sample(3, 0).draw(draw, problem.size());
            Witness witness = trainer.full(Branch.of(labeling), 0).orElseThrow();
            assertThat(new Checker(problem, Precision.DEFAULT).outcome(labeling, witness))
                    .isEqualTo(Outcome.REALIZED);
        }
    }

    /** Sixty points in ten dimensions are far beyond a half-space. */
    @ParameterizedTest
    @CsvSource({
        "4, relu",
        "5, threshold",
        "4, tanh",
        "4, logistic",
        "4, softplus",
        "4, saturated",
        "5, square",
        "5, cube",
        "5x4x3, relu",
        "6x4, threshold",
        "4x3, tanh"
    })
    void everyGateTrains(String hidden, String gate) {
        assertTrains(Searches.mlp(hidden, gate, 10), gaussian(60, 10));
    }

    @Test
    void columnsMayHaveAnyScaleOffsetOrDependence() {
        Points plain = gaussian(40, 8);
        Points awkward = Points.of(40, 11, (i, j) -> switch (j) {
            case 8 -> Rational.of(7, 10);
            case 9 -> plain.get(i).get(0).add(plain.get(i).get(1));
            case 10 -> Rational.powerOfTwo(5000 + i);
            default ->
                plain.get(i)
                        .get(j)
                        .add(plain.get(i).get(0).multiply(1000))
                        .add(Rational.of(1_000_000))
                        .shift(40L * j - 100);
        });
        assertTrains(Searches.mlp("4", "relu", 11), awkward);
    }

    @Test
    void architecturesMayLackBiasesSkipLayersMixGatesAndHaveACut() {
        Points points = gaussian(9, 3);
        assertTrains(
                net(3, 2, false, "a relu x y z; b relu z y x; c relu x y z; d relu y x z; o relu a b c d x y z"),
                points);
        assertTrains(
                net(3, 3, true, "a tanh x y z + *; b relu a x y z +; c threshold x y z +; o logistic a b c x y z +"),
                points);
    }

    @Test
    void aNetOfOrdinaryWidthIsSearchedAndAHugeOneIsRefused() {
        for (String gate : List.of("relu", "threshold")) {
            Problem problem = Searches.problem("mlp hidden=16 activation=" + gate, gaussian(50, 768));
            assertThat(Decider.decide(problem, new Sample(1, 0).draw(0, 50), Budget.DEFAULT))
                    .isInstanceOf(Fit.class);
        }
        Given.assertBadInput("take 250,000 at most", () -> Searches.mlp("400", "relu", 768));
    }

    @Test
    void aLargeNetThatIsNotLayeredIsRefused() {
        ClassDefinition rnn = ClassDefinition.find("rnn");
        RecurrentNet net = net(1, 1, false, "o tanh o" + " x".repeat(2000));
        Given.assertBadInput(
                "take 2,000 at most, unless", () -> rnn.problem(rnn.arguments(Map.of()), gaussian(2, 1), net));
    }

    @Test
    void aWitnessOfAnyScaleIsAStartWithTheSameLabels() {
        Points points = gaussian(30, 3);
        Random random = new Random(2);
        for (String gate : List.of("relu", "threshold", "tanh")) {
            RecurrentNet net = Searches.mlp("4x3", gate, 3);
            Witness witness = new Witness(Stream.generate(() -> Rational.from(9 * random.nextGaussian()))
                    .limit(net.parameterCount())
                    .toList());
            DenseNet dense = new DenseNet(Feedforward.of(net, 3).orElseThrow(), points);
            double[] outputs = dense.outputs(dense.weights(witness), 30);
            assertThat(new Checker(new Problem(net, points), Precision.DEFAULT)
                            .outcome(Labeling.of(30, i -> outputs[i] > 0), witness))
                    .isEqualTo(Outcome.REALIZED);
        }
    }

    /** Exact enumeration of the units' patterns gives 360. */
    @Test
    void theTrainerAloneFindsAllThatTwoReluUnitsGiveOnAGrid() {
        Problem problem = Searches.problem("mlp hidden=2 activation=relu", Searches.grid(3));
        RecurrentNet net = problem.model().recurrent().orElseThrow();
        Trainer trainer = new Trainer(
                context(problem), () -> new DenseNet(Feedforward.of(net, 2).orElseThrow(), problem.points()));
        assertThat(IntStream.range(0, 256)
                        .mapToObj(bits -> Branch.of(Labeling.of(9, i -> (bits >> i & 1) == 1)))
                        .filter(branch -> trainer.full(branch, 0).isPresent()))
                .hasSize(360 / 2);
    }
}
