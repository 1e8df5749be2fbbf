package shatter.solve.numeric;

import java.util.Arrays;
import java.util.List;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.linear.Array2DRowRealMatrix;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.util.Pair;
import org.jspecify.annotations.Nullable;
import shatter.leaves.Prefix;
import shatter.solve.Interrupts;

/**
 * Levenberg-Marquardt on how far each point falls short of a margin. The fitters' own Gauss-Newton steps are quicker, but
 * in the same time they realize fewer labelings of product units and of recurrent nets with thresholds.
 */
final class Descent {
    private static final int EVALUATIONS = 80;
    private static final double MARGIN = 0.25;
    private static final double FAR = 1e50;

    private final List<Tape> tapes;
    private final Prefix prefix;
    private final double sharpness;
    private double @Nullable [] best;
    private double bestMargin;

    /** @param tapes one for each point */
    Descent(List<Tape> tapes, Prefix prefix, double sharpness) {
        this.tapes = tapes;
        this.prefix = prefix;
        this.sharpness = sharpness;
    }

    /** Parameters that seem to give the labels, if the descent from this start reaches any. */
    double @Nullable [] from(double[] start) {
        try {
            new LevenbergMarquardtOptimizer()
                    .withCostRelativeTolerance(1e-4)
                    .optimize(new LeastSquaresBuilder()
                            .start(start)
                            .target(new double[prefix.depth()])
                            .model(this::shortfalls)
                            .checker((iteration, previous, current) -> bestMargin > MARGIN / 8)
                            .maxEvaluations(EVALUATIONS)
                            .maxIterations(EVALUATIONS)
                            .build());
        } catch (MathRuntimeException e) {
            // Out of steps, or stalled. What it passed on the way still counts.
        }
        return best;
    }

    private Pair<RealVector, RealMatrix> shortfalls(RealVector at) {
        Interrupts.check();
        double[] point = at.toArray();
        double[] shortfalls = new double[prefix.depth()];
        double[][] slopes = new double[prefix.depth()][point.length];
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < shortfalls.length; i++) {
            double sign = prefix.get(i) ? 1 : -1;
            double margin = sign * tapes.get(i).smoothed(point, sharpness);
            least = Math.min(least, margin);
            shortfalls[i] = margin > -FAR ? Math.max(0, MARGIN - margin) : FAR;
            double[] row = slopes[i];
            if (margin < MARGIN && margin > -FAR) {
                tapes.get(i).differentiate(-sign, row);
                Arrays.setAll(row, j -> Math.abs(row[j]) < FAR ? row[j] : 0);
            }
        }
        if (least > bestMargin && Arrays.stream(point).allMatch(x -> Math.abs(x) < FAR)) {
            bestMargin = least;
            best = point;
        }
        return new Pair<>(new ArrayRealVector(shortfalls, false), new Array2DRowRealMatrix(slopes, false));
    }
}
