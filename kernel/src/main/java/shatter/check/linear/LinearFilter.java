package shatter.check.linear;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Weights;
import shatter.space.Points;
import shatter.space.Prefix;

/**
 * Signs of weighted sums of features, in doubles with a proved error bound.
 *
 * <p>Columns and rows are scaled by powers of two until every entry is at most 1 in size, which changes no sign. An entry
 * is then off by at most 2^-52, and a sum of d products by less than (d + 4) 2^-52 times the sum of the weights' sizes,
 * underflow aside. A sum that is not larger than that has no known sign.
 *
 * <p>On rounded points a sum must also clear the sum of radius times |weight|. The radii are scaled as for the row that was
 * enlarged most, and then by 1 + 2^-30, which covers their rounding and that of a sum of up to a million terms.
 */
public final class LinearFilter {
    private static final long OF_ZERO = Long.MIN_VALUE;

    private final Lifted model;
    /** Per feature: the power of two that its column was divided by. */
    private final long[] exponents;

    private final FeatureRows exact;
    /** Per row: the power of two that it was then divided by. */
    private final long[] rowExponents;

    private final double[][] scaled;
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

    public LinearFilter(Lifted model, Points points) {
        this(model, points, List.of());
    }

    /** @param radii as {@link Model#radii} has them */
    public LinearFilter(Lifted model, Points points, List<Rational> radii) {
        this.model = model;
        exact = new FeatureRows(model, points);
        List<double @Nullable []> quick = IntStream.range(0, exact.size())
                .<double @Nullable []>mapToObj(i ->
                        i < points.size() ? model.quickFeatures(points.get(i)).orElse(null) : null)
                .toList();
        exponents = columnExponents(exact, quick);
        columns = new double[(exponents.length + Dense.GROUP - 1) / Dense.GROUP * Dense.GROUP][points.size()];
        current = new double[columns.length];
        proposed = new double[exponents.length];
        positive = new long[(points.size() + 63) / 64];
        unknown = new long[positive.length];
        // The state of an evaluation at zero weights.
        Arrays.fill(unknown, -1);
        sums = new double[points.size()];
        rowExponents = new long[exact.size()];
        scaled = new double[exact.size()][exponents.length];
        for (int i = 0; i < exact.size(); i++) {
            double[] near = quick.get(i);
            rowExponents[i] = rowExponent(exponentsAbove(exact, i, near), exponents);
            for (int j = 0; j < exponents.length; j++) {
                long twos = -exponents[j] - rowExponents[i];
                scaled[i][j] = near == null
                        ? exact.exact(i).get(j).shift(twos).approximate()
                        : Math.scalb(near[j], Math.toIntExact(twos));
                if (i < points.size()) {
                    columns[j][i] = scaled[i][j];
                }
            }
        }
        long least = Arrays.stream(rowExponents).min().orElseThrow();
        this.radii = IntStream.range(0, radii.size())
                .mapToDouble(j -> radii.get(j).shift(-exponents[j] - least).approximate() * (1 + 0x1p-30))
                .toArray();
    }

    /** Row by row, as the numbers lie in memory. */
    private static long[] columnExponents(FeatureRows exact, List<double @Nullable []> quick) {
        long[] exponents = new long[exact.width()];
        Arrays.fill(exponents, OF_ZERO);
        for (int i = 0; i < exact.points(); i++) {
            long[] above = exponentsAbove(exact, i, quick.get(i));
            Arrays.setAll(exponents, j -> Math.max(exponents[j], above[j]));
        }
        Arrays.setAll(exponents, j -> exponents[j] == OF_ZERO ? 0 : exponents[j]);
        return exponents;
    }

    private static long rowExponent(long[] above, long[] exponents) {
        long exponent = OF_ZERO;
        for (int j = 0; j < exponents.length; j++) {
            exponent = Math.max(exponent, above[j] == OF_ZERO ? OF_ZERO : above[j] - exponents[j]);
        }
        return exponent == OF_ZERO ? 0 : exponent;
    }

    /** For each feature of a row, that of a power of two above its size. */
    private static long[] exponentsAbove(FeatureRows exact, int row, double @Nullable [] near) {
        long[] above = new long[exact.width()];
        for (int j = 0; j < above.length; j++) {
            if (near != null) {
                above[j] = near[j] == 0 ? OF_ZERO : Math.getExponent(near[j]) + 1;
            } else {
                Rational value = exact.exact(row).get(j);
                above[j] = value.signum() == 0 ? OF_ZERO : value.magnitude().longValueExact() + 1;
            }
        }
        return above;
    }

    public FeatureRows rows() {
        return exact;
    }

    /** The power of two that a feature was divided by. */
    public long exponent(int feature) {
        return exponents[feature];
    }

    /** The power of two that a row was divided by. */
    public long rowExponent(int row) {
        return rowExponents[row];
    }

    /** A copy of one scaled row. Each entry is off by at most 2^-52 of its size, underflow aside. */
    public double[] row(int row) {
        return scaled[row].clone();
    }

    /** The sum of some scaled rows, each times its factor. It is exact until it is rounded, as an entry of a row is. */
    double[] exactSum(int[] rows, double[] factors) {
        List<Rational> total = exact.sum(
                rows, Lists.of(rows.length, k -> Rational.from(factors[k]).shift(-rowExponents[rows[k]])));
        return IntStream.range(0, total.size())
                .mapToDouble(j -> total.get(j).shift(-exponents[j]).approximate())
                .toArray();
    }

    /** The size past which a computed sum has the sign of the true one, for weights whose sizes add up to this. */
    public double errorBound(double size) {
        return size < 0x1p900 ? (exponents.length + 4) * 0x1p-52 * size + 0x1p-1000 : Double.POSITIVE_INFINITY;
    }

    /** Computes every point's sum, unless these are the weights of the last call. Solvers may use it for their search. */
    public void evaluate(double[] weights) {
        int n = exponents.length;
        if (Arrays.equals(weights, 0, n, current, 0, n)) {
            return;
        }
        System.arraycopy(weights, 0, current, 0, n);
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
        int n = exponents.length;
        if (weights.size() != n || (model.isOriented() && !(weights.get(n - 1) < 0))) {
            return 0;
        }
        for (int j = 0; j < n; j++) {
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
                Lists.of(weights.size(), j -> Rational.from(weights.get(j)).shift(-exponents[j]));
        int twos = exact.stream()
                .filter(weight -> weight.signum() != 0)
                .mapToInt(weight -> weight.numerator().getLowestSetBit()
                        - weight.denominator().getLowestSetBit())
                .min()
                .orElse(0);
        return model.witness(exact.stream().map(weight -> weight.shift(-twos)).toList());
    }
}
