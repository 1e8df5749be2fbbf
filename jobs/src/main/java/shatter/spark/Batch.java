package shatter.spark;

import java.io.Serializable;
import java.util.List;
import shatter.Stopwatch;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.number.Precision;
import shatter.search.PortableProblem;

/** Lines of one certificate file, on their way to an executor's checker. */
record Batch(PortableProblem problem, int bits, List<String> lines) implements Serializable {
    /** The text that the driver holds at a time. */
    static long roundCharacters(Cluster cluster) {
        return Math.min(64, 2L * cluster.slots()) << 20;
    }

    record Checked(List<CheckedEntry> results, double seconds) implements Serializable {}

    Checked check() {
        Stopwatch clock = new Stopwatch();
        EntryChecker recheck = new EntryChecker(problem.problem(), new Precision(bits));
        List<CheckedEntry> results = lines.stream().map(recheck::check).toList();
        return new Checked(results, clock.seconds());
    }
}
