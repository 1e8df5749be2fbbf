package shatter.solve.linear;

import org.jspecify.annotations.Nullable;

/**
 * Multipliers that cancel a few rows, by fraction-free elimination in longs. Doubles would lose a lattice that lies far from the
 * origin, as timestamps do. Overflow only makes the checker refuse them.
 */
final class SmallCircuits {
    private SmallCircuits() {}

    /** For rows of which all but the last are independent. Null if they are not. */
    static long @Nullable [] multipliers(long[][] rows) {
        int m = rows.length;
        long[][] matrix = new long[rows[0].length][m];
        for (int k = 0; k < m; k++) {
            for (int j = 0; j < matrix.length; j++) {
                matrix[j][k] = rows[k][j];
            }
        }
        long previous = 1;
        for (int k = 0; k < m - 1; k++) {
            int found = k;
            while (found < matrix.length && matrix[found][k] == 0) {
                found++;
            }
            if (found >= matrix.length) {
                return null;
            }
            long[] pivot = matrix[found];
            matrix[found] = matrix[k];
            matrix[k] = pivot;
            for (int j = 0; j < matrix.length; j++) {
                for (int l = k + 1; l < m && j != k; l++) {
                    long value = matrix[j][l] * pivot[k] - matrix[j][k] * pivot[l];
                    matrix[j][l] = previous == 1 ? value : value / previous;
                }
            }
            previous = pivot[k];
        }
        long[] multipliers = new long[m];
        for (int k = 0; k < m; k++) {
            multipliers[k] = Long.signum(previous) * (k == m - 1 ? previous : -matrix[k][m - 1]);
        }
        return multipliers;
    }
}
