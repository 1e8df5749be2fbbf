package shatter.store;

import static java.util.Objects.requireNonNull;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.Outcome;
import shatter.model.ModelForm;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.search.Chunk;
import shatter.space.Groups;
import shatter.space.Points;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.ResultTable.Role;
import shatter.store.format.StoredRow;
import shatter.store.row.ChunkRow;
import shatter.store.row.InstanceRow;
import shatter.store.row.KeyedRow;
import shatter.store.row.OrbitRow;
import shatter.store.row.PointRow;
import shatter.store.row.SuccessRow;
import shatter.store.row.SummaryRow;

/** What a results folder holds, read from its instances and chunks. Rows that are not sound are left out and noted. */
public final class Results {
    final Snapshot snapshot;
    final Map<String, InstanceResult> instances = new LinkedHashMap<>();
    /** Ids that have rows, but no sound row in the instances table. */
    final Set<String> strays = new HashSet<>();
    /** Each file that could not be read, with the reason. */
    final Map<TableFile<?>, String> unreadable = new LinkedHashMap<>();
    /** Whether the instances and chunks are undamaged, so that they name every file that holds their work. */
    final boolean ledgerIsSound;

    private final Set<String> damage = new LinkedHashSet<>();
    /** The intact rows of the tables that have keys. */
    final Map<ResultTable<?>, List<KeyedRow>> keyedRows = new LinkedHashMap<>();

    Results(Snapshot snapshot) throws IOException {
        this.snapshot = snapshot;
        load(Format.INSTANCES, this::addInstance);
        load(Format.CHUNKS, this::addChunk);
        for (InstanceResult result : instances.values()) {
            result.holdings.keySet().stream()
                    .filter(name -> snapshot.part(Format.CERTIFICATES, name).isEmpty())
                    .forEach(name -> damaged(result, "certificates/" + name + " is missing"));
            if (snapshot.part(Format.POINTS, result.part).isEmpty()) {
                damaged(result, "points/" + result.part + " is missing");
            }
        }
        ledgerIsSound = damage.isEmpty();
        for (ResultTable<?> table : Format.TABLES) {
            if (table.role() == Role.KEYED) {
                loadKeyed(table);
            }
        }
    }

    /** For a reader that wants the points or certificates of only a few instances. */
    public static Results read(Folder folder) {
        return read(folder, table -> table.role() != Role.BULK);
    }

    /** For a reader that will go through every table. */
    public static Results readAll(Folder folder) {
        return read(folder, table -> true);
    }

    private static Results read(Folder folder, Predicate<ResultTable<?>> copied) {
        folder.requireResults();
        return StaleSnapshotException.retrying(() ->
                folder.attempt("read", () -> new Results(new Snapshot(folder, Format.TABLES, copied))));
    }

    private <R extends Record> void load(ResultTable<R> table, BiConsumer<TableFile<R>, StoredRow<R>> add)
            throws IOException {
        for (TableFile<R> file : snapshot.parts(table)) {
            try {
                snapshot.read(file, row -> {
                    if (table.role() == Role.KEYED || !snapshot.forgetting().contains(row.instance())) {
                        add.accept(file, row);
                    }
                });
            } catch (Unreadable e) {
                unreadable.put(file, String.valueOf(e.getMessage()));
                damage.add(String.valueOf(e.getMessage()));
            }
        }
    }

    private <R extends Record> void loadKeyed(ResultTable<R> table) throws IOException {
        List<KeyedRow> rows = new ArrayList<>();
        keyedRows.put(table, rows);
        load(
                table,
                (file, row) -> row.intact()
                        .map(KeyedRow.class::cast)
                        .ifPresentOrElse(rows::add, () -> damage.add(table + " has an altered row")));
    }

    private void addInstance(TableFile<InstanceRow> file, StoredRow<InstanceRow> stored) {
        Optional<InstanceRow> row = stored.intact();
        if (row.isEmpty()) {
            damage.add(file + " has an altered row");
            strays.add(stored.instance());
            return;
        }
        InstanceResult result = new InstanceResult(row.get(), file.name());
        InstanceResult earlier = instances.putIfAbsent(result.id(), result);
        if (earlier != null) {
            damaged(earlier, file + " repeats an instance of instances/" + earlier.part);
        }
    }

    private void addChunk(TableFile<ChunkRow> file, StoredRow<ChunkRow> stored) {
        InstanceResult result = instances.get(stored.instance());
        Optional<ChunkRow> row = stored.intact();
        if (result == null) {
            strays.add(stored.instance());
            damage.add(file + " has chunks of an instance that the instances table lacks");
        } else if (row.isEmpty()) {
            damaged(result, file + " has an altered row");
        } else {
            try {
                result.add(row.get());
            } catch (IllegalArgumentException e) {
                damaged(result, file + " has a chunk that overlaps another, or does not add up");
            }
        }
    }

    private void damaged(InstanceResult result, String how) {
        result.damaged = true;
        damage.add(how);
    }

    public Folder folder() {
        return snapshot.folder();
    }

    /** In the order in which they were first run. */
    public List<InstanceResult> instances() {
        return List.copyOf(instances.values());
    }

    /** @param id as a row names it, which may be not at all */
    public Optional<InstanceResult> instance(@Nullable String id) {
        return Optional.ofNullable(id).map(instances::get);
    }

