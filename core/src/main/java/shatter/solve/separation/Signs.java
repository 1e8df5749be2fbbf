package shatter.solve.separation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Score;
import shatter.fact.separation.Sum;
import shatter.number.Rational;
import shatter.solve.linear.ExactSimplex;
import shatter.space.Positions;

/**
 * Asks of each coefficient that is not finite whether its sign is forced. By Farkas's lemma, either its weight is a positive sum of the
 * rows' products, or the gap to that sum leads to weights that separate with the other sign.
 */
final class Signs {
    /** Exact multipliers are as long as all their rows together, so a sign that takes more rows rests on the solver's word. */
    private static final int MOST_ROWS = 24;

    /** Where doubles settle nothing, whole numbers are tried on so many of the rows with the least margins. */
    private static final int NEAREST = 128;

    /** But only if their minors are no longer than this. */
    private static final int MOST_BITS = 1500;

    /** The products allowed for each unit of effort. They take about half a minute. */
    private static final double WORK = 4e10;

    /** The less the other weights differ from the widest, the fewer unseen rows they get wrong. */
    private static final double OVERSHOOT = 1.001;

    /** From a column to multipliers on rows of the working set. */
    final Map<Integer, Sum> forced = new TreeMap<>();

    /** The columns whose signs were found to be forced in doubles only. */
    final Set<Integer> onWord = new TreeSet<>();

    final List<Sum> others = new ArrayList<>();

    private final WorkingSet set;
    private final Layers layers;

    Signs(WorkingSet set, Layers layers) {
        this.set = set;
        this.layers = layers;
    }

    void find(List<Integer> separated, int effort) {
        Directions directions = new Directions(set, layers.aliases(), layers.free(), separated);
        double[] centre = directions.coordinates(layers.direction());
        List<Double> margins = Lists.map(directions.rows, row -> row.dot(centre) / row.length);
        List<Integer> order = Positions.upTo(margins.size()).stream()
                .sorted(Comparator.comparing(margins::get))
                .toList();
        List<Integer> nearestFirst = Lists.map(order, separated::get);
        ConeProjection projection = new ConeProjection(Lists.map(order, directions.rows::get), directions.size(), true);
        for (int column : layers.direction().numbers()) {
            if (projection.work() > WORK * effort || isSettled(column)) {
                continue;
            }
            double[] target = directions.weightOf(column);
            Dense.scale(target, sign(column) / Dense.largest(target));
            double[] gap = projection.gap(target);
            if (Dense.largest(gap) == 0) {
                Map<Integer, Double> shares = projection.shares();
                double most = shares.values().stream().reduce(0.0, Math::max);
                shares.values().removeIf(share -> share < 0x1p-40 * most);
                if (shares.size() > MOST_ROWS) {
                    onWord.add(column);
                } else {
                    force(column, Lists.map(List.copyOf(shares.keySet()), nearestFirst::get));
                }
            } else {
                double[] moved = centre.clone();
                Dense.add(moved, -OVERSHOOT * Dense.dot(target, centre) / Dense.dot(target, gap), gap, 0, gap.length);
                Sum other = directions.exact(moved, 15);
                Score score = new Score(set.design, other);
                if (other.get(column).signum() != sign(column)
                        && set.allMatch(separated, row -> score.compare(row, 0) > 0)) {
                    others.add(other);
                }
            }
            if (!isSettled(column) && directions.size() <= MOST_ROWS) {
                forceExactly(column, nearestFirst.subList(0, Math.min(NEAREST, nearestFirst.size())));
            }
        }
    }

    private int sign(int column) {
        return layers.direction().get(column).signum();
    }

    private boolean isSettled(int column) {
        return forced.containsKey(column)
                || onWord.contains(column)
                || others.stream().anyMatch(other -> other.get(column).signum() != sign(column));
    }

    /**
     * The products with the free sums of some rows, and last of the other sign of a weight. Separated rows do not cancel by themselves, so
     * if these do, the rows force its own sign.
     */
    private List<List<BigInteger>> opposed(int column, List<Integer> rows) {
        List<SignedRow> signed = Lists.map(rows, set::signed);
        return Wholes.transposed(Lists.map(layers.free(), sum -> {
            List<Rational> products = Lists.map(signed, row -> sum.times(row::exact));
            return Wholes.of(Lists.concat(products, List.of(sum.get(column).multiply(-sign(column)))));
        }));
    }

    /** By rows that are independent, and all take part. */
    private void force(int column, List<Integer> rows) {
        List<List<BigInteger>> vectors = opposed(column, rows);
        Lifting.of(vectors, vectors.size())
                .dependence()
                .filter(shares -> shares.stream().allMatch(share -> share.signum() >= 0))
                .filter(shares -> Wholes.sum(vectors, shares).stream().allMatch(BigInteger.ZERO::equals))
                .ifPresent(shares -> forced.put(column, Sum.of(rows, shares.subList(0, rows.size()))));
    }

    private void forceExactly(int column, List<Integer> rows) {
        List<List<BigInteger>> vectors = opposed(column, rows);
        if (vectors.stream().allMatch(vector -> vector.size() * Wholes.bits(vector) <= MOST_BITS)
                && ExactSimplex.solve(Lists.map(vectors, row -> row.toArray(BigInteger[]::new)))
                        instanceof ExactSimplex.Cancelled found) {
            forced.put(
                    column,
                    Sum.of(rows, Lists.of(rows.size(), k -> found.multipliers().getOrDefault(k, BigInteger.ZERO))));
        }
    }
}
