package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.LinearFilter;
import shatter.fact.PrefixChecker;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.proof.Balance;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Weights;
import shatter.space.Prefix;

/**
 * Decides one prefix in many dimensions, where exact pivots would take minutes. An {@link ActiveSet} works in doubles, and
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
    private final ActiveSet first;

    WideSolver(Lifted model, PrefixChecker checker, Supplier<List<Integer>> spanning) {
        this.model = model;
        this.checker = checker;
        this.filter = checker.filter();
        this.spanning = spanning;
        this.first = new ActiveSet(Frame.of(filter, spanning));
    }

    /**
     * A proposal that the checker accepts, or null.
     *
     * @param goOn as for {@link ActiveSet#solve}
     */
    @Nullable
    Proposal propose(Prefix prefix, boolean goOn) {
        int points = filter.rows().points();
        int[] signs = new int[filter.rows().size()];
        Arrays.setAll(signs, row -> row == points ? 1 : row >= prefix.depth() ? 0 : prefix.get(row) ? 1 : -1);
        int[] zoom = new int[signs.length];
        ActiveSet search = first;
        for (int round = 0; round < ROUNDS; round++) {
            Status status = search.solve(signs, goOn);
            double[] parts = search.parts(status);
            Proposal found = status == Status.SEPARATED ? witness(prefix, search) : null;
            found = found == null ? balance(prefix, parts) : found;
            if (found != null) {
                return found;
            }
            Arrays.setAll(
                    zoom, row -> zoom[row] + (parts[row] > 0 ? Math.max(0, ZOOM + Math.getExponent(parts[row])) : 0));
            search = new ActiveSet(Frame.magnifying(filter, spanning.get(), zoom));
        }
        return null;
    }

    private @Nullable Proposal witness(Prefix prefix, ActiveSet search) {
        if (!(Dense.largest(search.weights()) < 0x1p300)) {
            return null;
        }
        List<Rational> exact = search.frame().exactWeights(search.weights());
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
        Fit fit = new Fit(model.witness(
                Arrays.stream(Rational.wholeMultiple(exact)).map(Rational::of).toList()));
        return checker.realize(prefix, fit) == null ? null : fit;
    }

    private @Nullable Balance balance(Prefix prefix, double[] parts) {
        int[] support = IntStream.range(0, parts.length)
                .filter(row -> parts[row] > NEGLIGIBLE)
                .toArray();
        if (checker.balances().holds(prefix, new Balance.Circuit(support))) {
            return new Balance.Circuit(support);
        }
        // Rounding may have given a part to rows that have none.
        return new Lifting(filter.rows().whole(support), Lifting.PRIMES.get(0), support.length)
                .dependence()
                .map(factors -> new Balance.Circuit(IntStream.range(0, support.length)
                        .filter(k -> factors.get(k).signum() != 0)
                        .map(k -> support[k])
                        .toArray()))
                .filter(fewer -> fewer.rows().length < support.length
                        && checker.balances().holds(prefix, fewer))
                .orElse(null);
    }
}
