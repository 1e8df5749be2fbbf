package shatter.number;

import java.util.List;

/**
 * Intervals of doubles, the cheap first try. Java rounds each operation to nearest, so one step outward encloses the
 * result. A sum or product that is certainly exact takes no step, and dyadic nets keep their exact zeros.
 */
public enum SpanArithmetic implements Arithmetic<Span> {
    INSTANCE;

    public static final int BITS = 53;

    private static final double CURVE_ERROR = 0x1p-47;
    private static final RealArithmetic REAL = new RealArithmetic(64);

    @Override
    public Span constant(Rational value) {
        if (value.fits(BITS)) {
            double top = Math.scalb(value.oddNumerator.doubleValue(), value.exponent.intValue());
            double bottom = value.oddDenominator.doubleValue();
            return bottom == 1 ? new Span(top, top) : new Span(Math.nextDown(top / bottom), Math.nextUp(top / bottom));
        }
        return enclose(value);
    }

    private static Span enclose(Real value) {
        Interval ends = Interval.around(value, BITS);
        return new Span(-upper(ends.low.negate()), upper(ends.high));
    }

    private static double upper(Dyadic end) {
        double near = end.round(BITS, true).approximate();
        boolean exact = end.signum() == 0 || (Double.isFinite(near) && Math.abs(near) > Double.MIN_NORMAL);
        return exact ? near : Math.nextUp(near);
    }

    @Override
    public Span sum(List<Span> terms) {
        double low = 0;
        double high = 0;
        for (int i = 0; i < terms.size(); i++) {
            Span term = terms.get(i);
            low = -sumUp(-low, -term.low());
            high = sumUp(high, term.high());
        }
        return new Span(low, high);
    }

    private static double sumUp(double a, double b) {
        double sum = a + b;
        // Subtracting the larger operand is exact, so both tests hold only if the sum was.
        return sum - a == b && sum - b == a ? sum : Math.nextUp(sum);
    }

    @Override
    public Span multiply(Span left, Span right) {
        if (left.isPoint() && left.low() >= 0) {
            return new Span(-productUp(left.low(), -right.low()), productUp(left.low(), right.high()));
        }
        if (left.isPoint()) {
            return new Span(-productUp(left.low(), -right.high()), productUp(left.low(), right.low()));
        }
        return new Span(
                -largestProduct(-left.low(), -left.high(), right), largestProduct(left.low(), left.high(), right));
    }

    private static double largestProduct(double a, double b, Span other) {
        return Math.max(
                Math.max(productUp(a, other.low()), productUp(a, other.high())),
                Math.max(productUp(b, other.low()), productUp(b, other.high())));
    }

    private static double productUp(double a, double b) {
        if (a == 0 || b == 0) {
            return 0;
        }
        double product = a * b;
        double size = Math.abs(product);
        boolean exact =
                significantBits(a) + significantBits(b) <= BITS && size > Double.MIN_NORMAL && size <= Double.MAX_VALUE;
        return exact ? product : Math.nextUp(product);
    }

    private static int significantBits(double value) {
        return BITS - Long.numberOfTrailingZeros(Double.doubleToRawLongBits(value) | 1L << 52);
    }

    @Override
    public Span divide(Span top, Span bottom) {
        requireDivisor(bottom);
        return multiply(top, new Span(Math.nextDown(1 / bottom.high()), Math.nextUp(1 / bottom.low())));
    }

    @Override
    public Span apply(Curve curve, Span argument) {
        requireArgument(curve, argument);
        if (sign(argument) == Sign.ZERO) {
            return enclose(REAL.apply(curve, Rational.ZERO));
        }
        if (curve.isWave()) {
            return wave(curve, argument);
        }
        double low = Math.min(curve.approximate(argument.low()), Double.MAX_VALUE);
        double high = curve.approximate(argument.high());
        low -= Math.abs(low) * CURVE_ERROR + Double.MIN_NORMAL;
        high += Math.abs(high) * CURVE_ERROR + Double.MIN_NORMAL;
        return new Span(curve == Curve.TANH || curve == Curve.LOG ? low : Math.max(low, 0), high);
    }

    /** As in {@link Waves}, the curve stays near its chord. No value is above 1 in size, so twice the relative error covers all roundings. */
    private static Span wave(Curve curve, Span argument) {
        double width = sumUp(argument.high(), -argument.low());
        if (width > 4) {
            return new Span(-1, 1);
        }
        double first = curve.approximate(argument.low());
        double last = curve.approximate(argument.high());
        double slack = width * width / 8 + 2 * CURVE_ERROR;
        return new Span(Math.max(-1, Math.min(first, last) - slack), Math.min(1, Math.max(first, last) + slack));
    }

    @Override
    public Span power(Rational base, Span exponent) {
        if (!Double.isFinite(exponent.low()) || !Double.isFinite(exponent.high())) {
            return Span.ALL;
        }
        return enclose(REAL.power(base, REAL.hull(Rational.from(exponent.low()), Rational.from(exponent.high()))));
    }

    @Override
    public Sign sign(Span value) {
        return Sign.between(value.low(), value.high());
    }

    @Override
    public List<Rational> ends(Span value) {
        if (!Double.isFinite(value.low()) || !Double.isFinite(value.high())) {
            throw new Unclear("a value is too large for doubles");
        }
        return List.of(Rational.from(value.low()), Rational.from(value.high()));
    }

    @Override
    public double logWidth(Span value) {
        double width = value.high() - value.low();
        int twos = Math.getExponent(width);
        return width == 0 ? Double.NEGATIVE_INFINITY : twos + Math.scalb(width, -twos) - 1;
    }

    @Override
    public Span hull(Span left, Span right) {
        return new Span(Math.min(left.low(), right.low()), Math.max(left.high(), right.high()));
    }
}
