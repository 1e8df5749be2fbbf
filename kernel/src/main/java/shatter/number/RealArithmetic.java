package shatter.number;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Exact while numbers stay within four times the precision, and intervals of that precision after that. */
public record RealArithmetic(int bits) implements Arithmetic<Real> {
    /** A logarithm of more bits would need as many of ln 2, which a tower of powers makes too many. */
    private static final int MAX_LOG_BITS = 4096;

    @Override
    public Real constant(Rational value) {
        return value;
    }

    /**
     * Exact terms are added largest first, so that they cancel before anything is rounded. A term too small to join
     * the total therefore cannot change its sign, however far apart the exponents are.
     */
    @Override
    public Real sum(List<Real> terms) {
        List<Rational> exact = new ArrayList<>(terms.size());
        Interval rough = null;
        for (Real term : terms) {
            if (term instanceof Interval interval) {
                rough = plus(rough, interval);
            } else if (term instanceof Rational value && value.signum() != 0) {
                exact.add(value);
            }
        }
        if (exact.size() > 2) {
            exact.sort(Comparator.comparing(Rational::magnitude).reversed());
        }
        Rational total = Rational.ZERO;
        for (Rational term : exact) {
            if (total.signum() == 0 || joins(total, term)) {
                total = total.add(term);
            } else {
                rough = plus(rough, term);
            }
        }
        return rough == null ? limit(total) : plus(rough, total);
    }

    private boolean joins(Rational total, Rational term) {
        BigInteger gap = total.exponent.subtract(term.exponent).abs();
        return total.size() <= 16L * bits && gap.compareTo(BigInteger.valueOf(16L * bits)) <= 0;
    }

    private Interval plus(@Nullable Interval total, Real term) {
        return total == null ? around(term) : total.add(around(term), bits);
    }

    @Override
    public Real multiply(Real left, Real right) {
        if (left instanceof Rational a && right instanceof Rational b) {
            return limit(a.multiply(b));
        }
        if (sign(left) == Sign.ZERO || sign(right) == Sign.ZERO) {
            return Rational.ZERO;
        }
        return around(left).multiply(around(right), bits);
    }

    @Override
    public Real divide(Real top, Real bottom) {
        requireDivisor(bottom);
        return multiply(
                top,
                bottom instanceof Rational exact
                        ? Rational.ONE.divide(exact)
                        : around(bottom).reciprocal(bits));
    }

    @Override
    public Real apply(Curve curve, Real argument) {
        requireArgument(curve, argument);
        if (sign(argument) == Sign.ZERO && curve != Curve.SOFTPLUS) {
            return curve == Curve.EXP || curve == Curve.COS
                    ? Rational.ONE
                    : curve == Curve.LOGISTIC ? Rational.HALF : Rational.ZERO;
        }
        if (curve == Curve.LOG && argument.equals(Rational.ONE)) {
            return Rational.ZERO;
        }
        Interval x = around(argument);
        if (curve.isWave()) {
            return Waves.over(x, curve == Curve.SIN, bits);
        }
        if (curve == Curve.LOG && Math.max(x.low.top().bitLength(), x.high.top().bitLength()) > MAX_LOG_BITS) {
            throw new Unclear("a logarithm is too large to enclose");
        }
        return new Interval(Elementary.bound(curve, x.low, bits, false), Elementary.bound(curve, x.high, bits, true));
    }

    /** The natural logarithm of a positive number. */
    public Real log(Real argument) {
        if (sign(argument) != Sign.POSITIVE) {
            throw new Unclear("the argument of a logarithm may not be positive");
        }
        Interval x = around(argument);
        return new Interval(Elementary.log(x.low, bits, false), Elementary.log(x.high, bits, true));
    }

    @Override
    public Real power(Rational base, Real exponent) {
        if (sign(exponent) == Sign.ZERO || base.equals(Rational.ONE)) {
            return Rational.ONE;
        }
        if (base.signum() == 0) {
            return select(exponent, Rational.ZERO, Rational.ONE);
        }
        if (base.signum() < 0) {
            if (!(exponent instanceof Rational exact && exact.isInteger())) {
                throw new Unclear("the exponent of a negative number is not known exactly");
            }
            Real size = power(base.negate(), exponent);
            return exact.exponent.signum() == 0 ? multiply(Rational.ONE.negate(), size) : size;
        }
        if (exponent instanceof Rational exact && exact.fits(1 << 20)) {
            Rational twos = exact.multiply(Rational.of(base.exponent));
            Rational odd = base.shift(base.exponent.negate());
            if (odd.equals(Rational.ONE) && twos.isInteger()) {
                return Rational.ONE.shift(twos.numerator());
            }
            if (exact.isInteger() && exact.fits(24) && exact.numerator().abs().longValue() * base.size() <= 4L * bits) {
                return base.pow(exact.numerator().intValue());
            }
        }
        if (base.equals(Rational.ONE.shift(base.exponent))) {
            Rational twos = Rational.of(base.exponent);
            Real power = exponent instanceof Rational exact ? exact.multiply(twos) : multiply(exponent, twos);
            List<Rational> ends = ends(power);
            if (ends.stream().allMatch(end -> end.fits(1 << 20))) {
                return power instanceof Rational exact
                        ? twoToThe(exact)
                        : hull(twoToThe(ends.get(0)), twoToThe(ends.get(1)));
            }
        }
        return apply(Curve.EXP, multiply(exponent, log(base)));
    }

    /** The whole part of the power is only a shift, so its size costs no precision. */
    private Real twoToThe(Rational power) {
        if (power.isInteger()) {
            return Rational.ONE.shift(power.numerator());
        }
        BigInteger whole = power.floor();
        Real fraction = multiply(power.subtract(Rational.of(whole)), log(Rational.of(2)));
        return multiply(Rational.ONE.shift(whole), apply(Curve.EXP, fraction));
    }

    @Override
    public Sign sign(Real value) {
        if (value instanceof Interval interval) {
            return Sign.between(interval.low.signum(), interval.high.signum());
        }
        int signum = ((Rational) value).signum();
        return Sign.between(signum, signum);
    }

    @Override
    public List<Rational> ends(Real value) {
        return value instanceof Interval interval
                ? List.of(interval.low(), interval.high())
                : List.of((Rational) value, (Rational) value);
    }

    @Override
    public double logWidth(Real value) {
        Dyadic width =
                value instanceof Interval interval ? interval.high.add(interval.low.negate(), 30, true) : Dyadic.ZERO;
        return width.signum() == 0
                ? Double.NEGATIVE_INFINITY
                : width.exponent().doubleValue()
                        + StrictMath.log(width.mantissa().doubleValue()) / StrictMath.log(2);
    }

    @Override
    public Real hull(Real left, Real right) {
        if (left.equals(right)) {
            return left;
        }
        Interval a = around(left);
        Interval b = around(right);
        return new Interval(a.low.min(b.low), a.high.max(b.high));
    }

    /** The number itself if it is dyadic, and else an interval around it, with which arithmetic needs no gcd. */
    public Real withoutDenominator(Rational value) {
        return value.oddDenominator.equals(BigInteger.ONE) ? value : around(value);
    }

    private Real limit(Rational value) {
        return value.size() <= 4L * bits ? value : around(value);
    }

    private Interval around(Real value) {
        return Interval.around(value, bits);
    }
}
