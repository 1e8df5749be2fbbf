package shatter.fact;

import shatter.check.Outcome;
import shatter.leaves.Prefix;
import shatter.model.Problem;

/**
 * What the checker has found about some labelings of one problem. Tallies add facts and nothing else. Only the checker's
 * packages may extend this class, and no subclass has a public constructor; the architecture test sees to both.
 */
public abstract class Fact {
    private final Problem problem;
    private final Outcome outcome;

    protected Fact(Problem problem, Outcome outcome) {
        this.problem = problem;
        this.outcome = outcome;
    }

    public final Problem problem() {
        return problem;
    }

    public final Outcome outcome() {
        return outcome;
    }

    public Evidence evidence() {
        return Evidence.CHECKED;
    }

    /** Whether the outcome holds for every labeling that has the first {@code depth} of these labels. */
    public abstract boolean covers(Prefix labels, int depth);
}
