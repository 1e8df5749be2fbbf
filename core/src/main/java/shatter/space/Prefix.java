package shatter.space;

import shatter.Internal;

/** A node of the tree: the labels of the first {@link #depth} points. It stands for every labeling that starts so. */
@Internal
public interface Prefix {
    int depth();

    boolean get(int point);

    /** The labels of 64 points, point i in bit i mod 64 of word i / 64. Bits past the depth mean nothing. */
    long word(int index);
}
