package shatter.fact.separation;

import java.io.Serializable;
import shatter.fact.separation.Design.SignedRow;
import shatter.number.Rational;

/**
 * The product a·w of rows with fixed weights, beside their {@linkplain Design#slack slack}. Every comparison is exact. It is tried in three ways:
 *
 * <ol>
 *   <li>In doubles, with the weights scaled to at most 1. A weight, an entry and the slack are each off by at most 2^-52 of their size,
 *       and each of the n products and sums by 2^-53. So the error is below (n + 8) 2^-52 (Σ |a_j w_j| + slack), and 2^-500 for underflow.
 *   <li>Where the entries are whole, or whole millionths, so is the product with whole weights. If it is smaller than that step, it is 0.
 *   <li>In fractions.
 * </ol>
 */
public final class Score implements Serializable {
    private static final long serialVersionUID = 1;
    private static final double MILLION = 1e6;

    /** A decimal with six places is then of 15 digits at most, and so is the shortest for its double. */
    private static final double SHORT = 1e9;

    private final Design design;
    private final Sum weights;
    private final int[] columns;
    private final double[] scaled;

    /** What a weight of 1 is scaled to. */
    private final double unit;

    private final boolean hasSlack;
    private final double scaledSlack;

    public Score(Design design, Sum weights) {
        this.design = design;
        this.weights = weights;
        columns = weights.numbers().stream().mapToInt(Integer::intValue).toArray();
        scaled = weights.scaled(design.size());
        unit = Math.scalb(1.0, -weights.bits());
        hasSlack = design.hasSlack(weights);
        scaledSlack = design.slack(weights).shift(-weights.bits()).approximate();
    }

    /** Roughly a·w, times a positive number that is the same for all rows. It decides nothing. */
    public double estimate(SignedRow row) {
        double sum = 0;
        for (int k = 0; k < row.count(); k++) {
            sum += scaled[row.column(k)] * row.approximate(row.column(k));
        }
        return sum;
    }

    /** Whether a·w is no further from 0 than the slack. */
    public boolean isWithinSlack(SignedRow row) {
        return compare(row, 1) <= 0 && (hasSlack ? compare(row, -1) >= 0 : compare(row, 0) == 0);
    }

    /** The sign of a·w less {@code slacks} times the slack, for -1, 0 or 1 of them. */
    public int compare(SignedRow row, int slacks) {
        boolean byRow = row.count() < columns.length;
        int terms = byRow ? row.count() : columns.length;
        double sum = -slacks * scaledSlack;
        double size = Math.abs(sum);
        for (int k = 0; k < terms; k++) {
            int column = byRow ? row.column(k) : columns[k];
            double term = scaled[column] * row.approximate(column);
            sum += term;
            size += Math.abs(term);
        }
        double error = (terms + 8) * 0x1p-52 * size + 0x1p-500;
        if (Math.abs(sum) > error) {
            return sum > 0 ? 1 : -1;
        }
        boolean plain = slacks == 0 || !hasSlack;
        // The true value is at most twice the error, and the third error covers the rounding of the step.
        if (plain && 3 * error < unit * step(row)) {
            return 0;
        }
        Rational threshold = plain ? Rational.ZERO : design.slack(weights).multiply(slacks);
        return weights.times(row::exact).subtract(threshold).signum();
    }

    /** A number of which the row's entries in these columns are whole multiples, or else 0. */
    private double step(SignedRow row) {
        double step = 1;
        for (int column : columns) {
            double entry = row.approximate(column);
            if (row.isSpelled(column)) {
                return 0;
            }
            // The shortest decimal of a whole double is whole.
            if (Math.rint(entry) != entry) {
                if (Math.abs(entry) >= SHORT || Math.rint(entry * MILLION) / MILLION != entry) {
                    return 0;
                }
                step = 1 / MILLION;
            }
        }
        return step;
    }
}
