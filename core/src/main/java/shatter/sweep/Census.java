package shatter.sweep;

import java.util.List;
import java.util.function.BooleanSupplier;
import shatter.check.Lemma;
import shatter.check.PrefixChecker;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.space.Branch;

/** Counts what a class realizes on a subset of the points, and keeps nothing. */
final class Census implements Walk.Listener {
    private final boolean untilFirstGap;
    private final BooleanSupplier stop;
    private long realized;
    private boolean refuted;
    private boolean onSolversWord;
    private boolean gaveUp;
    private boolean finished;
    private boolean quick;

    private Census(boolean untilFirstGap, BooleanSupplier stop) {
        this.untilFirstGap = untilFirstGap;
        this.stop = stop;
    }

    /** Ends soon after the first labeling that is not realized. */
    static Census ofShattering(Problem problem, List<Integer> subset, Budget budget, BooleanSupplier stop) {
        return new Census(true, stop).take(problem, subset, budget);
    }

    static Census ofAll(Problem problem, List<Integer> subset, Budget budget, BooleanSupplier stop) {
        return new Census(false, stop).take(problem, subset, budget);
    }

    private Census take(Problem problem, List<Integer> subset, Budget budget) {
        SearchJob job =
                new SearchJob(new Problem(problem.model(), problem.points().subset(subset)), null, budget);
        quick = job.isQuick();
        finished = job.walk(job.extent().leaves(), this).isEmpty();
        realized *= job.extent().mirrored() ? 2 : 1;
        return this;
    }

    @Override
    public void realized(Branch branch, PrefixChecker.Realization realization) {
        realized++;
    }

    long realized() {
        return realized;
    }

    @Override
    public void refuted(Branch branch, Lemma lemma) {
        refuted = true;
    }

    @Override
    public void abandoned(Branch branch, Proposal reason) {
        onSolversWord |= reason instanceof Proposal.Unsatisfiable;
        gaveUp |= reason instanceof Proposal.GaveUp;
    }

    @Override
    public boolean hasHadEnough() {
        return (untilFirstGap && (refuted || onSolversWord || gaveUp)) || stop.getAsBoolean();
    }

    /** Whether every labeling was decided. */
    boolean isComplete() {
        return finished && !gaveUp;
    }

    boolean isShattered() {
        return isComplete() && !isExcluded();
    }

    boolean isExcluded() {
        return refuted || onSolversWord;
    }

    boolean restsOnSolver() {
        return onSolversWord && !refuted;
    }

    boolean isQuick() {
        return quick;
    }
}
