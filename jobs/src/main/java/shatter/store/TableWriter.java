package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.search.Chunk;
import shatter.store.Store.Entry;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.ResultTable.Role;
import shatter.store.format.StoredRow;
import shatter.store.row.CertificateRow;
import shatter.store.row.ChunkRow;
import shatter.store.row.InstanceRow;
import shatter.store.row.KeyedRow;
import shatter.store.row.PointRow;
import shatter.store.row.SuccessRow;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/**
 * Writes the tables of one folder, for the {@link Store} that holds its lock.
 *
 * <p>Files are written in the staging folder and moved in, and the last move of each step commits it: points and then
 * instances; certificates or orbits, and then chunks. Whatever lacks its last move is cleared away by the next run, but for orbits, which it goes on from. The summary and
 * the success table are then drawn anew.
 */
final class TableWriter implements AutoCloseable {
    /** A run rewrites its chunks file at each commit until that has this many rows, so files stay few. */
    private static final int CHUNKS_PER_FILE = 10_000;

    private final Folder folder;
    private final Lock lock;
    private final Results results;
    private final Consumer<String> notices;
    private final List<StoredRow<ChunkRow>> chunks = new ArrayList<>();
    private long lastPart;
    private @Nullable String chunksFile;
    private @Nullable PartWriter<CertificateRow> certificates;
    private boolean uncommitted;
    /** What this run last wrote to the success table, which most commits leave as it is. */
    private @Nullable List<SuccessRow> success;
    /** False from the start of a write to its end, so that a failed one is never followed by a commit. */
    private boolean sound = true;

    TableWriter(Folder folder, Lock lock, boolean force, Consumer<String> notices) throws IOException {
        this.folder = folder;
        this.lock = lock;
        this.notices = notices;
        Results found = Results.read(folder);
        found.unreadable.forEach((file, why) -> {
            if (file.table().role() == Role.LEDGER && !force) {
                throw new StoreException("in " + folder + ", " + why
                        + "; restore it, or add --force to set it aside and have its work done again");
            }
        });
        Format.TABLES.forEach(table -> found.snapshot.parts(table).forEach(file -> reserve(file.name())));
        found.instances.values().forEach(result -> result.holdings.keySet().forEach(this::reserve));
        folder.files().mkdirs(folder.staging());
        emptyStaging();
        results = force && !found.unreadable.isEmpty() ? withoutUnreadable(found) : found;
        for (ResultTable<?> table : Format.TABLES) {
            Replacement.settle(folder, folder.path(table.toString()));
        }
        Upgrade.run(folder, lock, notices);
        for (ResultTable<?> table : Format.TABLES) {
            if (results.snapshot.part(table, table.firstFile()).isEmpty()) {
                new PartWriter<>(folder, table, table.firstFile()).publish(List.of());
            }
        }
        if (!results.snapshot.forgetting().isEmpty()) {
            Removal.ofInstances(results, results.snapshot.forgetting(), name -> true);
            derive();
            folder.delete(Format.FORGETTING);
        }
        // In a damaged folder, a file that nothing names may be all that is left of some work.
        if (results.ledgerIsSound) {
            Removal.ofUncommitted(results);
        }
    }

    private Results withoutUnreadable(Results found) throws IOException {
        for (TableFile<?> file : found.unreadable.keySet()) {
            file.setAside();
            notices.accept(file + " cannot be read, so it was moved to " + Format.DAMAGED
                    + "; any other work that it held must be run again");
        }
        return Results.read(folder);
    }

    /** The folder itself stays, as the sign that the tables may not agree. */
    private void emptyStaging() throws IOException {
        for (String name : folder.names(folder.staging())) {
            folder.files().delete(new Path(folder.staging(), name), true);
        }
    }

    private void reserve(String name) {
        lastPart = Math.max(lastPart, Format.partNumber(name).orElse(0));
    }

    private String nextPart() {
        return Format.partName(++lastPart);
    }

    private void write(Folder.Action action) {
        sound = false;
        folder.run("write to", action);
        sound = true;
    }

    /** Changes what readers see, if this run still holds the lock. */
    void change(Folder.Action action) {
        write(() -> {
            lock.confirm();
            action.run();
        });
    }

