package shatter.fact.separation;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.separation.Design.SignedRow;
import shatter.number.Rational;

/**
 * Whether some rows leave no direction open on some columns: the only v with a·v ≥ 0 on all of them is 0, even if each entry moves
 * within its radius. The evidence is a positive multiplier for each row, under which they cancel or nearly so.
 *
 * <p><b>In doubles.</b> Let M be the rows times their multipliers, with each column scaled. Let c_k bound the sum of column k, plus
 * twice the total by which its entries may differ from the true ones. If no true product with v is negative, the sum of their sizes is
 * their sum, so S = |Mv|_1 ≤ Σ c_k |v_k|. Take any matrix L, let u_k be the largest size in its row k and U the largest of all, and let
 * no row of I - LM have sizes that sum to more than g ≤ 1/2. From v = LMv + (I - LM)v, |v_k| ≤ (u_k + 2gU) S. So if Σ c_k (u_k + 2gU)
 * is below 1, then S = 0 and v = 0.
 *
 * <p><b>Exactly,</b> for rows too near to dependent for that, and without radii. If they cancel exactly, each a·v is 0. If they have
 * full rank modulo a prime, they have full rank.
 */
final class Spanning {
    /** It leaves room for the rounding of the bounds, which are sums of positive terms. */
    private static final double SAFE = 0.99;

    /** Past this, the elimination modulo a prime could overflow. */
    private static final int MOST_RANK = 2000;

    private Spanning() {}

    /** @param multipliers positive, and one for each row */
    static boolean holds(Design design, List<SignedRow> rows, List<Rational> multipliers, List<Integer> columns) {
        return inDoubles(design, rows, multipliers, columns, true)
                || (columns.stream()
                                .allMatch(j -> design.column(j).radius() == 0
                                        && total(rows, multipliers, j).signum() == 0)
                        && hasFullRank(rows, columns));
    }

    /** Whether only v = 0 has a·v = 0 on all the rows, within the radii. The bound is the same, and then needs no sums of columns. */
    static boolean areIndependent(Design design, List<SignedRow> rows, List<Integer> columns) {
        return inDoubles(design, rows, Collections.nCopies(rows.size(), Rational.ONE), columns, false);
    }

    private static boolean inDoubles(
            Design design,
            List<SignedRow> rows,
            List<Rational> multipliers,
            List<Integer> columns,
            boolean mustCancel) {
        int m = rows.size();
        int n = columns.size();
        BigInteger twos = multipliers.stream()
                .max(Rational::compareTo)
                .orElse(Rational.ONE)
                .magnitude()
                .negate();
        // Any multipliers will do that are not negative, so these doubles are taken for them.
        double[] y = new double[m];
        Arrays.setAll(y, i -> multipliers.get(i).shift(twos).approximate());
        double total = Arrays.stream(y).sum();
        double[][] matrix = new double[n][m];
        double[] c = new double[n];
        double[] rowSizes = new double[m];
        for (int k = 0; k < n; k++) {
            int column = columns.get(k);
            Arrays.setAll(matrix[k], i -> y[i] * rows.get(i).approximate(column));
            // Scaled by no more than this, an underflow stays below 2^-600.
            double scale = Math.scalb(1.0, Math.min(400, -Math.getExponent(Dense.largest(matrix[k]))));
            Dense.scale(matrix[k], scale);
            double sum = 0;
            for (int i = 0; i < m; i++) {
                sum += matrix[k][i];
                rowSizes[i] += Math.abs(matrix[k][i]);
            }
            c[k] = (mustCancel ? Math.abs(sum) : 0)
                    + (m + 16) * 0x1p-52 * Dense.sumOfSizes(matrix[k])
                    + 0x1p-500
                    + 2 * total * design.column(column).radius() * scale;
        }
        double[][] left = leftInverse(matrix);
        double g = 0;
        double[] u = new double[n];
        for (int k = 0; k < n; k++) {
            double sizes = 0x1p-500;
            for (int l = 0; l < n; l++) {
                sizes += Math.abs((k == l ? 1 : 0) - Dense.dot(left[k], matrix[l]));
            }
            for (int i = 0; i < m; i++) {
                sizes += (m + 2) * 0x1p-52 * Math.abs(left[k][i]) * rowSizes[i];
            }
            g = Math.max(g, sizes);
            u[k] = Dense.largest(left[k]);
        }
        return g < SAFE / 2 && Dense.dot(c, u) + 2 * g * Dense.largest(u) * Dense.sumOfSizes(c) < SAFE;
    }

    /** Roughly, by Gram-Schmidt done twice over. Nothing rests on it. */
    private static double[][] leftInverse(double[][] columns) {
        int n = columns.length;
        double[][] axes = new double[n][];
        double[][] triangle = new double[n][n];
        for (int k = 0; k < n; k++) {
            axes[k] = columns[k].clone();
            for (int step = 0; step < 2 * k; step++) {
                double share = Dense.dot(axes[step % k], axes[k]);
                if (share != 0) {
                    triangle[step % k][k] += share;
                    Dense.add(axes[k], -share, axes[step % k], 0, axes[k].length);
                }
            }
            triangle[k][k] = Dense.length(axes[k]);
            Dense.scale(axes[k], 1 / triangle[k][k]);
        }
        for (int k = n - 1; k >= 0; k--) {
            Dense.scale(axes[k], -1);
            Dense.addCombination(axes[k], triangle[k], axes, k + 1, n, axes[k].length);
            Dense.scale(axes[k], -1 / triangle[k][k]);
        }
        return axes;
    }

    /** One entry of the sum of the rows, each times its multiplier. */
    static Rational total(List<SignedRow> rows, List<Rational> multipliers, int column) {
        return Rational.sum(Lists.of(rows.size(), i -> rows.get(i).exact(column).multiply(multipliers.get(i))));
    }

    private static boolean hasFullRank(List<SignedRow> rows, List<Integer> columns) {
        List<List<BigInteger>> whole = Lists.map(rows, row -> Wholes.of(Lists.map(columns, row::exact)));
        return columns.size() <= MOST_RANK
                && Lifting.ofIndependent(Lists.of(columns.size(), k -> Lists.map(whole, row -> row.get(k))))
                        .isPresent();
    }
}
