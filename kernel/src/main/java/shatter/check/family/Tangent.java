package shatter.check.family;

import java.util.List;
import shatter.number.Arithmetic;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.number.Sign;

/**
 * A line that stands in for a curve f on a range: for every v in it, f(v) lies in f(center) + slope (v - center) + error.
 *
 * <p>Soundness: for some t between v and c, f(v) = f(c) + m (v - c) + (f'(t) - m) (v - c).
 */
record Tangent<T>(T center, T slope, T error) {
    static <T> Tangent<T> to(Arithmetic<T> arithmetic, Curve curve, T range) {
        T center = middle(arithmetic, range);
        T slopes = slopes(arithmetic, curve, arithmetic.hull(range, center));
        T slope = middle(arithmetic, slopes);
        T error = arithmetic.multiply(arithmetic.subtract(slopes, slope), arithmetic.subtract(range, center));
        return new Tangent<>(center, slope, error);
    }

    private static <T> T middle(Arithmetic<T> arithmetic, T range) {
        T twice = arithmetic.sum(arithmetic.constants(arithmetic.ends(range)));
        return arithmetic.constant(arithmetic.ends(twice).get(0).shift(-1));
    }

    /** But for the waves, every curve's slope is monotone on each side of 0, so it is extreme at an end of the range or at 0. */
    private static <T> T slopes(Arithmetic<T> arithmetic, Curve curve, T range) {
        arithmetic.requireArgument(curve, range);
        if (curve.isWave()) {
            return slope(arithmetic, curve, range);
        }
        List<T> ends = arithmetic.constants(arithmetic.ends(range));
        T atEnds = arithmetic.hull(slope(arithmetic, curve, ends.get(0)), slope(arithmetic, curve, ends.get(1)));
        return arithmetic.sign(range) == Sign.UNKNOWN
                ? arithmetic.hull(atEnds, slope(arithmetic, curve, arithmetic.constant(Rational.ZERO)))
                : atEnds;
    }

    private static <T> T slope(Arithmetic<T> arithmetic, Curve curve, T at) {
        T one = arithmetic.constant(Rational.ONE);
        T y = arithmetic.apply(curve == Curve.SOFTPLUS ? Curve.LOGISTIC : curve, at);
        return switch (curve) {
            case EXP, SOFTPLUS -> y;
            case LOG -> arithmetic.divide(one, at);
            case SIN -> arithmetic.apply(Curve.COS, at);
            case COS -> arithmetic.negate(arithmetic.apply(Curve.SIN, at));
            case LOGISTIC -> arithmetic.multiply(y, arithmetic.subtract(one, y));
            case TANH -> arithmetic.subtract(one, arithmetic.multiply(y, y));
        };
    }
}
