package shatter.number;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Internal;

/** Exact while numbers stay within four times the precision, and intervals of that precision after that. */
@Internal
public record RealArithmetic(int bits) implements Arithmetic<Real> {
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
        BigInteger gap = total.exponent().subtract(term.exponent()).abs();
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
        if (sign(argument) == Sign.ZERO && curve != Curve.SOFTPLUS) {
            return curve == Curve.EXP ? Rational.ONE : curve == Curve.LOGISTIC ? Rational.HALF : Rational.ZERO;
        }
        Interval x = around(argument);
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
            return exact.exponent().signum() == 0 ? multiply(Rational.ONE.negate(), size) : size;
        }
        if (exponent instanceof Rational exact && exact.fits(1 << 20)) {
            Rational twos = exact.multiply(Rational.of(base.exponent()));
            Rational odd = base.shift(base.exponent().negate());
            if (odd.equals(Rational.ONE) && twos.isInteger()) {
                return Rational.ONE.shift(twos.numerator());
            }
            if (exact.isInteger() && exact.fits(24) && exact.numerator().abs().longValue() * base.size() <= 4L * bits) {
                return base.pow(exact.numerator().intValue());
            }
        }
        return apply(Curve.EXP, multiply(exponent, log(base)));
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
    public Real hull(Real left, Real right) {
        if (left.equals(right)) {
            return left;
        }
        Interval a = around(left);
        Interval b = around(right);
        return new Interval(a.low.min(b.low), a.high.max(b.high));
    }

    private Real limit(Rational value) {
        return value.size() <= 4L * bits ? value : around(value);
    }

    private Interval around(Real value) {
        return Interval.around(value, bits);
    }
}
