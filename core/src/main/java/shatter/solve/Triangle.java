package shatter.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjIntConsumer;
import shatter.check.linear.Dense;

/**
 * The upper triangular factor R of some vectors, with a column for each, kept up as they come and go. R'R holds their inner
 * products. It lies row by row, so that most of the work is in loops that get vector instructions.
 */
public final class Triangle {
    /** A plane rotation of one coordinate and the next. */
    public record Rotation(int at, double cos, double sin) {
        public void turn(double[] coordinates) {
            double first = coordinates[at];
            coordinates[at] = cos * first + sin * coordinates[at + 1];
            coordinates[at + 1] = cos * coordinates[at + 1] - sin * first;
        }

        /** Turns two of the vectors into each other, in their entries from one index up to another. */
        public void turn(double[][] vectors, int from, int to) {
            double[] first = vectors[at];
            double[] second = vectors[at + 1];
            for (int i = from; i < to; i++) {
                double a = first[i];
                double b = second[i];
                first[i] = cos * a + sin * b;
                second[i] = cos * b - sin * a;
            }
        }
    }

    /** They grow when they must, since on wide data a factor stays far below its limit. */
    private double[][] rows = {};

    private int size;

    public int size() {
        return size;
    }

    public void clear() {
        size = 0;
    }

    /** Adds a column, given as its entries above the diagonal and the one on it. */
    public void add(double[] above, double pivot) {
        makeRoom(size + 1);
        for (int k = 0; k < size; k++) {
            rows[k][size] = above[k];
        }
        rows[size][size] = pivot;
        size++;
    }

    /**
     * Starts anew from the inner products of some vectors, up to one that nearly depends on those before it. That is quicker than
     * adding each, since R is then made a row at a time.
     *
     * @param products fills in a vector's products with itself and the later ones
     * @param least the part of a vector's length that its pivot must exceed
     */
    public void fill(int count, ObjIntConsumer<double[]> products, double least) {
        makeRoom(count);
        double[] factors = new double[count];
        for (size = 0; size < count; size++) {
            double[] row = rows[size];
            products.accept(row, size);
            double square = row[size];
            for (int k = 0; k < size; k++) {
                factors[k] = -rows[k][size];
            }
            Dense.addCombination(row, factors, rows, 0, size, size, count);
            if (!(row[size] > least * least * square)) {
                return;
            }
            double scale = 1 / Math.sqrt(row[size]);
            for (int k = size; k < count; k++) {
                row[k] *= scale;
            }
        }
    }

    private void makeRoom(int count) {
        if (count > rows.length) {
            double[][] old = rows;
            rows = new double[count + count / 2 + 16][];
            Arrays.setAll(rows, k -> k < size ? Arrays.copyOf(old[k], rows.length) : new double[rows.length]);
        }
    }

    /** Takes out a column, and rotates pairs of rows until it is a triangle again. Axes and coordinates must follow those rotations. */
    public List<Rotation> remove(int column) {
        size--;
        for (int k = 0; k <= size; k++) {
            int from = Math.max(column, k - 1);
            System.arraycopy(rows[k], from + 1, rows[k], from, size - from);
        }
        List<Rotation> rotations = new ArrayList<>(size - column);
        for (int k = column; k < size; k++) {
            double length = Math.sqrt(rows[k][k] * rows[k][k] + rows[k + 1][k] * rows[k + 1][k]);
            Rotation rotation = new Rotation(k, rows[k][k] / length, rows[k + 1][k] / length);
            rotation.turn(rows, k, size);
            rotations.add(rotation);
        }
        return rotations;
    }

    /** Solves with the first so many rows and columns. */
    public double[] solve(double[] vector, int count) {
        double[] result = new double[count];
        for (int k = count - 1; k >= 0; k--) {
            result[k] = (vector[k] - Dense.dot(rows[k], result, k + 1, count)) / rows[k][k];
        }
        return result;
    }

    /** Solves with the transpose, in place. Four rows at a time spare most of the stores. */
    public void solveTransposed(double[] vector) {
        double[] negated = new double[size];
        for (int k = 0; k < size; k += 4) {
            int end = Math.min(size, k + 4);
            for (int i = k; i < end; i++) {
                vector[i] /= rows[i][i];
                negated[i] = -vector[i];
                Dense.add(vector, negated[i], rows[i], i + 1, end);
            }
            Dense.addCombination(vector, negated, rows, k, end, end, size);
        }
    }
}
