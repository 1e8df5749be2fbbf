package shatter.solve.tree;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Cases;
import shatter.proof.CaseTree;
import shatter.solve.Interrupts;

/**
 * Looks, in one case and in doubles, for unknowns that give some points their labels, or for a {@link CaseTree}. It keeps unknowns
 * that satisfy the options taken so far, and forks at a point that they get wrong. A fork is dropped as soon as one child's tree
 * makes no use of it. Nothing that it finds has been checked.
 */
public final class TreeSearch {
    public enum Answer {
        FOUND,
        REFUTED,
        /** The budget ran out. */
        GAVE_UP,
        /** The doubles could not tell. */
        LOST
    }

    /**
     * @param among the points to label
     * @param activity for each point, at least 1. It grows for the points that end branches, which later forks then prefer.
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Task(int[] among, IntPredicate label, double[] activity) {}

    /** A certificate's JSON may nest twice as deep. */
    private static final int MAX_DEPTH = 400;

    /** Limit on the size of the trees of one refutation, which keeps its entry small enough to be read back. */
    static final int MAX_SIZE = 1 << 22;

    /** What an exact linear program costs, in steps for each unknown. */
    private static final int EXACT_STEPS = 8;

    private final int forms;
    private final FloatPath path;
    /** For each label, the forms of each option. */
    private final int[][][] options;

    private final double[] values;
    /** Per point on the path: the depth of its fork. */
    private final int[] depthOf;

    private final boolean[] labels;
    private int[] points = {};
    private double[] activity = {};
    private @Nullable ExactPath exact;
    private long stepsLeft;
    /** The last subtree, as a {@link CaseTree} holds it. */
    private int[] code = {};
    /** Of all the subtrees in hand. */
    private int length;
    /** The depths of the forks whose rows the last subtree uses. The last bit stands for all the deeper ones too. */
    private long used;

    private double @Nullable [] found;
    private double slack;

    /**
     * @param features a unit's features at each point and then, if the unit is oriented, its demand. They should be of a size near 1, and
     *     may be changed between runs.
     */
    public TreeSearch(Cases cases, int index, double[][] features) {
        Cases.Case shape = cases.all().get(index);
        forms = cases.forms();
        path = new FloatPath(cases, shape, features);
        options = new int[][][] {spelledOut(shape.zeros()), spelledOut(shape.ones())};
        values = new double[forms];
        depthOf = new int[features.length];
        labels = new boolean[features.length];
    }

