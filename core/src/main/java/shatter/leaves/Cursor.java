package shatter.leaves;

import java.math.BigInteger;

/**
 * The first leaf that is not yet settled. It only moves forward, one region at a time, and adds the number of labelings in
 * each region to a bin. So the bins always add up to the labelings of the leaves passed, each once.
 */
public abstract sealed class Cursor permits AllLabelings.TreeCursor, AllLabelings.BalancedCursor, Sample.DrawCursor {
    Cursor() {}

    /** The leaf's labels, on all points. */
    public abstract Prefix labels();

    /** The leaf's number. */
    public abstract BigInteger leaf();

    /**
     * Passes the leaves from here on that share the first {@code depth} labels of this one; of a sample, just this one.
     *
     * @throws IllegalStateException if an earlier leaf of a tree shares them too
     */
    public abstract void pass(int depth, int bin);

    /**
     * Passes some leaves that are the labelings with these numbers in lexicographic order, and bins them as given.
     *
     * @throws IllegalStateException unless the next leaves are just those labelings
     */
    public void passLabelings(long first, long[] byBin) {
        throw new IllegalStateException("these leaves are not consecutive labelings");
    }

    /**
     * Passes the leaves from here on, for as long as they have the first {@code shared} labels of the path but not all of
     * them. That may be none.
     *
     * @throws IllegalStateException unless the leaves are those of a tree
     */
    public void passBeside(Prefix path, int shared, int bin) {
        throw new IllegalStateException("these leaves are no tree");
    }

    public abstract BigInteger passed(int bin);
}
