package shatter.check.tree;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import shatter.Text;
import shatter.model.Cases;
import shatter.model.Problem;
import shatter.proof.CaseTree;
import shatter.proof.Refutation;

/**
 * Checks {@link CaseTree}s. It takes the cases and the options from the class, and nothing but points and rows from a tree.
 *
 * <p>Suppose that some unknowns gave the tree's points their labels in its case. At each fork, some option of the point then
 * holds. Follow those options to a leaf. Each of its rows lies in an option on the way, or is a demand, so each has the sign of
 * its point's label. Positive multiples of such signed rows cannot sum to zero, and yet they do. So a tree for every case shows
 * that the class cannot give the labels. Not for use by two threads at once.
 */
public final class TreeChecker {
    /** Limit on the total size of the trees that are remembered as sound. */
    private static final int MAX_REMEMBERED = 1 << 23;

    private record Sound(int index, CaseTree tree) {}

    private final Problem problem;
    private final Cases cases;
    private final Map<List<Cases.Form>, Leaves> leaves = new HashMap<>();
    private final Set<Sound> sound = new HashSet<>();
    private long remembered;

    private TreeChecker(Problem problem, Cases cases) {
        this.problem = problem;
        this.cases = cases;
    }

    /** Empty if the class has no cases. */
    public static Optional<TreeChecker> of(Problem problem) {
        return problem.model().cases(problem.dimension()).map(cases -> new TreeChecker(problem, cases));
    }

    public Cases cases() {
        return cases;
    }

    /** What is wrong with a refutation whose points all have a label, or nothing if it holds. */
    public Optional<String> fault(Refutation.Trees refutation, IntPredicate label) {
        List<CaseTree> trees = refutation.byCase();
        if (trees.size() != cases.all().size()) {
            return Optional.of("the class has " + Text.count(cases.all().size(), "case") + ", but the refutation has "
                    + Text.count(trees.size(), "tree"));
        }
        if (!agree(trees, label) && !(cases.mirrored() && agree(trees, label.negate()))) {
            return Optional.of("the trees are about other labels");
        }
        for (int index = 0; index < trees.size(); index++) {
            Optional<String> fault = fault(index, trees.get(index));
            if (fault.isPresent()) {
                return Optional.of("in case " + index + ", " + fault.get());
            }
        }
        return Optional.empty();
    }

    private static boolean agree(List<CaseTree> trees, IntPredicate label) {
        return trees.stream()
                .allMatch(tree -> tree.ones().stream().allMatch(label::test)
                        && tree.zeros().stream().noneMatch(label::test));
    }

    /** What is wrong with a tree for one case, under the labels that it states. */
    public Optional<String> fault(int index, CaseTree tree) {
        Sound claim = new Sound(index, tree);
        if (sound.contains(claim)) {
            return Optional.empty();
        }
        Optional<String> fault = new Descent(index, tree).follow();
        if (fault.isPresent()) {
            return fault;
        }
        remembered += tree.size();
        if (remembered > MAX_REMEMBERED) {
            sound.clear();
            remembered = tree.size();
        }
        sound.add(claim);
        return Optional.empty();
    }

    public Leaves leaves(int index) {
        return leaves.computeIfAbsent(
                cases.all().get(index).forms(), list -> new Leaves(cases, list, problem.points()));
    }

    private final class Descent {
        private final Cases.Case shape;
        private final Leaves rows;
        private final CaseTree tree;
        /** Per point: 1 or -1 for the label that the tree states, or 0. */
        private final int[] signs = new int[problem.size()];
        /** Per point: the forms of the options that were taken on the way here. */
        private final long[] taken = new long[problem.size()];

        private int place;

        Descent(int index, CaseTree tree) {
            this.shape = cases.all().get(index);
            this.rows = leaves(index);
            this.tree = tree;
            tree.ones().forEach(point -> signs[point] = 1);
            tree.zeros().forEach(point -> signs[point] = -1);
        }

        /** What is wrong with the subtree that starts at the place, which then moves past it. */
        Optional<String> follow() {
            if (tree.at(place) >= 0) {
                int[] leaf = tree.rows(place);
                place += 1 + leaf.length;
                return leafFault(leaf);
            }
            int point = tree.at(place + 1);
            if (point >= signs.length || signs[point] == 0) {
                return Optional.of("the tree forks at point " + point + ", for which it states no label");
            }
            List<Long> options = shape.options(signs[point] > 0);
            if (-tree.at(place) != options.size()) {
                return Optional.of("point " + point + " has " + Text.count(options.size(), "option")
                        + ", but a fork at it has " + Text.count(-tree.at(place), "tree"));
            }
            long before = taken[point];
            place += 2;
            Optional<String> fault = Optional.empty();
            for (int k = 0; k < options.size() && fault.isEmpty(); k++) {
                taken[point] = before | options.get(k);
                fault = follow();
            }
            taken[point] = before;
            return fault;
        }

        private Optional<String> leafFault(int[] leaf) {
            int[] rowSigns = new int[leaf.length];
            for (int k = 0; k < leaf.length; k++) {
                int point = Math.floorDiv(leaf[k], cases.forms());
                if (point == CaseTree.DEMAND && cases.unit().isOriented()) {
                    rowSigns[k] = 1;
                } else if (point >= 0
                        && point < taken.length
                        && (taken[point] >>> (leaf[k] % cases.forms()) & 1) != 0) {
                    rowSigns[k] = signs[point];
                } else {
                    return Optional.of("a leaf uses row " + leaf[k] + ", which is not on its path");
                }
            }
            return rows.cancel(leaf, rowSigns)
                    ? Optional.empty()
                    : Optional.of("the rows " + Arrays.toString(leaf)
                            + " of a leaf have no positive multipliers, or more than one choice of them");
        }
    }
}
