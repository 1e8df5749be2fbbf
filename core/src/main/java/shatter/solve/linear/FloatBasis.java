package shatter.solve.linear;

import java.util.Arrays;
import shatter.check.linear.Dense;

/** A basis of {@link WeakSolver} in doubles, with its inverse kept up. What is lost in rounding counts as 0. */
final class FloatBasis implements WeakSolver.Basis {
    private static final double TOLERANCE = 1e-10;

    private final double[][] rows;
    /** Per place: the vector that is 1 on it, and 0 on the others. */
    private final double[][] duals;

    private final double[] target;

    FloatBasis(double[][] rows) {
        this.rows = rows;
        int width = rows[0].length;
        duals = new double[width][width];
        target = new double[width];
        for (int k = 0; k < width; k++) {
            duals[k][k] = 1;
            for (double[] row : rows) {
                target[k] -= row[k] / rows.length;
            }
        }
    }

    /** Each is divided by the length of its dual vector, so that the steepest edge looks the worst. */
    @Override
    public double[] shares() {
        return Arrays.stream(duals)
                .mapToDouble(dual -> significant(Dense.dot(dual, target) / Math.sqrt(Dense.dot(dual, dual))))
                .toArray();
    }

    @Override
    public double[] slopes(int place, int sign) {
        double[] dual = duals[place];
        double scale = sign / Math.sqrt(Dense.dot(dual, dual));
        return Arrays.stream(rows)
                .mapToDouble(row -> significant(scale * Dense.dot(dual, row)))
                .toArray();
    }

    @Override
    public void entered(int place, int row) {
        double[] pivot = duals[place];
        double scale = 1 / Dense.dot(pivot, rows[row]);
        Dense.scale(pivot, scale);
        for (int k = 0; k < duals.length; k++) {
            if (k != place) {
                Dense.add(duals[k], -Dense.dot(duals[k], rows[row]), pivot, 0, pivot.length);
            }
        }
    }

    private static double significant(double value) {
        return Math.abs(value) > TOLERANCE ? value : 0;
    }
}
