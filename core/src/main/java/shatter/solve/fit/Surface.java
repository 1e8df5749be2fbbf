package shatter.solve.fit;

import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.model.Witness;

/** Fits a class as a function in doubles, of a fit and a point, that is positive where the label is 1. */
abstract class Surface implements Fitter {
    /** A value nearer to zero than this may have the other sign in exact arithmetic. */
    static final double CLEAR = 1e-7;

    /** Multiplies the budgets. */
    final int effort;

    Surface(int effort) {
        this.effort = effort;
    }

    @Override
    public Placed at(LatticePoints lattice) {
        return hasJumps() ? new Mutations(this, lattice) : new GaussNewton(this, lattice);
    }

    boolean hasJumps() {
        return false;
    }

    /** What {@link #value} reads of a point that has been divided by the radius. */
    double[] features(double[] point, int radius) {
        return point;
    }

    /** @param gradient if not null, gets the slope along each number of the fit, and 0 for those that cannot vary freely */
    abstract double value(double[] fit, double[] features, double @Nullable [] gradient);

    abstract double[] start(double[][] features, RandomGenerator random);

    /** Changes some choice that descent cannot change. */
    abstract void vary(double[] fit, double[][] features, RandomGenerator random);

    final double[] varied(double[] fit, double[][] features, RandomGenerator random) {
        double[] other = fit.clone();
        vary(other, features, random);
        return other;
    }

    /** A copy of a fit that is changed a little, so as to treat one point in another way. */
    double[] nudged(double[] fit, double[][] features, int point, RandomGenerator random) {
        return varied(fit, features, random);
    }

    /** False if it is plain that no descent from this start can give the labels. */
    boolean isPromising(double[] start, double[][] features, int labels) {
        return true;
    }

    /** The least value that a number of the fit may have. */
    double floor(int slot) {
        return Double.NEGATIVE_INFINITY;
    }

    /** The greatest. */
    double ceiling(int slot) {
        return Double.POSITIVE_INFINITY;
    }

    /** Whether a number must be rounded by {@link #rounded} before the fit lies in the class. */
    boolean isDiscrete(int slot) {
        return false;
    }

    /** A nearby fit that lies in the class. */
    double[] rounded(double[] fit, RandomGenerator random) {
        return fit;
    }

    /** The complement, for a class that gets it by negating some numbers of a fit. None if there are no such numbers. */
    static Optional<UnaryOperator<double[]>> negating(int... slots) {
        UnaryOperator<double[]> negation = fit -> {
            double[] other = fit.clone();
            for (int slot : slots) {
                other[slot] = -fit[slot];
            }
            return other;
        };
        return slots.length == 0 ? Optional.empty() : Optional.of(negation);
    }

    /** The witness for points of this radius. What it cannot give exactly, it gives to this many bits. */
    abstract Witness witness(double[] fit, int radius, int bits);
}
