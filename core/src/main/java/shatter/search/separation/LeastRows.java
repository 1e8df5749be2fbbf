package shatter.search.separation;

import java.io.Serializable;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import shatter.fact.separation.Observation;

/** The distinct rows with the least keys. Ties go by the rows' hashes, so neither order nor partitions change which they are. */
final class LeastRows implements Serializable {
    private static final long serialVersionUID = 1;

    private record Keyed(double key, Observation row) implements Comparable<Keyed>, Serializable {
        @Override
        public int compareTo(Keyed other) {
            return key == other.key ? Long.compare(row.hash(), other.row.hash()) : Double.compare(key, other.key);
        }
    }

    private final int most;
    private final NavigableSet<Keyed> least = new TreeSet<>();

    /** The last that was dropped. */
    private @Nullable Keyed limit;

    LeastRows(int most) {
        this.most = most;
    }

    /** Equal rows must come with equal keys. */
    void offer(double key, Observation row) {
        Keyed keyed = new Keyed(key, row);
        if ((limit == null || keyed.compareTo(limit) < 0) && least.add(keyed) && least.size() > most) {
            limit = least.pollLast();
        }
    }

    void add(LeastRows other) {
        other.least.forEach(keyed -> offer(keyed.key, keyed.row));
    }

    /** In order. */
    List<Observation> rows() {
        return least.stream().map(Keyed::row).toList();
    }
}