    /**
     * The result of each entry so far. One that is stored with the same fingerprint goes on from where it stands, unless
     * {@code force} is set; any other starts empty, and its earlier rows are removed.
     */
    List<InstanceResult> register(List<Entry> entries, boolean force) {
        commit();
        List<Entry> fresh =
                entries.stream().filter(entry -> force || !isReusable(entry)).toList();
        if (!force) {
            fresh.forEach(this::announceLoss);
        }
        change(() -> {
            forget(Lists.map(fresh, Entry::id), this::derive);
            if (!fresh.isEmpty()) {
                create(fresh);
            }
            restate(entries);
            derive();
        });
        return Lists.map(entries, this::result);
    }

    private InstanceResult result(Entry entry) {
        return requireNonNull(results.instances.get(entry.id()));
    }

    private boolean isReusable(Entry entry) {
        InstanceResult stored = results.instances.get(entry.id());
        return stored != null
                && !stored.damaged
                && stored.instance().fingerprint().equals(entry.instance().fingerprint());
    }

    /** A user who runs an unfinished instance again expects it to go on, and must hear if it does not. */
    private void announceLoss(Entry entry) {
        InstanceResult stored = results.instances.get(entry.id());
        if (stored == null || stored.damaged || stored.verdict() != Verdict.UNFINISHED) {
            return;
        }
        boolean byOrbits = stored.instance().byOrbits();
        if (byOrbits || stored.counts().total().signum() > 0) {
            notices.accept("starting " + stored.title() + " again, and discarding its unfinished run, which "
                    + (byOrbits == entry.instance().byOrbits()
                            ? "had other options or other code"
                            : byOrbits ? "went by orbits" : "walked the tree, as with --symmetry none"));
        }
    }

    private void create(List<Entry> entries) throws IOException {
        PartWriter<PointRow> points = new PartWriter<>(folder, Format.POINTS, nextPart());
        for (Entry entry : entries) {
            for (PointRow point : entry.points().get()) {
                points.add(point);
            }
            results.instances.put(entry.id(), new InstanceResult(entry.instance(), points.name));
        }
        points.publish(List.of());
        new PartWriter<>(folder, Format.INSTANCES, points.name).publish(Lists.map(entries, Entry::instance));
    }

    /** Points that come again from another source keep their result, and their row tells of the latest reading. */
    private void restate(List<Entry> entries) throws IOException {
        Set<String> parts = new TreeSet<>();
        Map<String, StoredRow<InstanceRow>> rows = new HashMap<>();
        for (Entry entry : entries) {
            InstanceResult result = result(entry);
            if (!result.instance().provenance().equals(entry.instance().provenance())) {
                result.restate(entry.instance());
                parts.add(result.part);
                rows.put(entry.id(), Format.INSTANCES.store(entry.instance()));
            }
        }
        for (String name : parts) {
            folder.part(Format.INSTANCES, name)
                    .orElseThrow(() -> new FileNotFoundException("instances/" + name + " is missing"))
                    .rewrite(row -> List.of(rows.getOrDefault(row.instance(), row)), List.of());
        }
    }

    /** Removes every row of some instances or curves. */
    void remove(Collection<String> keys) {
        commit();
        write(() -> forget(keys, this::derive));
        for (String key : keys) {
            if (!results.rows(Format.CAPACITY, key).isEmpty()) {
                put(Format.CAPACITY, key, List.of());
            }
        }
    }

    /**
     * Removes every row of some instances. They count as gone from start to end, and a list of them lets the next run finish
     * the job if this one dies.
     *
     * @param then is done once their rows are gone, and must bring the summary up to date
     */
    private void forget(Collection<String> named, Folder.Action then) throws IOException {
        Set<String> ids = named.stream()
                .filter(id -> results.instances.containsKey(id) || results.strays.contains(id))
                .collect(Collectors.toSet());
        if (ids.isEmpty()) {
            return;
        }
        lock.confirm();
        folder.replace(Format.FORGETTING, String.join("\n", ids).getBytes(UTF_8));
        Set<String> touched = new HashSet<>();
        for (String id : ids) {
            Optional.ofNullable(results.instances.remove(id)).ifPresent(result -> touched.addAll(result.parts()));
        }
        Removal.ofInstances(results, ids, name -> !results.ledgerIsSound || touched.contains(name));
        chunks.removeIf(row -> ids.contains(row.instance()));
        then.run();
        folder.delete(Format.FORGETTING);
    }

