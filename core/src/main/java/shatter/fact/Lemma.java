package shatter.fact;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.Outcome;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.proof.Refutation;

/** A refutation that the checker has accepted. It covers every labeling with the same labels on its few points. */
public final class Lemma extends Fact {
    /** Twice each point's position, plus its label. */
    private final int[] labeled;

    private final boolean mirrored;
    private final @Nullable Refutation refutation;

    /**
     * @param points of which any past the last point are passed over
     * @param mirrored whether the class realizes a labeling only if it realizes the complement
     */
    Lemma(Problem problem, Prefix prefix, int[] points, boolean mirrored, @Nullable Refutation refutation) {
        super(problem, Outcome.IMPOSSIBLE);
        int[] found = new int[points.length];
        int count = 0;
        for (int point : points) {
            if (point < prefix.depth()) {
                found[count++] = 2 * point + (prefix.get(point) ? 1 : 0);
            }
        }
        this.labeled = count == found.length ? found : Arrays.copyOf(found, count);
        this.mirrored = mirrored;
        this.refutation = refutation;
    }

    /** How many points it uses. */
    public int size() {
        return labeled.length;
    }

    public int point(int index) {
        return labeled[index] >> 1;
    }

    /** As it was proposed. Of a {@link Balance}, only the points are kept. */
    public Refutation refutation() {
        return refutation != null ? refutation : new Refutation.Support(Lists.of(size(), this::point));
    }

    @Override
    public boolean covers(Prefix leaf, int depth) {
        int last = 0;
        long differing = 0;
        for (int each : labeled) {
            int point = each >> 1;
            last = Math.max(last, point);
            differing += ((leaf.word(point >> 6) >>> point) ^ each) & 1;
        }
        return last < depth && (differing == 0 || (mirrored && differing == labeled.length));
    }
}
