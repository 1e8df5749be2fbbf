package shatter.solve.separation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.separation.Score;
import shatter.fact.separation.Sum;
import shatter.number.Rational;
import shatter.solve.Triangle;
import shatter.space.LazyList;

/**
 * Finds the columns that, on some rows, are sums of the columns before them. It goes from left to right, as R does, by least squares
 * with a growing Cholesky factor. Doubles only say which columns take part. The multiples are then worked out exactly, unless rounding
 * allows for less.
 */
final class Relations {
    /** Squares lose half the digits, so a column with this little left of its square gets a closer look. */
    private static final double SUSPECT = 1e-8;

    private static final double NOISE = 1e-11;

    private final WorkingSet set;
    private final List<Integer> chosen;
    private final List<Sparse> rows;

    /** The independent columns so far, and their factor. */
    private final List<Integer> kept = new ArrayList<>();

    private final Triangle factor = new Triangle();

    /** Whether a sum need only be 0 within rounding. */
    private final boolean areAliases;

    private Relations(WorkingSet set, List<Sum> aliases, List<Integer> chosen, boolean areAliases) {
        this.set = set;
        this.chosen = chosen;
        this.rows = Lists.map(chosen, set.rows(aliases)::get);
        this.areAliases = areAliases;
    }

    /** The sums that are 0 on all rows, but for rounding. */
    static List<Sum> aliases(WorkingSet set) {
        return new Relations(set, List.of(), set.all(), true).find(set.columns(List.of()));
    }

    /** The sums that are exactly 0 on the chosen rows, among the columns that are not aliased. */
    static List<Sum> free(WorkingSet set, List<Sum> aliases, List<Integer> chosen) {
        return new Relations(set, aliases, chosen, false).find(set.columns(aliases));
    }

    private List<Sum> find(List<Integer> columns) {
        double[][] products = new double[set.width][set.width];
        for (Sparse row : rows) {
            for (int k = 0; k < row.places.length; k++) {
                double[] own = products[row.places[k]];
                for (int l = 0; l <= k; l++) {
                    own[row.places[l]] += row.values[k] * row.values[l];
                }
            }
        }
        List<Sum> found = new ArrayList<>();
        columns.forEach(column -> examine(column, products[column]).ifPresent(found::add));
        return found;
    }

    private Optional<Sum> examine(int column, double[] products) {
        if (products[column] == 0) {
            return Optional.of(rows.isEmpty() ? Sum.proportionalTo(Map.of(column, Rational.ONE)) : set.centred(column));
        }
        double[] own = forward(products);
        double left = products[column] - Dense.dot(own, own);
        double[] weights = new double[set.width];
        weights[column] = 1;
        subtract(own, weights);
        double slack = areAliases ? set.slack(weights) : 0;
        if (left <= SUSPECT * products[column] + rows.size() * slack * slack) {
            double[] overlap = new double[set.width];
            rows.forEach(row -> row.addTo(overlap, row.dot(weights)));
            subtract(forward(overlap), weights);
            double[] rests = rows.stream().mapToDouble(row -> row.dot(weights)).toArray();
            double noise = NOISE * Dense.sumOfSizes(weights);
            if (Dense.largest(rests) <= ConeProjection.TOLERANCE / NOISE * noise + slack) {
                List<Integer> support = Lists.where(column, j -> j == 0 || Math.abs(weights[j]) > noise);
                Optional<Sum> sum =
                        areAliases ? alias(weights, support, column) : exactly(set, chosen, support, column);
                // A column that is all but dependent would spoil the factor, so it stays out even without a sum.
                if (sum.isPresent() || Dense.largest(rests) <= noise) {
                    return sum;
                }
            }
            left = Dense.dot(rests, rests);
        }
        kept.add(column);
        factor.add(own, Math.sqrt(left));
        return Optional.empty();
    }

    /** Solves with the factor's transpose, for a vector that is given on all columns. */
    private double[] forward(double[] onColumns) {
        double[] solved = kept.stream().mapToDouble(j -> onColumns[j]).toArray();
        factor.solveTransposed(solved);
        return solved;
    }

    /** Solves with the factor, and takes the result from the weights. */
    private void subtract(double[] right, double[] weights) {
        double[] solved = factor.solve(right, kept.size());
        for (int k = 0; k < solved.length; k++) {
            weights[kept.get(k)] -= solved[k];
        }
    }

    /** The shortest sum that holds: an exact one, or else one with as few terms and digits as rounding allows. */
    private Optional<Sum> alias(double[] weights, List<Integer> support, int column) {
        if (set.radii[column] == 0 && support.stream().allMatch(j -> set.radii[j] == 0)) {
            return exactly(set, chosen, support, column).filter(this::holds);
        }
        double slack = set.slack(weights);
        return rounded(weights, column, slack, 3)
                .or(() -> rounded(weights, column, slack / 64, 8))
                .or(() -> rounded(weights, column, 0, 17));
    }

    private Optional<Sum> rounded(double[] weights, int column, double least, int digits) {
        return Optional.of(set.unscaled(weights, column, least, digits))
                .filter(sum -> !sum.equals(Sum.EMPTY) && sum.last() == column && holds(sum));
    }

    private boolean holds(Sum alias) {
        return set.allMatch(chosen, new Score(set.design, alias)::isWithinSlack);
    }

    /** The sum of a column and its support that is 0 on the first rows that settle it. The others are not looked at. */
    static Optional<Sum> exactly(WorkingSet set, List<Integer> chosen, List<Integer> support, int column) {
        List<Integer> columns = Lists.concat(support, List.of(column));
        if (support.isEmpty()) {
            return Optional.of(Sum.of(columns, List.of(BigInteger.ONE)));
        }
        List<Integer> settling = Lifting.of(
                        new LazyList<>(chosen.size(), i -> set.whole(chosen.get(i), support)), support.size())
                .basis();
        if (settling.size() < support.size()) {
            return Optional.empty();
        }
        List<List<BigInteger>> whole = Lists.map(settling, i -> set.whole(chosen.get(i), columns));
        return Lifting.of(Wholes.transposed(whole), support.size())
                .dependence()
                .map(multiples -> Sum.of(columns, multiples));
    }
}
