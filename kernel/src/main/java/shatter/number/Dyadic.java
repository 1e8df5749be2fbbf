package shatter.number;

import java.math.BigInteger;

/**
 * An end of an interval: mantissa times 2^exponent. Each inexact operation takes the bits to keep and a direction,
 * and returns a bound on that side of the true result. The exponent cannot overflow.
 */
record Dyadic(BigInteger mantissa, BigInteger exponent) {
    static final Dyadic ZERO = of(BigInteger.ZERO, 0);
    static final Dyadic ONE = of(BigInteger.ONE, 0);

    static Dyadic of(BigInteger mantissa, long exponent) {
        return new Dyadic(mantissa, BigInteger.valueOf(exponent));
    }

    static Dyadic from(Rational value, int bits, boolean up) {
        Dyadic top = new Dyadic(value.oddNumerator, value.exponent);
        return value.oddDenominator.equals(BigInteger.ONE)
                ? top.round(bits, up)
                : top.divide(of(value.oddDenominator, 0), bits, up);
    }

    static BigInteger shiftRight(BigInteger value, int places, boolean up) {
        BigInteger floor = value.shiftRight(places);
        return up && value.signum() != 0 && value.getLowestSetBit() < places ? floor.add(BigInteger.ONE) : floor;
    }

    static BigInteger quotient(BigInteger top, BigInteger bottom, boolean up) {
        BigInteger[] parts = top.divideAndRemainder(bottom);
        int excess = parts[1].signum() * bottom.signum();
        return excess == (up ? 1 : -1) ? parts[0].add(BigInteger.valueOf(excess)) : parts[0];
    }

    int signum() {
        return mantissa.signum();
    }

    /** A t with 2^(t-1) &lt;= |this| &lt;= 2^t, unless this is zero. */
    BigInteger top() {
        return exponent.add(BigInteger.valueOf(mantissa.bitLength()));
    }

    /** Whether |this| &lt;= 2^power is certain. */
    boolean within(long power) {
        return signum() == 0 || top().compareTo(BigInteger.valueOf(power)) <= 0;
    }

    Dyadic negate() {
        return new Dyadic(mantissa.negate(), exponent);
    }

    Dyadic shift(long twos) {
        return new Dyadic(mantissa, exponent.add(BigInteger.valueOf(twos)));
    }

    Dyadic round(int bits, boolean up) {
        int excess = mantissa.bitLength() - bits;
        return excess <= 0
                ? this
                : new Dyadic(shiftRight(mantissa, excess, up), exponent.add(BigInteger.valueOf(excess)));
    }

    Dyadic add(Dyadic other, int bits, boolean up) {
        if (signum() == 0 || other.signum() == 0) {
            return (signum() == 0 ? other : this).round(bits, up);
        }
        BigInteger gap = top().subtract(other.top());
        if (gap.signum() < 0) {
            return other.add(this, bits, up);
        }
        Dyadic small = other;
        if (gap.compareTo(BigInteger.valueOf(bits + 2L)) > 0) {
            // Far below the last bit kept: zero bounds it on one side, and one such bit on the other.
            if (other.signum() > 0 != up) {
                return round(bits, up);
            }
            small = new Dyadic(BigInteger.valueOf(other.signum()), top().subtract(BigInteger.valueOf(bits + 2L)));
        }
        int shift = exponent.subtract(small.exponent).intValueExact();
        Dyadic sum = shift >= 0
                ? new Dyadic(mantissa.shiftLeft(shift).add(small.mantissa), small.exponent)
                : new Dyadic(mantissa.add(small.mantissa.shiftLeft(-shift)), exponent);
        return sum.round(bits, up);
    }

    Dyadic multiply(Dyadic other, int bits, boolean up) {
        return new Dyadic(mantissa.multiply(other.mantissa), exponent.add(other.exponent)).round(bits, up);
    }

    Dyadic divide(Dyadic other, int bits, boolean up) {
        int shift = Math.max(0, bits + 1 + other.mantissa.bitLength() - mantissa.bitLength());
        boolean inLongs =
                bits <= 60 && mantissa.bitLength() <= 62 && other.signum() > 0 && other.mantissa.bitLength() <= 61;
        BigInteger quotient = inLongs
                ? BigInteger.valueOf(quotient(mantissa.longValue(), shift, other.mantissa.longValue(), up))
                : quotient(mantissa.shiftLeft(shift), other.mantissa, up);
        return new Dyadic(quotient, exponent.subtract(other.exponent))
                .shift(-shift)
                .round(bits, up);
    }

    /**
     * Top times 2^shift over a positive bottom, by long division. Every decimal that is read meets this. The remainder stays below
     * the bottom, so no step overflows as long as the result fits.
     */
    private static long quotient(long top, int shift, long bottom, boolean up) {
        long floor = Math.floorDiv(top, bottom);
        long rest = Math.floorMod(top, bottom);
        for (int left = shift, step; left > 0; left -= step) {
            step = Math.min(left, Long.numberOfLeadingZeros(bottom) - 1);
            floor = (floor << step) + (rest << step) / bottom;
            rest = (rest << step) % bottom;
        }
        return up && rest != 0 ? floor + 1 : floor;
    }

    /** This times 2^fractionBits, rounded to an integer. The caller keeps the magnitude modest. */
    BigInteger fixed(int fractionBits, boolean up) {
        if (within(-fractionBits - 1L)) {
            return BigInteger.valueOf(signum() == (up ? 1 : -1) ? signum() : 0);
        }
        int shift = exponent.intValueExact() + fractionBits;
        return shift >= 0 ? mantissa.shiftLeft(shift) : shiftRight(mantissa, -shift, up);
    }

    Dyadic min(Dyadic other) {
        return isBelow(other) ? this : other;
    }

    Dyadic max(Dyadic other) {
        return isBelow(other) ? other : this;
    }

    private boolean isBelow(Dyadic other) {
        // Rounding never changes a sign, so any precision will do.
        return add(other.negate(), 8, false).signum() < 0;
    }

    Rational exact() {
        return Rational.dyadic(mantissa, exponent);
    }

    double approximate() {
        Dyadic near = round(53, false);
        int scale = near.exponent.bitLength() > 20 ? near.exponent.signum() << 20 : near.exponent.intValue();
        return Math.scalb(near.mantissa.doubleValue(), scale);
    }
}
