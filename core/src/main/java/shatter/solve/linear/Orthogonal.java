package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shatter.check.linear.Dense;
import shatter.solve.Triangle;

/**
 * Gram-Schmidt on columns whose entries are at most 1 in size, the longest that is left first. It stops where what is left
 * of every column is so short that rounding would be a good part of it.
 */
public final class Orthogonal {
    /** The columns that were taken, in order. */
    public final List<Integer> taken = new ArrayList<>();
    /** For each of those, a unit vector. */
    public final List<double[]> axes = new ArrayList<>();
    /** Per axis: how much each column has of it. */
    private final List<double[]> parts = new ArrayList<>();

    /** The same for the columns that were taken, in their order. */
    private final Triangle triangle = new Triangle();

    /**
     * @param columns are overwritten
     * @param mostAxes the rank that the columns are known not to exceed
     * @param shortest the length up to which what is left of a column counts as nothing
     */
    public Orthogonal(double[][] columns, int length, int mostAxes, double shortest) {
        double[] squares = Arrays.stream(columns)
                .mapToDouble(column -> Dense.dot(column, column, 0, length))
                .toArray();
        while (taken.size() < Math.min(mostAxes, columns.length)) {
            int best = 0;
            for (int j = 1; j < columns.length; j++) {
                best = squares[j] > squares[best] ? j : best;
            }
            double[] axis = columns[best];
            double[] part = new double[columns.length];
            part[best] = Math.sqrt(Dense.dot(axis, axis, 0, length));
            if (!(part[best] > shortest)) {
                break;
            }
            Dense.scale(axis, 1 / part[best]);
            squares[best] = -1;
            for (int j = 0; j < columns.length; j++) {
                if (squares[j] > 0) {
                    part[j] = Dense.dot(columns[j], axis, 0, length);
                    Dense.add(columns[j], -part[j], axis, 0, length);
                    squares[j] -= part[j] * part[j];
                    // After much cancellation, the running figure says little.
                    squares[j] = squares[j] < 1e-9 ? Dense.dot(columns[j], columns[j], 0, length) : squares[j];
                }
            }
            triangle.add(onAxes(best), part[best]);
            taken.add(best);
            axes.add(axis);
            parts.add(part);
        }
    }

    /** The axes as the columns of a matrix with so many rows. */
    public double[][] rows(int length) {
        return Dense.transposed(axes.toArray(double[][]::new), length);
    }

    /** The combination of the columns taken that is this combination of the axes. */
    double[] onColumns(double[] onAxes) {
        return triangle.solve(onAxes, taken.size());
    }

    /** The same, with 0 for each column that was not taken. */
    public double[] onAllColumns(double[] onAxes, int columns) {
        double[] factors = onColumns(onAxes);
        double[] all = new double[columns];
        for (int k = 0; k < factors.length; k++) {
            all[taken.get(k)] = factors[k];
        }
        return all;
    }

    /** The combination of the axes that is nearest to this combination of all the columns. */
    public double[] onAxes(double[] onColumns) {
        return parts.stream().mapToDouble(part -> Dense.dot(part, onColumns)).toArray();
    }

    /** The same for one column. */
    double[] onAxes(int column) {
        return parts.stream().mapToDouble(part -> part[column]).toArray();
    }
}
