package shatter.store;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.Text;
import shatter.check.Outcome;
import shatter.space.Range;
import shatter.space.Sample;
import shatter.sweep.Chunk;
import shatter.tally.Confidence;
import shatter.tally.Counts;
import shatter.tally.Extent;
import shatter.tally.Tally;
import shatter.tally.Verdict;

/** One instance: what was asked, and what its chunks add up to. */
@Internal
public final class Account {
    /** How many entries a certificates file holds for the instance, and the sum of their hashes. */
    record Holding(long entries, long digest) {
        Holding plus(Holding other) {
            return new Holding(entries + other.entries, digest + other.digest);
        }
    }

    /** A labeling that was rejected, or failing that undecided, and why. */
    public record Failure(String labeling, String reason) {}

    private static final double RISK = 0.05;

    private final Row instance;
    private final Extent extent;
    private final Tally tally;
    private final Map<Outcome, Long> kept = new EnumMap<>(Outcome.class);
    final Map<String, Holding> holdings = new TreeMap<>();
    /** The name that its file has in both the instances table and the points table. */
    String part = "";

    private double seconds;
    private Instant lastCommit = Instant.EPOCH;
    private @Nullable Failure failure;
    private boolean failureIsRejection;
    private boolean damaged;

    /** @param instance a row of the instances table */
    public Account(Row instance) {
        this.instance = instance;
        this.extent = instance.has("sample")
                ? Extent.of(new Sample(instance.number("sample"), instance.number("seed")))
                : Extent.tree((int) instance.number("points"), instance.flag("mirrored"));
        this.tally = new Tally(extent);
    }

    /** Counts a chunk whose kept entries went to the named file, and returns its row. */
    public Row add(Chunk chunk, @Nullable Failure found, String certificates) {
        Map<String, String> entries = new TreeMap<>();
        chunk.kept().stream()
                .collect(Collectors.groupingBy(Chunk.Kept::outcome, Collectors.counting()))
                .forEach((outcome, count) -> entries.put(outcome.toString(), count.toString()));
        Row row = new Row()
                .put("instance", id())
                .put("first_leaf", chunk.range().first().toString())
                .put("end_leaf", chunk.range().end().toString())
                .putCounts(chunk.counts().total(), chunk.counts())
                .put("seconds", chunk.seconds())
                .put("certificates", entries.isEmpty() ? null : certificates)
                .put("kept", entries)
                .put("kept_digest", chunk.kept().stream().mapToLong(Digests::of).sum())
                .put("failure", found == null ? null : found.labeling())
                .put("failure_reason", found == null ? null : found.reason())
                .put("committed_at", Instant.ofEpochMilli(System.currentTimeMillis()))
                .sealed();
        add(row);
        return row;
    }

    /** @throws IllegalArgumentException if the chunk does not add up, or repeats a leaf */
    void add(Row chunk) {
        Counts counts = chunk.counts();
        tally.add(new Range(new BigInteger(chunk.text("first_leaf")), new BigInteger(chunk.text("end_leaf"))), counts);
        seconds += chunk.get("seconds", Double.class);
        lastCommit = Collections.max(List.of(lastCommit, chunk.get("committed_at", Instant.class)));
        long entries = 0;
        for (Outcome outcome : Outcome.values()) {
            long more = Long.parseLong(chunk.map("kept").getOrDefault(outcome.toString(), "0"));
            kept.merge(outcome, more, Long::sum);
            entries += more;
        }
        if (entries > 0) {
            holdings.merge(
                    chunk.text("certificates"), new Holding(entries, chunk.number("kept_digest")), Holding::plus);
        }
        boolean rejection = counts.rejected().signum() > 0;
        if (chunk.has("failure") && lacksExampleOf(rejection ? Outcome.REJECTED : Outcome.UNDECIDED)) {
            failure = new Failure(chunk.text("failure"), chunk.text("failure_reason"));
            failureIsRejection = rejection;
        }
    }

    /** Whether a labeling with this outcome would become the instance's {@link #failure}. */
    public boolean lacksExampleOf(Outcome outcome) {
        return outcome == Outcome.REJECTED ? !failureIsRejection : outcome == Outcome.UNDECIDED && failure == null;
    }

    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    public Row instance() {
        return instance;
    }

    public String id() {
        return instance.text("instance");
    }

    /** The name and parameters, as they are typed. */
    public String title() {
        return Text.printable(Text.title(instance.text("name"), instance.map("params")));
    }

    public Extent extent() {
        return extent;
    }

    public Counts counts() {
        return tally.counts();
    }

    public List<Range> gaps() {
        return tally.gaps();
    }

    public Verdict verdict() {
        return tally.verdict();
    }

    public long kept(Outcome outcome) {
        return kept.getOrDefault(outcome, 0L);
    }

    /** Summed over tasks. */
    public double seconds() {
        return seconds;
    }

    void markDamaged() {
        damaged = true;
    }

    boolean isDamaged() {
        return damaged;
    }

    static double rate(BigInteger part, BigInteger whole) {
        return new BigDecimal(part)
                .divide(new BigDecimal(whole), MathContext.DECIMAL64)
                .doubleValue();
    }

    /** Its row of the summary table. */
    public Row summary() {
        Counts counts = counts();
        boolean finished = verdict() != Verdict.UNFINISHED;
        boolean estimated = finished && extent.sample();
        long draws = extent.labelings().longValue();
        long hits = counts.realized().longValue();
        // An undecided or rejected labeling may yet be realizable, so only the impossible ones lower the upper limit.
        return new Row()
                .copy(instance, "instance", "kind", "name", "params", "source")
                .put("mode", extent.sample() ? "sample" : "exhaustive")
                .copy(instance, "seed", "points", "weights", "weights_strict", "input_length", "upper_bound")
                .putCounts(extent.labelings(), counts)
                .put("success_rate", rate(counts.realized(), extent.labelings()))
                .put("success_low", estimated ? Confidence.lower(hits, draws, RISK / 2) : null)
                .put(
                        "success_high",
                        estimated ? Confidence.upper(draws - counts.impossible().longValue(), draws, RISK / 2) : null)
                .put("failing_share_at_most", estimated ? Confidence.upper(draws - hits, draws, RISK) : null)
                .put("verdict", verdict().toString())
                .put("evidence", counts.evidence())
                .copy(instance, "expected_to_fail")
                .put("failure", failure == null ? null : failure.labeling())
                .put("failure_reason", failure == null ? null : failure.reason())
                .put("seconds", seconds)
                .put("finished_at", finished ? lastCommit : null)
                .copy(instance, "command", "version");
    }
}
