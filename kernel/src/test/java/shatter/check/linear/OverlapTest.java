package shatter.check.linear;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.Lists;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;
import shatter.space.Points;

class OverlapTest {
    /** Rows and columns differ in scale, and the means have either sign. One radius is a hair below, at or above its exact mean. */
    @Test
    void aFeatureMisfitsJustIfItsMeanIsPastItsRadius() {
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            List<Integer> scales = Lists.of(3, i -> random.nextInt(20));
            Points points = Points.of(
                    3, 3, (i, j) -> Rational.of(1 + random.nextInt(99), 7).shift(scales.get(i) - scales.get(j)));
            List<Rational> signed = Lists.of(3, i -> Rational.of(2L * random.nextInt(50) - 49, 3));
            Rational total = Rational.sum(Lists.map(signed, Rational::abs));
            List<Rational> means = Lists.of(
                    3,
                    j -> Given.dot(signed, Lists.of(3, i -> points.get(i).get(j)))
                            .abs()
                            .divide(total));
            int feature = random.nextInt(3);
            int side = trial % 3 - 1;
            Rational factor = Rational.ONE.add(Rational.of(side).shift(-1 - random.nextInt(70)));
            List<Rational> radii = Lists.of(3, j -> means.get(j).multiply(j == feature ? factor : Rational.of(2)));

            Overlap overlap = new Overlap(new ScaledRows(new PolynomialThreshold(1, false), points), points, radii);
            assertThat(overlap.misfit(new int[] {0, 1, 2}, signed).orElse(-1)).isEqualTo(side < 0 ? feature : -1);
        }
    }
}
