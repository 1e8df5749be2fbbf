package shatter.solve.tree;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Lazy;
import shatter.Lists;
import shatter.leaves.Prefix;
import shatter.proof.CaseTree;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.solve.SolverContext;

/**
 * Hands a {@link TreeSolver} the trees that earlier prefixes left. A small problem keeps them all. Any other keeps only its
 * ancestors', since a tree from elsewhere could decide a prefix that the budget alone does not, and the counts would then depend on
 * how the work was shared out.
 */
final class TreeMemory {
    /** Limit on the total size of the kept trees, which makes 32 MB. */
    private static final long ROOM = 1 << 23;

    /** What a prefix leaves to its descendants: the case of its witness, and how many trees each shelf had. */
    private record Legacy(int first, List<Integer> counts) {}

    final Lazy<TreeSolver> solver;
    private final boolean keepsAll;
    private final List<TreeShelf> shelves;
    private final List<Legacy> legacies = new ArrayList<>();

    TreeMemory(SolverContext context, Reach reach) {
        solver = new Lazy<>(() -> new TreeSolver(context, reach));
        keepsAll = reach.small();
        shelves = Lists.map(
                context.checker().trees().cases().all(),
                each -> new TreeShelf(context.problem().size()));
        legacies.add(legacy(0));
    }

    private Legacy legacy(int first) {
        return new Legacy(first, keepsAll ? List.of() : Lists.map(shelves, TreeShelf::count));
    }

    /** To be called first for every prefix, whoever then answers. */
    void turnTo(int level) {
        legacies.subList(Math.min(level + 1, legacies.size()), legacies.size()).clear();
        Legacy inherited = legacies.get(legacies.size() - 1);
        for (int index = 0; index < inherited.counts.size(); index++) {
            shelves.get(index).keep(inherited.counts.get(index));
        }
        while (legacies.size() < level + 2) {
            legacies.add(inherited);
        }
    }

    Proposal propose(Prefix prefix, int level) {
        @Nullable CaseTree[] trees = new CaseTree[shelves.size()];
        for (int index = 0; index < trees.length; index++) {
            trees[index] = shelves.get(index).recall(prefix);
        }
        @Nullable CaseTree[] known = trees.clone();
        int first = legacies.get(level).first;
        Proposal proposal = solver.get().solve(prefix, trees, first);
        for (int index = 0; index < trees.length; index++) {
            CaseTree tree = trees[index];
            if (tree != null && known[index] == null) {
                shelves.get(index).add(tree);
            }
        }
        if (keepsAll && shelves.stream().mapToLong(TreeShelf::size).sum() > ROOM) {
            shelves.forEach(TreeShelf::dropOlderHalf);
        }
        legacies.set(level + 1, legacy(proposal instanceof Fit ? solver.get().lastCase() : first));
        return proposal;
    }
}