    /**
     * Puts the rows that some finished instances or curves have in another folder in the place of their rows here. The copies are made
     * first, and the summary goes from the old rows to the new in one step.
     */
    void adopt(Results other, Set<String> keys) {
        Set<String> ids = new HashSet<>();
        for (String key : keys) {
            if (other.instances.containsKey(key)) {
                ids.add(key);
            } else {
                put(Format.CAPACITY, key, other.rows(Format.CAPACITY, key));
            }
        }
        if (ids.isEmpty()) {
            return;
        }
        commit();
        write(() -> {
            Transfer transfer = new Transfer(other.folder(), folder, ids, this::nextPart);
            // Listed even if they have no rows here, so that copies that arrive in part count for nothing.
            results.strays.addAll(ids);
            forget(ids, () -> {
                transfer.publish().forEach(result -> results.instances.put(result.id(), result));
                derive();
            });
        });
    }

    /** Counts a chunk at once. It is safe from the next {@link #commit} on. */
    void add(InstanceResult result, Chunk chunk, @Nullable Failure failure) {
        write(() -> {
            if (certificates == null && !chunk.kept().isEmpty()) {
                certificates = new PartWriter<>(folder, Format.CERTIFICATES, nextPart());
            }
            chunks.add(Format.CHUNKS.store(result.add(chunk, failure, certificates == null ? "" : certificates.name)));
            for (Chunk.Kept kept : chunk.kept()) {
                requireNonNull(certificates).add(CertificateRow.of(result.id(), kept));
            }
            uncommitted = true;
        });
    }

    void commit() {
        if (!uncommitted) {
            return;
        }
        change(() -> {
            if (certificates != null) {
                certificates.publish(List.of());
                certificates = null;
            }
            chunksFile = chunksFile == null ? nextPart() : chunksFile;
            PartWriter<ChunkRow> file = new PartWriter<>(folder, Format.CHUNKS, chunksFile);
            file.addAll(chunks);
            file.publish(List.of());
            if (chunks.size() >= CHUNKS_PER_FILE) {
                chunks.clear();
                chunksFile = null;
            }
            uncommitted = false;
            derive();
        });
    }

    private void derive() throws IOException {
        new PartWriter<>(folder, Format.SUMMARY, Format.SUMMARY.firstFile()).publish(results.summary());
        List<SuccessRow> rows = results.success();
        if (!rows.equals(success)) {
            new PartWriter<>(folder, Format.SUCCESS, Format.SUCCESS.firstFile()).publish(rows);
            success = rows;
        }
    }

    /** What the folder holds, with all that has been added. */
    Results results() {
        return results;
    }

    /** Commits some rows of a table such as {@link Format#DIMENSIONS}, in place of any with their key. */
    <R extends Record & KeyedRow> void put(ResultTable<R> table, String key, List<R> rows) {
        change(() -> {
            Optional<TableFile<R>> stored = folder.part(table, table.firstFile());
            if (stored.isPresent()) {
                stored.get().rewrite(other -> other.hasKey(key) ? List.of() : List.of(other), rows);
            } else {
                new PartWriter<>(folder, table, table.firstFile()).publish(rows);
            }
            results.replace(table, key, rows);
        });
    }

    /** Commits some rows as the next part of a bulk table that no ledger row has to name. */
    <R extends Record> void append(ResultTable<R> table, List<R> rows) {
        change(() -> new PartWriter<>(folder, table, nextPart()).publish(rows));
    }

    /** False once a write has failed. */
    boolean isSound() {
        return sound;
    }

    /** Commits what was added, unless a write has failed. */
    @Override
    public void close() {
        folder.run("write to", () -> {
            if (sound) {
                commit();
            }
            // Once the lock is lost, the staging folder is another run's.
            lock.confirm();
            if (sound) {
                folder.files().delete(folder.staging(), true);
            } else {
                emptyStaging();
            }
        });
    }
}
