package shatter.solve.numeric;

import java.util.Arrays;
import java.util.List;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.solve.linear.Orthogonal;
import shatter.space.Points;

/**
 * Coordinates in which the points are uncorrelated, with a mean square of 1 each. A weighted sum can be stated in either,
 * but descent in these does not depend on the units, offsets or correlations of the user's columns. They come from
 * {@link Orthogonal Gram-Schmidt}, so there are no more of them than points, and columns that add nothing get no weight.
 */
final class Whitening {
    /** A column counts as dependent if less than this share of its length is left. */
    private static final double NEGLIGIBLE = 1e-9;

    /** What is taken off each given column: its mean, if the sums have a bias. */
    final double[] means;

    final int rank;

    /** The new coordinates, by coordinate and point, and by point and coordinate. Not to be changed. */
    final double[][] columns;

    final double[][] rows;

    private final double[] scales;
    private final Orthogonal orthogonal;

    /** The length of a new coordinate, as a column. */
    private final double length;

    /** @param centred whether the sums have a bias, which can take up the means */
    Whitening(Points points, List<Integer> coordinates, boolean centred) {
        int size = points.size();
        means = new double[coordinates.size()];
        scales = new double[means.length];
        double[][] given = new double[means.length][];
        for (int j = 0; j < given.length; j++) {
            int coordinate = coordinates.get(j);
            given[j] = Rounding.approximate(Lists.map(points.rows(), row -> row.get(coordinate)));
            normalize(given[j], j, centred);
        }
        orthogonal = new Orthogonal(given, size, centred ? size - 1 : size, NEGLIGIBLE);
        rank = orthogonal.taken.size();
        length = Math.sqrt(size);
        columns = orthogonal.axes.stream()
                .map(axis -> Arrays.stream(axis).map(x -> length * x).toArray())
                .toArray(double[][]::new);
        rows = Dense.transposed(columns, size);
    }

    /** Scales the column to at most 1 in size. One that is constant, or beyond doubles, becomes zero. */
    private void normalize(double[] column, int j, boolean centred) {
        // This mean is exact for equal numbers.
        double mean = centred
                ? column[0] + Arrays.stream(column).map(x -> x - column[0]).sum() / column.length
                : 0;
        double scale = Arrays.stream(column).map(x -> Math.abs(x - mean)).max().orElseThrow();
        boolean useful = scale > 0x1p-900 && scale < 0x1p900;
        Arrays.setAll(column, i -> useful ? (column[i] - mean) / scale : 0);
        means[j] = Double.isFinite(mean) ? mean : 0;
        scales[j] = useful ? scale : 0;
    }

    /** The weights on the given columns for a sum with these weights on the new ones. See {@link #offset}. */
    double[] restore(double[] white) {
        double[] weights = orthogonal.onAllColumns(Arrays.copyOf(white, rank), means.length);
        Arrays.setAll(weights, j -> weights[j] == 0 ? 0 : length * weights[j] / scales[j]);
        return weights;
    }

    /** The reverse of {@link #restore}. */
    double[] whiten(double[] weights) {
        double[] scaled = new double[weights.length];
        Arrays.setAll(scaled, j -> weights[j] * scales[j] / length);
        return orthogonal.onAxes(scaled);
    }

    /** By how much a sum with these weights on the given columns exceeds the same sum on the new ones. */
    double offset(double[] weights) {
        return Dense.dot(weights, means);
    }
}
