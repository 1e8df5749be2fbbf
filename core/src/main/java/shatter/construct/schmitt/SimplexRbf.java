package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Recipe;
import shatter.model.RbfNetwork;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * (n + 1)k + 1 points, by leaving the sphere. Each unit gets the corners of a simplex, 8 apart from the next, and a ball
 * with respect to which each corner has the power 1/8 or -1/8.
 */
@AutoService(Construction.class)
public final class SimplexRbf extends UnitConstruction {
    private static final int SPACING = 8;

    public SimplexRbf() {
        super("simplex-rbf", "beyond Schmitt Theorem 3");
    }

    @Override
    Recipe build(int n, int k, Arguments arguments) {
        int last = (n + 1) * k;
        Points points = Points.of(last + 1, n, (i, j) -> {
            long origin = j > 0 ? 0 : SPACING * (i == last ? -1 : i / (n + 1));
            return Rational.of(origin + (i % (n + 1) == j + 1 ? 1 : 0));
        });
        Rational widthSquared = Rational.of(1, 8L * silence(k));
        UnitRecipe ball = (unit, fires, sign) -> {
            List<Rational> depth =
                    Lists.of(n + 1, corner -> sign(fires.test(corner)).shift(-3));
            List<Rational> offset = Lists.of(
                    n,
                    j -> Rational.HALF.add(
                            depth.get(j + 1).subtract(depth.get(0)).shift(-1)));
            List<Rational> origin = points.get(unit * (n + 1));
            Rational radiusSquared = depth.get(0).add(Rational.dot(offset, offset));
            return gaussian(
                    Lists.of(n, j -> origin.get(j).add(offset.get(j))), sign, radiusSquared.divide(widthSquared));
        };
        return addUnits(new Slots().fixed(widthSquared), k, n + 1, n + 2, ball)
                .recipe(new RbfNetwork(k, true, false), points);
    }
}
