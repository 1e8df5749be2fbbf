package shatter.solve.fit;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.bound.Counting;
import shatter.catalog.ClassDefinition;
import shatter.fact.PrefixChecker;
import shatter.leaves.Branch;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.search.Searches;
import shatter.space.Labeling;
import shatter.space.Points;

class FittersTest {
    private static final int[] PLANAR = {
        -65, 46, 96, -83, -34, -69, 27, 95, 16, 21, 67, -2, -46, -75, 25, -92, 0, 11, 56, 96, 97, -99, 79, 15, -31, 85,
        -41, 52
    };

    private static Model model(String words, int dimension) {
        return Searches.problem(words, Points.of(1, dimension, (i, j) -> Rational.ONE))
                .model();
    }

    /** How many labelings the fitter finds. The checker must accept each of them, and its complement. */
    private static int checkedCount(Model model, LatticePoints lattice) {
        Fitter fitter = ClassDefinition.fitterFor(model, lattice.dimension(), 1);
        Fitter.Placed placed = fitter.at(lattice);
        Fitter.Leads leads = new Fitter.Leads(number -> null, new SplittableRandom(1));
        PrefixChecker checker = new PrefixChecker(new Problem(model, lattice.exact()), Precision.DEFAULT);
        BiConsumer<double[], Integer> accepted = (fit, labels) -> assertThat(placed.witnesses(fit, labels)
                        .anyMatch(witness -> checker.realize(
                                        Branch.of(Labeling.of(lattice.size(), i -> (labels >> i & 1) != 0)),
                                        new Fit(witness))
                                != null))
                .as("labeling %s", Integer.toBinaryString(labels))
                .isTrue();
        int count = 0;
        for (int labels = 0; labels <= lattice.all(); labels++) {
            double[] fit = placed.find(labels, leads, 1);
            if (fit != null) {
                count++;
                accepted.accept(fit, labels);
                if (labels % 8 == 1 && fitter.complement().isPresent()) {
                    accepted.accept(fitter.complement().get().apply(fit), labels ^ lattice.all());
                }
            }
        }
        return count;
    }

    private static LatticePoints drawn(Domain domain, int size, int dimension) {
        RandomGenerator random = new SplittableRandom(size);
        return new LatticePoints(
                1000,
                dimension,
                IntStream.range(0, size * dimension)
                        .map(k -> domain.any(1000, random))
                        .toArray());
    }

    /** OEIS A000609. */
    @Test
    void theOutputGatesAreAllThresholdFunctions() {
        assertThat(IntStream.rangeClosed(1, 4).mapToLong(inputs -> {
                    int all = (1 << (1 << inputs)) - 1;
                    return IntStream.rangeClosed(0, all)
                            .filter(table -> OutputGates.of(inputs).separating(table, table ^ all) == table)
                            .count();
                }))
                .containsExactly(4L, 14L, 104L, 1882L);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 7", "2, 2", "2, 12", "3, 2", "3, 3", "3, 4", "3, 11"})
    void patternsInGeneralPositionAreAsManyAsCoverSays(int dimension, int size) {
        assertThat(2 * new HalfspacePatterns(drawn(Domain.AFFINE, size, dimension)).halves.length)
                .isEqualTo(Counting.cover(size, dimension + 1).intValue());
    }

    /** The counts come from an enumeration by another program, and {@code count} gives them too. */
    @ParameterizedTest
    @CsvSource({
        "mlp hidden=1 activation=threshold, 8, 58",
        "mlp hidden=2 activation=threshold, 10, 618",
        "mlp hidden=3 activation=threshold, 10, 1014",
        "mlp hidden=4 activation=threshold, 9, 512",
        "mlp hidden=2 activation=relu, 8, 234",
        "polytope k=1, 8, 58",
    })
    void thoroughFittersFindEveryLabeling(String words, int size, int realizable) {
        assertThat(checkedCount(model(words, 2), new LatticePoints(100, 2, Arrays.copyOf(PLANAR, 2 * size))))
                .isEqualTo(realizable);
    }

    @Test
    void noPatternIsMadeUpOnAGrid() {
        LatticePoints grid = new LatticePoints(
                2,
                2,
                IntStream.range(0, 18).map(k -> k % 2 == 0 ? k / 6 : k / 2 % 3).toArray());
        assertThat(checkedCount(model("mlp hidden=2 activation=threshold", 2), grid))
                .isBetween(58, 320);
    }

    /** Each of these classes holds the half-spaces in some coordinates, or enough of them, so it gives more than 20 labelings. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "rbf k=2",
                "higher-order-neuron k=2",
                "product-unit k=2",
                "mlp hidden=2 activation=tanh",
                "mlp hidden=2 activation=softplus",
                "mlp hidden=2 activation=square",
                "mlp hidden=2 activation=saturated",
                "mlp hidden=2x2 activation=threshold"
            })
    void theCheckerAcceptsWhatLocalSearchesFind(String words) {
        Model model = model(words, 2);
        assertThat(checkedCount(
                        model, drawn(ClassDefinition.fitterFor(model, 2, 1).domain(), 5, 2)))
                .isGreaterThan(20);
    }

    @Test
    void theSlopesOfARecurrentNetAreItsDifferenceQuotients() {
        RecurrentNet net = new RecurrentNet(
                List.of("u"),
                List.of(
                        new RecurrentNet.Unit("a", Gate.Simple.TANH, List.of("a", "p", "u"), true, true),
                        new RecurrentNet.Unit("b", Gate.Simple.LOGISTIC, List.of("a", "u"), true, true),
                        new RecurrentNet.Unit("p", Gate.Simple.PRODUCT, List.of("a", "b"), false, false),
                        new RecurrentNet.Unit("q", Gate.Simple.QUOTIENT, List.of("p", "b"), false, false),
                        new RecurrentNet.Unit("o", Gate.activation("poly:1:2:3"), List.of("q", "a"), false, false)),
                "o",
                true,
                2);
        NetSurface surface = new NetSurface(net, 3, 1);
        double[] point = {0.25, -0.5, 0.75};
        double[] fit =
                new SplittableRandom(3).doubles(net.parameterCount(), -1, 1).toArray();
        double[] slopes = new double[fit.length];
        double value = surface.value(fit, point, slopes);
        for (int slot = 0; slot < fit.length; slot++) {
            double[] moved = fit.clone();
            moved[slot] += 1e-7;
            assertThat((surface.value(moved, point, null) - value) / 1e-7).isCloseTo(slopes[slot], Offset.offset(1e-4));
        }
        assertThat(checkedCount(net, drawn(Domain.ANCHORED, 3, 3))).isEqualTo(8);
    }
}
