package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.Balance;
import shatter.fact.LinearFilter;
import shatter.fact.PrefixChecker;
import shatter.fact.Weights;
import shatter.leaves.Prefix;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;

/**
 * Decides one prefix in many dimensions, where exact pivots would take minutes. {@link BoxDistance} works in doubles, and
 * the checker is asked whether what it found holds. If not, some rows are closer to dependent than doubles can tell. The
 * search is then repeated in a {@link Frame} that magnifies those rows.
 */
final class WideSolver {
    /** How many bits a round magnifies by. */
    private static final int ZOOM = 30;

    private static final int ROUNDS = 40;
    /** A part of a cancelling combination that is smaller than this, beside the greatest, is taken for zero. */
    private static final double NEGLIGIBLE = 1e-11;

    private final Lifted model;
    private final PrefixChecker checker;
    private final LinearFilter filter;
    private final Supplier<List<Integer>> spanning;
    private final Frame first;
    private final BoxDistance firstSearch;

    WideSolver(Lifted model, PrefixChecker checker, Supplier<List<Integer>> spanning) {
        this.model = model;
        this.checker = checker;
        this.filter = checker.filter();
        this.spanning = spanning;
        this.first = Frame.of(filter, spanning);
        this.firstSearch = new BoxDistance(first.rows);
    }

    /** A proposal that the checker accepts, or null. The last two arguments are as for {@link BoxDistance#solve}. */
    @Nullable
    Proposal propose(Prefix prefix, int[] signs, boolean goOn) {
        int[] zoom = new int[signs.length];
        Frame frame = first;
        BoxDistance search = firstSearch;
        for (int round = 0; round < ROUNDS; round++) {
            Proposal found = search.solve(signs, goOn) == BoxDistance.Status.SEPARATED
                    ? witness(prefix, frame.exactWeights(search.weights()))
                    : null;
            double[] parts = search.shares();
            Dense.scale(parts, 1 / Dense.largest(parts));
            found = found == null ? balance(prefix, parts) : found;
            if (found != null) {
                return found;
            }
            Arrays.setAll(
                    zoom, row -> zoom[row] + (parts[row] > 0 ? Math.max(0, ZOOM + Math.getExponent(parts[row])) : 0));
            frame = Frame.magnifying(filter, spanning.get(), zoom);
            search = new BoxDistance(frame.rows);
        }
        return null;
    }

    private @Nullable Proposal witness(Prefix prefix, List<Rational> exact) {
        long top = IntStream.range(0, exact.size())
                .filter(j -> exact.get(j).signum() != 0)
                .mapToLong(j -> exact.get(j).magnitude().longValueExact() + filter.exponent(j))
                .max()
                .orElse(0);
        Weights rounded = new Weights(IntStream.range(0, exact.size())
                .mapToDouble(j -> exact.get(j).shift(filter.exponent(j) - top).approximate())
                .toArray());
        if (checker.realize(prefix, rounded) != null) {
            return rounded;
        }
        if (model.isOriented() && exact.get(exact.size() - 1).signum() >= 0) {
            return null;
        }
        Fit fit = new Fit(model.witness(Lists.map(Wholes.of(exact), Rational::of)));
        return checker.realize(prefix, fit) == null ? null : fit;
    }

    private @Nullable Balance balance(Prefix prefix, double[] parts) {
        int[] support = IntStream.range(0, parts.length)
                .filter(row -> parts[row] > NEGLIGIBLE)
                .toArray();
        if (filter.cancels(prefix, new Balance(support))) {
            return new Balance(support);
        }
        // Rounding may have given a part to rows that have none.
        return new Lifting(filter.rows().whole(support), Lifting.PRIMES.get(0), support.length)
                .dependence()
                .map(factors -> new Balance(IntStream.range(0, support.length)
                        .filter(k -> factors.get(k).signum() != 0)
                        .map(k -> support[k])
                        .toArray()))
                .filter(fewer -> fewer.rows().length < support.length && filter.cancels(prefix, fewer))
                .orElse(null);
    }
}
