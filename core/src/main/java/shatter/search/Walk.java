package shatter.search;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import shatter.fact.Fact;
import shatter.fact.Forced;
import shatter.fact.Lemma;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Range;
import shatter.space.Labeling;
import shatter.space.Scope;
import shatter.tally.Ledger;

/**
 * One depth-first pass over a range of leaves. A witness settles the path that it labels, so only the turns off that
 * path need the solver; a prefix that is refuted, or given up, settles its whole subtree. Where labels are {@link Forced},
 * all the turns off a stretch of the path are settled at once.
 *
 * <p>The subtrees that the listener hears of tile the range from its first leaf on, with no gap. A {@link Ledger} refuses any
 * that does not.
 */
final class Walk {
    /** Hears of each settled subtree, in the order of the leaves. The branch is at its root. */
    interface Listener {
        void realized(Branch branch, Realization realization);

        /** @param fact what rules the subtree out, or null if it was given up or holds no labeling in question */
        default void closed(Branch branch, @Nullable Fact fact) {}

        /** Whether it may come to take runs. Only a listener of a walk to the last point may. */
        default boolean mayTakeRuns() {
            return false;
        }

        /** Whether it will, for now, take runs of impossible leaves in place of their subtrees one by one. */
        default boolean takesRuns() {
            return false;
        }

        /** The next leaves are impossible, as long as they have the fact's first {@code shared} labels but not all. */
        default void beside(Forced forced, int shared) {}

        /** Asked now and then, and only where the walk could stop. */
        boolean hasHadEnough();
    }

    private final Decider decider;
    private final Scope scope;
    private final Listener listener;
    private final int horizon;
    private final Branch branch;
    private final Branch first;
    private final Branch last;
    /** Below these depths the first leaf's labels are all 0, and the last's all 1. */
    private final int firstMatters;

    private final int lastMatters;
    private final int deepestStop;
    private final int patience;
    private int sinceAsked;
    private boolean started;

    /** @param horizon the depth at which a node counts as a leaf */
    Walk(Decider decider, int points, int horizon, Range range, Listener listener) {
        this.decider = decider;
        this.scope = decider.scope();
        this.listener = listener;
        this.horizon = horizon;
        branch = new Branch(points);
        BigInteger lastLeaf = range.end().subtract(BigInteger.ONE);
        first = Branch.of(Labeling.of(points, i -> range.first().testBit(points - 1 - i)));
        last = Branch.of(Labeling.of(points, i -> lastLeaf.testBit(points - 1 - i)));
        firstMatters = range.first().signum() == 0 ? 0 : points - range.first().getLowestSetBit();
        lastMatters = points - range.end().getLowestSetBit();
        deepestStop = points - decider.solver().memoryHeight();
        patience = decider.solver().isQuick() ? 64 : 1;
    }

    /** Returns whether it reached the end of the range before the listener had enough. */
    boolean run() {
        return open(
                0,
                null,
                0,
                firstMatters > 0,
                lastMatters > 0,
                listener.mayTakeRuns() ? decider.nothingAssumed() : null);
    }

    /**
     * Visits the children of a node that a witness realizes, or of any where only leaves are decided. Returns false to stop.
     *
     * @param low whether the range starts inside this subtree
     * @param high whether it ends inside
     * @param known what follows from the node's labels, if that is kept track of
     */
    private boolean open(
            int point, @Nullable Realization inherited, int level, boolean low, boolean high, @Nullable Forced known) {
        Forced forced = known;
        Realization early = null;
        if (known != null && inherited != null && !low && !high && listener.takesRuns()) {
            if (known.depth() == point && known.learns()) {
                // If the turn that the witness does not take is refuted, the same few points may force many labels.
                branch.turn(point, !inherited.gives(point, true));
                Fact other = decider.glance(branch, level, known);
                forced = other instanceof Lemma lemma ? known.learn(lemma) : known;
                // The solver's state is still that of this call only if the turn is the first to be taken.
                early = other instanceof Realization found && !branch.get(point) ? found : null;
            }
            if (forced != null && forced.depth() > point) {
                return follow(point, inherited, level, forced);
            }
        }
        int from = low && first.get(point) ? 1 : 0;
        int to = high && !last.get(point) ? 0 : 1;
        for (int side = from; side <= to; side++) {
            branch.turn(point, side == 1);
            boolean childLow = low && side == from && point + 1 < firstMatters;
            boolean childHigh = high && last.get(point) == (side == 1) && point + 1 < lastMatters;
            if (side > from && started && point < deepestStop && ++sinceAsked >= patience) {
                sinceAsked = 0;
                if (listener.hasHadEnough()) {
                    return false;
                }
            }
            if (!branch.reaches(scope)) {
                close(null, childLow, childHigh);
                continue;
            }
            if (!decider.decidesPrefixes() && point + 1 < horizon) {
                if (!open(point + 1, null, level, childLow, childHigh, null)) {
                    return false;
                }
                continue;
            }
            Realization realization = inherited;
            int below = level;
            if (realization == null || !realization.gives(point, side == 1)) {
                realization = early != null && side == 0 ? early : decide(level, childLow, childHigh, forced);
                below++;
            }
            if (realization != null && point + 1 == horizon) {
                started = true;
                listener.realized(branch, realization);
            } else if (realization != null
                    && !open(
                            point + 1,
                            realization,
                            below,
                            childLow,
                            childHigh,
                            forced == null || forced.depth() > point ? forced : forced.assume(side == 1))) {
                return false;
            }
        }
        return true;
    }

    /** Goes down a stretch of forced labels. The leaves on either side of it are impossible. Returns false to stop. */
    private boolean follow(int point, Realization inherited, int level, Forced forced) {
        listener.beside(forced, point);
        branch.follow(forced);
        int depth = forced.depth();
        boolean reaches = inherited.gives(depth - 1, forced.get(depth - 1));
        Realization realization = reaches ? inherited : decide(level, false, false, null);
        if (realization != null && depth == horizon) {
            started = true;
            listener.realized(branch, realization);
        } else if (realization != null
                && !open(depth, realization, reaches ? level : level + 1, false, false, forced)) {
            return false;
        }
        listener.beside(forced, point);
        return true;
    }

    /** Finds a witness for the branch, or closes it and returns null. */
    private @Nullable Realization decide(int level, boolean low, boolean high, @Nullable Forced forced) {
        Fact fact = decider.recallOrSolve(branch, level, forced);
        if (fact instanceof Realization realization) {
            return realization;
        }
        close(fact, low, high);
        return null;
    }

    /** Where the range ends inside the subtree, reports the smaller subtrees that lie wholly within it. */
    private void close(@Nullable Fact fact, boolean low, boolean high) {
        if (!low && !high) {
            started = true;
            listener.closed(branch, fact);
            return;
        }
        int point = branch.depth();
        int from = low && first.get(point) ? 1 : 0;
        int to = high && !last.get(point) ? 0 : 1;
        for (int side = from; side <= to; side++) {
            branch.turn(point, side == 1);
            close(
                    fact,
                    low && side == from && point + 1 < firstMatters,
                    high && last.get(point) == (side == 1) && point + 1 < lastMatters);
        }
    }
}
