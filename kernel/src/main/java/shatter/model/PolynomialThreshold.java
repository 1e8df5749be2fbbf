package shatter.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.Lists;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.DoubleRow;
import shatter.space.Points;

/**
 * Polynomials of bounded degree that separate strictly: label 1 where positive, 0 where negative. Degree 1 gives
 * half-spaces.
 *
 * <p>A witness lists one weight per monomial, by degree and then lexicographically: 1, x, y, xx, xy, yy.
 */
public record PolynomialThreshold(int degree, boolean bias) implements Lifted {
    /** Enough for a half-space on 10,000 coordinates. */
    public static final int MAX_MONOMIALS = 10_001;

    private static final int MAX_DEGREE = 1000;
    /** Up to this many monomials, any number of points is allowed. */
    private static final int FEW_MONOMIALS = 1002;
    /** With more, the limit on points times monomials. */
    private static final int MAX_VALUES = 2_010_000;

    private static final int MAX_FEATURE_BITS = 30_000;

    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "polynomial",
            List.of("degree", "bias"),
            json -> new PolynomialThreshold(json.get("degree").count(), json.flag("bias", true))));

    public PolynomialThreshold {
        if (degree < (bias ? 0 : 1) || degree > MAX_DEGREE) {
            throw new InputException("the degree must be from %d to %d, not %d", bias ? 0 : 1, MAX_DEGREE, degree);
        }
    }

    @Override
    public Zero zero() {
        return Zero.REJECTED;
    }

    /** The number of monomials, C(dimension + degree, degree), or a huge number once it is far past the limit. */
    @Override
    public long weights(int dimension) {
        long count = 1;
        for (int d = 1; d <= degree; d++) {
            if (count > Integer.MAX_VALUE) {
                return Long.MAX_VALUE;
            }
            count = count * (dimension + (long) d) / d;
        }
        return bias ? count : count - 1;
    }

    @Override
    public void requireDefinedOn(Points points) {
        long monomials = weights(points.dimension());
        if (monomials > MAX_MONOMIALS) {
            throw new InputException(
                    "degree %d in %d variables has more than %,d monomials, which is the limit",
                    degree, points.dimension(), MAX_MONOMIALS);
        }
        if (monomials > FEW_MONOMIALS && monomials * points.size() > MAX_VALUES) {
            throw new InputException(
                    "with %,d monomials the limit is %,d points, and there are %,d",
                    monomials, MAX_VALUES / monomials, points.size());
        }
        int bits = MAX_FEATURE_BITS / Math.max(1, degree);
        for (int i = 0; i < points.size(); i++) {
            // No double comes near the limit at degree 1.
            if (!(degree == 1 && points.get(i) instanceof DoubleRow)
                    && !points.get(i).stream().allMatch(x -> x.fits(bits))) {
                throw new InputException(
                        "point %d has a coordinate of more than %,d bits, the limit at degree %d", i, bits, degree);
            }
        }
    }

    @Override
    public Witness witness(List<Rational> weights) {
        return new Witness(weights);
    }

    /** The values of the monomials at a point, in the order of the weights. */
    @Override
    public List<Rational> features(List<Rational> point) {
        record Monomial(Rational value, int lastVariable) {}
        List<Rational> features = new ArrayList<>(bias ? List.of(Rational.ONE) : List.of());
        List<Monomial> level = List.of(new Monomial(Rational.ONE, 0));
        for (int d = 0; d < degree; d++) {
            List<Monomial> next = new ArrayList<>();
            for (Monomial lower : level) {
                for (int j = lower.lastVariable(); j < point.size(); j++) {
                    next.add(new Monomial(d == 0 ? point.get(j) : lower.value().multiply(point.get(j)), j));
                }
            }
            next.forEach(monomial -> features.add(monomial.value()));
            level = next;
        }
        return features;
    }

    /** A subnormal double is too coarse for the decimal that it stands for. */
    @Override
    public Optional<double[]> quickFeatures(List<Rational> point) {
        if (degree != 1 || !(point instanceof DoubleRow compact)) {
            return Optional.empty();
        }
        double[] features = new double[point.size() + (bias ? 1 : 0)];
        features[0] = 1;
        System.arraycopy(compact.doubles(), 0, features, bias ? 1 : 0, point.size());
        return Arrays.stream(features).anyMatch(x -> x != 0 && Math.abs(x) < Double.MIN_NORMAL)
                ? Optional.empty()
                : Optional.of(features);
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        return Lists.map(points.rows(), point -> algebra.dot(algebra.constants(features(point)), parameters));
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "polynomial").put("degree", degree).put("bias", bias);
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("weights", Layout.numbers(weights(dimension)));
    }
}
