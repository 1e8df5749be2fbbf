package shatter.bound;

import java.math.BigInteger;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/**
 * A number at or above a count that may be too long to write out. Every operation rounds up, and none decreases when its
 * argument grows, so the result is at or above the same formula of the true counts. Short numbers stay exact.
 */
public final class Overcount {
    public static final Overcount ONE = of(1);

    private static final int BITS = 128;

    /** The search for a size gives up here. */
    private static final long MOST_POINTS = 1L << 50;

    private static final int LONGEST_SUM = 2000;
    private static final int SCALE = 20;

    /** Just above e times 2^SCALE. */
    private static final long SCALED_E = 2_850_326;

    private final BigInteger mantissa;
    private final long shift;

    /** The mantissa times 2^shift, rounded up. */
    private Overcount(BigInteger mantissa, long shift) {
        int excess = Math.max(0, mantissa.bitLength() - BITS);
        this.mantissa = shiftUp(mantissa, excess);
        this.shift = Math.addExact(shift, excess);
    }

    private static BigInteger shiftUp(BigInteger value, long places) {
        return value.negate().shiftRight((int) Math.min(places, 4 * BITS)).negate();
    }

    public static Overcount of(long count) {
        return new Overcount(BigInteger.valueOf(count), 0);
    }

    /**
     * A size such that no larger set is shattered. If s + 1 points have fewer than 2^(s + 1) labelings, then no set of
     * that size is shattered, nor any that has one as a part. So whichever such s the bisection finds will do.
     *
     * @param labelings at least as many as any set of so many points has
     */
    public static OptionalLong largestSize(LongFunction<Overcount> labelings) {
        long fits = 0;
        long fails = 1;
        for (; !labelings.apply(fails).isBelowPowerOfTwo(fails); fails *= 2) {
            if (fails == MOST_POINTS) {
                return OptionalLong.empty();
            }
            fits = fails;
        }
        while (fails - fits > 1) {
            long middle = (fits + fails) / 2;
            if (labelings.apply(middle).isBelowPowerOfTwo(middle)) {
                fails = middle;
            } else {
                fits = middle;
            }
        }
        return OptionalLong.of(fails - 1);
    }

    private long bitLength() {
        return mantissa.bitLength() + shift;
    }

    private boolean isBelowPowerOfTwo(long exponent) {
        return bitLength() <= exponent;
    }

    public BigInteger toBigInteger() {
        return mantissa.shiftLeft(Math.toIntExact(shift));
    }

    public Overcount plus(Overcount other) {
        return shift < other.shift
                ? other.plus(this)
                : new Overcount(mantissa.add(shiftUp(other.mantissa, shift - other.shift)), shift);
    }

    public Overcount plus(long count) {
        return plus(of(count));
    }

    /** Never below zero. */
    public Overcount less(long count) {
        return shift > 0
                ? this
                : new Overcount(mantissa.subtract(BigInteger.valueOf(count)).max(BigInteger.ZERO), 0);
    }

    public Overcount atLeast(long count) {
        return less(count).plus(count);
    }

    public Overcount times(Overcount other) {
        return new Overcount(mantissa.multiply(other.mantissa), Math.addExact(shift, other.shift));
    }

    public Overcount times(long factor) {
        return times(of(factor));
    }

    public Overcount over(long divisor) {
        int borrowed = (int) Math.min(shift, Long.SIZE);
        BigInteger top = mantissa.shiftLeft(borrowed).add(BigInteger.valueOf(divisor - 1));
        return new Overcount(top.divide(BigInteger.valueOf(divisor)), shift - borrowed);
    }

    public Overcount pow(long power) {
        if (power == 0) {
            return ONE;
        }
        Overcount half = pow(power / 2);
        return power % 2 == 0 ? half.times(half) : half.times(half).times(this);
    }

    /** Of two bounds on the same count, the smaller, or one less than twice that. */
    public Overcount or(Overcount other) {
        return bitLength() <= other.bitLength() ? this : other;
    }

    /** The ways to pick this many of the things counted, or all of them if there are fewer. */
    public Overcount choose(long size) {
        Overcount ways = ONE;
        for (long i = 0; i < size; i++) {
            if (less(i).mantissa.signum() == 0) {
                return ONE;
            }
            ways = ways.times(less(i)).over(i + 1);
        }
        return ways;
    }

    /** The ways to pick at most this many. A long sum gives way to (e n / size)^size, which holds if n &gt;= size. */
    public Overcount chooseUpTo(long size) {
        if (size > LONGEST_SUM) {
            Overcount scaled = atLeast(size).times(SCALED_E).over(size).pow(size);
            return new Overcount(scaled.mantissa, scaled.shift - SCALE * size);
        }
        Overcount sum = ONE;
        Overcount ways = ONE;
        for (long i = 0; i < size && less(i).mantissa.signum() > 0; i++) {
            ways = ways.times(less(i)).over(i + 1);
            sum = sum.plus(ways);
        }
        return sum;
    }
}
