package shatter.store;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.check.Outcome;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.search.Chunk;
import shatter.store.format.Digests;
import shatter.store.row.ChunkRow;
import shatter.store.row.CountColumns;
import shatter.store.row.InstanceRow;
import shatter.store.row.SummaryRow;
import shatter.tally.Tally;
import shatter.verify.Counts;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/** One instance: what was asked, and what its chunks add up to. */
public final class InstanceResult {
    /** How many entries a certificates file holds for the instance, and the sum of their hashes. */
    record Holding(long entries, long digest) {
        Holding plus(Holding other) {
            return new Holding(entries + other.entries, digest + other.digest);
        }
    }

    private final Tally tally;
    private final Map<Outcome, Long> kept = new EnumMap<>(Outcome.class);
    final Map<String, Holding> holdings = new TreeMap<>();
    /** The name that its file has in both the instances table and the points table. */
    final String part;
    /** Whether some of its rows or files are altered or lost. */
    boolean damaged;

    Instant lastCommit = Instant.EPOCH;

    private InstanceRow instance;
    private double seconds;
    private @Nullable Failure failure;

    /** One that is not stored. */
    public InstanceResult(InstanceRow instance) {
        this(instance, "");
    }

    InstanceResult(InstanceRow instance, String part) {
        this.part = part;
        this.instance = instance;
        this.tally = new Tally(instance.labelings());
    }

    /** Counts a chunk whose kept entries went to the named file, and returns its row. */
    public ChunkRow add(Chunk chunk, @Nullable Failure found, String certificates) {
        Map<String, String> entries = new TreeMap<>();
        chunk.kept().stream()
                .collect(Collectors.groupingBy(Chunk.Kept::outcome, Collectors.counting()))
                .forEach((outcome, count) -> entries.put(outcome.toString(), count.toString()));
        ChunkRow row = new ChunkRow(
                id(),
                chunk.range().first().toString(),
                chunk.range().end().toString(),
                CountColumns.of(chunk.counts().total(), chunk.counts()),
                chunk.seconds(),
                entries.isEmpty() ? null : certificates,
                entries,
                chunk.kept().stream().mapToLong(Digests::of).sum(),
                found == null ? null : found.labeling(),
                found == null ? null : found.reason(),
                Instant.ofEpochMilli(System.currentTimeMillis()));
        tally.add(chunk.segment());
        note(row);
        return row;
    }

    /** @throws IllegalArgumentException if the chunk does not add up, or repeats a leaf */
    void add(ChunkRow chunk) {
        tally.restore(chunk.range(), chunk.counts().toCounts());
        note(chunk);
    }

    /** Takes what a chunk says beside its counts. */
    private void note(ChunkRow chunk) {
        seconds += chunk.seconds();
        lastCommit = Collections.max(List.of(lastCommit, chunk.committedAt()));
        long entries = 0;
        for (Outcome outcome : Outcome.values()) {
            kept.merge(outcome, chunk.entriesKept(outcome), Long::sum);
            entries += chunk.entriesKept(outcome);
        }
        if (chunk.certificates() != null) {
            holdings.merge(chunk.certificates(), new Holding(entries, chunk.keptDigest()), Holding::plus);
        }
        Outcome worst = worst(chunk.counts().toCounts());
        if (chunk.failure() != null && lacksExampleOf(worst)) {
            failure = new Failure(chunk.failure(), worst, requireNonNull(chunk.failureReason()));
        }
    }

    private static Outcome worst(Counts counts) {
        return counts.rejected().signum() > 0 ? Outcome.REJECTED : Outcome.UNDECIDED;
    }

    /** The first of a chunk's entries that would become its {@link #failure}, if any would. */
    public @Nullable Failure example(Chunk chunk, UnaryOperator<String> reasonOfEntry) {
        Outcome worst = worst(chunk.counts());
        return chunk.kept().stream()
                .filter(entry -> entry.outcome() == worst && lacksExampleOf(worst))
                .findFirst()
                .map(entry -> new Failure(entry.labeling(), worst, reasonOfEntry.apply(entry.entry())))
                .orElse(null);
    }

    /** @param row one with the same fingerprint */
    void restate(InstanceRow row) {
        instance = row;
    }

    /** The names of the parts that have its row, its points and its certificates. */
    Set<String> parts() {
        Set<String> parts = new HashSet<>(holdings.keySet());
        parts.add(part);
        return parts;
    }

    /** Whether a labeling with this outcome would become the instance's {@link #failure}. */
    public boolean lacksExampleOf(Outcome outcome) {
        return Failure.replaces(failure, outcome);
    }

    public Optional<Failure> failure() {
        return Optional.ofNullable(failure);
    }

    public InstanceRow instance() {
        return instance;
    }

    public String id() {
        return instance.instance();
    }

    /** The name and parameters, as they are typed, and whether it is about groups or balanced labelings. */
    public String title() {
        return instance.scope().qualify(Text.printable(Text.title(instance.name(), instance.params())));
    }

    public Labelings labelings() {
        return tally.labelings();
    }

    public Tally tally() {
        return tally;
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

    /** Says so if more points are shattered than its upper bound allows, since one of the two is then false. */
    public Optional<String> contradiction() {
        BigInteger most = instance.upperBound();
        return verdict() == Verdict.SHATTERED
                        && most != null
                        && most.compareTo(BigInteger.valueOf(instance.points())) < 0
                ? Optional.of(title() + " shatters " + Text.count(instance.points(), "point")
                        + ", but its upper bound is " + most + ", so one of the two is false")
                : Optional.empty();
    }

    public long kept(Outcome outcome) {
        return kept.getOrDefault(outcome, 0L);
    }

    /** Summed over tasks. */
    public double seconds() {
        return seconds;
    }

    public SummaryRow summary() {
        return DerivedRows.summary(this);
    }
}
