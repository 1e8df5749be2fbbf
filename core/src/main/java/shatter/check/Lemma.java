package shatter.check;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.model.Refutation;

/** A refutation that the checker has accepted. Only the checker can make one. */
@Internal
public final class Lemma {
    private final int[] points;
    private final @Nullable Refutation refutation;

    Lemma(int[] points, @Nullable Refutation refutation) {
        this.points = points;
        this.refutation = refutation;
    }

    /** As it was proposed. Of a {@link Balance}, only the points are kept. */
    public Refutation refutation() {
        return refutation != null
                ? refutation
                : new Refutation.Obstacle(Arrays.stream(points).boxed().toList());
    }
}
