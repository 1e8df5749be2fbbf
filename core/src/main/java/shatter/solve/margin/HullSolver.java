package shatter.solve.margin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.solve.Interrupts;

/**
 * Looks for the nearest points of the convex hulls of two labels' rows. Half their distance is the margin. With a tail, no row
 * may have more than 1 / (tail times its label's rows) of the weight. {@link Admm} guesses, where that repays its set-up, and
 * {@link Wolfe} finishes. It knows only doubles, and proves nothing. Not for use by two threads at once.
 */
public final class HullSolver {
    /** So many labelings share a pass over a matrix. */
    public static final int BATCH = 32;

    /** With fewer rows in question, a guess saves nothing. */
    private static final int GUESSED_ROWS = 64;

    /** With fewer labelings, a guess saves less than its set-up costs, unless there is a tail. */
    private static final int GUESSED_BATCH = 4;

    /** With so many columns, a guess and the Gram matrix repay their set-up within a labeling or two. */
    private static final int WIDE = 256;

    /** The Gram matrix of so many rows takes 50 MB. */
    private static final int GRAM_ROWS = 2500;

    /** Found by trial. A tail that has more rows than there are columns does better with more. */
    private static final double RHO = 0.02;

    /** Below this radius, products of four coordinates are lost to underflow. */
    private static final double TINY = 0x1p-200;

    private static final int STEPS = 48;
    private static final int TAIL_STEPS = 64;
    private static final int STEPS_PER_LOOK = 8;

    /** Says when a labeling needs no more work. */
    public interface Goal {
        boolean isMet(int labeling, Candidate candidate);
    }

    private final double[][] rows;
    private final boolean orthonormal;
    private final double[] mean;
    private final double radius;
    private final Factor factor;
    private @Nullable Admm admm;
    private double @Nullable [][] gram;

    /**
     * @param rows with a mean near zero, beside their spread. They are kept, and never changed.
     * @param orthonormal whether the columns are, and each adds up to zero. That spares most of the set-up of a guess.
     */
    public HullSolver(double[][] rows, boolean orthonormal) {
        this.orthonormal = orthonormal;
        this.rows = rows;
        mean = new double[rows[0].length];
        for (double[] row : rows) {
            Dense.add(mean, 1.0 / rows.length, row, 0, mean.length);
        }
        double squares =
                Arrays.stream(rows).mapToDouble(row -> Dense.dot(row, row)).sum();
        radius = Math.sqrt(Math.max(0, squares / rows.length - Dense.dot(mean, mean)));
        factor = new Factor(rows, radius > TINY ? radius / Math.sqrt(mean.length) : 1);
    }

    /** The root mean square distance of the rows from their mean. */
    public double radius() {
        return radius;
    }

    /**
     * For each labeling, the candidate that met the goal, or else the best that it has. Null if one of the labels does not occur.
     *
     * @param labelings each with 1 or -1 for every row, or 0 for one that is not in question
     * @param tail 0 for none
     * @param goal null if only the best will do
     */
    public @Nullable Candidate[] solve(List<int[]> labelings, double tail, @Nullable Goal goal) {
        @Nullable Candidate[] last = new Candidate[labelings.size()];
        Goal noting = (index, candidate) -> {
            last[index] = candidate;
            return goal != null && goal.isMet(index, candidate);
        };
        for (int first = 0; first < labelings.size(); first += BATCH) {
            Map<Integer, Admm.Run> runs = new LinkedHashMap<>();
            for (int index = first; index < Math.min(labelings.size(), first + BATCH); index++) {
                Sides sides = new Sides(labelings.get(index), tail);
                if (sides.members[0].length == 0 || sides.members[1].length == 0) {
                    continue;
                }
                if (sides.size() >= Math.max(GUESSED_ROWS, rows.length / 4)
                        && radius > TINY
                        && (labelings.size() >= GUESSED_BATCH || isWide() || sides.isCapped())) {
                    runs.put(index, new Admm.Run(sides));
                } else {
                    finish(index, sides, null, noting);
                }
            }
            if (!runs.isEmpty()) {
                guess(runs, tail, goal == null ? null : noting);
                runs.forEach((index, run) -> finish(index, run.sides, run.shares(), noting));
            }
        }
        return last;
    }

    private boolean isWide() {
        return mean.length >= WIDE && rows.length <= GRAM_ROWS;
    }

    /** Takes out the runs that meet the goal. */
    private void guess(Map<Integer, Admm.Run> runs, double tail, @Nullable Goal goal) {
        if (admm == null) {
            admm = new Admm(rows, mean, radius, RHO * Math.max(1, 2 * tail * rows.length / mean.length), orthonormal);
        }
        for (int step = 1; step <= (tail > 0 ? TAIL_STEPS : STEPS) && !runs.isEmpty(); step++) {
            Interrupts.check();
            admm.step(new ArrayList<>(runs.values()));
            if (goal != null && step % STEPS_PER_LOOK == 0) {
                runs.entrySet().removeIf(each -> goal.isMet(each.getKey(), candidate(each.getValue())));
            }
        }
        if (gram == null && runs.size() >= (isWide() ? 1 : GUESSED_BATCH) && rows.length <= GRAM_ROWS) {
            gram = Factor.gram(rows, mean.length);
        }
    }

    private Candidate candidate(Admm.Run run) {
        double[] direction = run.sides.difference(rows, run.looseShares());
        double[] sums = new double[rows.length];
        Arrays.setAll(sums, i -> run.sides.signs[i] == 0 ? 0 : Dense.dot(rows[i], direction));
        double[] shares = run.shares();
        return run.sides.candidate(direction, sums, shares, run.sides.difference(rows, shares));
    }

    private void finish(int index, Sides sides, double @Nullable [] guess, Goal goal) {
        Wolfe wolfe = new Wolfe(rows, radius, factor, gram, sides);
        // On badly scaled columns, floats can overflow or lose every digit.
        if (guess != null && Math.abs(Arrays.stream(guess).sum() - 2) < 0.01) {
            wolfe.start(guess);
        } else {
            wolfe.start();
        }
        wolfe.finish(candidate -> goal.isMet(index, candidate));
    }
}
