package shatter.leaves;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import shatter.space.Points;

/** The points whose {@link Ranks} on an axis lie between two bounds, as bit sets laid out like the words of a {@link Prefix}. */
public final class Slabs {
    /** Limit on the words of the sets that are kept, which is 32 MB. */
    private static final long MAX_WORDS = 1 << 22;

    private final Ranks ranks;
    private final int points;
    private final int words;
    /** Per axis and half a rank: the points at that rank or above, once asked for. Empty if they would be too many. */
    private final long[][] @Nullable [] kept;

    public Slabs(Points given) {
        ranks = new Ranks(given);
        points = given.size();
        words = (points + 63) / 64;
        kept = new long[(long) given.dimension() * points * words > MAX_WORDS ? 0 : given.dimension()][points + 1][];
    }

    public Ranks ranks() {
        return ranks;
    }

    /** A rank above every point's, as 0 is below. */
    public int top() {
        return 2 * points;
    }

    /** A new set of all points. Bits past the last point mean nothing. */
    public long[] all() {
        long[] all = new long[words];
        Arrays.fill(all, -1);
        return all;
    }

    /** Takes out of a set the points whose rank is below {@code low} or above {@code high}. Both are from 0 to the top. */
    public void narrow(long[] set, int axis, int low, int high) {
        // The ranks of points are odd.
        long[] from = atLeast(axis, low / 2);
        long[] past = atLeast(axis, (high + 1) / 2);
        for (int w = 0; w < words; w++) {
            set[w] &= from[w] & ~past[w];
        }
    }

    private long[] atLeast(int axis, int half) {
        long[] set = kept.length == 0 ? null : kept[axis][half];
        if (set == null) {
            set = new long[words];
            for (int i = 0; i < points; i++) {
                set[i >> 6] |= ranks.at(i, axis) > 2 * half ? 1L << i : 0;
            }
            if (kept.length > 0) {
                kept[axis][half] = set;
            }
        }
        return set;
    }
}
