package shatter.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.row.SummaryRow;

/**
 * Some tables of a results folder as they stood at one time, for a reader that takes no lock and writes nothing.
 *
 * <p>A run adds rows, and with {@code --force} or changed code it removes some. Adding replaces the one-file tables and
 * the newest chunks file, so those are copied into memory, in the order of {@link Format#TABLES}. A removal lists its
 * instances in {@link Format#FORGETTING} from start to end and changes their instances file, so one that overlaps the
 * copying is noticed, and the copying is repeated for the files that changed. Further files are copied as far as a small
 * budget goes. The rest are read where they lie, and a reader whose file has changed is {@link StaleSnapshotException}.
 */
public final class Snapshot {
    /** For each table, compressed. Certificates unpack to some thirty times as much. */
    private static final long BUDGET_BYTES = 1 << 20;
    /** The footer's share, which is not charged, since a sweep leaves thousands of files with little else. */
    private static final long FREE_BYTES_PER_COLUMN = 300;

    private final Folder folder;
    private final Map<ResultTable<?>, Map<String, ?>> files = new HashMap<>();
    private final Map<TableFile<?>, byte[]> copies = new HashMap<>();
    private final Set<String> columns;
    private Set<String> forgetting = Set.of();
    private boolean unsettled;

    /** @param copied the tables that will be read; the others are only listed */
    Snapshot(Folder folder, List<ResultTable<?>> tables, Predicate<ResultTable<?>> copied) throws IOException {
        this.folder = folder;
        this.columns = folder.columns();
        boolean removalsMatter = !tables.stream().allMatch(ResultTable::isSingleFile);
        boolean overlapped;
        do {
            unsettled = folder.files().exists(folder.staging());
            List<TableFile<SummaryRow>> summary = folder.parts(Format.SUMMARY);
            Set<TableFile<?>> instances = new HashSet<>(removalsMatter ? folder.parts(Format.INSTANCES) : List.of());
            forgetting = folder.forgetting();
            for (ResultTable<?> table : Format.TABLES) {
                if (tables.contains(table)) {
                    files.put(table, take(table, copied.test(table)));
                }
            }
            instances.addAll(parts(Format.INSTANCES));
            overlapped = removalsMatter
                    && !(forgetting.equals(folder.forgetting())
                            && new HashSet<>(folder.parts(Format.INSTANCES)).containsAll(instances));
            unsettled |= folder.files().exists(folder.staging()) || !summary.equals(folder.parts(Format.SUMMARY));
            copies.keySet().removeIf(file -> !part(file.table(), file.name()).equals(Optional.of(file)));
        } while (overlapped);
    }

    public static Snapshot of(Folder folder, List<ResultTable<?>> tables) {
        return folder.attempt("read", () -> new Snapshot(folder, tables, table -> true));
    }

    /** For the run that holds the lock, under which no file changes. */
    static Snapshot listing(Folder folder, ResultTable<?> table) {
        return folder.attempt("read", () -> new Snapshot(folder, List.of(table), any -> false));
    }

    private SortedMap<String, TableFile<?>> take(ResultTable<?> table, boolean copied) throws IOException {
        SortedMap<String, TableFile<?>> taken = new TreeMap<>();
        List<TableFile<?>> newestFirst = new ArrayList<>(folder.parts(table));
        Collections.reverse(newestFirst);
        long free = FREE_BYTES_PER_COLUMN * table.schema().getPaths().size();
        long budget = BUDGET_BYTES;
        boolean growing = table.equals(Format.CHUNKS);
        for (TableFile<?> listed : newestFirst) {
            long cost = Math.max(0, listed.length() - free);
            if (copied
                    && (table.isSingleFile()
                            || growing
                            || !listed.path().getName().equals(listed.name())
                            || cost <= budget)) {
                budget = Math.max(0, budget - cost);
                copy(listed).ifPresent(file -> taken.put(file.name(), file));
            } else {
                taken.put(listed.name(), listed);
            }
            growing &= Format.partNumber(listed.name()).isEmpty();
        }
        return taken;
    }

    /**
     * Copies this version of a file or a later one, and is empty if the file is gone. A store fails the read of a file
     * that is replaced meanwhile, so only a failure that recurs on one version is the storage's.
     */
    private Optional<TableFile<?>> copy(TableFile<?> listed) throws IOException {
        TableFile<?> file = listed;
        for (int failures = 0; !copies.containsKey(file); ) {
            try {
                copies.put(file, folder.read(file.path()));
            } catch (IOException e) {
                Optional<? extends TableFile<?>> now = folder.part(file.table(), file.name());
                if (now.isEmpty()) {
                    return Optional.empty();
                }
                failures = now.get().equals(file) ? failures + 1 : 0;
                if (failures == Folder.READ_ATTEMPTS) {
                    throw e;
                }
                file = now.get();
            }
        }
        return Optional.of(file);
    }

    public Folder folder() {
        return folder;
    }

    /** The instances whose rows are being removed. They count as gone. */
    public Set<String> forgetting() {
        return forgetting;
    }

    /** Whether a run is writing, or died. Then files may lack their commit, and the summary may lag. */
    boolean isUnsettled() {
        return unsettled;
    }

    /** False for a table that is newer than the folder's last run. */
    boolean shouldHave(ResultTable<?> table) {
        return !Collections.disjoint(columns, table.qualifiedColumns(true));
    }

    @SuppressWarnings("unchecked") // Each table has its own files.
    private <R extends Record> Map<String, TableFile<R>> files(ResultTable<R> table) {
        return (Map<String, TableFile<R>>) files.getOrDefault(table, Map.of());
    }

    /** In the order of their names. */
    public <R extends Record> List<TableFile<R>> parts(ResultTable<R> table) {
        return List.copyOf(files(table).values());
    }

    <R extends Record> Optional<TableFile<R>> part(ResultTable<R> table, String name) {
        return Optional.ofNullable(files(table).get(name));
    }

    public boolean isCopied(TableFile<?> file) {
        return copies.containsKey(file);
    }

    public <R extends Record> void read(TableFile<R> file, TableFile.RowConsumer<R> consumer) throws IOException {
        read(file, consumer, () -> false);
    }

    /** @throws StaleSnapshotException if it had to be read where it lies, and has changed. The rows that were heard of are then void. */
    <R extends Record> void read(TableFile<R> file, TableFile.RowConsumer<R> consumer, BooleanSupplier enough)
            throws IOException {
        try {
            file.read(copies.get(file), consumer, enough);
        } catch (IOException e) {
            requireUnchanged(file);
            throw e;
        }
        requireUnchanged(file);
    }

    private void requireUnchanged(TableFile<?> file) throws IOException {
        if (!isCopied(file) && !file.isCurrent()) {
            throw new StaleSnapshotException(folder);
        }
    }

    /** For a reader that read the files that were not copied by its own means, and has finished or failed. */
    public void requireUnchanged() {
        for (ResultTable<?> table : files.keySet()) {
            List<? extends TableFile<?>> lying =
                    parts(table).stream().filter(file -> !isCopied(file)).toList();
            if (!lying.isEmpty()
                    && !new HashSet<>(folder.attempt("read", () -> folder.parts(table))).containsAll(lying)) {
                throw new StaleSnapshotException(folder);
            }
        }
    }
}
