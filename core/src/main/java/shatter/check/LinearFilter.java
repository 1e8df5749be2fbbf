package shatter.check;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.model.Lifted;
import shatter.model.Proposal;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Signs of weighted sums of features, in doubles with a proved error bound.
 *
 * <p>Columns and rows are scaled by powers of two until every entry is at most 1 in size, which changes no sign. An entry
 * is then off by at most 2^-52, and a sum of d products by less than (d + 4) 2^-52 times the sum of the weights' sizes,
 * underflow aside. A sum that is not larger than that has no known sign.
 */
public final class LinearFilter {
    private final Lifted model;
    /** Per feature: the power of two that its column was divided by. */
    private final long[] exponents;

    private final double[][] columns;
    private final double[] sums;

    public LinearFilter(Lifted model, Points points) {
        this.model = model;
        List<List<Rational>> rows = points.rows().stream().map(model::features).toList();
        exponents = IntStream.range(0, rows.get(0).size())
                .mapToLong(j -> exponentAbove(rows.stream().map(row -> row.get(j))))
                .toArray();
        columns = new double[exponents.length][rows.size()];
        sums = new double[rows.size()];
        for (int i = 0; i < rows.size(); i++) {
            List<Rational> row = rows.get(i);
            long exponent = exponentAbove(
                    IntStream.range(0, row.size()).mapToObj(j -> row.get(j).shift(-exponents[j])));
            for (int j = 0; j < row.size(); j++) {
                columns[j][i] = row.get(j).shift(-exponents[j] - exponent).approximate();
            }
        }
    }

    private static long exponentAbove(Stream<Rational> values) {
        return values.filter(value -> value.signum() != 0)
                .mapToLong(value -> value.magnitude().longValueExact() + 1)
                .max()
                .orElse(0);
    }

    /** A copy of one scaled feature, with an entry for each point. */
    public double[] column(int feature) {
        return columns[feature].clone();
    }

    /** The size past which a computed sum has the sign of the true one, for weights whose sizes add up to this. */
    public double errorBound(double size) {
        return size < 0x1p900 ? (columns.length + 4) * 0x1p-52 * size + 0x1p-1000 : Double.POSITIVE_INFINITY;
    }

    /** Sets the bits of the points with a positive sum. Returns how many points, from the first, have a known sign. */
    int label(Proposal.Weights weights, long[] labels) {
        if (weights.size() != columns.length || (model.isOriented() && !(weights.get(columns.length - 1) < 0))) {
            return 0;
        }
        double[] total = sums;
        Arrays.fill(total, 0);
        double size = 0;
        for (int j = 0; j < columns.length; j++) {
            double weight = weights.get(j);
            double[] column = columns[j];
            size += Math.abs(weight);
            if (weight != 0) {
                for (int i = 0; i < total.length; i++) {
                    total[i] += weight * column[i];
                }
            }
        }
        double bound = errorBound(size);
        for (int i = 0; i < total.length; i++) {
            if (!(Math.abs(total[i]) > bound)) {
                return i;
            }
            labels[i >> 6] |= (~Double.doubleToRawLongBits(total[i]) >>> 63) << i;
        }
        return total.length;
    }

    /** The same weights on the unscaled features, times the power of two that makes them the least whole numbers. */
    Witness witness(Proposal.Weights weights) {
        List<Rational> exact = IntStream.range(0, weights.size())
                .mapToObj(j -> Rational.from(weights.get(j)).shift(-exponents[j]))
                .toList();
        int twos = exact.stream()
                .filter(weight -> weight.signum() != 0)
                .mapToInt(weight -> weight.numerator().getLowestSetBit()
                        - weight.denominator().getLowestSetBit())
                .min()
                .orElse(0);
        return model.witness(exact.stream().map(weight -> weight.shift(-twos)).toList());
    }
}
