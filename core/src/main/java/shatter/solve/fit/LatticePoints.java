package shatter.solve.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Points with whole coordinates of at most a radius in size. Fitters see them divided by the radius, so that a fit still
 * nearly holds when the points are rounded to a coarser lattice. Sets of points are bit masks, with point i in bit i.
 *
 * @param coordinates point after point; not to be changed
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record LatticePoints(int radius, int dimension, int[] coordinates) implements Serializable {
    /** Determinants of three differences then fit in a long. */
    public static final int MAX_RADIUS = 1 << 18;

    /** Empty unless all coordinates are whole, and small enough. */
    public static Optional<LatticePoints> exactly(Points points) {
        List<Rational> all = points.rows().stream().flatMap(List::stream).toList();
        if (!all.stream().allMatch(x -> x.isInteger() && x.abs().compareTo(Rational.of(MAX_RADIUS)) <= 0)) {
            return Optional.empty();
        }
        int[] whole = all.stream().mapToInt(x -> x.floor().intValue()).toArray();
        return Optional.of(new LatticePoints(Math.max(1, largest(whole)), points.dimension(), whole));
    }

    public int size() {
        return coordinates.length / dimension;
    }

    /** The set of all the points. */
    public int all() {
        return (1 << size()) - 1;
    }

    public int get(int point, int axis) {
        return coordinates[point * dimension + axis];
    }

    public int[] point(int point) {
        return Arrays.copyOfRange(coordinates, point * dimension, (point + 1) * dimension);
    }

    /** The largest size of a coordinate. */
    public int largest() {
        return largest(coordinates);
    }

    private static int largest(int[] values) {
        return Arrays.stream(values).map(Math::abs).max().orElse(0);
    }

    /** The points divided by the radius. */
    public double[][] scaled() {
        double[][] scaled = new double[size()][dimension];
        for (int k = 0; k < coordinates.length; k++) {
            scaled[k / dimension][k % dimension] = coordinates[k] / (double) radius;
        }
        return scaled;
    }

    /** With a point replaced or, if its number is the size, added. */
    public LatticePoints with(int point, int[] place) {
        int[] changed = Arrays.copyOf(coordinates, Math.max(coordinates.length, (point + 1) * dimension));
        System.arraycopy(place, 0, changed, point * dimension, dimension);
        return new LatticePoints(radius, dimension, changed);
    }

    public LatticePoints only(IntStream points) {
        return new LatticePoints(
                radius,
                dimension,
                points.flatMap(point -> Arrays.stream(point(point))).toArray());
    }

    public Points exact() {
        return Points.of(size(), dimension, (i, j) -> Rational.of(get(i, j)));
    }
}
