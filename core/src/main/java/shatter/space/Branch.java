package shatter.space;

import java.math.BigInteger;
import shatter.Internal;

/** A prefix that moves through the tree. */
@Internal
public final class Branch implements Prefix {
    private final long[] words;
    private int depth;

    public Branch(int points) {
        words = new long[(points + 63) / 64];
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
        return Labeling.of(points, point -> point < depth && get(point)).toNumber();
    }
}
