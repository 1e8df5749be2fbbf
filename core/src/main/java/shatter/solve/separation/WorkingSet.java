package shatter.solve.separation;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.fact.separation.Design;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Sum;
import shatter.number.Rational;
import shatter.space.Positions;

/**
 * The rows that the driver holds, as doubles fit for solving. Each column is scaled to a typical size of 1. One that lies far from 0, as
 * years do, is first moved there, which changes only the weight of the intercept.
 */
final class WorkingSet {
    final Design design;
    final List<Observation> observations;
    final int width;

    private final double[] centres;
    private final double[] scales;
    private final Map<List<Sum>, List<Sparse>> rowsByAliases = new HashMap<>();

    /** Scaled, and 0 for columns that are not rounded. */
    final double[] radii;

    WorkingSet(Design design, List<Observation> observations) {
        this.design = design;
        this.observations = observations;
        width = design.size();
        double[] low = new double[width];
        double[] high = new double[width];
        int[] present = new int[width];
        Arrays.fill(low, Double.POSITIVE_INFINITY);
        Arrays.fill(high, Double.NEGATIVE_INFINITY);
        scales = new double[width];
        SignedRow row = design.row();
        for (Observation observation : observations) {
            row.load(observation);
            for (int k = 0; k < row.count(); k++) {
                int j = row.column(k);
                double value = row.approximate(j) * row.approximate(0);
                low[j] = Math.min(low[j], value);
                high[j] = Math.max(high[j], value);
                scales[j] += Math.abs(value);
                present[j] += value == 0 ? 0 : 1;
            }
        }
        centres = new double[width];
        radii = new double[width];
        for (int j = 0; j < width; j++) {
            double range = high[j] - low[j];
            boolean far =
                    range > Math.max(Double.MIN_NORMAL, 2 * design.column(j).radius())
                            && Math.max(low[j], -high[j]) > range;
            // A centre of few digits keeps the intercept short.
            centres[j] = far
                    ? BigDecimal.valueOf(low[j] + range / 2)
                            .setScale(1 - (int) Math.floor(StrictMath.log10(range)), RoundingMode.HALF_EVEN)
                            .doubleValue()
                    : 0;
            scales[j] = far ? range / 4 : scales[j] == 0 ? 1 : Math.max(Double.MIN_NORMAL, scales[j] / present[j]);
            radii[j] = design.column(j).radius() / scales[j];
        }
    }

    /** The signed rows, with 0 in the last column of each of these sums. */
    List<Sparse> rows(List<Sum> aliases) {
        return rowsByAliases.computeIfAbsent(aliases, unseen -> rows(aliases, new double[width]));
    }

    /** @param shift what is added to each */
    List<Sparse> rows(List<Sum> aliases, double[] shift) {
        SignedRow row = design.row();
        double[] dense = new double[width];
        List<Integer> aliased = Lists.map(aliases, Sum::last);
        return Lists.map(observations, observation -> {
            row.load(observation);
            Arrays.setAll(dense, j -> (row.approximate(j) - row.approximate(0) * centres[j]) / scales[j] + shift[j]);
            aliased.forEach(j -> dense[j] = 0);
            return Sparse.of(dense);
        });
    }

    /** All columns but the last ones of these sums. */
    List<Integer> columns(List<Sum> aliases) {
        return Lists.where(width, j -> aliases.stream().noneMatch(alias -> alias.last() == j));
    }

    double slack(double[] weights) {
        double slack = 0;
        for (int j = 0; j < width; j++) {
            slack += radii[j] * Math.abs(weights[j]);
        }
        return slack;
    }

    List<Integer> all() {
        return Positions.upTo(observations.size());
    }

    SignedRow signed(int row) {
        return design.row().load(observations.get(row));
    }

    /** A row's entries in some columns, times a positive number that makes them whole. */
    List<BigInteger> whole(int row, List<Integer> columns) {
        return Wholes.of(Lists.map(columns, signed(row)::exact));
    }

    boolean allMatch(List<Integer> rows, Predicate<SignedRow> test) {
        SignedRow row = design.row();
        return rows.stream().allMatch(i -> test.test(row.load(observations.get(i))));
    }

    /** The weights that pick out one column, less its centre. */
    Sum centred(int column) {
        return Sum.proportionalTo(
                column == 0
                        ? Map.of(0, Rational.ONE)
                        : Map.of(0, Observation.decimal(-centres[column]), column, Rational.ONE));
    }

    /** The weights on the scaled columns that give the same products, divided by 2^{@link Sum#bits}. */
    double[] scaled(Sum weights) {
        double[] scaled = weights.scaled(width);
        Arrays.setAll(scaled, j -> scaled[j] * scales[j]);
        Rational intercept = weights.times(j -> j == 0 ? Rational.ONE : Observation.decimal(centres[j]));
        scaled[0] = intercept.shift(-weights.bits()).approximate();
        return scaled;
    }

    /** The other way, with each weight rounded to so many digits once that of one column is 1, and without the others that are small. */
    Sum unscaled(double[] scaled, int column, double least, int digits) {
        double unit = Math.abs(scaled[column]) / scales[column];
        Map<Integer, Rational> weights = new HashMap<>();
        for (int j : Lists.where(width, j -> j == column || Math.abs(scaled[j]) > least)) {
            Rational weight = rounded(scaled[j] / scales[j] / unit, digits);
            weights.merge(j, weight, Rational::add);
            weights.merge(0, weight.multiply(Observation.decimal(-centres[j])), Rational::add);
        }
        return Sum.proportionalTo(weights);
    }

    /** 0 for what is no number, which leaves a proposal that fails its check. */
    static Rational rounded(double value, int digits) {
        return Double.isFinite(value)
                ? Rational.from(new BigDecimal(value).round(new MathContext(digits)))
                : Rational.ZERO;
    }

    /** The place of the entry that is largest in size, from some place on. */
    static int largest(double[] vector, int from) {
        return IntStream.range(from, vector.length)
                .reduce((best, j) -> Math.abs(vector[j]) > Math.abs(vector[best]) ? j : best)
                .orElse(0);
    }
}
