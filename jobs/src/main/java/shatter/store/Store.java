package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.sweep.Chunk;

/**
 * A results folder, open for writing by one run.
 *
 * <p>Files are written in the staging folder and moved in, and the last move of each step commits it: points and then
 * instances; certificates and then chunks. Whatever lacks its last move is cleared away by the next run. The summary and
 * the success table are then drawn anew.
 */
@Internal
public final class Store implements AutoCloseable {
    /** A run rewrites its chunks file at each commit until that has this many rows, so files stay few. */
    private static final int CHUNKS_PER_FILE = 10_000;

    private static final String PART = "part-[0-9]{8}\\.parquet";

    /** An instance to be stored: its row of the instances table, and its rows of the points table. */
    public record Entry(Row instance, Supplier<List<Row>> points) {}

    private final Folder folder;
    private final Lock lock;
    private final Results results;
    private final List<Row> chunks = new ArrayList<>();
    private long lastPart;
    private @Nullable String chunksFile;
    private @Nullable PartWriter certificates;
    private boolean uncommitted;
    /** False from the start of a write to its end, so that a failed one is never followed by a commit. */
    private boolean sound = true;

    private Store(Folder folder, Lock lock) throws IOException {
        this.folder = folder;
        this.lock = lock;
        results = new Results(folder);
        if (!results.unreadable.isEmpty()) {
            throw new StoreException("in " + folder + ", " + results.unreadable.get(0)
                    + "; restore it, or remove it to have its work done again");
        }
        folder.files().delete(folder.staging(), true);
        folder.files().mkdirs(folder.staging());
        for (Table table : Table.values()) {
            List<String> parts = folder.parts(table);
            String first = table.isSingleFile() ? Results.WHOLE : Results.EMPTY;
            if (!parts.contains(first)) {
                PartWriter.write(folder, table, first, List.of());
            }
            parts.forEach(this::reserve);
        }
        results.accounts.values().forEach(account -> account.holdings.keySet().forEach(this::reserve));
        forget(Set.copyOf(results.forgetting));
        clearUncommitted();
    }

