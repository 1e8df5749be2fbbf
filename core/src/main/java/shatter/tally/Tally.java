package shatter.tally;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import shatter.Internal;
import shatter.space.Range;

/** The counts of some chunks of one instance, and the leaves they cover. A leaf cannot be counted twice. */
@Internal
public final class Tally {
    private final Extent extent;

    /** Maximal covered ranges: first to end. */
    private final NavigableMap<BigInteger, BigInteger> covered = new TreeMap<>();

    private Counts counts = Counts.NONE;

    public Tally(Extent extent) {
        this.extent = extent;
    }

    /** @throws IllegalArgumentException if the chunk does not add up, lies outside the space, or repeats a leaf */
    public void add(Range range, Counts more) {
        String chunk = "the chunk of leaves " + range.first() + " to " + range.end();
        if (range.isEmpty() || range.end().compareTo(extent.leaves().end()) > 0) {
            throw new IllegalArgumentException(chunk + " is empty or outside the space");
        }
        if (!more.total().equals(extent.labelingsIn(range))) {
            throw new IllegalArgumentException(chunk + " has counts that sum to " + more.total());
        }
        Map.Entry<BigInteger, BigInteger> before = covered.lowerEntry(range.end());
        if (before != null && before.getValue().compareTo(range.first()) > 0) {
            throw new IllegalArgumentException(chunk + " overlaps another");
        }
        BigInteger first = before != null && before.getValue().equals(range.first()) ? before.getKey() : range.first();
        BigInteger end = covered.remove(range.end());
        covered.put(first, end == null ? range.end() : end);
        counts = counts.plus(more);
    }

    public Counts counts() {
        return counts;
    }

    /** The leaves still to be settled, in order. */
    public List<Range> gaps() {
        List<Range> gaps = new ArrayList<>();
        BigInteger next = BigInteger.ZERO;
        for (Map.Entry<BigInteger, BigInteger> range : covered.entrySet()) {
            gaps.add(new Range(next, range.getKey()));
            next = range.getValue();
        }
        gaps.add(new Range(next, extent.leaves().end()));
        gaps.removeIf(Range::isEmpty);
        return gaps;
    }

    public Verdict verdict() {
        return Verdict.of(counts, extent.labelings(), extent.sample());
    }
}
