package shatter.sweep;

import java.math.BigInteger;
import java.util.List;
import shatter.Internal;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.space.Range;
import shatter.tally.Extent;

/** Everything needed to settle any range of an instance's leaves. Used by one thread at a time. */
@Internal
public interface Job {
    Problem problem();

    Extent extent();

    /** The points in the order in which the tree branches on them. */
    default List<Integer> order() {
        return Block.run(0, problem().size());
    }

    /** Ranges start and end at multiples of this, so that a solver's history is the same however they are cut. */
    default BigInteger grain() {
        return BigInteger.ONE;
    }

    /** Leaves in ascending order, from 0 to the end, with about as much work between any two neighbours. */
    default List<BigInteger> marks() {
        return List.of(BigInteger.ZERO, extent().leaves().end());
    }

    /** Does any costly set-up now, so that it is not mistaken for work. */
    default void prepare() {}

    /**
     * Settles leaves from the start of the range, until all are done or the recorder has had enough. At least one is
     * always settled.
     *
     * @return the first leaf that was not settled
     */
    BigInteger settle(Range range, Recorder recorder);

    default Chunk run(Range range, Recorder recorder) {
        long start = System.nanoTime();
        BigInteger end = settle(range, recorder);
        return recorder.finish(new Range(range.first(), end), (System.nanoTime() - start) / 1e9);
    }
}
