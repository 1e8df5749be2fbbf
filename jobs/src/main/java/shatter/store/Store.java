package shatter.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.model.Model;
import shatter.search.Chunk;
import shatter.store.format.Digests;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.row.CapacityRow;
import shatter.store.row.DimensionRow;
import shatter.store.row.InstanceRow;
import shatter.store.row.KeyedRow;
import shatter.store.row.PointRow;
import shatter.tally.Segment;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/**
 * A results folder, open for writing by one run. Unless that run is forced, a finished result gives way only to a finished one
 * that is at least as good in every respect.
 *
 * <p>So a rerun with other settings works in a folder of its own below {@link Format#RERUNS}, where it can be stopped and
 * resumed. Once it is finished, the two {@link Standing}s decide: it takes the earlier result's place, or is dropped if it adds
 * nothing, or else stays where it is. That depends on what is stored alone, so the next run settles what a killed one left.
 */
public final class Store implements AutoCloseable {
    /** An instance to be stored: its row of the instances table, and its rows of the points table. */
    public record Entry(InstanceRow instance, Supplier<List<PointRow>> points) {
        String id() {
            return instance.instance();
        }
    }

    /** What becomes of a rerun. */
    private enum Fate {
        REPLACES,
        IS_DROPPED,
        STAYS
    }

    private final Folder folder;
    private final Lock lock;
    private final boolean force;
    private final Consumer<String> notices;
    private final TableWriter main;
    private final SortedMap<Integer, TableWriter> reruns = new TreeMap<>();
    /** The instances and curves that this command runs again, each with its folder, until the user has heard how that ended. */
    private final Map<String, TableWriter> awaited = new HashMap<>();

    private Store(Folder folder, Lock lock, boolean force, Consumer<String> notices) throws IOException {
        this.folder = folder;
        this.lock = lock;
        this.force = force;
        this.notices = notices;
        main = new TableWriter(folder, lock, force, notices);
        for (String name : folder.names(folder.path(Format.RERUNS))) {
            if (name.matches("[1-9][0-9]{0,8}")) {
                rerunFolder(Integer.parseInt(name));
            }
        }
        settle();
    }

    /**
     * @param force whether to replace what is stored, and to set aside the files of instances and chunks that cannot be read
     * @param notices hears of what is done to the folder before any work, and of results that are kept or discarded
     */
    public static Store open(Folder folder, boolean force, Consumer<String> notices) {
        folder.claim();
        return folder.attempt("write to", () -> {
            Lock lock = Lock.acquire(folder);
            try {
                return new Store(folder, lock, force, notices);
            } catch (IOException | RuntimeException e) {
                lock.close();
                throw e;
            }
        });
    }

    private TableWriter rerunFolder(int number) {
        return reruns.computeIfAbsent(
                number,
                unused -> folder.attempt("write to", () -> {
                    Folder inner = folder.inner(Format.RERUNS + "/" + number);
                    inner.mark();
                    return new TableWriter(inner, lock, force, notices);
                }));
    }

    /**
     * Where the work with this fingerprint belongs: never in the place of another finished result.
     *
     * @param key an instance's id, or a curve's run
     * @param anew whether even work with this fingerprint is done again
     */
    private TableWriter place(String key, String fingerprint, boolean anew) {
        Optional<Standing> earlier = finished(main, key);
        if (force || earlier.isEmpty() || (has(main, key, fingerprint) && !anew)) {
            return main;
        }
        TableWriter beside = reruns.values().stream()
                .filter(each -> has(each, key, fingerprint))
                .findFirst()
                .orElse(null);
        for (int number = 1; beside == null; number++) {
            beside = finished(rerunFolder(number), key).isEmpty() ? rerunFolder(number) : null;
        }
        if (awaited.isEmpty()) {
            notices.accept(
                    earlier.get().title()
                            + " has a finished result from other options or other code, which is kept unless this run ends with one as good");
        }
        awaited.put(key, beside);
        return beside;
    }

