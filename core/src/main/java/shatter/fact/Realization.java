package shatter.fact;

import java.util.BitSet;
import shatter.check.Outcome;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.proof.Proposal;
import shatter.space.Groups;

/** A witness, and the labels that it certainly gives to the first points. If that is all of them, a labeling is realized. */
public final class Realization extends Fact {
    private final Proposal proposal;
    private final long[] labels;
    private final int known;
    private final boolean complete;

    Realization(Problem problem, Proposal proposal, long[] labels, int known) {
        super(problem, Outcome.REALIZED);
        this.proposal = proposal;
        this.labels = labels;
        this.known = known;
        this.complete = known == problem.labels();
    }

    public boolean gives(int point, boolean label) {
        return point < known && (labels[point >> 6] >>> point & 1) != 0 == label;
    }

    /** The same witness, with the labels of the first groups on all of whose points it is certain and the same. */
    Realization onGroups(Problem grouped, Groups consecutive) {
        BitSet ones = BitSet.valueOf(labels);
        long[] shared = new long[(consecutive.size() + 63) / 64];
        int group = 0;
        // Up to here, the points from the group's first on have its label.
        int sameUntil = 0;
        for (; group < consecutive.size(); group++) {
            int first = consecutive.pointsBefore(group);
            if (sameUntil <= first) {
                int change = ones.get(first) ? ones.nextClearBit(first) : ones.nextSetBit(first);
                sameUntil = change < 0 ? known : Math.min(known, change);
            }
            if (sameUntil < consecutive.pointsBefore(group + 1)) {
                break;
            }
            shared[group >> 6] |= ones.get(first) ? 1L << group : 0;
        }
        return new Realization(grouped, proposal, shared, group);
    }

    public Proposal proposal() {
        return proposal;
    }

    @Override
    public boolean covers(Prefix leaf, int depth) {
        return complete && depth == known && leaf.startsWith(labels, known);
    }
}
