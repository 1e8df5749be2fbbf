package shatter.solve.separation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Lists;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.WeakProof;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Sum;
import shatter.number.Rational;
import shatter.solve.linear.WeakSolver;

/**
 * A verdict on the working set, as the parts of a {@link shatter.fact.separation.SeparationProof} that have these names.
 *
 * @param overlap by the rows' numbers in the working set
 */
record Layers(List<Sum> aliases, List<Sum> free, Sum direction, Sum overlap) {
    /**
     * Peels as {@link Peeling} does, but in whole numbers, for a few rows that doubles cannot tell apart. Empty if the solver gave up.
     *
     * @param rounded the aliases that hold only within rounding
     */
    static Optional<Layers> exactly(WorkingSet set, List<Integer> chosen, List<Sum> rounded, int effort) {
        if (!WeakSolver.canAfford(set.width - rounded.size(), effort)) {
            return Optional.empty();
        }
        List<Sum> aliases = Lists.concat(rounded, relations(set, chosen, set.columns(rounded)));
        List<Integer> columns = set.columns(aliases);
        List<Integer> rest = new ArrayList<>(chosen);
        List<SignedRow> separated = new ArrayList<>();
        Sum direction = Sum.EMPTY;
        Sum overlap = Sum.EMPTY;
        while (!rest.isEmpty() && overlap.equals(Sum.EMPTY)) {
            List<BigInteger[]> whole =
                    Lists.map(rest, i -> set.whole(i, columns).toArray(BigInteger[]::new));
            WeakProof proof = WeakSolver.propose(whole, effort).orElse(null);
            if (proof instanceof WeakProof.Overlap found) {
                // A row was multiplied by the size of its intercept to make it whole.
                overlap = Sum.of(
                        rest,
                        Lists.of(rest.size(), k -> found.multipliers().get(k).multiply(whole.get(k)[0].abs())));
                continue;
            }
            Sum layer = proof instanceof WeakProof.Separation weak ? Sum.of(columns, weak.weights()) : Sum.EMPTY;
            List<Integer> peeled = rest.stream()
                    .filter(i -> layer.times(set.signed(i)::exact).signum() > 0)
                    .toList();
            if (!rest.removeAll(peeled)) {
                return Optional.empty();
            }
            direction = joined(direction, separated, layer);
            separated.addAll(Lists.map(peeled, set::signed));
        }
        return Optional.of(new Layers(aliases, relations(set, rest, columns), direction, overlap));
    }

    /** The earlier layers must outweigh the next on their own rows. */
    private static Sum joined(Sum earlier, List<SignedRow> rows, Sum next) {
        BigInteger most = BigInteger.ONE;
        for (SignedRow row : rows) {
            BigInteger needed = next.times(row::exact)
                    .divide(earlier.times(row::exact))
                    .negate()
                    .floor();
            most = most.max(needed.add(BigInteger.ONE).shiftLeft(1));
        }
        Map<Integer, Rational> total = new HashMap<>();
        earlier.addTo(total, Rational.of(most));
        next.addTo(total, Rational.ONE);
        return Sum.proportionalTo(total);
    }

    /** A sum for each column that depends on those before it. */
    private static List<Sum> relations(WorkingSet set, List<Integer> rows, List<Integer> columns) {
        List<List<BigInteger>> whole = Lists.map(rows, i -> set.whole(i, columns));
        List<Integer> basis = rows.isEmpty()
                ? List.of()
                : Lifting.of(Wholes.transposed(whole), columns.size()).basis();
        List<Integer> independent = new ArrayList<>();
        List<Sum> sums = new ArrayList<>();
        for (int k = 0; k < columns.size(); k++) {
            if (basis.contains(k)) {
                independent.add(columns.get(k));
            } else {
                Relations.exactly(set, rows, independent, columns.get(k)).ifPresent(sums::add);
            }
        }
        return sums;
    }
}
