package shatter.solve.tree;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.WitnessSearch;

/**
 * A cheap search, then case trees where they are within reach, then the long search, and then any last resort. On a small problem the trees are the
 * cheapest, and come first.
 */
public final class Stages implements Solver {
    private final WitnessSearch search;
    private final @Nullable Solver lastResort;
    private final boolean small;
    private final @Nullable TreeMemory memory;

    public Stages(SolverContext context, WitnessSearch search, @Nullable Solver lastResort) {
        this.search = search;
        this.lastResort = lastResort;
        Reach reach = Reach.of(context.problem()).orElse(null);
        small = reach != null && reach.small();
        memory = reach == null ? null : new TreeMemory(context, reach);
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        if (memory != null) {
            memory.turnTo(level);
        }
        Optional<Witness> found = small ? Optional.empty() : search.quick(prefix, level);
        if (found.isEmpty() && memory != null) {
            Proposal proposal = noted(memory.propose(prefix, level), level);
            if (!(proposal instanceof GaveUp)) {
                return proposal;
            }
            found = small ? search.quick(prefix, level) : found;
        }
        return found.or(() -> search.full(prefix, level))
                .<Proposal>map(Fit::new)
                .orElseGet(() ->
                        lastResort == null ? WitnessSearch.GAVE_UP : noted(lastResort.propose(prefix, level), level));
    }

    /** The search starts from a witness that others found, too. */
    private Proposal noted(Proposal proposal, int level) {
        if (proposal instanceof Fit fit) {
            search.remember(level, fit.witness());
        }
        return proposal;
    }

    @Override
    public Refutation shorten(Prefix prefix, Refutation refutation) {
        return memory != null && refutation instanceof Refutation.Trees trees
                ? memory.solver.get().shorten(prefix, trees)
                : refutation;
    }

    @Override
    public boolean mayGiveUp() {
        return !small;
    }

    @Override
    public int memoryHeight() {
        return small || lastResort == null ? 0 : lastResort.memoryHeight();
    }

    @Override
    public void requireRoom() {
        if (memory == null && lastResort != null) {
            lastResort.requireRoom();
        }
    }
}
