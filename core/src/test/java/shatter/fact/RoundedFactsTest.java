package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.check.Checker;
import shatter.check.Outcome;
import shatter.check.linear.ScaledRows;
import shatter.json.Json;
import shatter.leaves.Branch;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RoundedHalfspace;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Refutation;
import shatter.space.DoubleRow;
import shatter.space.Labeling;
import shatter.space.Points;

class RoundedFactsTest {
    private static List<Rational> numbers(String text) {
        return Arrays.stream(text.split(" ")).map(Rational::parse).toList();
    }

    private static Problem problem(boolean bias, String radii, String... points) {
        return new Problem(
                new RoundedHalfspace(bias, numbers(radii)),
                new Points(Arrays.stream(points).map(RoundedFactsTest::numbers).toList()));
    }

    /** Rows of many sizes and no bias, so that the filter scales each in its own way. */
    @Test
    void theFilterAcceptsOnlyWhatThePlainCheckerDoes() {
        Random random = new Random(3);
        int accepted = 0;
        for (int trial = 0; trial < 400; trial++) {
            Points points = new Points(IntStream.range(0, 3)
                    .<List<Rational>>mapToObj(i -> new DoubleRow(new double[] {
                        Math.scalb(random.nextGaussian(), -2 * i), 100 * Math.scalb(random.nextGaussian(), -2 * i)
                    }))
                    .toList());
            Problem problem = new Problem(new RoundedHalfspace(trial % 2 == 0, numbers("1/64 2")), points);
            PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
            double size = Math.scalb(1.0, trial % 21 - 10);
            Weights weights = new Weights(
                    random.doubles(problem.model().weights(2), -size, size).toArray());
            for (int index = 0; index < 8; index++) {
                Labeling labeling = Labeling.at(index, 3);
                Outcome plain = new Checker(problem, Precision.DEFAULT)
                        .outcome(labeling, checker.filter().witness(weights));
                if (checker.realize(Branch.of(labeling), weights) != null) {
                    assertThat(plain).isEqualTo(Outcome.REALIZED);
                    accepted++;
                }
            }
        }
        // Plain half-spaces would accept one labeling in each trial.
        assertThat(accepted).isBetween(100, 350);
    }

    /** The least double stands for 4.9e-324, which is 0.8% less than it is. */
    @Test
    void subnormalDoublesAreTakenForTheirDecimals() {
        Points compact = new Points(List.of(new DoubleRow(new double[] {Double.MIN_VALUE, 0.1})));
        ScaledRows filter = new ScaledRows(new PolynomialThreshold(1, false), compact);
        assertThat(filter.row(0)[0])
                .isEqualTo(compact.get(0)
                        .get(0)
                        .shift(-filter.exponent(0) - filter.rowExponent(0))
                        .approximate());
    }

    @Test
    void anAbsurdRadiusIsRefused() {
        assertThatThrownBy(() -> problem(true, "1*2^-99999999", "1")).hasMessageContaining("more than 4,096 bits");
    }

    private static boolean refutes(Problem problem) {
        return new PrefixChecker(problem, Precision.DEFAULT)
                .holds(
                        Branch.of(new Labeling("01")),
                        new Refutation.Multipliers(new TreeMap<>(Map.of(0, Rational.ONE, 1, Rational.ONE))));
    }

    @Test
    void doublesDoNotHideWhatIsPastARadius() {
        assertThat(refutes(problem(true, "1*2^-80", "1", "1.000000000000000000000001")))
                .isTrue();
        assertThat(refutes(problem(true, "1*2^-80", "1", "1.00000000000000000000001")))
                .isFalse();
        // The second row is scaled up to the size of the first.
        assertThat(refutes(problem(false, "0.4", "1", "1/64"))).isFalse();
        assertThat(refutes(problem(false, "0.5", "1", "1/64"))).isTrue();
    }

    private static Ceiling ofRankTwo(Problem problem) throws Ceiling.Refused {
        return Ceiling.check(problem, CeilingProof.read(Json.parse("""
                        {"at_most":2,"by":"rank","spanning":[0],"factors":[["0","1","2"]],"others":[["0","1"],["1","2"]]}"""), problem));
    }

    @Test
    void aRankHoldsOnlyWithinTheRadii() throws Ceiling.Refused {
        assertThat(ofRankTwo(problem(true, "0 0.1", "0 1", "1 3.1", "2 4.9")).size())
                .isEqualTo(2);
        for (Problem wrong : List.of(
                problem(true, "0 0.1", "0 1", "1 3.11", "2 5"),
                problem(true, "0 0.1", "0 1", "1 2.89", "2 5"),
                problem(true, "0 0.1", "0 1", "1.01 3", "2 5"))) {
            assertThatThrownBy(() -> ofRankTwo(wrong)).isInstanceOf(Ceiling.Refused.class);
        }
    }
}
