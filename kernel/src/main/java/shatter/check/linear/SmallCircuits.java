package shatter.check.linear;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Factors that cancel a few whole rows, in longs. They are guessed by fraction-free elimination, and then checked. */
final class SmallCircuits {
    /** Past so many rows, an {@link Enclosure} is quicker, and the minors seldom fit. */
    private static final int MAX_ROWS = 32;

    private static final int MINOR_BITS = 56;
    private static final long[] TOO_LONG = {};

    private final FeatureRows exact;
    /** The whole rows that have been asked for. */
    private final long[] @Nullable [] whole;

    SmallCircuits(FeatureRows exact) {
        this.exact = exact;
        whole = new long[exact.size()][];
    }

    /** Factors under which the whole rows sum to zero, checked. Null if none were found. */
    long @Nullable [] dependence(int[] rows) {
        long[] guess = rows.length > MAX_ROWS ? null : guess(rows);
        return guess != null && cancels(rows, guess) ? guess : null;
    }

    boolean cancels(int[] rows, long[] factors) {
        int n = exact.width();
        long[] total = new long[n];
        for (int k = 0; k < rows.length; k++) {
            long[] row = inLongs(rows[k]);
            if (row.length != n) {
                return false;
            }
            for (int j = 0; j < n; j++) {
                long product = factors[k] * row[j];
                long sum = total[j] + product;
                if (Math.multiplyHigh(factors[k], row[j]) != product >> 63
                        || ((total[j] ^ sum) & (product ^ sum)) < 0) {
                    return false;
                }
                total[j] = sum;
            }
        }
        return Arrays.equals(total, new long[n]);
    }

    private long[] inLongs(int row) {
        long[] known = whole[row];
        if (known == null) {
            known = Wholes.bits(exact.whole(row)) < 62
                    ? exact.whole(row).stream().mapToLong(BigInteger::longValue).toArray()
                    : TOO_LONG;
            whole[row] = known;
        }
        return known;
    }

    /** For rows of which all but the last are independent. Nothing rests on it. */
    private long @Nullable [] guess(int[] rows) {
        int last = rows.length - 1;
        long[][] matrix = new long[inLongs(rows[0]).length][rows.length];
        for (int k = 0; k <= last; k++) {
            long[] row = inLongs(rows[k]);
            for (int j = 0; j < Math.min(row.length, matrix.length); j++) {
                matrix[j][k] = row[j];
            }
        }
        long minor = 1;
        for (int k = 0; k < last; k++) {
            int found = k;
            while (found < matrix.length && matrix[found][k] == 0) {
                found++;
            }
            if (found == matrix.length || Math.abs(matrix[found][k]) >>> MINOR_BITS != 0) {
                return null;
            }
            long[] pivot = matrix[found];
            matrix[found] = matrix[k];
            matrix[k] = pivot;
            for (long[] other : matrix) {
                for (int l = k + 1; l <= last && other != pivot; l++) {
                    other[l] = quotient(other[l], pivot[k], other[k], pivot[l], minor);
                }
            }
            minor = pivot[k];
        }
        long[] factors = new long[rows.length];
        for (int k = 0; k <= last; k++) {
            factors[k] = k == last ? minor : -matrix[k][last];
        }
        return factors;
    }

    /** (ab - cd) / divisor. The products may overflow, so doubles give the leading digits, and longs the rest. */
    private static long quotient(long a, long b, long c, long d, long divisor) {
        if (Math.abs(divisor) == 1) {
            return (a * b - c * d) * divisor;
        }
        long near = (long) (((double) a * b - (double) c * d) / divisor);
        long rest = a * b - c * d - near * divisor;
        return rest == 0 ? near : near + rest / divisor;
    }
}
