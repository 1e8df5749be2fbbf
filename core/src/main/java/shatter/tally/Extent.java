package shatter.tally;

import java.io.Serializable;
import java.math.BigInteger;
import shatter.Internal;
import shatter.space.Range;
import shatter.space.Sample;

/**
 * The leaves that an instance must settle, numbered from 0.
 *
 * @param mirrored whether each leaf also stands for its complement, so that only half the tree is numbered
 */
@Internal
public record Extent(BigInteger labelings, boolean sample, boolean mirrored) implements Serializable {
    public static Extent tree(int points, boolean mirrored) {
        return new Extent(BigInteger.ONE.shiftLeft(points), false, mirrored);
    }

    public static Extent of(Sample sample) {
        return new Extent(BigInteger.valueOf(sample.size()), true, false);
    }

    public Range leaves() {
        return new Range(BigInteger.ZERO, mirrored ? labelings.shiftRight(1) : labelings);
    }

    public BigInteger labelingsIn(Range range) {
        return mirrored ? range.size().shiftLeft(1) : range.size();
    }
}
