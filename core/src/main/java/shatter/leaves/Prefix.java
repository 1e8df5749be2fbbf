package shatter.leaves;

import shatter.space.Labeling;
import shatter.space.Scope;

/** A node of the tree: the labels of the first {@link #depth} points. It stands for every labeling that starts so. */
public interface Prefix {
    int depth();

    boolean get(int point);

    /** The labels of 64 points, point i in bit i mod 64 of word i / 64. Bits past the depth mean nothing. */
    long word(int index);

    /** The bits of a word that stand for the first so many points. */
    static long firstBits(int count, int word) {
        int inside = count - 64 * word;
        return inside >= 64 ? -1 : inside <= 0 ? 0 : (1L << inside) - 1;
    }

    /** Whether these words, laid out as by {@link #word}, have the first labels of this prefix. */
    default boolean startsWith(long[] labels, int count) {
        long differing = 0;
        for (int w = 0; 64 * w < count; w++) {
            differing |= (labels[w] ^ word(w)) & firstBits(count, w);
        }
        return differing == 0;
    }

    /** The first of this many points on which the two differ, or else that number. */
    default int firstDifference(Prefix other, int count) {
        for (int w = 0; 64 * w < count; w++) {
            long differing = word(w) ^ other.word(w);
            if (differing != 0) {
                return Math.min(count, 64 * w + Long.numberOfTrailingZeros(differing));
            }
        }
        return count;
    }

    /** How many of the first labels are 1. */
    default int ones(int count) {
        int ones = 0;
        for (int w = 0; 64 * w < count; w++) {
            ones += Long.bitCount(word(w) & firstBits(count, w));
        }
        return ones;
    }

    /** Whether any labeling in question starts so. */
    default boolean reaches(Scope scope) {
        if (!scope.balanced()) {
            return true;
        }
        int ones = ones(depth());
        return Math.max(ones, depth() - ones) <= (scope.labels() + 1) / 2;
    }

    default Labeling toLabeling() {
        return Labeling.of(depth(), this::get);
    }
}
