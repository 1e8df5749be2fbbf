package shatter.construct.schmitt;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.check.Outcome;
import shatter.construct.Recipe;
import shatter.construct.Recipes;
import shatter.leaves.Sample;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Labeling;
import shatter.verify.Counts;

class SchmittTest {
    @ParameterizedTest
    @CsvSource({"2, 1, 1", "3, 3, 7/3", "5, 2, 1/1000"})
    void thePointsLieOnTheSphereInGeneralPositionAndCentresArePositive(int n, int k, String rho) {
        Recipe recipe = Recipes.build("rbf n=" + n + " k=" + k + " rho=" + rho);
        assertThat(recipe.points().rows())
                .hasSize(n * k + 1)
                .doesNotHaveDuplicates()
                .allMatch(p -> Rational.dot(p, p).equals(Rational.parse(rho).pow(2)));
        List<Rational> numbers =
                recipe.witness(new Sample(1, n).draw(0, n * k + 1)).parameters();
        for (int unit = 0; unit < k; unit++) {
            // Linear independence implies the affine independence that general position asks for.
            assertThat(Vectors.rank(recipe.points().rows().subList(unit * n, unit * n + n))
                            .size())
                    .isEqualTo(n);
            assertThat(numbers.subList(2 + unit * (n + 2), 2 + unit * (n + 2) + n))
                    .allMatch(c -> c.signum() > 0);
        }
    }

    @Test
    void lemmasOneAndTwoKeepJustTheChosenPointsOnTheBall() {
        SphereBalls sphere = new SphereBalls(3, 3);
        for (int ball = 0; ball < 3; ball++) {
            for (int leaf = 0; leaf < 8; leaf++) {
                Labeling kept = Labeling.at(leaf, 3);
                List<Rational> center = sphere.center(ball, kept::get);
                Rational radiusSquared = Rational.dot(center, center).subtract(Rational.ONE);
                assertThat(radiusSquared.signum()).isPositive();
                for (int p = 0; p < 10; p++) {
                    List<Rational> offset = Vectors.subtract(sphere.points().get(p), center);
                    assertThat(Rational.dot(offset, offset).compareTo(radiusSquared))
                            .isEqualTo(p / 3 == ball && kept.get(p % 3) ? 0 : 1);
                }
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "1/2", "1/20", "1/1000000000"})
    void anySmallerWidthServes(String width) {
        assertThat(Recipes.all(Recipes.build("rbf n=2 k=3 width=" + width))).isEqualTo(Recipes.realized(128));
    }

    /** With one unit, a labeling fails when the last point has label 1 and some other has label 0. */
    @ParameterizedTest
    @CsvSource({"2, 5, 3", "3, 9, 7"})
    void theoremThreeAsPrintedFailsWithOneUnit(int n, int realized, int rejected) {
        assertThat(Recipes.all(Recipes.build("rbf k=1 variant=printed n=" + n)))
                .isEqualTo(Recipes.realized(realized).plus(Counts.of(Outcome.REJECTED, BigInteger.valueOf(rejected))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"higher-order-neuron", "low-degree-neuron", "signed-neuron"})
    void exponentsAreNaturalAndWithinAnyDeclaredDegree(String name) {
        Recipe recipe = Recipes.build(name + " n=3 k=4");
        Optional<BigInteger> degree = ((MonomialSum) recipe.problem().model()).degree();
        assertThat(degree)
                .isEqualTo(Optional.ofNullable(Map.of("low-degree-neuron", 3 * 3 + 3, "signed-neuron", 7 * 4 + 3 * 3)
                                .get(name))
                        .map(BigInteger::valueOf));
        for (int draw = 0; draw < 20; draw++) {
            List<Rational> numbers = recipe.witness(
                            new Sample(20, 0).draw(draw, recipe.points().size()))
                    .parameters();
            for (int term = 0; term < 4; term++) {
                List<Rational> exponents = numbers.subList(2 + 4 * term, 5 + 4 * term);
                assertThat(exponents).allMatch(b -> b.isInteger() && b.signum() >= 0);
                degree.ifPresent(d -> assertThat(exponents.stream().reduce(Rational.ZERO, Rational::add))
                        .isLessThanOrEqualTo(Rational.of(d)));
            }
        }
    }

    /** With a ceiling, the bound would be 3 at n = 5, but five variables and two constants are too few functions. */
    @Test
    void littlestonesBoundNeedsTheFloor() {
        assertThat(Recipes.build("monotone-dnf n=5 m=1 l=1 k=1").points().size())
                .isEqualTo(2);
        assertThat(Recipes.build("monotone-dnf n=16 m=8 l=4 k=3").points().size())
                .isEqualTo(16 * 3 / 4);
    }
}
