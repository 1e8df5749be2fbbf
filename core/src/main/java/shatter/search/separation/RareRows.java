package shatter.search.separation;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.fact.separation.Observation;

/**
 * For each label and column of numbers, the row with the least hash among those that are not 0 there. A sample would miss a rare
 * indicator, which costs a pass. Columns that are seldom 0 all give the same two rows.
 */
final class RareRows implements Serializable {
    private static final long serialVersionUID = 1;

    /** Those of label 0, and then those of label 1. */
    private final @Nullable Observation[] rows;

    private final long[] hashes;

    RareRows(int columns) {
        rows = new Observation[2 * columns];
        hashes = new long[2 * columns];
        Arrays.fill(hashes, Long.MAX_VALUE);
    }

    void offer(Observation row) {
        int columns = rows.length / 2;
        int first = row.label() ? columns : 0;
        for (int j = 0; j < columns; j++) {
            if (row.hash() < hashes[first + j] && row.approximate(j) != 0) {
                hashes[first + j] = row.hash();
                rows[first + j] = row;
            }
        }
    }

    Stream<Observation> stream() {
        return Arrays.stream(rows).filter(Objects::nonNull).distinct();
    }
}