    private static Optional<Standing> finished(TableWriter writer, String key) {
        return Standing.of(writer.results(), key).filter(Standing::finished);
    }

    private static boolean has(TableWriter writer, String key, String fingerprint) {
        return Standing.of(writer.results(), key).map(Standing::fingerprint).equals(Optional.of(fingerprint));
    }

    private Fate fate(String key, TableWriter beside) {
        Standing rerun = finished(beside, key).orElse(null);
        if (rerun == null) {
            return Fate.STAYS;
        }
        Standing earlier = finished(main, key).orElse(null);
        boolean ours = awaited.remove(key, beside);
        if (earlier == null || rerun.covers(earlier)) {
            return Fate.REPLACES;
        }
        Fate fate = earlier.covers(rerun) ? Fate.IS_DROPPED : Fate.STAYS;
        if (ours) {
            notices.accept("kept the earlier result for " + earlier.title() + " (" + earlier.figures()
                    + "). The result that is printed is this run's (" + rerun.figures() + "), which "
                    + (fate == Fate.STAYS
                            ? "is better only in part, and is stored in "
                                    + beside.results().folder()
                            : "adds nothing, and is not stored")
                    + "; --force replaces the earlier one");
        }
        return fate;
    }

    /** Gives each finished rerun its fate. One that takes a result's place may outdo others, which are then judged again. */
    private void settle() {
        commit();
        for (boolean replaced = true; replaced; ) {
            replaced = false;
            for (TableWriter beside : reruns.values()) {
                Set<String> better = new LinkedHashSet<>();
                Set<String> settled = new HashSet<>();
                for (String key : beside.results().keys()) {
                    Fate fate = fate(key, beside);
                    if (fate == Fate.REPLACES) {
                        better.add(key);
                    }
                    if (fate != Fate.STAYS) {
                        settled.add(key);
                    }
                }
                main.adopt(beside.results(), better);
                beside.remove(settled);
                replaced |= !better.isEmpty();
            }
        }
    }

    private Stream<TableWriter> writers() {
        return Stream.concat(Stream.of(main), reruns.values().stream());
    }

    TableWriter home(InstanceResult result) {
        return writers()
                .filter(each -> result.equals(each.results().instances.get(result.id())))
                .findFirst()
                .orElseThrow();
    }

    /**
     * The result of each entry so far. One that is stored with the same fingerprint goes on from where it stands, unless
     * {@code anew} is set; any other starts empty.
     */
    public List<InstanceResult> register(List<Entry> entries, boolean anew) {
        settle();
        if (force) {
            reruns.values().forEach(each -> each.remove(Lists.map(entries, Entry::id)));
        }
        Map<TableWriter, List<Entry>> places = new LinkedHashMap<>();
        for (Entry entry : entries) {
            TableWriter place = place(entry.id(), entry.instance().fingerprint(), anew);
            places.computeIfAbsent(place, unused -> new ArrayList<>()).add(entry);
        }
        Map<String, InstanceResult> found = new HashMap<>();
        places.forEach((writer, own) -> writer.register(own, anew).forEach(result -> found.put(result.id(), result)));
        return Lists.map(entries, entry -> requireNonNull(found.get(entry.id())));
    }

    /** Counts a chunk at once. It is safe from the next {@link #commit} on. */
    public void add(InstanceResult result, Chunk chunk, @Nullable Failure failure) {
        home(result).add(result, chunk, failure);
    }

    /** Counts all the leaves that an instance still lacks as undecided. */
    public void leaveUndecided(InstanceResult result) {
        result.gaps().forEach(gap -> add(result, new Chunk(Segment.undecided(gap), 0, List.of()), null));
    }

    /** The order types of a run of {@link Format#DIMENSIONS}, as far as they have come with this keeping and origin. */
    public Enumeration enumeration(String run, Model model, String keep, String origin) {
        return new Enumeration(main, run, model, keep, origin, force, notices);
    }

