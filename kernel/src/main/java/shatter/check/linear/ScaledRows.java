package shatter.check.linear;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * The {@link FeatureRows} in doubles. Columns and rows are scaled by powers of two until every entry is at most 1 in size, which
 * changes no sign. An entry is then off by at most 2^-52 of its size, underflow aside.
 */
public class ScaledRows {
    private static final long OF_ZERO = Long.MIN_VALUE;

    private final FeatureRows exact;
    private final long[] exponents;
    private final long[] rowExponents;
    private final double[][] scaled;

    public ScaledRows(Lifted model, Points points) {
        exact = new FeatureRows(model, points);
        List<Optional<double[]>> quick =
                Lists.of(exact.size(), i -> i < points.size() ? model.quickFeatures(points.get(i)) : Optional.empty());
        exponents = new long[exact.width()];
        Arrays.fill(exponents, OF_ZERO);
        // Row by row, as the numbers lie in memory.
        for (int i = 0; i < points.size(); i++) {
            double[] near = quick.get(i).orElse(null);
            for (int j = 0; j < exponents.length; j++) {
                exponents[j] = Math.max(exponents[j], exponentAbove(i, j, near));
            }
        }
        Arrays.setAll(exponents, j -> exponents[j] == OF_ZERO ? 0 : exponents[j]);
        rowExponents = new long[exact.size()];
        scaled = new double[exact.size()][];
        Arrays.setAll(scaled, i -> scale(i, quick.get(i).orElse(null)));
    }

    private double[] scale(int row, double @Nullable [] near) {
        long most = OF_ZERO;
        for (int j = 0; j < exponents.length; j++) {
            long above = exponentAbove(row, j, near);
            most = above == OF_ZERO ? most : Math.max(most, above - exponents[j]);
        }
        rowExponents[row] = most == OF_ZERO ? 0 : most;
        double[] entries = new double[exponents.length];
        for (int j = 0; j < entries.length; j++) {
            long twos = -exponents[j] - rowExponents[row];
            entries[j] = near == null
                    ? exact.exact(row).get(j).shift(twos).approximate()
                    : Math.scalb(near[j], Math.toIntExact(twos));
        }
        return entries;
    }

    /** That of a power of two above an entry's size. */
    private long exponentAbove(int row, int feature, double @Nullable [] near) {
        if (near != null) {
            return near[feature] == 0 ? OF_ZERO : Math.getExponent(near[feature]) + 1;
        }
        Rational value = exact.exact(row).get(feature);
        return value.signum() == 0 ? OF_ZERO : value.magnitude().longValueExact() + 1;
    }

    public final FeatureRows rows() {
        return exact;
    }

    /** The power of two that a feature was divided by. */
    public final long exponent(int feature) {
        return exponents[feature];
    }

    /** The power of two that a row was then divided by. */
    public final long rowExponent(int row) {
        return rowExponents[row];
    }

    /** A copy of one scaled row. */
    public final double[] row(int row) {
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
}
