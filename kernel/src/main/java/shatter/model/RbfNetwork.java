package shatter.model;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shatter.Lists;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.space.Points;

/**
 * Schmitt's Gaussian network of uniform width: label 1 when bias + the sum of weight * exp(logScale - distance^2 /
 * width^2) is at least 0.
 *
 * <p>A witness lists the squared width and the bias, then for up to {@code units} units the centre, the weight and the
 * log scale.
 */
public record RbfNetwork(int units, boolean bias, boolean positiveCenters) implements Model {
    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "rbf",
            List.of("units", "bias", "positive_centers"),
            json -> new RbfNetwork(
                    json.get("units").count(), json.flag("bias", true), json.flag("positive_centers", false))));

    @Override
    public Zero zero() {
        return Zero.LABEL_1;
    }

    /** A unit's weight and log scale are one number written in two parts. */
    @Override
    public long weights(int dimension) {
        return units * (dimension + 1L) + (bias ? 2 : 1);
    }

    @Override
    public List<Restriction> restrictions(int parameters, int dimension) {
        List<Restriction> all = new ArrayList<>();
        all.add(Restriction.onRange(0, width -> width.signum() > 0, "the squared width is not positive"));
        all.add(Restriction.onRange(1, value -> bias || value.signum() == 0, "the class has no bias"));
        for (int slot = 2; positiveCenters && slot < parameters; slot++) {
            if ((slot - 2) % (dimension + 2) < dimension) {
                all.add(Restriction.onRange(slot, c -> c.signum() > 0, "a centre is not positive"));
            }
        }
        return all;
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        int n = points.dimension();
        return Lists.map(points.rows(), point -> {
            List<T> terms = new ArrayList<>(List.of(parameters.get(1)));
            for (int slot = 2; slot < parameters.size(); slot += n + 2) {
                T bump = algebra.apply(Curve.EXP, exponent(algebra, parameters, slot, point));
                terms.add(algebra.multiply(parameters.get(slot + n), bump));
            }
            return algebra.sum(terms);
        });
    }

    /**
     * Terms with equal exponents are merged first. By the Lindemann-Weierstrass theorem what remains is zero only if
     * nothing remains, so ties are found exactly.
     */
    @Override
    public List<Real> signedValues(RealArithmetic arithmetic, Witness witness, Points points) {
        List<Real> parameters = arithmetic.constants(witness.parameters());
        int n = points.dimension();
        return Lists.map(points.rows(), point -> {
            Map<Real, Real> weightByExponent = new LinkedHashMap<>(Map.of(Rational.ZERO, parameters.get(1)));
            for (int slot = 2; slot < parameters.size(); slot += n + 2) {
                weightByExponent.merge(
                        exponent(arithmetic, parameters, slot, point), parameters.get(slot + n), arithmetic::add);
            }
            List<Real> terms = new ArrayList<>();
            weightByExponent.forEach((exponent, weight) ->
                    terms.add(arithmetic.multiply(weight, arithmetic.apply(Curve.EXP, exponent))));
            return arithmetic.sum(terms);
        });
    }

    private static <T> T exponent(Algebra<T> algebra, List<T> parameters, int slot, List<Rational> point) {
        T scaled = algebra.divide(Ball.squaredDistance(algebra, parameters, slot, point), parameters.get(0));
        return algebra.subtract(parameters.get(slot + point.size() + 1), scaled);
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "rbf")
                .put("units", units)
                .putIf(!bias, "bias", false)
                .putIf(positiveCenters, "positive_centers", true);
    }

    @Override
    public Layout layout(int dimension) {
        Layout unit = Layout.OBJECT
                .with("center", Layout.numbers(dimension))
                .with("weight", Layout.NUMBER)
                .with("log_scale", Layout.NUMBER);
        return Layout.OBJECT
                .with("width_squared", Layout.NUMBER)
                .with("bias", Layout.NUMBER)
                .with("units", unit.upTo(units));
    }
}