    /** What is wrong with the sealed rows, in words. */
    public List<String> damage() {
        return List.copyOf(damage);
    }

    /** The intact rows of a table such as {@link Format#DIMENSIONS}. */
    public <R extends Record & KeyedRow> List<R> rows(ResultTable<R> table) {
        return Lists.map(requireNonNull(keyedRows.get(table)), table.type::cast);
    }

    <R extends Record & KeyedRow> List<R> rows(ResultTable<R> table, String key) {
        return rows(table).stream().filter(row -> row.key().equals(key)).toList();
    }

    <R extends Record & KeyedRow> void replace(ResultTable<R> table, String key, List<R> rows) {
        List<KeyedRow> all = requireNonNull(keyedRows.get(table));
        all.removeIf(row -> row.key().equals(key));
        all.addAll(rows);
    }

    /** The ids of its instances, and the runs of its curves. */
    Set<String> keys() {
        Set<String> keys = new LinkedHashSet<>(instances.keySet());
        rows(Format.CAPACITY).forEach(row -> keys.add(row.run()));
        return keys;
    }

    public List<SummaryRow> summary() {
        return instances.values().stream().map(InstanceResult::summary).toList();
    }

    public List<SuccessRow> success() {
        return DerivedRows.success(instances.values());
    }

    /** The rows of the points table for some instances, by id. */
    Map<String, List<PointRow>> points(Collection<InstanceResult> wanted) {
        Map<String, List<PointRow>> points = new HashMap<>();
        wanted.forEach(result -> points.put(result.id(), new ArrayList<>()));
        stream(
                Format.POINTS,
                wanted.stream().map(result -> result.part),
                points.keySet(),
                point -> requireNonNull(points.get(point.instance())).add(point),
                () -> false);
        return points;
    }

    /** The class and points of an instance. */
    public Problem problem(InstanceResult result) {
        return problems(List.of(result)).apply(result);
    }

    /** The same for any of some instances, whose points are read in one pass, and converted when they are asked for. */
    public Function<InstanceResult, Problem> problems(Collection<InstanceResult> wanted) {
        Map<String, List<PointRow>> points = points(wanted);
        return result -> problem(result, requireNonNull(points.get(result.id())));
    }

    static Problem problem(InstanceResult result, List<PointRow> points) {
        if (!Format.digest(points).equals(result.instance().pointsDigest())) {
            throw new StoreException(
                    "the stored points of " + result.title() + " are damaged; run it again with --force");
        }
        return new Problem(
                ModelForm.parse(result.instance().model()),
                new Points(Lists.map(points, point -> Lists.map(point.coordinates(), Rational::parse))),
                result.instance().groups() == null
                        ? null
                        : new Groups(Lists.map(points, point -> requireNonNull(point.groupNumber()))),
                result.instance().balanced());
    }

    /** The lines of a proof by orbits that was kept. They are read twice, so that damage is known before the first is given. */
    public Stream<String> orbitEntries(InstanceResult result) {
        boolean whole;
        try {
            BigInteger realized = orbits(result)
                    .read()
                    .flatMap(List::stream)
                    .map(row -> new BigInteger(row.realized()))
                    .reduce(BigInteger.ZERO, BigInteger::add);
            whole = result.counts().total().signum() == 0
                    || realized.equals(result.counts().realized());
        } catch (RowChain.Broken e) {
            whole = false;
        }
        if (!whole) {
            throw new StoreException(
                    "the stored orbits of " + result.title() + " are damaged; run it again with --force");
        }
        return orbits(result).read().flatMap(List::stream).map(row -> requireNonNull(row.entry()));
    }

    public RowChain<OrbitRow> orbits(InstanceResult result) {
        return RowChain.ofOrbits(snapshot, result);
    }

    /** Streams the kept entries of an instance. */
    public void entries(InstanceResult result, Consumer<Chunk.Kept> consumer) {
        entries(result, consumer, () -> false);
    }

    /** The first kept entries of an instance. Reading stops once there are enough. */
    public List<Chunk.Kept> firstEntries(InstanceResult result, int most) {
        long wanted = Math.min(
                most, Arrays.stream(Outcome.values()).mapToLong(result::kept).sum());
        List<Chunk.Kept> entries = new ArrayList<>();
        entries(result, entries::add, () -> entries.size() >= wanted);
        return entries;
    }

    private void entries(InstanceResult result, Consumer<Chunk.Kept> consumer, BooleanSupplier enough) {
        stream(
                Format.CERTIFICATES,
                result.holdings.keySet().stream(),
                Set.of(result.id()),
                row -> consumer.accept(row.kept()),
                enough);
    }

    private <R extends Record> void stream(
            ResultTable<R> table, Stream<String> names, Set<String> ids, Consumer<R> consumer, BooleanSupplier enough) {
        folder().run("read", () -> {
            for (String name : names.distinct().toList()) {
                TableFile<R> file = snapshot.part(table, name)
                        .orElseThrow(() -> new FileNotFoundException(table + "/" + name + " is missing"));
                snapshot.read(
                        file,
                        row -> {
                            if (ids.contains(row.instance())) {
                                consumer.accept(file.sound(row));
                            }
                        },
                        enough);
            }
        });
    }
}
