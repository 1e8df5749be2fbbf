package shatter.solve.fit;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;

/**
 * Damped Gauss-Newton steps on how far the points fall short of a margin. Few points are short at a time, so each step solves a
 * system with a row for each of them, whatever the number of weights.
 */
class GaussNewton extends OnSurface {
    private static final int STEPS = 40;
    private static final int SLOW_STEPS = 6;
    private static final double SLOW = 0.9;
    private static final int AIMS = 4;
    private static final int ROUNDINGS = 4;

    private final double[] margins;
    private final double[] shortfalls;
    private final double[][] gram;
    private double[][] slopes = new double[0][];
    private double least;

    GaussNewton(Surface surface, LatticePoints lattice) {
        super(surface, lattice);
        margins = new double[features.length];
        shortfalls = new double[features.length];
        gram = new double[features.length][features.length];
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A surface with nothing to round returns the same array.
    final double @Nullable [] from(double[] start, int labels, RandomGenerator random) {
        double[] found = descend(start, labels, false, random);
        for (int attempt = 0; found != null && attempt < ROUNDINGS; attempt++) {
            double[] rounded = surface.rounded(found, random);
            double[] mended = rounded == found ? found : descend(rounded, labels, true, random);
            if (mended != null) {
                return mended;
            }
        }
        return null;
    }

    /** The margin to aim at is drawn anew each time, since some labelings allow only a thin one. */
    private double @Nullable [] descend(double[] start, int labels, boolean discreteFixed, RandomGenerator random) {
        if (slopes.length == 0 || slopes[0].length != start.length) {
            slopes = new double[features.length][start.length];
        }
        double[] fit = start;
        evaluate(fit, labels);
        double aim = Math.scalb(typicalMargin(), -2 - random.nextInt(AIMS));
        double loss = loss(aim);
        double damping = 1e-3;
        double[] best = least > Surface.CLEAR ? fit : null;
        int rows = -1;
        double[] residuals = new double[features.length];
        for (int step = 0, slow = 0; step < STEPS && slow < SLOW_STEPS && !(best != null && least > aim / 4); step++) {
            rows = rows < 0 ? linearize(fit, labels, aim, discreteFixed, residuals) : rows;
            double[] next = stepped(fit, rows, residuals, damping);
            evaluate(next, labels);
            double after = loss(aim);
            best = least > Surface.CLEAR ? next : best;
            if (after < loss) {
                slow = after > SLOW * loss ? slow + 1 : 0;
                fit = next;
                loss = after;
                damping /= 5;
                rows = -1;
            } else {
                damping *= 10;
                slow += damping > 10 ? 1 : 0;
            }
        }
        return best;
    }

    private void evaluate(double[] fit, int labels) {
        least = Double.POSITIVE_INFINITY;
        for (int point = 0; point < features.length; point++) {
            margins[point] = margin(fit, labels, point);
            least = Math.min(least, margins[point]);
        }
    }

    private double typicalMargin() {
        double[] sizes = margins.clone();
        Arrays.setAll(sizes, point -> Math.abs(sizes[point]));
        Arrays.sort(sizes);
        return Math.max(1e-4, Math.min(4, sizes[sizes.length / 2]));
    }

    private double loss(double aim) {
        double sum = 0;
        for (double margin : margins) {
            double lack = Math.max(0, aim - margin);
            sum += lack * lack;
        }
        return sum;
    }

    /** Sets a row of slopes and a residual for each point that is short, and returns their number. */
    private int linearize(double[] fit, int labels, double aim, boolean discreteFixed, double[] residuals) {
        int rows = 0;
        for (int point = 0; point < features.length; point++) {
            if (margins[point] < aim) {
                surface.value(fit, features[point], slopes[rows]);
                residuals[rows++] = ((labels >> point & 1) != 0 ? 1 : -1) * (aim - margins[point]);
            }
        }
        for (int slot = 0; slot < fit.length; slot++) {
            boolean fixed = discreteFixed && surface.isDiscrete(slot);
            int wall = fit[slot] <= surface.floor(slot) ? -1 : fit[slot] >= surface.ceiling(slot) ? 1 : 0;
            if (fixed || wall != 0) {
                double pull = 0;
                for (int row = 0; row < rows; row++) {
                    pull += slopes[row][slot] * residuals[row];
                }
                for (int row = 0; row < rows && (fixed || pull * wall > 0); row++) {
                    slopes[row][slot] = 0;
                }
            }
        }
        return rows;
    }

    /** Solves the damped system by Cholesky's method, in the lower triangle of {@link #gram}. */
    private double[] stepped(double[] fit, int rows, double[] residuals, double damping) {
        double trace = 1e-12;
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j <= i; j++) {
                gram[i][j] = Dense.dot(slopes[i], slopes[j], 0, fit.length);
            }
            trace += gram[i][i];
        }
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < i; j++) {
                gram[i][j] = (gram[i][j] - Dense.dot(gram[i], gram[j], 0, j)) / gram[j][j];
            }
            double ridge = Math.max(damping, 1e-10) * trace / rows;
            gram[i][i] = Math.sqrt(Math.max(ridge, gram[i][i] + ridge - Dense.dot(gram[i], gram[i], 0, i)));
            shortfalls[i] = (residuals[i] - Dense.dot(gram[i], shortfalls, 0, i)) / gram[i][i];
        }
        double[] next = fit.clone();
        for (int i = rows - 1; i >= 0; i--) {
            double share = shortfalls[i] / gram[i][i];
            Dense.add(shortfalls, -share, gram[i], 0, i);
            Dense.add(next, share, slopes[i], 0, next.length);
        }
        for (int slot = 0; slot < next.length; slot++) {
            next[slot] = Math.min(surface.ceiling(slot), Math.max(next[slot], surface.floor(slot)));
        }
        return next;
    }
}
