package shatter.solve.separation;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.fact.separation.Sum;
import shatter.number.Rational;

/**
 * The weights that are 0 on the overlapping rows, by their coordinates on a basis. Whatever doubles are chosen for those, the exact
 * weights are still exactly 0 there.
 */
final class Directions {
    /** Rounded weights must keep this share of the margin. */
    private static final double KEPT_MARGIN = 0.9;

    private final WorkingSet set;
    private final List<Sum> basis;

    /** Per basis sum: its scaled weights, with 1 for the largest. */
    private final double[][] scaled;

    /** Per basis sum: its weights on the columns as they are, for the same multiple of it. */
    private final double[][] weights;

    /** The separated rows, by their products with the basis. */
    final List<Sparse> rows;

    Directions(WorkingSet set, List<Sum> aliases, List<Sum> free, List<Integer> separated) {
        this.set = set;
        // If nothing overlaps any basis will do, and centred columns are the better one.
        basis = free.get(0).last() == 0 ? Lists.map(free, sum -> set.centred(sum.last())) : free;
        scaled = basis.stream().map(set::scaled).toArray(double[][]::new);
        weights = basis.stream().map(sum -> sum.scaled(set.width)).toArray(double[][]::new);
        for (int f = 0; f < size(); f++) {
            Dense.scale(weights[f], 1 / Dense.largest(scaled[f]));
            Dense.scale(scaled[f], 1 / Dense.largest(scaled[f]));
        }
        List<Sparse> byColumn = Lists.map(List.of(Dense.transposed(scaled, set.width)), Sparse::of);
        List<Sparse> all = set.rows(aliases);
        rows = Lists.map(separated, i -> {
            Sparse row = all.get(i);
            double[] products = new double[size()];
            for (int k = 0; k < row.places.length; k++) {
                byColumn.get(row.places[k]).addTo(products, row.values[k]);
            }
            Arrays.setAll(products, f -> Math.abs(products[f]) > 0x1p-48 * row.length ? products[f] : 0);
            return Sparse.of(products);
        });
    }

    int size() {
        return basis.size();
    }

    /** The weights with the widest margin, in as few digits as keep most of it. */
    Sum widest() {
        // With a 1 added to each row, the gap to the last axis has the same positive product with all the rows that
        // have a share.
        double[] target = new double[size() + 1];
        target[size()] = 1;
        List<Sparse> lifted = Lists.map(rows, row -> {
            double[] entries = target.clone();
            row.addTo(entries, 1);
            return Sparse.of(entries);
        });
        double[] best = Arrays.copyOf(new ConeProjection(lifted, size() + 1, false).gap(target), size());
        if (Dense.largest(best) == 0) {
            return Sum.EMPTY;
        }
        double wanted = KEPT_MARGIN * margin(best);
        for (int digits = 1; ; digits += 1 + digits / 3) {
            Sum rounded = exact(best, digits);
            if (digits > 14 || margin(coordinates(rounded)) >= wanted) {
                return rounded;
            }
        }
    }

    private double margin(double[] coordinates) {
        return rows.stream().mapToDouble(row -> row.dot(coordinates)).min().orElse(0) / Dense.length(coordinates);
    }

    /** With each multiple of a basis sum rounded to so many digits, and 0 if it is smaller than those. */
    Sum exact(double[] coordinates, int digits) {
        int main = WorkingSet.largest(coordinates, 0);
        double most = Math.abs(coordinates[main]);
        Map<Integer, Rational> total = new HashMap<>();
        for (int f = 0; f < size(); f++) {
            if (Math.abs(coordinates[f]) > most * StrictMath.pow(10, -digits)) {
                Rational multiple = WorkingSet.rounded(coordinates[f] / most * lead(f) / lead(main), digits);
                basis.get(f)
                        .addTo(total, multiple.divide(basis.get(f).get(own(f)).abs()));
            }
        }
        return Sum.proportionalTo(total);
    }

    /** The column that only this basis sum has. */
    private int own(int f) {
        return basis.get(f).last();
    }

    /** The size of its weight there, for a coordinate of 1. */
    private double lead(int f) {
        return Math.abs(weights[f][own(f)]);
    }

    /** Of weights in the span, up to a positive factor. */
    double[] coordinates(Sum inSpan) {
        double[] all = set.scaled(inSpan);
        return IntStream.range(0, size())
                .mapToDouble(f -> all[own(f)] / scaled[f][own(f)])
                .toArray();
    }

    /** The vector whose product with some coordinates is the weight that they give a column. */
    double[] weightOf(int column) {
        return Arrays.stream(weights).mapToDouble(each -> each[column]).toArray();
    }
}
