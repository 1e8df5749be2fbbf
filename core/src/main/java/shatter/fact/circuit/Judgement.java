package shatter.fact.circuit;

import java.util.function.Supplier;
import shatter.check.Outcome;
import shatter.fact.Fact;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.space.Labeling;

/** What became of a family's witness for one labeling. */
public final class Judgement extends Fact {
    private final Labeling labeling;
    private final Supplier<Witness> witness;

    Judgement(Problem problem, Labeling labeling, Outcome outcome, Supplier<Witness> witness) {
        super(problem, outcome);
        this.labeling = labeling;
        this.witness = witness;
    }

    /** The very numbers that were checked. */
    public Witness witness() {
        return witness.get();
    }

    @Override
    public boolean covers(Prefix leaf, int depth) {
        return depth == labeling.size() && leaf.toLabeling().equals(labeling);
    }
}
