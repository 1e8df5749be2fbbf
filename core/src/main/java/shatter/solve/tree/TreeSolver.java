package shatter.solve.tree;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.tree.TreeChecker;
import shatter.leaves.Prefix;
import shatter.model.Cases;
import shatter.number.Rational;
import shatter.proof.CaseTree;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.SolverContext;

/**
 * Decides a prefix case by case. One case may have a quick witness while another has a huge tree, so the open cases take turns under
 * growing budgets. Each search is in doubles, and is made again with exact help if the checker refuses its tree.
 */
final class TreeSolver {
    private static final GaveUp GAVE_UP = new GaveUp("the case trees grew too large");

    private static final long FIRST_STEPS = 256;
    private static final int GROWTH = 8;

    private final TreeChecker checker;
    private final Cases cases;
    private final UnitFrame frame;
    private final List<TreeSearch> searches;
    private final int points;
    private final long steps;

    private long stepsLeft;
    private int lastCase;

    TreeSolver(SolverContext context, Reach reach) {
        checker = context.checker().trees();
        cases = checker.cases();
        frame = new UnitFrame(cases.unit().rows(context.points()), reach.spanning());
        searches = Lists.of(cases.all().size(), index -> new TreeSearch(cases, index, frame.features()));
        points = context.problem().size();
        steps = reach.steps() * context.effort();
    }

    /** The case of the last witness. */
    int lastCase() {
        return lastCase;
    }

    /**
     * @param trees for each case, one that is known to hold for the prefix, or null. Those that are found are filled in.
     * @param first the case to begin with
     */
    Proposal solve(Prefix prefix, @Nullable CaseTree[] trees, int first) {
        stepsLeft = steps;
        return solve(prefix, IntStream.range(0, prefix.depth()).toArray(), trees, first);
    }

    private Proposal solve(Prefix prefix, int[] among, @Nullable CaseTree[] trees, int first) {
        double[] activity = new double[points];
        Arrays.fill(activity, 1);
        for (long turn = FIRST_STEPS; Arrays.asList(trees).contains(null); turn *= GROWTH) {
            for (int k = 0; k < trees.length; k++) {
                int index = (first + k) % trees.length;
                if (trees[index] != null) {
                    continue;
                }
                if (stepsLeft <= 0 || turn > GROWTH * Math.max(steps, FIRST_STEPS)) {
                    return GAVE_UP;
                }
                Fit fit = attempt(new TreeSearch.Task(among, prefix::get, activity), index, turn, trees);
                if (fit != null) {
                    lastCase = index;
                    return fit;
                }
            }
        }
        List<CaseTree> found = Arrays.stream(trees).map(Objects::requireNonNull).toList();
        return found.stream().mapToLong(CaseTree::size).sum() > TreeSearch.MAX_SIZE
                ? GAVE_UP
                : new Refutation.Trees(found, cases.forms());
    }

    /** Returns a witness, or else may fill in the case's tree. */
    private @Nullable Fit attempt(TreeSearch.Task task, int index, long turn, @Nullable CaseTree[] trees) {
        TreeSearch search = searches.get(index);
        ExactPath exact = null;
        while (true) {
            long budget = Math.min(turn, stepsLeft);
            TreeSearch.Answer answer = search.run(task, budget, exact);
            stepsLeft -= budget - search.stepsLeft();
            if (answer == TreeSearch.Answer.FOUND) {
                double[] found = search.unknowns();
                List<Rational> unknowns = found == null
                        ? requireNonNull(exact).unknowns()
                        : frame.unknowns(found, cases.units(), search.slack());
                return new Fit(cases.all().get(index).witness().apply(unknowns));
            }
            if (answer == TreeSearch.Answer.REFUTED) {
                CaseTree tree = search.tree();
                if (checker.fault(index, tree).isEmpty()) {
                    trees[index] = tree;
                    return null;
                }
            }
            if (answer == TreeSearch.Answer.GAVE_UP || exact != null) {
                return null;
            }
            exact = new ExactPath(checker, index, task.label());
        }
    }

    /** Leaves out one point after another for as long as the rest can be refuted, under one more budget. */
    Refutation.Trees shorten(Prefix prefix, Refutation.Trees refutation) {
        stepsLeft = steps;
        Refutation.Trees best = refutation;
        for (Integer point : refutation.points()) {
            List<Integer> rest = new ArrayList<>(best.points());
            if (rest.remove(point)) {
                @Nullable
                CaseTree[] trees = best.byCase().stream()
                        .map(tree -> tree.ones().contains(point) || tree.zeros().contains(point) ? null : tree)
                        .toArray(CaseTree[]::new);
                if (solve(prefix, rest.stream().mapToInt(Integer::intValue).toArray(), trees, 0)
                        instanceof Refutation.Trees shorter) {
                    best = shorter;
                }
            }
        }
        return best;
    }
}
