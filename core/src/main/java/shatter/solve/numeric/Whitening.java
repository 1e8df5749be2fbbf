package shatter.solve.numeric;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shatter.check.linear.Dense;
import shatter.space.Points;

/**
 * Coordinates in which the points are uncorrelated, with a mean square of 1 each. A weighted sum can be stated in either,
 * but descent in these does not depend on the units, offsets or correlations of the user's columns. They come from
 * Gram-Schmidt with pivoting, so there are no more of them than points, and columns that add nothing get no weight.
 */
final class Whitening {
    /** A column counts as dependent if less than this share of its length is left. */
    private static final double NEGLIGIBLE = 1e-9;

    private final double[] means;
    private final double[] scales;
    private final List<Integer> pivots = new ArrayList<>();
    private final List<double[]> columns = new ArrayList<>();

    /** Per new coordinate, its coefficient in each centred and scaled column. */
    private final List<double[]> shares = new ArrayList<>();

    private final double[][] rows;

    /**
     * @param given by column and point; overwritten
     * @param centred whether the sums have a bias, which can take up the means
     */
    Whitening(double[][] given, int points, boolean centred) {
        means = new double[given.length];
        scales = new double[given.length];
        double[] left = new double[given.length];
        for (int j = 0; j < given.length; j++) {
            left[j] = normalize(given[j], j, centred) ? Dense.dot(given[j], given[j], 0, points) : 0;
        }
        while (pivots.size() < points - (centred ? 1 : 0)) {
            int pivot = IntStream.range(0, left.length)
                    .reduce((a, b) -> left[b] > left[a] ? b : a)
                    .orElse(-1);
            if (pivot < 0 || left[pivot] < NEGLIGIBLE * NEGLIGIBLE) {
                break;
            }
            split(given, left, pivot);
        }
        rows = new double[points][rank()];
        for (int k = 0; k < rank(); k++) {
            for (int i = 0; i < points; i++) {
                rows[i][k] = columns.get(k)[i];
            }
        }
    }

    /** Some coordinates of the points in doubles, by column and point. */
    static double[][] columns(Points points, List<Integer> coordinates) {
        return coordinates.stream()
                .map(j -> points.rows().stream()
                        .mapToDouble(row -> row.get(j).approximate())
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Exact for equal numbers. */
    static double mean(double[] column) {
        double first = column[0];
        return first + Arrays.stream(column).map(x -> x - first).sum() / column.length;
    }

    /** Scales the column to at most 1 in size. Returns false if it is constant, or beyond doubles. */
    private boolean normalize(double[] column, int j, boolean centred) {
        double mean = centred ? mean(column) : 0;
        double scale = Arrays.stream(column).map(x -> Math.abs(x - mean)).max().orElseThrow();
        Arrays.setAll(column, i -> (column[i] - mean) / scale);
        boolean useful = scale > 0x1p-900 && scale < 0x1p900;
        means[j] = useful ? mean : 0;
        scales[j] = useful ? scale : 0;
        return useful;
    }

    /** Makes what is left of one column a coordinate, and takes that out of the others. */
    private void split(double[][] given, double[] left, int pivot) {
        double[] column = given[pivot];
        int points = column.length;
        double[] share = new double[given.length];
        share[pivot] = Math.sqrt(Dense.dot(column, column, 0, points) / points);
        Arrays.setAll(column, i -> column[i] / share[pivot]);
        left[pivot] = 0;
        for (int j = 0; j < given.length; j++) {
            if (left[j] > 0) {
                share[j] = Dense.dot(given[j], column, 0, points) / points;
                Dense.add(given[j], -share[j], column, 0, points);
                double before = left[j];
                left[j] -= share[j] * share[j] * points;
                if (left[j] < 1e-4 * before || rank() % 8 == 7) {
                    // Subtracting has lost digits.
                    left[j] = Dense.dot(given[j], given[j], 0, points);
                }
            }
        }
        pivots.add(pivot);
        columns.add(column);
        shares.add(share);
    }

    int rank() {
        return pivots.size();
    }

    /** One new coordinate of every point. Not to be changed. */
    double[] column(int coordinate) {
        return columns.get(coordinate);
    }

    /** The new coordinates of one point. Not to be changed. */
    double[] row(int point) {
        return rows[point];
    }

    /** The weights on the given columns for a sum with these weights on the new ones. See {@link #offset}. */
    double[] restore(double[] white) {
        double[] scaled = new double[rank()];
        double[] weights = new double[means.length];
        for (int k = rank() - 1; k >= 0; k--) {
            double[] share = shares.get(k);
            double rest = white[k];
            for (int later = k + 1; later < rank(); later++) {
                rest -= share[pivots.get(later)] * scaled[later];
            }
            int pivot = pivots.get(k);
            scaled[k] = rest / share[pivot];
            weights[pivot] = scaled[k] / scales[pivot];
        }
        return weights;
    }

    /** The reverse of {@link #restore}. */
    double[] whiten(double[] weights) {
        double[] scaled = new double[weights.length];
        Arrays.setAll(scaled, j -> weights[j] * scales[j]);
        return shares.stream()
                .mapToDouble(share -> Dense.dot(share, scaled, 0, scaled.length))
                .toArray();
    }

    /** By how much a sum with these weights on the given columns exceeds the same sum on the new ones. */
    double offset(double[] weights) {
        return Dense.dot(weights, means, 0, means.length);
    }
}
