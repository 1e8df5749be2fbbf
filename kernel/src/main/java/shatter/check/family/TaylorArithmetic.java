package shatter.check.family;

import java.util.ArrayList;
import java.util.List;
import shatter.Lists;
import shatter.number.Arithmetic;
import shatter.number.Curve;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.number.Unclear;

/**
 * Enclosures that remember how a value depends on one unknown t in [-1, 1]: the place of a chain's stage in its interval. Nets
 * that subtract nearly equal states need this, since plain intervals forget that the two move together.
 *
 * <p>The invariant: for the true t, the true value is the polynomial at t, for some choice of a number inside each
 * coefficient. That choice may depend on t, so whatever is not followed is added to the constant term. Two values are combined
 * only if they have the same unknown, or one has none. {@link Forms} sees to that, since tables of different blocks meet only
 * through {@link #hull}, which has none.
 */
record TaylorArithmetic(RealArithmetic reals, int order) implements Arithmetic<TaylorArithmetic.Series> {
    private static final Real ANY_POWER =
            new RealArithmetic(Precision.MIN_CEILING).hull(Rational.ONE.negate(), Rational.ONE);

    /** @param terms the coefficients, constant first */
    record Series(List<Real> terms) {
        Series(Real constant) {
            this(List.of(constant));
        }
    }

    /** The number between two ends whose place is t. */
    Series variable(Rational first, Rational second) {
        Real from = reals.withoutDenominator(first.shift(-1));
        Real to = reals.withoutDenominator(second.shift(-1));
        return new Series(List.of(reals.add(from, to), reals.subtract(to, from)));
    }

    @Override
    public Series constant(Rational value) {
        return new Series(reals.withoutDenominator(value));
    }

    /** Contains the terms from this power on, for every t. */
    private Real tail(List<Real> terms, int from) {
        return reals.sum(Lists.map(terms.subList(from, terms.size()), term -> reals.multiply(term, ANY_POWER)));
    }

    private Real range(Series value) {
        return value.terms.size() == 1 ? value.terms.get(0) : reals.add(value.terms.get(0), tail(value.terms, 1));
    }

    @Override
    public Series sum(List<Series> values) {
        int length = values.stream().mapToInt(value -> value.terms.size()).max().orElse(1);
        return new Series(Lists.of(
                length,
                k -> reals.sum(values.stream()
                        .filter(value -> k < value.terms.size())
                        .map(value -> value.terms.get(k))
                        .toList())));
    }

    @Override
    public Series multiply(Series left, Series right) {
        return multiply(left, right, order);
    }

    private Series multiply(Series left, Series right, int degree) {
        List<Real> terms = new ArrayList<>();
        for (int k = 0; k < left.terms.size() + right.terms.size() - 1; k++) {
            terms.add(convolution(left.terms, right.terms, k));
        }
        if (terms.size() > degree + 1) {
            terms.set(0, reals.add(terms.get(0), tail(terms, degree + 1)));
        }
        return new Series(List.copyOf(terms.subList(0, Math.min(terms.size(), degree + 1))));
    }

    /** Coefficient k of the product of two polynomials. */
    private Real convolution(List<Real> left, List<Real> right, int k) {
        List<Real> products = new ArrayList<>();
        for (int i = Math.max(0, k - right.size() + 1); i <= k && i < left.size(); i++) {
            products.add(reals.multiply(left.get(i), right.get(k - i)));
        }
        return reals.sum(products);
    }

    /** Taylor's theorem at a number c, with Lagrange's remainder: the last coefficient is taken over the whole range. */
    @Override
    public Series apply(Curve curve, Series argument) {
        if (argument.terms.size() == 1) {
            return new Series(reals.apply(curve, argument.terms.get(0)));
        }
        Rational center = reals.ends(argument.terms.get(0)).get(0);
        Series offset = add(argument, new Series(center.negate()));
        List<Real> coefficients = coefficients(curve, center, order);
        Series value = new Series(coefficients(curve, reals.hull(center, range(argument)), order + 1)
                .get(order + 1));
        for (int k = order; k >= 0; k--) {
            // Each of the k products to come raises the degree, so higher terms would be cut off anyway.
            value = add(multiply(value, offset, order - k), new Series(coefficients.get(k)));
        }
        return value;
    }

    /** The Taylor coefficients at x, from the curve's differential equation. Softplus is the integral of the logistic. */
    private List<Real> coefficients(Curve curve, Real x, int last) {
        List<Real> y = new ArrayList<>(List.of(reals.apply(curve, x)));
        List<Real> logistic = curve == Curve.SOFTPLUS ? coefficients(Curve.LOGISTIC, x, last) : List.of();
        for (int k = 0; k < last; k++) {
            Real slope = switch (curve) {
                case EXP -> y.get(k);
                case LOGISTIC -> reals.subtract(y.get(k), convolution(y, y, k));
                case TANH -> reals.subtract(k == 0 ? Rational.ONE : Rational.ZERO, convolution(y, y, k));
                case SOFTPLUS -> logistic.get(k);
                case LOG, SIN, COS -> throw new Unclear("series are for the chains of nets, which have no such gate");
            };
            y.add(reals.divide(slope, Rational.of(k + 1L)));
        }
        return y;
    }

    @Override
    public Series divide(Series top, Series bottom) {
        return multiply(top, new Series(reals.divide(Rational.ONE, range(bottom))));
    }

    @Override
    public Series power(Rational base, Series exponent) {
        return new Series(reals.power(base, range(exponent)));
    }

    /** Where the slope keeps one sign, the polynomial is extreme at t = -1 and t = 1, which is sharper than its range. */
    @Override
    public Sign sign(Series value) {
        List<Real> terms = value.terms;
        Sign sign = reals.sign(range(value));
        if (sign != Sign.UNKNOWN || terms.size() < 3) {
            return sign;
        }
        Series slope =
                new Series(Lists.of(terms.size() - 1, k -> reals.multiply(Rational.of(k + 1L), terms.get(k + 1))));
        Real atMinusOne = reals.dot(Lists.of(terms.size(), k -> Rational.of(k % 2 == 0 ? 1 : -1)), terms);
        return reals.sign(range(slope)) == Sign.UNKNOWN ? sign : reals.sign(reals.hull(atMinusOne, reals.sum(terms)));
    }

    @Override
    public Series hull(Series left, Series right) {
        return new Series(reals.hull(range(left), range(right)));
    }

    @Override
    public List<Rational> ends(Series value) {
        return reals.ends(range(value));
    }

    @Override
    public double logWidth(Series value) {
        return reals.logWidth(range(value));
    }
}
