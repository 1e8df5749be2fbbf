package shatter.solve.tree;

import java.util.List;
import java.util.Optional;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
import shatter.check.tree.Leaves;
import shatter.model.Cases;
import shatter.model.Problem;

/**
 * How far case trees can be expected to go on a problem. A tree grows about exponentially with the units, and more slowly with the
 * rank of the points.
 *
 * @param spanning a unit's features that span the others on these points
 * @param small whether the trees are expected to decide every labeling
 * @param steps the budget for one prefix, at an effort of 1
 */
record Reach(List<Integer> spanning, boolean small, long steps) {
    private static final int MAX_UNKNOWNS = 128;
    /** Limit on the points times the square of the rank, which is the exact work of a {@link UnitFrame}. */
    private static final long MAX_FRAME = 1_000_000;
    /** About the multiplications that one prefix may take. */
    private static final long WORK = 100_000_000;

    private static final int SMALL_FACTOR = 100;

    /** Empty if the class has no cases, or too many unknowns. */
    static Optional<Reach> of(Problem problem) {
        Cases cases = problem.model().cases(problem.dimension()).orElse(null);
        if (cases == null || !Leaves.fit(cases, problem.points())) {
            return Optional.empty();
        }
        long units = cases.units();
        long points = problem.size();
        List<Integer> spanning = Lifting.of(
                        new FeatureRows(cases.unit(), problem.points()).columns(), MAX_UNKNOWNS / cases.units() + 1)
                .basis();
        long rank = spanning.size();
        long unknowns = units * rank;
        if (unknowns > MAX_UNKNOWNS || points * rank * rank > MAX_FRAME) {
            return Optional.empty();
        }
        boolean planar = rank <= (cases.unit().isOriented() ? 4 : 3);
        // A ReLU net has a form for each set of units, and far larger trees for it.
        boolean small = units * (units - 1) * rank <= 18
                || (units <= 3 && points <= 16)
                || (units == 4 && cases.forms() == 4 && planar);
        long step = 3 * unknowns * unknowns + points * (unknowns + units * cases.forms()) / 2;
        return Optional.of(new Reach(spanning, small, (small ? SMALL_FACTOR : 1) * WORK / step));
    }
}
