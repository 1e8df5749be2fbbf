package shatter.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import shatter.construct.Catalog;
import shatter.input.Provenance;
import shatter.leaves.Range;
import shatter.number.Precision;
import shatter.search.Budget;
import shatter.search.Job;
import shatter.search.RecipeJob;
import shatter.search.Recorder;
import shatter.spark.Keep;
import shatter.spark.Registration;
import shatter.spark.Request;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.row.InstanceKind;
import shatter.store.row.PointRow;

/** Ways to fill a results folder without Spark, and to look at one. */
public final class Folders {
    static final Path FIXTURES = Path.of("src/test/fixtures");

    private Folders() {}

    static Job job(int n) {
        return new RecipeJob(Catalog.build("monomial", Map.of("n", String.valueOf(n))), null, Precision.DEFAULT);
    }

    static Store.Entry entry(int n, String code, Provenance provenance) {
        return new Registration(
                        InstanceKind.CONSTRUCTION,
                        "monomial",
                        Map.of("n", String.valueOf(n)),
                        "a test",
                        job(n).problem(),
                        List.of(),
                        provenance,
                        new Request(null, Budget.DEFAULT, Keep.ALL, false, code),
                        code,
                        false)
                .entry();
    }

    static void work(Folder folder, String code, Integer... sizes) {
        work(folder, code, committed -> {}, sizes);
    }

    /** Settles an instance of each size, half by half, with a commit after each half. Other code replaces a result. */
    static void work(Folder folder, String code, Consumer<List<InstanceResult>> committed, Integer... sizes) {
        try (Store store = open(folder)) {
            List<InstanceResult> results = store.register(
                    Arrays.stream(sizes)
                            .map(n -> entry(n, code, Provenance.NONE))
                            .toList(),
                    false);
            for (int half = 0; half < 2; half++) {
                for (int i = 0; i < sizes.length; i++) {
                    Range range = Range.of((long) half << (sizes[i] - 1), (half + 1L) << (sizes[i] - 1));
                    if (results.get(i).counts().total().equals(range.first())) {
                        Job job = job(sizes[i]);
                        store.add(results.get(i), job.run(range, Recorder.keeping(job.problem(), 1 << 20)), null);
                    }
                }
                store.commit();
                committed.accept(results);
            }
        }
    }

    static List<String> damage(Folder folder) {
        return StaleSnapshotException.retrying(() -> {
            Inspection inspection = new Inspection(Results.readAll(folder));
            inspection.entries((id, kept) -> {});
            return inspection.damage();
        });
    }

    /** The files that a plain Parquet reader takes for a table's. */
    static List<Path> plainFiles(Path results, ResultTable<?> table) throws IOException {
        try (Stream<Path> files = Files.list(results.resolve(table.toString()))) {
            return files.filter(file -> file.getFileName().toString().matches("[^_.].*|.*\\.parquet"))
                    .sorted()
                    .toList();
        }
    }

    static ParquetRecords open(Path file) throws IOException {
        return new ParquetRecords(file.toString(), Files.readAllBytes(file), Hadoop.SETTINGS);
    }

    private static final class Hadoop {
        static final Configuration SETTINGS = Locations.configuration();
    }

    /** What a plain Parquet reader sees in a column, each value after its row's instance. */
    static List<String> column(Path results, ResultTable<?> table, String column) throws IOException {
        List<String> values = new ArrayList<>();
        for (Path file : plainFiles(results, table)) {
            try (ParquetRecords records = open(file)) {
                for (Group row = records.next(); row != null; row = records.next()) {
                    values.add(row.getString("instance", 0) + " "
                            + row.getValueToString(row.getType().getFieldIndex(column), 0));
                }
            }
        }
        return values;
    }

    /** The next step to crash at. The drill takes every one, and the tests take the first few and then every third. */
    static int after(int step) {
        return step + (step < 3 || Boolean.getBoolean("shatter.fullSize") ? 1 : 3);
    }

    /** Runs the work on an imitated store that, as after a crash, makes no change from the given one on. */
    static boolean crashes(int changes, Runnable work) {
        AtomicInteger left = new AtomicInteger(changes);
        try (var unused = ImitatedStore.listen((step, path) -> {
            // A rerun's folder is written as any other is, so only its commits and removals count as steps.
            boolean counts = !path.toString().contains(Format.RERUNS)
                    || path.toString().matches(".*/(chunks/part-0*[1-9].*|_forgetting)");
            if (step == ImitatedStore.Step.CHANGE
                    && isSeenByReaders(path)
                    && (counts ? left.getAndDecrement() <= 0 : left.get() < 0)) {
                throw new IOException("No space left on device");
            }
        })) {
            work.run();
            return false;
        } catch (StoreException e) {
            assertThat(e).hasMessageContaining("No space left");
            return true;
        }
    }

    static boolean isSeenByReaders(org.apache.hadoop.fs.Path path) {
        return !path.getName().startsWith("_lease")
                && !path.getParent().getName().equals(Format.STAGING);
    }

    static Path copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
        return to;
    }

    static void truncate(Path file) throws IOException {
        byte[] sound = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(sound, sound.length - 9));
    }

    /** Every file and folder below, with its time and a hash of its bytes. */
    public static Map<Path, String> contents(Path folder) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                contents.put(
                        folder.relativize(file),
                        Files.isDirectory(file)
                                ? ""
                                : Files.getLastModifiedTime(file) + " " + Arrays.hashCode(Files.readAllBytes(file)));
            }
        }
        return contents;
    }

    /** What registers a stored instance again. */
    public static Store.Entry entry(Results results, InstanceResult stored) {
        List<PointRow> points = results.points(List.of(stored)).get(stored.id());
        return new Store.Entry(stored.instance(), () -> points);
    }

    /** In such a store, an instance that is registered anew loses even a finished result. */
    public static Store openForced(Folder folder) {
        return Store.open(folder, true, notice -> {});
    }

    public static Store open(Folder folder) {
        return Store.open(folder, false, notice -> {});
    }
}
