package shatter.construct.koiransontag;

import java.math.BigInteger;
import java.util.List;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.number.Rational;

/**
 * The nets that shatter the set of Theorem 7. Point (i, j) has the value i, from 1 to nu, at slot j, from 0 to kappa - 1,
 * and is 0 elsewhere. The labels of row i are stored in one initial state.
 */
abstract class GridConstruction extends NetConstruction {
    private static final List<Parameter> SIZES = List.of(
            Parameter.integer("nu", "numbers stored in initial states"),
            Parameter.integer("kappa", "labels stored in each"));

    GridConstruction(String name, String source, Parameter... options) {
        super(name, source, SIZES, options);
    }

    /**
     * @param stride the steps from one slot to the next
     * @param delay the steps after the last slot's, which let its value reach the output
     */
    static Sequences grid(Shape shape, int stride, int delay) {
        int kappa = shape.columns();
        return new Sequences(
                (long) stride * kappa + delay,
                (point, time) -> time == stride * (point % kappa) ? Rational.of(point / kappa + 1) : Rational.ZERO);
    }

    /** The coefficient of node i when interpolating at 0 to nu: 1 over the product of i - j for all other nodes j. */
    static Rational lagrange(int i, int nu) {
        BigInteger product = Integers.factorial(i).multiply(Integers.factorial(nu - i));
        return Rational.of((nu - i) % 2 == 0 ? 1 : -1).divide(Rational.of(product));
    }
}
