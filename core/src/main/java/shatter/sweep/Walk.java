package shatter.sweep;

import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.check.Lemma;
import shatter.check.PrefixChecker;
import shatter.model.Proposal;
import shatter.model.Witness;
import shatter.solve.Solver;
import shatter.space.Branch;
import shatter.space.Labeling;
import shatter.space.Range;

/**
 * One depth-first pass over a range of leaves. A witness settles the path that it labels, so only the turns off that
 * path need the solver; a prefix that is refuted, or given up, settles its whole subtree.
 */
final class Walk {
    /** Hears of each settled subtree, in order. The branch is at its root. */
    interface Listener {
        void realized(Branch branch, PrefixChecker.Realization realization);

        default void refuted(Branch branch, Lemma lemma) {}

        /** For a solver's word, or giving up. */
        default void abandoned(Branch branch, Proposal reason) {}

        /** Asked now and then, and only where the walk could stop. */
        boolean hasHadEnough();
    }

    static final Proposal REFUSED = new Proposal.GaveUp("the checker did not accept the solver's proposal");

    private final PrefixChecker checker;
    private final Solver solver;
    private final Listener listener;
    private final int points;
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
    Walk(PrefixChecker checker, Solver solver, int points, int horizon, Range range, Listener listener) {
        this.checker = checker;
        this.solver = solver;
        this.listener = listener;
        this.points = points;
        this.horizon = horizon;
        branch = new Branch(points);
        BigInteger lastLeaf = range.end().subtract(BigInteger.ONE);
        first = Branch.of(Labeling.of(points, i -> range.first().testBit(points - 1 - i)));
        last = Branch.of(Labeling.of(points, i -> lastLeaf.testBit(points - 1 - i)));
        firstMatters = range.first().signum() == 0 ? 0 : points - range.first().getLowestSetBit();
        lastMatters = points - range.end().getLowestSetBit();
        deepestStop = points - solver.memoryHeight();
        patience = solver.isQuick() ? 64 : 1;
    }

    /** The first leaf that was not settled, if the listener had enough before the end. */
    Optional<BigInteger> run() {
        return open(0, null, 0, firstMatters > 0, lastMatters > 0)
                ? Optional.empty()
                : Optional.of(branch.firstLeaf(points));
    }

    /**
     * Visits the children of a node that a witness realizes. Returns false to stop.
     *
     * @param low whether the range starts inside this subtree
     * @param high whether it ends inside
     */
    private boolean open(
            int point, PrefixChecker.@Nullable Realization inherited, int level, boolean low, boolean high) {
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
            PrefixChecker.Realization realization = inherited;
            int below = level;
            if (realization == null || !realization.gives(point, side == 1)) {
                realization = decide(level, childLow, childHigh);
                below++;
            }
            if (realization != null && point + 1 == horizon) {
                started = true;
                listener.realized(branch, realization);
            } else if (realization != null && !open(point + 1, realization, below, childLow, childHigh)) {
                return false;
            }
        }
        return true;
    }

    /** Finds a witness for the branch, or closes it and returns null. */
    private PrefixChecker.@Nullable Realization decide(int level, boolean low, boolean high) {
        Lemma lemma = checker.recall(branch);
        Proposal reason = REFUSED;
        if (lemma == null) {
            Proposal proposal = solver.propose(branch, level);
            // Tests against classes are cheap. On Java 17, a failing test against an interface costs more than a pivot.
            if (proposal instanceof Proposal.Weights || proposal instanceof Witness) {
                PrefixChecker.Realization realization = checker.realize(branch, proposal);
                if (realization != null) {
                    return realization;
                }
            } else if (proposal instanceof Proposal.GaveUp || proposal instanceof Proposal.Unsatisfiable) {
                reason = proposal;
            } else {
                lemma = checker.refute(branch, proposal);
            }
        }
        close(lemma, reason, low, high);
        return null;
    }

    /** Where the range ends inside the subtree, reports the smaller subtrees that lie wholly within it. */
    private void close(@Nullable Lemma lemma, Proposal reason, boolean low, boolean high) {
        if (!low && !high) {
            started = true;
            if (lemma != null) {
                listener.refuted(branch, lemma);
            } else {
                listener.abandoned(branch, reason);
            }
            return;
        }
        int point = branch.depth();
        int from = low && first.get(point) ? 1 : 0;
        int to = high && !last.get(point) ? 0 : 1;
        for (int side = from; side <= to; side++) {
            branch.turn(point, side == 1);
            close(
                    lemma,
                    reason,
                    low && side == from && point + 1 < firstMatters,
                    high && last.get(point) == (side == 1) && point + 1 < lastMatters);
        }
    }
}