    private int[][] spelledOut(List<Long> sets) {
        return sets.stream()
                .map(set -> IntStream.range(0, forms)
                        .filter(f -> (set >>> f & 1) != 0)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** @param steps the pivots and nodes after which to give up. A leaf takes about four. */
    public Answer run(Task task, long steps) {
        return run(task, steps, null);
    }

    Answer run(Task task, long steps, @Nullable ExactPath exact) {
        this.points = task.among;
        this.activity = task.activity;
        this.exact = exact;
        for (int point : points) {
            labels[point] = task.label.test(point);
        }
        stepsLeft = steps;
        length = 0;
        path.cut(0);
        path.basis(0).reset();
        return visit(0);
    }

    /** What the last run left of its budget. */
    public long stepsLeft() {
        return stepsLeft;
    }

    /** After {@link Answer#FOUND}: the unknowns, or null if only the exact ones will do. */
    public double @Nullable [] unknowns() {
        return found;
    }

    /** How far the forms of those unknowns may be off without changing a label. */
    double slack() {
        return slack;
    }

    /** After {@link Answer#REFUTED}. */
    public CaseTree tree() {
        boolean[] forks = new boolean[labels.length];
        for (int place = 0; place < length; place += code[place] < 0 ? 2 : 1 + code[place]) {
            if (code[place] < 0) {
                forks[code[place + 1]] = true;
            }
        }
        return new CaseTree(
                Lists.where(forks.length, point -> forks[point] && labels[point]),
                Lists.where(forks.length, point -> forks[point] && !labels[point]),
                code);
    }

    private Answer visit(int depth) {
        Interrupts.check();
        if (stepsLeft <= 0 || depth > MAX_DEPTH || length > MAX_SIZE) {
            return Answer.GAVE_UP;
        }
        double[] weights = path.basis(depth).weights();
        int[] leaf = path.solve(path.basis(depth));
        stepsLeft -= 1 + path.pivots;
        if (leaf == FloatPath.SEPARATED) {
            int point = violated(weights);
            if (point < 0) {
                found = weights.clone();
                return Answer.FOUND;
            }
            return fork(depth, point);
        }
        if (leaf == FloatPath.LOST || (exact != null && !exact.accepts(leaf))) {
            if (exact == null) {
                return Answer.LOST;
            }
            stepsLeft -= (long) EXACT_STEPS * weights.length;
            leaf = exact.solve(path.rows());
            if (leaf.length == 0) {
                found = null;
                path.basis(depth).reset();
                int point = exact.violated(points);
                return point < 0 ? Answer.FOUND : fork(depth, point);
            }
        }
        write(leaf);
        return Answer.REFUTED;
    }

    /** Of the wrong points, one that is far off and often ends branches. That halves the trees against the farthest one. */
    private int violated(double[] weights) {
        slack = path.least;
        double margin = FloatPath.margin(weights);
        int worst = -1;
        double most = -1;
        for (int point : points) {
            path.evaluate(weights, point, values);
            double best = Double.NEGATIVE_INFINITY;
            for (int[] option : options[labels[point] ? 1 : 0]) {
                double least = least(option, labels[point]);
                best = least > best ? least : best;
            }
            slack = best < slack ? best : slack;
            if (!(best > margin)) {
                double score = Math.sqrt(margin - best) * activity[point];
                if (!(score <= most)) {
                    most = score;
                    worst = point;
                }
            }
        }
        return worst;
    }

    private double least(int[] option, boolean label) {
        double least = Double.POSITIVE_INFINITY;
        for (int form : option) {
            double value = label ? values[form] : -values[form];
            least = value < least ? value : least;
        }
        return least;
    }

    private void write(int[] leaf) {
        code = IntBuffer.allocate(1 + leaf.length).put(leaf.length).put(leaf).array();
        length += code.length;
        used = 0;
        for (int row : leaf) {
            if (row >= 0) {
                used |= bit(depthOf[row / forms]);
                activity[row / forms]++;
            }
        }
    }

    private static long bit(int depth) {
        return 1L << Math.min(depth, Long.SIZE - 1);
    }

    /** Tries the options that are nearest to holding first, and writes the children in the order of the options. */
    private Answer fork(int depth, int point) {
        int[][] ways = options[labels[point] ? 1 : 0];
        path.evaluate(path.basis(depth).weights(), point, values);
        double[] nearness = new double[ways.length];
        Arrays.setAll(nearness, way -> least(ways[way], labels[point]));
        int start = length;
        int rows = path.size();
        int[][] children = new int[ways.length][];
        long all = 0;
        depthOf[point] = depth;
        length += 2;
        for (int tried = 0; tried < ways.length; tried++) {
            int way = -1;
            for (int other = 0; other < ways.length; other++) {
                way = children[other] == null && (way < 0 || nearness[other] > nearness[way]) ? other : way;
            }
            for (int form : ways[way]) {
                path.add(point, form, labels[point]);
            }
            path.basis(depth + 1).copy(path.basis(depth));
            Answer answer = visit(depth + 1);
            path.cut(rows);
            if (answer != Answer.REFUTED) {
                return answer;
            }
            if ((used & bit(depth)) == 0) {
                length = start + code.length;
                return answer;
            }
            all |= used;
            children[way] = code;
        }
        IntBuffer joined = IntBuffer.allocate(length - start).put(-ways.length).put(point);
        for (int[] child : children) {
            joined.put(child);
        }
        code = joined.array();
        used = depth < Long.SIZE - 1 ? all & ~bit(depth) : all;
        return Answer.REFUTED;
    }
}