    public static Store open(Folder folder) {
        folder.claim();
        return folder.attempt("write to", () -> {
            Lock lock = Lock.acquire(folder);
            try {
                return new Store(folder, lock);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        });
    }

    private void clearUncommitted() throws IOException {
        Set<String> known = new HashSet<>(Set.of(Results.EMPTY));
        known.addAll(folder.parts(Table.INSTANCES));
        results.accounts.values().forEach(account -> known.addAll(account.holdings.keySet()));
        // In a damaged folder, a file that nothing names may be all that is left of some work.
        for (Table table : results.damage.isEmpty() ? List.of(Table.POINTS, Table.CERTIFICATES) : List.<Table>of()) {
            for (String name : folder.parts(table)) {
                if (!known.contains(name) && name.matches(PART)) {
                    folder.files().delete(folder.path(table, name), false);
                }
            }
        }
    }

    private void reserve(String name) {
        if (name.matches(PART)) {
            lastPart = Math.max(lastPart, Long.parseLong(name.replaceAll("[^0-9]", "")));
        }
    }

    private String nextPart() {
        return String.format(Locale.ROOT, "part-%08d.parquet", ++lastPart);
    }

    private <T> T write(Folder.Work<T> work) {
        sound = false;
        T result = folder.attempt("write to", work);
        sound = true;
        return result;
    }

    /**
     * The account of each entry. One that is stored with the same fingerprint goes on from where it stands, unless
     * {@code force} is set; any other starts empty, and its earlier rows are removed.
     */
    public List<Account> register(List<Entry> entries, boolean force) {
        commit();
        List<Entry> fresh = entries.stream()
                .filter(entry -> force || !isReusable(entry.instance()))
                .toList();
        return write(() -> {
            forget(fresh.stream()
                    .map(entry -> entry.instance().text("instance"))
                    .filter(id -> results.accounts.containsKey(id) || results.strays.contains(id))
                    .collect(Collectors.toSet()));
            if (!fresh.isEmpty()) {
                lock.confirm();
                PartWriter points = new PartWriter(folder, Table.POINTS, nextPart());
                for (Entry entry : fresh) {
                    for (Row row : entry.points().get()) {
                        points.add(row);
                    }
                    Account account = new Account(entry.instance().sealed());
                    account.part = points.name();
                    results.accounts.put(account.id(), account);
                }
                points.publish();
                PartWriter.write(
                        folder,
                        Table.INSTANCES,
                        points.name(),
                        fresh.stream().map(Entry::instance).toList());
            }
            derive();
            return entries.stream()
                    .map(entry ->
                            requireNonNull(results.accounts.get(entry.instance().text("instance"))))
                    .toList();
        });
    }

    private boolean isReusable(Row instance) {
        Account stored = results.accounts.get(instance.text("instance"));
        return stored != null
                && !stored.isDamaged()
                && stored.instance().text("fingerprint").equals(instance.text("fingerprint"));
    }

    /** Removes every row of some instances. The marker lets the next run finish the job if this one dies. */
    private void forget(Set<String> ids) throws IOException {
        if (ids.isEmpty()) {
            return;
        }
        lock.confirm();
        folder.replace(Results.FORGETTING, String.join("\n", ids).getBytes(UTF_8));
        Set<String> touched = new HashSet<>();
        boolean unknown = !results.damage.isEmpty() || !results.forgetting.isEmpty();
        for (String id : ids) {
            Optional.ofNullable(results.accounts.remove(id)).ifPresent(account -> {
                touched.add(account.part);
                touched.addAll(account.holdings.keySet());
            });
        }
        derive();
        for (Table table : List.of(Table.CHUNKS, Table.CERTIFICATES, Table.INSTANCES, Table.POINTS)) {
            for (String name : folder.parts(table)) {
                if (table == Table.CHUNKS || unknown || touched.contains(name)) {
                    remove(table, name, ids);
                }
            }
        }
        chunks.removeIf(row -> ids.contains(row.text("instance")));
        results.forgetting.clear();
        folder.files().delete(folder.path(Results.FORGETTING), false);
    }

    private void remove(Table table, String name, Set<String> ids) throws IOException {
        Set<String> present = new HashSet<>();
        try {
            folder.read(table, name, row -> present.add(String.valueOf(row.get("instance"))));
        } catch (Unreadable e) {
            // Its rows cannot be told apart, so it goes only once no instance names it.
            if (results.accounts.values().stream()
                    .noneMatch(account -> account.part.equals(name) || account.holdings.containsKey(name))) {
                folder.files().delete(folder.path(table, name), false);
            }
            return;
        }
        if (Collections.disjoint(present, ids)) {
            return;
        }
        if (ids.containsAll(present)) {
            folder.files().delete(folder.path(table, name), false);
            return;
        }
        PartWriter rest = new PartWriter(folder, table, name);
        folder.read(table, name, row -> {
            if (!ids.contains(String.valueOf(row.get("instance")))) {
                rest.add(row);
            }
        });
        rest.publish();
    }

    /** Counts a chunk at once. It is safe from the next {@link #commit} on. */
    public void add(Account account, Chunk chunk, Account.@Nullable Failure failure) {
        write(() -> {
            if (certificates == null && !chunk.kept().isEmpty()) {
                certificates = new PartWriter(folder, Table.CERTIFICATES, nextPart());
            }
            chunks.add(account.add(chunk, failure, certificates == null ? "" : certificates.name()));
            for (Chunk.Kept kept : chunk.kept()) {
                requireNonNull(certificates)
                        .add(new Row()
                                .put("instance", account.id())
                                .put("labeling", kept.labeling())
                                .put("outcome", kept.outcome().toString())
                                .put("entry", kept.entry()));
            }
            uncommitted = true;
            return chunk;
        });
    }

    public void commit() {
        if (!uncommitted) {
            return;
        }
        write(() -> {
            lock.confirm();
            if (certificates != null) {
                certificates.publish();
                certificates = null;
            }
            chunksFile = chunksFile == null ? nextPart() : chunksFile;
            PartWriter.write(folder, Table.CHUNKS, chunksFile, chunks);
            if (chunks.size() >= CHUNKS_PER_FILE) {
                chunks.clear();
                chunksFile = null;
            }
            uncommitted = false;
            return derive();
        });
    }

    private Results derive() throws IOException {
        PartWriter.write(folder, Table.SUMMARY, Results.WHOLE, results.summary());
        PartWriter.write(folder, Table.SUCCESS, Results.WHOLE, results.success());
        return results;
    }

    /** Adds a row to the dimensions table, in place of any with the same {@code run}. */
    public void putDimension(Row row) {
        List<Row> rows = new ArrayList<>(results.dimensions());
        rows.removeIf(other -> row.text("run").equals(other.get("run")));
        rows.add(row.sealed());
        write(() -> {
            lock.confirm();
            PartWriter.write(folder, Table.DIMENSIONS, Results.WHOLE, rows);
            return rows;
        });
    }

    /** Commits what was added, unless a write has failed. */
    @Override
    public void close() {
        folder.attempt("write to", () -> {
            try (lock) {
                if (sound) {
                    commit();
                    return folder.files().delete(folder.staging(), true);
                }
                lock.confirm();
                for (String name : folder.names(folder.staging())) {
                    folder.files().delete(new org.apache.hadoop.fs.Path(folder.staging(), name), false);
                }
                return false;
            }
        });
    }
}
