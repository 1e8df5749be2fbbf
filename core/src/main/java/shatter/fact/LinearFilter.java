package shatter.fact;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.Dense;
import shatter.check.linear.ScaledRows;
import shatter.leaves.Prefix;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Signs of weighted sums of features, in doubles with a proved error bound.
 *
 * <p>A scaled entry is at most 1 in size and off by at most 2^-52, so a sum of d products is off by less than (d + 4) 2^-52 times
 * the sum of the weights' sizes, underflow aside. A sum that is not larger than that has no known sign.
 *
 * <p>On rounded points a sum must also clear the sum of radius times |weight|. The radii are scaled as for the row that was
 * enlarged most, and then by 1 + 2^-30, which covers their rounding and that of a sum of up to a million terms.
 */
public final class LinearFilter extends ScaledRows {
    private final Lifted model;
    private final int features;
    private final Balances balances = new Balances(this);

    /** Padded with zeros to whole groups, so that every pass over the sums takes a full group. */
    private final double[][] columns;

    private final double[] sums;
    private final double[] current;
    private final double[] proposed;
    private final long[] positive;
    private final long[] unknown;

    /** Scaled. Empty for points that are taken at their word. */
    private final double[] radii;

    private double reach;

    /** @param radii as {@link Model#radii} has them */
    public LinearFilter(Lifted model, Points points, List<Rational> radii) {
        super(model, points);
        this.model = model;
        features = rows().width();
        columns = new double[(features + Dense.GROUP - 1) / Dense.GROUP * Dense.GROUP][points.size()];
        for (int i = 0; i < points.size(); i++) {
            double[] row = row(i);
            for (int j = 0; j < features; j++) {
                columns[j][i] = row[j];
            }
        }
        current = new double[columns.length];
        proposed = new double[features];
        positive = new long[(points.size() + 63) / 64];
        unknown = new long[positive.length];
        // The state of an evaluation at zero weights.
        Arrays.fill(unknown, -1);
        sums = new double[points.size()];
        long least = IntStream.range(0, rows().size())
                .mapToLong(this::rowExponent)
                .min()
                .orElseThrow();
        this.radii = IntStream.range(0, radii.size())
                .mapToDouble(j -> radii.get(j).shift(-exponent(j) - least).approximate() * (1 + 0x1p-30))
                .toArray();
    }

    public Balances balances() {
        return balances;
    }

    /** Whether the rows, each of which must be a point of the prefix or the demand, cancel under its labels. */
    public boolean cancels(Prefix prefix, Balance balance) {
        int[] rows = balance.rows();
        int[] signs = new int[rows.length];
        for (int k = 0; k < rows.length; k++) {
            boolean demand = model.isOriented() && rows[k] == sums.length;
            if (!demand && (rows[k] < 0 || rows[k] >= prefix.depth())) {
                return false;
            }
            signs[k] = demand || prefix.get(rows[k]) ? 1 : -1;
        }
        return balances.holds(rows, signs);
    }

    /** The size past which a computed sum has the sign of the true one, for weights whose sizes add up to this. */
    private double errorBound(double size) {
        return size < 0x1p900 ? (features + 4) * 0x1p-52 * size + 0x1p-1000 : Double.POSITIVE_INFINITY;
    }

    /** Computes every point's sum, unless these are the weights of the last call. Solvers may use it for their search. */
    public void evaluate(double[] weights) {
        if (Arrays.equals(weights, 0, features, current, 0, features)) {
            return;
        }
        System.arraycopy(weights, 0, current, 0, features);
        Dense.combine(sums, current, columns, 0, columns.length);
        reach = 0;
        for (int j = 0; j < radii.length; j++) {
            reach += radii[j] * Math.abs(current[j]);
        }
        double bound = errorBound(Dense.sumOfSizes(current)) + reach;
        for (int word = 0; word < positive.length; word++) {
            long negative = 0;
            long doubtful = 0;
            for (int i = Math.min(sums.length, 64 * word + 64) - 1; i >= 64 * word; i--) {
                negative = negative << 1 | Double.doubleToRawLongBits(sums[i]) >>> 63;
                if (!(Math.abs(sums[i]) > bound)) {
                    doubtful |= 1L << i;
                }
            }
            positive[word] = ~negative;
            unknown[word] = doubtful;
        }
    }

    /** How far the points' rounding could move a sum of the last evaluation. */
    public double reach() {
        return reach;
    }

    /** A point's sum at the last evaluation, roughly. */
    public double sum(int point) {
        return sums[point];
    }

    /** Of 64 points, those that the last evaluation did not show to have the labels of the prefix. */
    public long violations(Prefix prefix, int word) {
        return ((positive[word] ^ prefix.word(word)) | unknown[word]) & Prefix.firstBits(prefix.depth(), word);
    }

    /** Sets the bits of the points with a positive sum. Returns how many points, from the first, have a known sign. */
    public int label(Weights weights, long[] labels) {
        if (weights.size() != features || (model.isOriented() && !(weights.get(features - 1) < 0))) {
            return 0;
        }
        for (int j = 0; j < features; j++) {
            proposed[j] = weights.get(j);
        }
        evaluate(proposed);
        for (int word = 0; word < positive.length; word++) {
            labels[word] = positive[word];
            if (unknown[word] != 0) {
                return 64 * word + Long.numberOfTrailingZeros(unknown[word]);
            }
        }
        return sums.length;
    }

    /** The same weights on the unscaled features, times the power of two that makes them the least whole numbers. */
    public Witness witness(Weights weights) {
        List<Rational> exact =
                Lists.of(weights.size(), j -> Rational.from(weights.get(j)).shift(-exponent(j)));
        int twos = exact.stream()
                .filter(weight -> weight.signum() != 0)
                .mapToInt(weight -> weight.numerator().getLowestSetBit()
                        - weight.denominator().getLowestSetBit())
                .min()
                .orElse(0);
        return model.witness(exact.stream().map(weight -> weight.shift(-twos)).toList());
    }
}
