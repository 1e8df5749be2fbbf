package shatter.solve.separation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import shatter.check.linear.Dense;
import shatter.solve.Triangle;

/**
 * Finds the sum of rows, with shares that are not negative, that is nearest to a target. What is left over is the <em>gap</em>, that sum
 * less the target. No row has a negative product with it, so it is either 0 or a direction that separates the target from the rows.
 *
 * <p>The rows with a positive share are held as orthonormal axes times a {@link Triangle}. A row that opposes the gap joins them, and one whose
 * share falls to 0 on the way leaves. The next target starts from the rows that the last one held.
 */
final class ConeProjection {
    /** The cosine below which a row counts as square to a direction. */
    static final double TOLERANCE = 1e-9;

    /** A gap is 0 if it is this small a part of the terms that make it. */
    private static final double NOISE = 1e-13;

    /** The worst of so many rows joins, which takes more steps than the worst of all, and much less time. */
    private static final int BLOCK = 256;

    private final List<Sparse> rows;
    private final int n;
    private final double[][] axes;
    private final Triangle triangle = new Triangle();
    private final List<Integer> held = new ArrayList<>();

    /** By row. */
    private final double[] shares;

    private final boolean[] withdrawn;

    /** On the axes. */
    private final double[] target;

    private final boolean urgentFirst;
    private int next;
    private long steps;

    /** @param urgentFirst whether the rows that matter most come first, so that each search for one starts there */
    ConeProjection(List<Sparse> rows, int n, boolean urgentFirst) {
        this.rows = rows;
        this.n = n;
        this.urgentFirst = urgentFirst;
        shares = new double[rows.size()];
        withdrawn = new boolean[rows.size()];
        target = new double[n];
        axes = new double[n][n];
        for (int k = 0; k < n; k++) {
            axes[k][k] = 1;
        }
    }

    /** From now on the row does not join. */
    void withdraw(int row) {
        withdrawn[row] = true;
    }

    /** The gap as a unit vector, or zeros if there is none. If the steps run out, it is only the best so far. */
    double[] gap(double[] wanted) {
        return gap(wanted, direction -> 0);
    }

    /** @param allowance how negative a row's product with a direction may be, beyond the tolerance */
    double[] gap(double[] wanted, ToDoubleFunction<double[]> allowance) {
        Sparse sparse = Sparse.of(wanted);
        Arrays.setAll(target, k -> sparse.dot(axes[k]));
        double[] gap = new double[n];
        for (long last = steps + 1000 + 100L * n; steps < last; steps++) {
            settle();
            double length = Math.sqrt(Dense.dot(target, target, held.size(), n));
            double terms = sparse.length;
            for (int row : held) {
                terms += shares[row] * rows.get(row).length;
            }
            if (!(length > NOISE * terms)) {
                return new double[n];
            }
            Dense.combine(gap, target, axes, held.size(), n);
            Dense.scale(gap, -1 / length);
            int joining = opposing(gap, allowance.applyAsDouble(gap));
            if (joining < 0) {
                break;
            }
            join(joining);
        }
        return gap;
    }

    /** From each row that has a share to that share. */
    Map<Integer, Double> shares() {
        Map<Integer, Double> positive = new TreeMap<>();
        held.stream().filter(row -> shares[row] > 0).forEach(row -> positive.put(row, shares[row]));
        return positive;
    }

    /** About how many products it has worked out. */
    double work() {
        return (double) steps * n * (n + BLOCK);
    }

    private int opposing(double[] gap, double allowance) {
        next = urgentFirst ? 0 : next;
        int worst = -1;
        double least = -TOLERANCE;
        for (int seen = 0; seen < rows.size() && (worst < 0 || seen % BLOCK != 0); seen++) {
            Sparse row = rows.get(next);
            double product = withdrawn[next] ? 0 : row.dot(gap) + allowance;
            if (product < least * row.length) {
                least = product / row.length;
                worst = next;
            }
            next = next + 1 == rows.size() ? 0 : next + 1;
        }
        return worst;
    }

    /** The unused axes are mirrored so that the first of them points along what is new in the row. */
    private void join(int row) {
        int size = held.size();
        double[] normal = new double[n];
        Arrays.setAll(normal, k -> rows.get(row).dot(axes[k]));
        double height = -Math.copySign(Math.sqrt(Dense.dot(normal, normal, size, n)), normal[size]);
        triangle.add(normal, height);
        held.add(row);
        shares[row] = 0;
        normal[size] -= height;
        double factor = 1 / (height * normal[size]);
        double[] inSpace = new double[n];
        Dense.combine(inSpace, normal, axes, size, n);
        for (int k = size; k < n; k++) {
            if (normal[k] != 0) {
                Dense.add(axes[k], factor * normal[k], inSpace, 0, n);
            }
        }
        Dense.add(target, factor * Dense.dot(normal, target, size, n), normal, size, n);
    }

    /** Moves the shares towards the best for the rows held, and drops each row whose share reaches 0 before they get there. */
    private void settle() {
        while (true) {
            double[] best = triangle.solve(target, held.size());
            double way = 1;
            int leaving = -1;
            for (int k = best.length - 1; k >= 0; k--) {
                double share = shares[held.get(k)];
                if (best[k] < 0 && share <= way * (share - best[k])) {
                    way = share / (share - best[k]);
                    leaving = k;
                }
            }
            for (int k = 0; k < best.length; k++) {
                shares[held.get(k)] = Math.max(0, shares[held.get(k)] * (1 - way) + way * best[k]);
            }
            if (leaving < 0) {
                return;
            }
            steps++;
            held.remove(leaving);
            for (Triangle.Rotation rotation : triangle.remove(leaving)) {
                rotation.turn(target);
                rotation.turn(axes, 0, n);
            }
        }
    }
}
