package shatter.number;

import shatter.Internal;

/** The transcendental functions that models use. All are increasing, so their values at two bounds are bounds. */
@Internal
public enum Curve {
    EXP,
    LOGISTIC,
    TANH,
    SOFTPLUS;

    /** The value in doubles, within a relative 2^-48 apart from underflow: {@link Math} promises 2.5 ulps or less. */
    public double approximate(double x) {
        return switch (this) {
            case EXP -> Math.exp(x);
            case LOGISTIC -> {
                double small = Math.exp(-Math.abs(x));
                yield (x >= 0 ? 1 : small) / (1 + small);
            }
            case TANH -> Math.tanh(x);
            case SOFTPLUS -> Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
        };
    }
}
