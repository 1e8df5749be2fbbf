package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.InputException;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.model.RbfNetwork;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Points;

/**
 * Theorem 3: a Gaussian unit per ball. As printed, the kept points lie on the ball's surface, where a lone unit cancels
 * the bias exactly. The repair enlarges the ball, halfway to the dropped points.
 */
@AutoService(Construction.class)
public final class Rbf extends UnitConstruction {
    public Rbf() {
        super(
                "rbf",
                "Schmitt Theorem 3",
                Parameter.rational("rho", "the radius of the sphere").orElse("1"),
                Parameter.rational("width", "the width, as a share of the theorem's sigma_0")
                        .orElse("1"),
                Parameter.choice("variant", "printed follows the paper to the letter", "repaired", "printed"));
    }

    @Override
    public List<Bound> earlierBounds(Arguments arguments) {
        long n = arguments.integer("n", 1, Integer.MAX_VALUE);
        long k = arguments.integer("k", 1, Integer.MAX_VALUE);
        return List.of(Bound.of(n * (k - 1), "Erlich et al., quoted by Schmitt", "n(k - 1)"));
    }

    @Override
    Recipe build(int n, int k, Arguments arguments) {
        Rational rho = arguments.rational("rho");
        Rational share = arguments.rational("width");
        if (rho.signum() <= 0
                || share.signum() <= 0
                || share.compareTo(Rational.ONE) > 0
                || !rho.fits(256)
                || !share.fits(256)) {
            throw new InputException("rbf needs rho > 0 and 0 < width <= 1, each of at most 256 bits");
        }
        if (n == 1) {
            if (arguments.has("rho") || arguments.has("variant")) {
                throw new InputException("rbf takes rho and variant only for n >= 2, as Theorem 3 does");
            }
            return onLine(k, share.pow(2));
        }
        SphereBalls sphere = new SphereBalls(n, k);
        Rational widthSquared = sphere.step().divide(Rational.of(silence(k))).multiply(share.pow(2));
        Rational growth = arguments.has("variant") ? Rational.ZERO : sphere.step();
        Points points = new Points(Lists.map(sphere.points().rows(), p -> Vectors.scale(p, rho)));
        UnitRecipe ball = (unit, fires, sign) -> {
            List<Rational> center = sphere.center(unit, fires);
            Rational radiusSquared =
                    Rational.dot(center, center).subtract(Rational.ONE).add(growth);
            return gaussian(Vectors.scale(center, rho), sign, radiusSquared.divide(widthSquared));
        };
        Slots witness = new Slots().fixed(widthSquared.multiply(rho.pow(2)));
        return addUnits(witness, k, n, n + 2, ball).recipe(new RbfNetwork(k, true, true), points);
    }

    /** From the proof of Theorem 4: a unit on each of the points 0 to k, and no bias. At width 1 the others add under 0.78. */
    private static Recipe onLine(int k, Rational widthSquared) {
        Slots witness = new Slots().fixed(widthSquared, Rational.ZERO);
        for (int i = 0; i <= k; i++) {
            witness.fixed(Rational.of(i)).signed(i, 0).fixed(Rational.ZERO);
        }
        return witness.recipe(new RbfNetwork(k + 1, false, false), Points.of(k + 1, 1, (i, j) -> Rational.of(i)));
    }
}
