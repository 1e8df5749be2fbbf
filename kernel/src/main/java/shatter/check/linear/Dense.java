package shatter.check.linear;

import java.util.Arrays;

/**
 * Loops over arrays of doubles, in shapes that the JIT compiler turns into vector instructions. Each rounds after every
 * product and sum, in an order that the code fixes, so the bits are the same on every Java.
 */
public final class Dense {
    /** {@link #combine} adds this many vectors in one pass. */
    public static final int GROUP = 4;

    private Dense() {}

    /** Adds a multiple of the source to the target, from one index up to another. */
    public static void add(double[] target, double factor, double[] source, int from, int to) {
        for (int i = from; i < to; i++) {
            target[i] += factor * source[i];
        }
    }

    /** Sets the target to the sum of the vectors from one index up to another, each times the factor at its index. */
    public static void combine(double[] target, double[] factors, double[][] vectors, int from, int to) {
        Arrays.fill(target, 0);
        addCombination(target, factors, vectors, from, to, target.length);
    }

    /** Adds that sum to the first entries of the target. */
    public static void addCombination(
            double[] target, double[] factors, double[][] vectors, int from, int to, int length) {
        addCombination(target, factors, vectors, from, to, 0, length);
    }

    /** Adds it to the entries from a start up to an end. Four vectors at a time spare most of the stores. */
    public static void addCombination(
            double[] target, double[] factors, double[][] vectors, int from, int to, int start, int end) {
        int k = from;
        for (; k + GROUP <= to; k += GROUP) {
            addFour(target, factors, vectors, k, start, end);
        }
        for (; k < to; k++) {
            add(target, factors[k], vectors[k], start, end);
        }
    }

    private static void addFour(double[] target, double[] factors, double[][] vectors, int k, int start, int end) {
        double[] a = vectors[k];
        double[] b = vectors[k + 1];
        double[] c = vectors[k + 2];
        double[] d = vectors[k + 3];
        double fa = factors[k];
        double fb = factors[k + 1];
        double fc = factors[k + 2];
        double fd = factors[k + 3];
        for (int i = start; i < end; i++) {
            target[i] += (fa * a[i] + fb * b[i]) + (fc * c[i] + fd * d[i]);
        }
    }

    public static double dot(double[] left, double[] right) {
        return dot(left, right, 0, left.length);
    }

    public static double dot(double[] left, double[] right, int from, int to) {
        double a = 0;
        double b = 0;
        double c = 0;
        double d = 0;
        int i = from;
        for (; i < to - 3; i += 4) {
            a += left[i] * right[i];
            b += left[i + 1] * right[i + 1];
            c += left[i + 2] * right[i + 2];
            d += left[i + 3] * right[i + 3];
        }
        for (; i < to; i++) {
            a += left[i] * right[i];
        }
        return (a + b) + (c + d);
    }

    public static double length(double[] vector) {
        return Math.sqrt(dot(vector, vector));
    }

    public static double sumOfSizes(double[] vector) {
        double sum = 0;
        for (double entry : vector) {
            sum += Math.abs(entry);
        }
        return sum;
    }

    /** The entries at these positions. */
    public static double[] pick(double[] vector, int[] positions) {
        return pick(vector, positions, 1);
    }

    /** @param sign 1 or -1, by which they are multiplied */
    static double[] pick(double[] vector, int[] positions, int sign) {
        double[] picked = new double[positions.length];
        for (int k = 0; k < picked.length; k++) {
            picked[k] = sign * vector[positions[k]];
        }
        return picked;
    }

    /** @param width of a row, which is needed when there are none */
    public static double[][] transposed(double[][] rows, int width) {
        double[][] columns = new double[width][rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < width; j++) {
                columns[j][i] = rows[i][j];
            }
        }
        return columns;
    }

    public static void scale(double[] vector, double factor) {
        for (int i = 0; i < vector.length; i++) {
            vector[i] *= factor;
        }
    }

    /** The greatest size of an entry, or NaN if one is. */
    public static double largest(double[] vector) {
        double largest = 0;
        for (double entry : vector) {
            largest = Math.max(largest, Math.abs(entry));
        }
        return largest;
    }

    /** Roughly, by Gauss-Jordan elimination with partial pivoting. A singular matrix gives nonsense. */
    public static double[][] inverse(double[][] matrix) {
        int n = matrix.length;
        double[][] work = new double[n][];
        int[] swapped = new int[n];
        for (int i = 0; i < n; i++) {
            work[i] = matrix[i].clone();
        }
        for (int k = 0; k < n; k++) {
            int best = k;
            for (int i = k + 1; i < n; i++) {
                best = Math.abs(work[i][k]) > Math.abs(work[best][k]) ? i : best;
            }
            double[] pivot = work[best];
            work[best] = work[k];
            work[k] = pivot;
            swapped[k] = best;
            double factor = 1 / pivot[k];
            pivot[k] = 1;
            scale(pivot, factor);
            for (int i = 0; i < n; i++) {
                double share = work[i][k];
                if (i != k && share != 0) {
                    work[i][k] = 0;
                    add(work[i], -share, pivot, 0, n);
                }
            }
        }
        for (double[] row : work) {
            for (int k = n - 1; k >= 0; k--) {
                double moved = row[k];
                row[k] = row[swapped[k]];
                row[swapped[k]] = moved;
            }
        }
        return work;
    }
}
