package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Recipe;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Points;

/**
 * The first step of Theorem 4. On the sphere a Gaussian of squared width 1/l is a product unit in the exponentials of the
 * coordinates, with exponents 2l times its centre. The base is 2^N in place of e, so that every number is exact.
 */
@AutoService(Construction.class)
public class ProductUnit extends UnitConstruction {
    private final IntFunction<MonomialSum> model;

    public ProductUnit() {
        this("product-unit", MonomialSum::productUnits);
    }

    /** @param model the class with some number of terms */
    ProductUnit(String name, IntFunction<MonomialSum> model) {
        super(name, "Schmitt Theorem 4");
        this.model = model;
    }

    /** The paper's l. */
    Rational sharpness(SphereBalls sphere) {
        return Rational.of(silence(sphere.balls().size())).divide(sphere.step());
    }

    @Override
    Recipe build(int n, int k, Arguments arguments) {
        if (n == 1) {
            return onLine(model.apply(k));
        }
        SphereBalls sphere = new SphereBalls(n, k);
        List<List<Rational>> logs = sphere.points().rows();
        Rational base = Rational.of(Rational.commonDenominator(logs.stream().flatMap(List::stream)));
        Rational l = sharpness(sphere);
        Points points = Points.of(
                n * k + 1,
                n,
                (i, j) -> Rational.ONE.shift(logs.get(i).get(j).multiply(base).floor()));
        BigInteger scale = base.multiply(l)
                .multiply(sphere.step().subtract(Rational.of(2)))
                .floor();
        UnitRecipe term = (unit, fires, sign) ->
                monomial(sign.shift(scale), Vectors.scale(sphere.center(unit, fires), l.multiply(2)));
        return addUnits(new Slots(), k, n, n + 1, term).recipe(model.apply(k), points);
    }

    /** The case n = 1: at the point 16^i, the term 4^(-j^2) x^j with j = i outweighs all the others. */
    static Recipe onLine(MonomialSum model) {
        Slots witness = new Slots().signed(0, 0);
        for (int j = 1; j <= model.terms(); j++) {
            witness.signed(j, -2L * j * j).fixed(Rational.of(j));
        }
        return witness.recipe(model, Points.of(model.terms() + 1, 1, (i, j) -> Rational.powerOfTwo(4L * i)));
    }
}
