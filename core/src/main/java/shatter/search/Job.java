package shatter.search;

import java.math.BigInteger;
import java.util.List;
import shatter.InputException;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.tally.Ledger;
import shatter.tally.Question;

/** Everything needed to settle any range of an instance's leaves. Used by one thread at a time. */
public interface Job {
    Question question();

    default Problem problem() {
        return question().problem();
    }

    default Labelings labelings() {
        return question().labelings();
    }

    /** Ranges start and end at multiples of this, so that a solver's history is the same however they are cut. */
    default BigInteger grain() {
        return BigInteger.ONE;
    }

    /** Leaves in ascending order, from 0 to the end, with about as much work between any two neighbours. */
    default List<BigInteger> marks() {
        return List.of(BigInteger.ZERO, labelings().leaves().end());
    }

    /** Throws an {@link InputException} if the job could not fit in memory. */
    default void requireRoom() {}

    /** Does any costly set-up now, so that it is not mistaken for work. */
    default void prepare() {}

    /** Settles the ledger's leaves until all are done or the recorder has had enough. At least one is always settled. */
    void settle(Ledger ledger, Recorder recorder);

    default Chunk run(Range range, Recorder recorder) {
        Stopwatch clock = new Stopwatch();
        Ledger ledger = new Ledger(question(), range);
        settle(ledger, recorder);
        return new Chunk(ledger.segment(), clock.seconds(), recorder.kept());
    }
}
