package shatter.leaves;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import shatter.space.Labeling;

/** A prefix that moves through the tree. */
public final class Branch implements Prefix {
    private final long[] words;
    private int depth;

    public Branch(int points) {
        this(new long[(points + 63) / 64], 0);
    }

    public Branch(long[] words, int depth) {
        this.words = words;
        this.depth = depth;
    }

    public static Branch of(Labeling labeling) {
        Branch branch = new Branch(labeling.size());
        for (int point = 0; point < labeling.size(); point++) {
            branch.turn(point, labeling.get(point));
        }
        return branch;
    }

    /** Gives a point this label, and forgets those of all later points. */
    public void turn(int point, boolean label) {
        words[point >> 6] = (words[point >> 6] & ~(1L << point)) | (label ? 1L << point : 0);
        depth = point + 1;
    }

    /** Becomes the same as another prefix. */
    public void follow(Prefix path) {
        for (int w = 0; 64 * w < path.depth(); w++) {
            words[w] = path.word(w);
        }
        depth = path.depth();
    }

    public void setWord(int index, long labels) {
        words[index] = labels;
    }

    /**
     * Adds one to the first labels, read as a binary number, and keeps the rest.
     *
     * @return the point whose label became 1, or -1 if they were all 1
     */
    public int increment(int labels) {
        for (int word = (labels - 1) >> 6; word >= 0; word--) {
            long inside = Prefix.firstBits(labels, word);
            long highest = Long.highestOneBit(~words[word] & inside);
            if (highest != 0) {
                words[word] ^= inside & -highest;
                return 64 * word + Long.numberOfTrailingZeros(highest);
            }
            words[word] &= ~inside;
        }
        return -1;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public boolean get(int point) {
        return (words[point >> 6] >>> point & 1) != 0;
    }

    @Override
    public long word(int index) {
        return words[index];
    }

    /** The number of the first leaf below, in a tree over this many points. */
    public BigInteger firstLeaf(int points) {
        ByteBuffer digits = ByteBuffer.allocate(Long.BYTES * words.length);
        for (long word : words) {
            digits.putLong(Long.reverse(word));
        }
        return new BigInteger(1, digits.array())
                .shiftRight(Long.SIZE * words.length - depth)
                .shiftLeft(points - depth);
    }
}
