package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.fact.Balance;
import shatter.fact.LinearFilter;
import shatter.fact.Weights;
import shatter.leaves.Prefix;
import shatter.proof.Proposal;
import shatter.solve.Interrupts;

/**
 * The {@link DualSimplex} on the signed features of a prefix. A child in the tree differs from its ancestor by a few rows, so it
 * starts from that basis.
 */
final class FloatSimplex {
    private static final double TOLERANCE = 1e-12;

    private final int n;
    private final int points;
    private final LinearFilter filter;
    private final int[] used;
    /** On the features that are used. An oriented class has one after the points, which asks for a negative last weight. */
    private final double[][] rows;

    private final double[] all;
    private final double[] signed;
    private final DualSimplex steps;
    private int entering;
    private double least;

    /** @param used the features that get a weight */
    FloatSimplex(LinearFilter filter, List<Integer> used) {
        this.used = used.stream().mapToInt(Integer::intValue).toArray();
        n = used.size();
        this.filter = filter;
        points = filter.rows().points();
        rows = new double[filter.rows().size()][];
        Arrays.setAll(rows, i -> Dense.pick(filter.row(i), this.used));
        all = new double[filter.rows().width()];
        signed = new double[n];
        steps = new DualSimplex(n, TOLERANCE);
    }

    /**
     * A proposal that the checker accepts, or null.
     *
     * @param telling points to look at first, if they are far fewer than all
     * @param afresh whether to start from nothing if the ancestor's basis fails
     */
    @Nullable
    Proposal propose(Prefix prefix, int level, int[] telling, boolean afresh) {
        DualSimplex.Basis basis = steps.basis(level);
        Proposal found = null;
        if (level > 0) {
            basis.copy(steps.basis(level - 1));
            found = solve(prefix, basis, telling);
        }
        if (found == null && afresh) {
            basis.reset();
            found = solve(prefix, basis, telling);
        }
        if (found == null) {
            basis.reset();
        }
        return found;
    }

    private @Nullable Proposal solve(Prefix prefix, DualSimplex.Basis basis, int[] telling) {
        double[] weights = basis.weights();
        int most = steps.start();
        for (int pivots = 0; pivots < most; pivots++) {
            Interrupts.check();
            entering = -1;
            least = 0;
            // In the tree it is nearly always the newest point that the ancestor's weights get wrong.
            if (pivots == 0) {
                consider(prefix, weights, prefix.depth() - 1);
            }
            if (entering < 0 && 8 * telling.length < points) {
                for (int point : telling) {
                    consider(prefix, weights, point);
                }
            }
            if (entering < 0) {
                considerAll(prefix, weights);
                // The points' rounding must not take up much of the margin of 1 that the rows are asked for.
                if (entering < 0 || filter.reach() > 0.5) {
                    return entering < 0 ? new Weights(all) : null;
                }
            }
            double[] row = rows[entering];
            double sign = entering == points || prefix.get(entering) ? 1 : -1;
            for (int j = 0; j < n; j++) {
                signed[j] = sign * row[j];
            }
            if (!steps.enter(basis, entering, signed, least)) {
                Balance balance = new Balance(steps.support(basis, entering));
                return filter.cancels(prefix, balance) ? balance : null;
            }
        }
        return null;
    }

    private void consider(Prefix prefix, double[] weights, int point) {
        double[] row = rows[point];
        double sum = 0;
        for (int j = 0; j < n; j++) {
            sum += weights[j] * row[j];
        }
        offer(point, prefix.get(point) ? sum : -sum);
    }

    /** The filter says which rows are not certainly positive. */
    private void considerAll(Prefix prefix, double[] weights) {
        for (int j = 0; j < n; j++) {
            all[used[j]] = weights[j];
        }
        filter.evaluate(all);
        least = Double.POSITIVE_INFINITY;
        for (int word = 0; 64 * word < prefix.depth(); word++) {
            for (long left = filter.violations(prefix, word); left != 0; left &= left - 1) {
                int point = 64 * word + Long.numberOfTrailingZeros(left);
                offer(point, -Math.abs(filter.sum(point)));
            }
        }
        if (rows.length > points && !(weights[n - 1] < 0)) {
            offer(points, Dense.dot(weights, rows[points]));
        }
    }

    private void offer(int row, double value) {
        if (!(value >= least)) {
            least = value;
            entering = row;
        }
    }
}
