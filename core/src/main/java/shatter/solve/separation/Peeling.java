package shatter.solve.separation;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Wholes;
import shatter.fact.separation.Sum;
import shatter.number.Rational;
import shatter.space.Positions;

/**
 * Tells, in doubles, the rows that overlap from those that are separated. Minus a positive sum of all rows is a sum of them with shares
 * that are not negative just if they all overlap. If it is not, the gap separates some, which are peeled off, and the rest are asked again.
 */
final class Peeling {
    /** A row is peeled off only if it is this many tolerances from the boundary. Any other waits for a later layer. */
    private static final double CLEARLY = 16;

    final List<Integer> separated = new ArrayList<>();
    private final List<Integer> overlapping;

    /** It is positive on the separated rows, and about 0 on the others. */
    final double[] direction;

    private final List<Sparse> rows;
    private final ConeProjection projection;

    /** @param allowance as for {@link ConeProjection#gap} */
    Peeling(List<Sparse> rows, int width, ToDoubleFunction<double[]> allowance) {
        this.rows = rows;
        overlapping = new ArrayList<>(Positions.upTo(rows.size()));
        direction = new double[width];
        projection = new ConeProjection(rows, width, false);
        // With random multiples the sum lies in no lesser span by accident, so the rows that end up with a share span
        // all the others.
        double[] multiples = new Random(0).doubles(rows.size(), 1, 2).toArray();
        for (int before = -1; before < separated.size() && !overlapping.isEmpty(); ) {
            before = separated.size();
            double[] target = new double[width];
            overlapping.forEach(i -> rows.get(i).addTo(target, -multiples[i]));
            double[] gap = projection.gap(target, allowance);
            peel(gap, allowance.applyAsDouble(gap));
        }
    }

    private void peel(double[] gap, double allowance) {
        // The earlier layers must outweigh this one on their own rows.
        double earlier = 1;
        for (int i : separated) {
            earlier = Math.max(earlier, -2 * rows.get(i).dot(gap) / rows.get(i).dot(direction));
        }
        List<Integer> clear = overlapping.stream()
                .filter(i ->
                        rows.get(i).dot(gap) > CLEARLY * ConeProjection.TOLERANCE * rows.get(i).length + 2 * allowance)
                .toList();
        if (overlapping.removeAll(new HashSet<>(clear))) {
            separated.addAll(clear);
            clear.forEach(projection::withdraw);
            Dense.add(direction, 1 / earlier, gap, 0, gap.length);
        }
    }

    /** Multipliers under which few of the overlapping rows cancel: 1 for a basis, and then the shares that make minus its sum. */
    Sum multipliers() {
        Map<Integer, Double> multipliers = new TreeMap<>();
        if (!overlapping.isEmpty()) {
            double[] target = new double[direction.length];
            for (int i : projection.shares().keySet()) {
                multipliers.put(i, 1.0);
                rows.get(i).addTo(target, -1);
            }
            var unused = projection.gap(target);
            projection.shares().forEach((i, share) -> multipliers.merge(i, share, Double::sum));
            multipliers.values().removeIf(share -> share < ConeProjection.TOLERANCE);
            multipliers.keySet().removeAll(new HashSet<>(separated));
        }
        List<Rational> rounded = Lists.map(List.copyOf(multipliers.values()), share -> WorkingSet.rounded(share, 15));
        return Sum.of(multipliers.keySet(), Wholes.of(rounded));
    }
}
