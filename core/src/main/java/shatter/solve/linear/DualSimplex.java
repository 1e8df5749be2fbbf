package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shatter.solve.Interrupts;

/**
 * The steps of a dual simplex in doubles that asks each signed row to reach a margin of about 1. It can start from any basis of
 * rows that are still asked for, and so needs only one or two pivots for a few new ones. Its tolerance only guides it.
 */
public final class DualSimplex {
    /** The rows that hold with equality, the inverse of their matrix column by column, and the weights. */
    public static final class Basis {
        private static final int FREE = Integer.MIN_VALUE;

        private final int n;
        private final int[] rows;
        private final double[] inverse;
        private final double[] weights;

        public Basis(int n) {
            this.n = n;
            rows = new int[n];
            inverse = new double[n * n];
            weights = new double[n];
            reset();
        }

        /** Not a copy. */
        public double[] weights() {
            return weights;
        }

        /** No rows yet. Irregular numbers keep later points off the boundary, even on a lattice. */
        public void reset() {
            Arrays.fill(rows, FREE);
            Arrays.fill(inverse, 0);
            for (int k = 0; k < n; k++) {
                inverse[k * n + k] = 1;
                weights[k] = irregular(k + 17) * 1e-3;
            }
        }

        public void copy(Basis other) {
            System.arraycopy(other.rows, 0, rows, 0, n);
            System.arraycopy(other.inverse, 0, inverse, 0, n * n);
            System.arraycopy(other.weights, 0, weights, 0, n);
        }
    }

    private final int n;
    private final double tolerance;
    private final double[] shares;
    private final double[] duals;
    private final List<Basis> bases = new ArrayList<>();

    /** @param tolerance the relative size below which a row's share in another counts as zero */
    public DualSimplex(int n, double tolerance) {
        this.n = n;
        this.tolerance = tolerance;
        shares = new double[n];
        duals = new double[n];
    }

    /** The basis that it keeps for one level of a tree. */
    public Basis basis(int level) {
        while (bases.size() <= level) {
            bases.add(new Basis(n));
        }
        return bases.get(level);
    }

    private static double irregular(int index) {
        return (((index + 1) * (index + 7) * 0x9e3779b9) >>> 8) * 0x1p-24;
    }

    /** Chooses an objective for which any basis is optimal, and returns how many pivots to try before giving up. */
    public int start() {
        Arrays.fill(duals, 1);
        return 50 + 20 * n;
    }

    /**
     * Brings a violated row into the basis. Returns false if it seems to cancel with rows that are there.
     *
     * @param value the row times the weights
     */
    public boolean enter(Basis basis, int number, double[] row, double value) {
        Interrupts.check();
        int leaving = leaving(basis, row);
        if (leaving >= 0) {
            pivot(basis, leaving, 1 + irregular(number) - value);
            basis.rows[leaving] = number;
        }
        return leaving >= 0;
    }

    /** A weight that is still free if one helps, else the row that the ratio test picks. */
    private int leaving(Basis basis, double[] row) {
        int free = -1;
        int bound = -1;
        for (int k = 0; k < n; k++) {
            double share = 0;
            double size = 0;
            for (int j = 0; j < n; j++) {
                share += row[j] * basis.inverse[k * n + j];
                size += Math.abs(basis.inverse[k * n + j]);
            }
            shares[k] = Math.abs(share) > tolerance * size ? share : 0;
            if (basis.rows[k] == Basis.FREE) {
                free = Math.abs(shares[k]) > (free < 0 ? 0 : Math.abs(shares[free])) ? k : free;
            } else if (shares[k] > 0 && (bound < 0 || duals[k] * shares[bound] < duals[bound] * shares[k])) {
                bound = k;
            }
        }
        return free >= 0 ? free : bound;
    }

    private void pivot(Basis basis, int leaving, double step) {
        double[] inverse = basis.inverse;
        int at = leaving * n;
        double scale = 1 / shares[leaving];
        for (int j = 0; j < n; j++) {
            inverse[at + j] *= scale;
            basis.weights[j] += step * inverse[at + j];
        }
        boolean wasFree = basis.rows[leaving] == Basis.FREE;
        double ratio = wasFree ? 0 : duals[leaving] * scale;
        for (int k = 0; k < n; k++) {
            double share = shares[k];
            if (k != leaving && share != 0) {
                duals[k] = Math.max(duals[k] - ratio * share, 1e-9);
                for (int j = 0; j < n; j++) {
                    inverse[k * n + j] -= share * inverse[at + j];
                }
            }
        }
        duals[leaving] = wasFree ? 1 : ratio;
    }

    /** After a row could not enter: the rows that seem to cancel, that one last. */
    public int[] support(Basis basis, int entering) {
        int[] support = new int[n + 1];
        int size = 0;
        for (int k = 0; k < n; k++) {
            if (isInTheWay(basis, k)) {
                support[size++] = basis.rows[k];
            }
        }
        support[size++] = entering;
        return Arrays.copyOf(support, size);
    }

    /** Roughly, the multiplier of each row of the {@link #support}, with 1 for the last. */
    public double[] multipliers(Basis basis) {
        double[] multipliers = new double[n + 1];
        int size = 0;
        for (int k = 0; k < n; k++) {
            if (isInTheWay(basis, k)) {
                multipliers[size++] = -shares[k];
            }
        }
        multipliers[size++] = 1;
        return Arrays.copyOf(multipliers, size);
    }

    private boolean isInTheWay(Basis basis, int k) {
        return shares[k] < 0 && basis.rows[k] != Basis.FREE;
    }
}
