package shatter.check.linear;

import java.util.Arrays;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.number.Rational;
import shatter.proof.Refutation;

/**
 * Checks that positive multiples of some signed rows sum to zero, as a {@link Refutation.Support} claims. Weights
 * that gave those labels would make that sum positive, so there are none.
 */
public final class Balances {
    /** Limit on independent features: 1,000, a constant, and a ball's squared length. */
    public static final int MAX_RANK = 1002;
    /** Up to this many rows, exact multipliers are short and take no time to speak of. */
    public static final int SMALL = 18;

    private final Circuits circuits;
    private final int points;
    private final boolean oriented;

    // The last circuit that held. A solver asks first, and then the checker asks the same.
    private int[] provedRows = {};
    private int[] provedSigns = {};

    public Balances(ScaledRows scaled) {
        circuits = new Circuits(scaled);
        points = scaled.rows().points();
        oriented = scaled.rows().size() > points;
    }

    /** @param signs 1 or -1 for each of the rows, which must all exist */
    public boolean holds(int[] rows, int[] signs) {
        if (rows.length == 0 || rows.length > MAX_RANK + 1) {
            return false;
        }
        if (Arrays.equals(rows, provedRows) && Arrays.equals(signs, provedSigns)) {
            return true;
        }
        if (!circuits.holds(rows, signs)) {
            return false;
        }
        provedRows = rows.clone();
        provedSigns = signs.clone();
        return true;
    }

    /** For a support whose points all have a fixed label. */
    public boolean holds(Refutation.Support support, IntPredicate label) {
        return readings(support).anyMatch(rows -> circuits.encloses(rows, signs(rows, label)))
                || multipliers(support, label).isPresent();
    }

    /** The exact multipliers that a support stands for, if it holds. */
    public Optional<Refutation.Multipliers> multipliers(Refutation.Support support, IntPredicate label) {
        return readings(support)
                .flatMap(rows -> circuits.multipliers(rows, signs(rows, label)).stream())
                .findFirst()
                .map(found -> {
                    SortedMap<Integer, Rational> byPoint = new TreeMap<>();
                    support.points().forEach(point -> byPoint.put(point, found.get(byPoint.size())));
                    return new Refutation.Multipliers(byPoint);
                });
    }

    /** A support lists points alone, so an oriented class's demand may or may not be part of its circuit. */
    private Stream<int[]> readings(Refutation.Support support) {
        int size = support.points().size();
        return IntStream.rangeClosed(size, oriented ? size + 1 : size)
                .filter(count -> size > 0 && count <= MAX_RANK + 1)
                .mapToObj(count -> IntStream.range(0, count)
                        .map(k -> k < size ? support.points().get(k) : points)
                        .toArray());
    }

    private int[] signs(int[] rows, IntPredicate label) {
        return Arrays.stream(rows)
                .map(row -> row == points || label.test(row) ? 1 : -1)
                .toArray();
    }
}
