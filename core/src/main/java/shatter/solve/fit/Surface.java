package shatter.solve.fit;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.model.Witness;

/** A class as a function in doubles, of a fit and a point, that is positive where the label is 1. For one thread at a time. */
interface Surface {
    /** A value nearer to zero than this may have the other sign in exact arithmetic. */
    double CLEAR = 1e-7;

    Domain domain();

    /** What {@link #value} reads of a point that has been divided by the radius. */
    default double[] features(double[] point) {
        return point;
    }

    /** @param gradient if not null, gets the slope along each number of the fit, and 0 for those that cannot vary freely */
    double value(double[] fit, double[] features, double @Nullable [] gradient);

    double[] start(double[][] features, RandomGenerator random);

    /** A copy of a lead with some choice changed that descent cannot change. */
    default double[] varied(double[] fit, double[][] features, RandomGenerator random) {
        return fit;
    }

    /** A copy of a fit that is changed a little, so as to treat one point in another way. */
    default double[] nudged(double[] fit, double[][] features, int point, RandomGenerator random) {
        return varied(fit, features, random);
    }

    /** False if it is plain that no descent from this start can give the labels. */
    default boolean isPromising(double[] start, double[][] features, int labels) {
        return true;
    }

    /** The least value that a number of the fit may have. */
    default double floor(int slot) {
        return Double.NEGATIVE_INFINITY;
    }

    /** The greatest. */
    default double ceiling(int slot) {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether a number must be rounded by {@link #rounded} before the fit lies in the class. */
    default boolean isDiscrete(int slot) {
        return false;
    }

    /** A nearby fit that lies in the class. */
    default double[] rounded(double[] fit, RandomGenerator random) {
        return fit;
    }

    Optional<UnaryOperator<double[]>> complement();

    /** The witness for points of this radius. What it cannot give exactly, it gives to this many bits. */
    Witness witness(double[] fit, int radius, int bits);
}
