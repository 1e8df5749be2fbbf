package shatter.solve.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.ScaledRows;
import shatter.number.Rational;
import shatter.space.Positions;

/**
 * The rows of a problem in coordinates that suit doubles: the features are replaced by orthonormal combinations of them, and
 * then each row gets length 1. Neither step changes which labelings are separable, and after them it hardly matters how the
 * features were scaled, shifted or correlated.
 *
 * <p>Where a feature is within rounding of a combination of others, doubles cannot see what is left of it. Then that
 * combination is subtracted in whole numbers, as often as it takes.
 */
final class Frame {
    /** The bits of a coefficient that is subtracted exactly. */
    private static final int BITS = 60;

    /** A column of which less is left has lost its leading digits, which the search needs of every axis. */
    private static final double SHORTEST = 1e-6;

    /** The column became 2^shift times itself, less these multiples of the others. */
    private record Subtraction(int column, int shift, List<Integer> others, List<BigInteger> multiples) {}

    /** Of the problem's rows. */
    private final int width;
    /** The feature that each column started as. */
    private final List<Integer> features;
    /** Per column: the power of two that it was divided by on its way into doubles. */
    private final long[] exponents;

    private final List<Subtraction> subtractions;
    private final Orthogonal orthogonal;

    /** Not to be changed. */
    final double[][] rows;

    private Frame(
            FeatureRows exact,
            List<Integer> features,
            long[] exponents,
            List<Subtraction> subtractions,
            Orthogonal orthogonal) {
        this.width = exact.width();
        this.features = features;
        this.exponents = exponents;
        this.subtractions = subtractions;
        this.orthogonal = orthogonal;
        rows = orthogonal.rows(exact.size());
        for (double[] row : rows) {
            double length = Dense.length(row);
            Dense.scale(row, length > 0 ? 1 / length : 0);
        }
    }

    /** @param spanning features that span the others, which are only asked for if doubles cannot find them */
    static Frame of(ScaledRows filter, Supplier<List<Integer>> spanning) {
        int size = filter.rows().size();
        int width = filter.rows().width();
        double[][] rows = IntStream.range(0, size).mapToObj(filter::row).toArray(double[][]::new);
        Orthogonal orthogonal = new Orthogonal(Dense.transposed(rows, width), size, size, SHORTEST);
        long[] exponents = IntStream.range(0, width).mapToLong(filter::exponent).toArray();
        return orthogonal.taken.size() < Math.min(size, width)
                ? magnifying(filter, spanning.get(), new int[size])
                : new Frame(filter.rows(), Positions.upTo(width), exponents, List.of(), orthogonal);
    }

    /**
     * A frame in which each row counted 2^zoom times when the axes were chosen. Rows that count far more than the rest come
     * out well apart, however nearly dependent they are.
     *
     * @param features independent ones
     */
    static Frame magnifying(ScaledRows filter, List<Integer> features, int[] zoom) {
        FeatureRows exact = filter.rows();
        BigInteger[][] whole = features.stream()
                .map(j -> exact.column(j).toArray(BigInteger[]::new))
                .toArray(BigInteger[][]::new);
        long[] heights = new long[zoom.length];
        Arrays.setAll(heights, i -> exact.scale(i).magnitude().longValueExact() + filter.rowExponent(i) - zoom[i]);
        long[] exponents = new long[whole.length];
        List<Subtraction> subtractions = new ArrayList<>();
        // Each round shortens the columns that were left over by some 20 bits, which independent ones cannot bear.
        while (true) {
            double[][] columns = new double[whole.length][];
            for (int c = 0; c < whole.length; c++) {
                BigInteger[] column = whole[c];
                long exponent = IntStream.range(0, zoom.length)
                        .filter(i -> column[i].signum() != 0)
                        .mapToLong(i -> column[i].bitLength() - heights[i])
                        .max()
                        .orElse(0);
                exponents[c] = exponent;
                columns[c] = IntStream.range(0, zoom.length)
                        .mapToDouble(i -> approximate(column[i], -heights[i] - exponent))
                        .toArray();
            }
            Orthogonal orthogonal = new Orthogonal(columns, zoom.length, zoom.length, SHORTEST);
            if (orthogonal.taken.size() == whole.length) {
                return new Frame(exact, features, exponents, subtractions, orthogonal);
            }
            for (int c = 0; c < whole.length; c++) {
                if (!orthogonal.taken.contains(c)) {
                    subtractions.add(subtract(whole, exponents, orthogonal, c));
                }
            }
        }
    }

    private static double approximate(BigInteger number, long twos) {
        int dropped = Math.max(0, number.bitLength() - 62);
        return Math.scalb((double) number.shiftRight(dropped).longValue(), (int) Math.max(twos + dropped, -2000));
    }

    private static Subtraction subtract(BigInteger[][] whole, long[] exponents, Orthogonal orthogonal, int column) {
        List<Integer> others = orthogonal.taken;
        double[] nearest = orthogonal.onColumns(orthogonal.onAxes(column));
        long tallest = others.stream().mapToLong(k -> exponents[k]).max().orElseThrow();
        int shift = Math.toIntExact(BITS + Math.max(0, tallest - exponents[column]));
        List<BigInteger> multiples = Lists.of(
                nearest.length,
                k -> Rational.from(nearest[k])
                        .shift(shift + exponents[column] - exponents[others.get(k)])
                        .floor());
        BigInteger[] target = whole[column];
        Arrays.setAll(target, i -> target[i].shiftLeft(shift));
        for (int k = 0; k < nearest.length; k++) {
            BigInteger[] other = whole[others.get(k)];
            BigInteger multiple = multiples.get(k);
            Arrays.setAll(target, i -> target[i].subtract(multiple.multiply(other[i])));
        }
        return new Subtraction(column, shift, others, multiples);
    }

    /** The features that get a weight, ascending. */
    List<Integer> features() {
        return orthogonal.taken.stream().map(features::get).sorted().toList();
    }

    /** The same weights on the exact features. */
    List<Rational> exactWeights(double[] onAxes) {
        double[] onColumns = orthogonal.onAllColumns(onAxes, features.size());
        Rational[] weights = new Rational[width];
        Arrays.fill(weights, Rational.ZERO);
        for (int c = 0; c < onColumns.length; c++) {
            weights[features.get(c)] = Rational.from(onColumns[c]).shift(-exponents[c]);
        }
        for (int s = subtractions.size() - 1; s >= 0; s--) {
            Subtraction undone = subtractions.get(s);
            Rational weight = weights[features.get(undone.column)];
            for (int k = 0; k < undone.others.size(); k++) {
                int other = features.get(undone.others.get(k));
                weights[other] = weights[other].subtract(weight.multiply(Rational.of(undone.multiples.get(k))));
            }
            weights[features.get(undone.column)] = weight.shift(undone.shift);
        }
        return List.of(weights);
    }
}
