package shatter.store;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.certificate.Certificate;
import shatter.search.Chunk;
import shatter.store.InstanceResult.Holding;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.StoredRow;
import shatter.store.row.CertificateRow;
import shatter.store.row.OrbitRow;
import shatter.store.row.PointRow;
import shatter.store.row.SummaryRow;
import shatter.verify.Counts;

/** Compares every table of a results folder with its instances and chunks. It changes nothing. */
public final class Inspection {
    /** The columns that change when a stored instance's points come again from another source. */
    private static final Set<String> RESTATED =
            Set.of("command", "version", "points_from", "points_source", "points_columns", "warnings", "grouped_by");

    private final Results results;
    private final Snapshot snapshot;
    private final boolean unsettled;

    private final Map<String, String> headers = new HashMap<>();
    private final Set<String> damage;

    private interface Check<R extends Record> {
        void on(TableFile<R> file) throws IOException;
    }

    public Inspection(Results results) {
        this.results = results;
        this.snapshot = results.snapshot;
        this.unsettled = snapshot.isUnsettled();
        this.damage = new LinkedHashSet<>(results.damage());
        Format.TABLES.forEach(this::inspect);
        results.keyedRows.forEach((table, rows) -> {
            if (rows.stream()
                    .anyMatch(row -> row.instance() != null
                            && results.instance(row.instance()).isEmpty())) {
                dangling(table + " names an instance that is not stored");
            }
        });
        check(Format.SUCCESS, file -> compare(file, results.success(), row -> false));
        check(Format.SUMMARY, file -> compare(file, results.summary(), this::claimsTooMuch));
        check(Format.POINTS, this::points);
        check(Format.ORBITS, this::orbits);
        // Only that each file opens. Its enumeration's chain says whether it is whole.
        check(Format.ORDER_TYPES, file -> snapshot.read(file, row -> {}, () -> true));
    }

    /** Whether a run is writing, or died. Then files may lack their commit, and the summary may lag. */
    public boolean isUnsettled() {
        return unsettled;
    }

    /** By instance: the first line of its certificate file, unless its points are damaged. */
    public Map<String, String> headers() {
        return headers;
    }

    public List<String> damage() {
        return List.copyOf(damage);
    }

    /** What a run that is writing would explain is no damage while one may be. */
    private void dangling(String what) {
        if (!unsettled) {
            damage.add(what);
        }
    }

    private void inspect(ResultTable<?> table) {
        if (snapshot.part(table, table.firstFile()).isEmpty() && snapshot.shouldHave(table)) {
            dangling(table + "/" + table.firstFile() + " is missing");
        }
        snapshot.parts(table).stream()
                .filter(file -> !belongs(file))
                .forEach(file -> damage.add(file + " does not belong there"));
    }

    private static boolean belongs(TableFile<?> file) {
        return !file.table().isSingleFile() || file.name().equals(file.table().firstFile());
    }

    private <R extends Record> void check(ResultTable<R> table, Check<R> check) {
        results.folder().run("read", () -> {
            for (TableFile<R> file : snapshot.parts(table)) {
                try {
                    if (belongs(file)) {
                        check.on(file);
                    }
                } catch (Unreadable e) {
                    damage.add(String.valueOf(e.getMessage()));
                }
            }
        });
    }

    /** @param wrongEvenIfLagging is true of a row that no earlier state of the chunks explains */
    private <R extends Record> void compare(
            TableFile<R> file, List<R> derived, Predicate<StoredRow<R>> wrongEvenIfLagging) throws IOException {
        List<StoredRow<R>> stored = new ArrayList<>();
        snapshot.read(file, stored::add);
        boolean agrees = stored.size() == derived.size()
                && IntStream.range(0, stored.size())
                        .allMatch(i -> stored.get(i)
                                .differences(file.table().store(derived.get(i)))
                                .isEmpty());
        if (!agrees && (!unsettled || stored.stream().anyMatch(wrongEvenIfLagging))) {
            damage.add(file.table() + " does not agree with the chunks: a file of one of them was deleted or altered");
        }
    }

    private boolean claimsTooMuch(StoredRow<SummaryRow> stored) {
        InstanceResult result = results.instances.get(stored.instance());
        if (result == null) {
            return !snapshot.forgetting().contains(stored.instance());
        }
        Optional<SummaryRow> row = stored.intact();
        if (row.isEmpty() || row.get().finishedAt() != null) {
            return !RESTATED.containsAll(stored.differences(Format.SUMMARY.store(result.summary())));
        }
        try {
            Counts claimed = row.get().counts().toCounts();
            return claimed.total().compareTo(result.counts().total()) > 0;
        } catch (IllegalArgumentException e) {
            return true;
        }
    }

    private void points(TableFile<PointRow> file) throws IOException {
        Map<String, List<PointRow>> byInstance = new HashMap<>();
        snapshot.read(file, row -> {
            Optional<PointRow> point = row.intact();
            if (point.isPresent()) {
                byInstance
                        .computeIfAbsent(row.instance(), id -> new ArrayList<>())
                        .add(point.get());
            } else {
                damage.add(file + " was altered");
            }
        });
        for (InstanceResult result : results.instances.values()) {
            if (result.part.equals(file.name())) {
                List<PointRow> rows = Objects.requireNonNullElse(byInstance.remove(result.id()), List.of());
                if (Format.digest(rows).equals(result.instance().pointsDigest())) {
                    headers.put(result.id(), Certificate.header(Results.problem(result, rows)));
                } else {
                    damage.add(file + " was altered");
                }
            }
        }
        if (!byInstance.isEmpty()) {
            dangling(file + " has rows that no instance accounts for");
        }
    }

    /** Whose they are. Their {@link RowChain} says whether they are whole. */
    private void orbits(TableFile<OrbitRow> file) throws IOException {
        snapshot.read(file, row -> {
            InstanceResult result = results.instances.get(row.instance());
            if (result == null || !result.instance().byOrbits()) {
                dangling(file + " has rows that no instance accounts for");
            }
        });
    }

    /** Streams the committed entries, each with its instance's id, and compares each file with what its chunks say. */
    public void entries(BiConsumer<String, Chunk.Kept> consumer) {
        check(Format.CERTIFICATES, file -> certificates(file, consumer));
    }

    private void certificates(TableFile<CertificateRow> file, BiConsumer<String, Chunk.Kept> consumer)
            throws IOException {
        Map<String, Holding> found = new HashMap<>();
        snapshot.read(file, row -> {
            InstanceResult result = results.instances.get(row.instance());
            Optional<Chunk.Kept> kept = row.intact().map(CertificateRow::kept);
            if (result == null || !result.holdings.containsKey(file.name())) {
                dangling(file + " has rows that no chunk accounts for");
            } else if (kept.isPresent()) {
                found.merge(result.id(), new Holding(1, Digests.of(kept.get())), Holding::plus);
                consumer.accept(result.id(), kept.get());
            } else {
                damage.add(file + " was altered");
            }
        });
        if (results.instances.values().stream()
                .anyMatch(result -> !Objects.equals(result.holdings.get(file.name()), found.get(result.id())))) {
            damage.add(file + " was altered");
        }
    }
}
