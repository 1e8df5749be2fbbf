package shatter.sweep;

import java.io.Serializable;
import java.util.List;
import shatter.Internal;
import shatter.check.Outcome;
import shatter.space.Range;
import shatter.tally.Counts;

/** The result of a range of leaves: its counts, and the entries that were kept, in the order of the leaves. */
@Internal
public record Chunk(Range range, Counts counts, double seconds, List<Chunk.Kept> kept) implements Serializable {
    /** @param entry the line of a certificate file */
    public record Kept(String labeling, Outcome outcome, String entry) implements Serializable {}
}
