package shatter.solve.tree;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.check.tree.Leaves;
import shatter.check.tree.TreeChecker;
import shatter.model.Cases;
import shatter.number.Rational;
import shatter.solve.linear.ExactSimplex;

/** The linear programs of one case in whole numbers, for points that are degenerate but for their last digits. */
final class ExactPath {
    private final Leaves leaves;
    private final Cases.Case shape;
    private final int forms;
    private final IntPredicate label;
    private List<BigInteger> unknowns = List.of();

    ExactPath(TreeChecker checker, int index, IntPredicate label) {
        this.leaves = checker.leaves(index);
        this.shape = checker.cases().all().get(index);
        this.forms = checker.cases().forms();
        this.label = label;
    }

    List<Rational> unknowns() {
        return unknowns.stream().map(Rational::of).toList();
    }

    private int sign(int row) {
        return row < 0 || label.test(row / forms) ? 1 : -1;
    }

    /** Whether a leaf that was found in doubles may stand. */
    boolean accepts(int[] leaf) {
        return leaves.cancel(leaf, Arrays.stream(leaf).map(this::sign).toArray());
    }

    /** Rows of the path that cancel. If there are none, an empty array, and it keeps unknowns that satisfy them. */
    int[] solve(int[] path) {
        ExactSimplex.Result result = ExactSimplex.solve(Lists.of(
                path.length, k -> ExactSimplex.signed(leaves.row(path[k]), sign(path[k]) > 0)));
        if (result instanceof ExactSimplex.Cancelled cancelled) {
            return cancelled.multipliers().keySet().stream()
                    .sorted()
                    .mapToInt(k -> path[k])
                    .toArray();
        }
        unknowns = ((ExactSimplex.Separated) result).weights();
        return new int[0];
    }

    /** A point that those unknowns get wrong, or -1. */
    int violated(int[] points) {
        return Arrays.stream(points)
                .filter(point -> shape.options(label.test(point)).stream()
                        .noneMatch(option -> IntStream.range(0, forms)
                                .allMatch(form -> (option >>> form & 1) == 0 || holds(point * forms + form))))
                .findFirst()
                .orElse(-1);
    }

    private boolean holds(int row) {
        return Wholes.dot(leaves.row(row), unknowns).signum() == sign(row);
    }
}