    public void commit() {
        writers().forEach(TableWriter::commit);
    }

    /** What was asked of the instance that has this id, if it is finished. */
    public Optional<InstanceRow> finished(String id) {
        return main.results()
                .instance(id)
                .filter(result -> result.verdict() != Verdict.UNFINISHED)
                .map(InstanceResult::instance);
    }

    /** The intact rows of a table such as {@link Format#DIMENSIONS}. */
    public <R extends Record & KeyedRow> List<R> rows(ResultTable<R> table) {
        return main.results().rows(table);
    }

    /** Commits a row in place of any with the same key. The caller answers for its being no worse. */
    public <R extends Record & KeyedRow> void put(ResultTable<R> table, R row) {
        settle();
        main.put(table, row.key(), List.of(row));
    }

    /** The rows that a curve with this fingerprint can go on from, if there are any. */
    public List<CapacityRow> curve(String run, String fingerprint) {
        TableWriter place = place(run, fingerprint, false);
        return !force && has(place, run, fingerprint) ? place.results().rows(Format.CAPACITY, run) : List.of();
    }

    /** Commits the rows of a curve, finished or not. */
    public void putCurve(List<CapacityRow> rows) {
        String run = rows.get(0).run();
        if (force) {
            reruns.values().forEach(each -> each.remove(List.of(run)));
        }
        place(run, rows.get(0).fingerprint(), false).put(Format.CAPACITY, run, rows);
        settle();
    }

    /** Claims on a dimension add up, so this commits and returns the better claim, with the growth values of both. */
    public DimensionRow putDimension(DimensionRow row) {
        DimensionRow both = row;
        for (DimensionRow earlier :
                force ? List.<DimensionRow>of() : main.results().rows(Format.DIMENSIONS, row.run())) {
            boolean stays = earlier.claimsMoreThan(row);
            both = stays ? earlier.withGrowth(row.growth(), 0) : row.withGrowth(earlier.growth(), 0);
            if (stays || !Objects.equals(both.growth(), row.growth())) {
                notices.accept("kept the earlier " + (stays ? "result" : "growth values") + " for "
                        + Text.printable(Text.title(row.name(), row.params()))
                        + (stays ? ", which is printed. This run found " + row.claim() : "")
                        + "; --force replaces what is stored");
            }
        }
        put(Format.DIMENSIONS, both);
        return both;
    }

    /** What a search that is no instance has saved under this key, if it had these settings and the file is whole. */
    public Optional<String> checkpoint(String key, String settings) {
        String[] parts = folder.attempt("read", () -> folder.text(Format.CHECKPOINT + key))
                .split("\n", 2);
        boolean fits = !force && parts.length == 2 && parts[0].equals(Digests.of(settings + parts[1]));
        return fits ? Optional.of(parts[1]) : Optional.empty();
    }

    public void putCheckpoint(String key, String settings, String text) {
        folder.run("write to", () -> {
            lock.confirm();
            folder.replace(Format.CHECKPOINT + key, (Digests.of(settings + text) + "\n" + text).getBytes(UTF_8));
        });
    }

    public void dropCheckpoint(String key) {
        folder.run("write to", () -> folder.delete(Format.CHECKPOINT + key));
    }

    /** Commits what was added and settles the reruns, unless a write has failed. */
    @Override
    public void close() {
        folder.run("write to", () -> {
            try (lock;
                    main) {
                if (writers().allMatch(TableWriter::isSound)) {
                    settle();
                }
                for (TableWriter beside : reruns.values()) {
                    beside.close();
                    if (beside.isSound() && beside.results().keys().isEmpty()) {
                        folder.files().delete(beside.results().folder().root(), true);
                    }
                }
                Path all = folder.path(Format.RERUNS);
                if (folder.files().exists(all) && folder.names(all).isEmpty()) {
                    folder.delete(Format.RERUNS);
                }
            }
        });
    }
}
