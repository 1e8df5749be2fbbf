package shatter.bound;

import java.math.BigInteger;
import shatter.number.Interval;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;

/** Logarithms to base 2 in intervals, so that rounding cannot move a bound to the wrong side. */
public final class Logs {
    public static final RealArithmetic REALS = new RealArithmetic(256);
    public static final Real LOG_E = REALS.divide(Rational.ONE, REALS.log(Rational.of(2)));

    private Logs() {}

    public static Real log(Real value) {
        return REALS.multiply(REALS.log(value), LOG_E);
    }

    public static Real times(long factor, Real value) {
        return REALS.multiply(Rational.of(factor), value);
    }

    /** No whole number above this is at most the value. */
    public static BigInteger floor(Real value) {
        return (value instanceof Interval interval ? interval.high() : (Rational) value).floor();
    }
}
