package shatter.fact;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shatter.check.Outcome;
import shatter.leaves.PartialLabels;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.theory.Implication;

/**
 * Every function of the class that gives a few assumed labels gives many more: the forced ones. So a labeling that has the
 * assumed labels and not all the forced ones is impossible. With many points in few dimensions, nearly all labels along a
 * path of the tree are forced, and one such fact stands for hundreds of refuted prefixes.
 *
 * <p>It starts with nothing assumed and nothing forced. Assuming more keeps it true. Labels are added only where they
 * follow from those that it has, by the class's {@link Implication} or by {@link Cones}. Should they contradict one that it
 * has, then no function gives the assumed labels, and the claim is true whichever stays.
 *
 * <p>As a prefix, it is the labels of the first points, up to the first that is neither assumed nor forced.
 */
public final class Forced extends Fact implements Prefix {
    private final @Nullable Implication implication;
    private final @Nullable Cones cones;
    private final PartialLabels labels;
    /** Some of the assumed points. */
    private final int[] telling;

    private final int assumedDepth;
    private final int depth;

    Forced(Problem problem, @Nullable Implication implication, @Nullable Cones cones) {
        super(problem, Outcome.IMPOSSIBLE);
        this.implication = implication;
        this.cones = cones;
        this.labels = new PartialLabels(problem.labels());
        this.telling = new int[0];
        this.assumedDepth = 0;
        this.depth = 0;
    }

    private Forced(Forced earlier, PartialLabels labels, int[] telling, int assumedDepth) {
        super(earlier.problem(), Outcome.IMPOSSIBLE);
        this.implication = earlier.implication;
        this.cones = earlier.cones;
        this.labels = labels;
        this.telling = telling;
        this.assumedDepth = assumedDepth;
        this.depth = labels.nextOpen(earlier.depth);
    }

    /** With nothing assumed, for a problem whose groups have these points as their first. {@link GroupFacts} has the reason. */
    Forced forGroups(Problem grouped) {
        return new Forced(grouped, implication, cones);
    }

    /** With this label assumed for the first point that has none. */
    public Forced assume(boolean label) {
        if (depth == problem().labels()) {
            throw new IllegalStateException("every point has a label");
        }
        PartialLabels more = labels.copy();
        more.set(depth, label);
        int[] chosen = Arrays.copyOf(telling, telling.length + 1);
        chosen[telling.length] = depth;
        return new Forced(this, more, implication == null ? chosen : implication.addTo(more, chosen), depth + 1);
    }

    /** Whether {@link #learn} can add anything. */
    public boolean learns() {
        return cones != null;
    }

    /** With the labels that follow from those that it has for a lemma's points. The lemma is only a hint where to look. */
    public Forced learn(Lemma hint) {
        int[] points = new int[hint.size()];
        int count = 0;
        for (int k = 0; k < points.length; k++) {
            if (labels.has(hint.point(k))) {
                points[count++] = hint.point(k);
            }
        }
        PartialLabels more = labels.copy();
        return cones != null && cones.addTo(more, Arrays.copyOf(points, count))
                ? new Forced(this, more, telling, assumedDepth)
                : this;
    }

    /** For solvers: a few points from whose labels the others follow. */
    public int[] telling() {
        return telling.clone();
    }

    /** How many points, from the first, include all that were assumed. */
    public int assumedDepth() {
        return assumedDepth;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public boolean get(int point) {
        return labels.get(point);
    }

    @Override
    public long word(int index) {
        return labels.word(index);
    }

    @Override
    public boolean covers(Prefix leaf, int shared) {
        int compared = Math.min(depth, shared);
        int differing = firstDifference(leaf, compared);
        return differing >= assumedDepth() && differing < compared;
    }
}
