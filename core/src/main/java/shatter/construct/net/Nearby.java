package shatter.construct.net;

import shatter.model.Activations;
import shatter.model.Gate;
import shatter.number.Interval;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;

/** Exact numbers close to the values of a gate. */
final class Nearby {
    private Nearby() {}

    /** The gate's value if that is exact, else a number that agrees with it to about this many bits. */
    static Rational value(Gate gate, Rational x, int bits) {
        Real value = Activations.apply(new RealArithmetic(bits), gate, x);
        return value instanceof Interval interval ? interval.low() : (Rational) value;
    }
}
