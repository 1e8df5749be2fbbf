package shatter.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.check.Outcome;
import shatter.cli.Cli;
import shatter.construct.Catalog;
import shatter.input.InputFile;
import shatter.number.Precision;
import shatter.space.Range;
import shatter.spark.Keep;
import shatter.spark.Registration;
import shatter.spark.Request;
import shatter.sweep.Budget;
import shatter.sweep.Chunk;
import shatter.sweep.Job;
import shatter.sweep.RecipeJob;
import shatter.sweep.Recorder;
import shatter.tally.Verdict;

/** The store, without Spark, under a failure at each of its steps. */
class StoreTest {
    /** Local files under another scheme. From a chosen change on, every change fails, as after a crash or on a full disk. */
    public static final class Failing extends RawLocalFileSystem {
        static final AtomicInteger CHANGES_LEFT = new AtomicInteger(Integer.MAX_VALUE);

        private static void change(org.apache.hadoop.fs.Path path) throws IOException {
            if (!path.getName().startsWith("_lease") && CHANGES_LEFT.getAndDecrement() <= 0) {
                throw new IOException("No space left on device");
            }
        }

        @Override
        public URI getUri() {
            return URI.create("failing:///");
        }

        @Override
        public FSDataOutputStream create(
                org.apache.hadoop.fs.Path path,
                boolean overwrite,
                int buffer,
                short replication,
                long block,
                Progressable progress)
                throws IOException {
            if (!path.getParent().getName().equals("_staging")) {
                change(path);
            }
            return super.create(path, overwrite, buffer, replication, block, progress);
        }

        @Override
        public boolean rename(org.apache.hadoop.fs.Path from, org.apache.hadoop.fs.Path to) throws IOException {
            change(to);
            return super.rename(from, to);
        }

        @Override
        public boolean delete(org.apache.hadoop.fs.Path path, boolean recursive) throws IOException {
            if (!path.getParent().getName().equals("_staging")) {
                change(path);
            }
            return super.delete(path, recursive);
        }

        /** Executors do not see these files. */
        @Override
        public FileStatus getFileStatus(org.apache.hadoop.fs.Path path) throws IOException {
            requireDriver(path);
            return super.getFileStatus(path);
        }

        @Override
        public org.apache.hadoop.fs.FSDataInputStream open(org.apache.hadoop.fs.Path path, int buffer)
                throws IOException {
            requireDriver(path);
            return super.open(path, buffer);
        }

        private static void requireDriver(org.apache.hadoop.fs.Path path) throws FileNotFoundException {
            if (org.apache.spark.TaskContext.get() != null) {
                throw new FileNotFoundException(path.toString());
            }
        }

        @Override
        public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
    }

    @TempDir
    Path temporary;

    @BeforeAll
    static void registerScheme() {
        System.setProperty("spark.hadoop.fs.failing.impl", Failing.class.getName());
    }

    private static Job job(int n) {
        return new RecipeJob(Catalog.build("monomial", Map.of("n", String.valueOf(n))), null, Precision.DEFAULT);
    }

    /** Settles both instances, half by half, with a commit after each half. */
    private static void work(Folder folder, String code, Integer... sizes) {
        try (Store store = Store.open(folder)) {
            List<Account> accounts = store.register(
                    Arrays.stream(sizes)
                            .map(n -> new Registration(
                                            "construction",
                                            "monomial",
                                            Map.of("n", n.toString()),
                                            "a test",
                                            job(n).problem(),
                                            List.of(),
                                            new Request(null, Budget.DEFAULT, Keep.ALL, false, ""),
                                            code)
                                    .entry())
                            .toList(),
                    false);
            for (int half = 0; half < 2; half++) {
                for (int i = 0; i < sizes.length; i++) {
                    Range range = Range.of((long) half << (sizes[i] - 1), (half + 1L) << (sizes[i] - 1));
                    if (accounts.get(i).counts().total().equals(range.first())) {
                        store.add(
                                accounts.get(i),
                                job(sizes[i])
                                        .run(
                                                range,
                                                Recorder.keeping(job(sizes[i]).problem(), 99)),
                                null);
                    }
                }
                store.commit();
            }
        }
    }

    private static List<String> damage(Folder folder) {
        Inspection inspection = new Inspection(Results.read(folder));
        inspection.entries((id, kept) -> {});
        return inspection.damage();
    }

    /** What a plain Parquet reader sees. */
    private static List<String> column(Folder folder, Table table, String column) throws IOException {
        List<String> values = new ArrayList<>();
        for (String name : folder.parts(table)) {
            folder.read(table, name, row -> values.add(row.get("instance") + " " + row.get(column)));
        }
        return values;
    }

    @Test
    void aFailureAtAnyStepCountsNothingTwiceAndTheNextRunFinishes() throws IOException {

        int step = 0;
        for (boolean failed = true; failed; step++) {
            Folder folder = new Folder("failing://" + temporary.resolve("r" + step));
            work(folder, "old code", 2, 3);
            Failing.CHANGES_LEFT.set(step);
            try {
                work(folder, "new code", 3, 4);
                failed = false;
            } catch (StoreException e) {
                assertThat(e).hasMessageContaining("No space left");
            } finally {
                Failing.CHANGES_LEFT.set(Integer.MAX_VALUE);
            }
            assertThat(damage(folder)).as("after step " + step).isEmpty();
            assertThat(Results.read(folder).accounts().get(0).verdict()).isEqualTo(Verdict.SHATTERED);
            assertThat(column(folder, Table.CERTIFICATES, "labeling")).doesNotHaveDuplicates();
            assertThat(column(folder, Table.CHUNKS, "first_leaf")).doesNotHaveDuplicates();

            work(folder, "new code", 3, 4);
            assertThat(damage(folder)).as("resumed from step " + step).isEmpty();
            assertThat(column(folder, Table.CERTIFICATES, "labeling"))
                    .hasSize(4 + 8 + 16)
                    .doesNotHaveDuplicates();
            assertThat(column(folder, Table.POINTS, "position")).hasSize(2 + 3 + 4);
            assertThat(column(folder, Table.SUMMARY, "verdict")).hasSize(3).allMatch(row -> row.endsWith(" shattered"));
        }
        assertThat(step).isGreaterThan(15);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delete", "duplicate", "truncate", "rewrite"})
    void harmToAnyFileIsDetected(String harm) throws IOException {
        Folder folder = new Folder(temporary.toString());
        work(folder, "code", 2, 3);
        for (Table table : EnumSet.complementOf(EnumSet.of(Table.DIMENSIONS))) {
            for (String name : folder.parts(table).stream()
                    .filter(name -> !name.equals(Results.EMPTY))
                    .toList()) {
                Path file = temporary.resolve(table + "/" + name);
                Path copy = file.resolveSibling("copy.parquet");
                byte[] sound = Files.readAllBytes(file);
                switch (harm) {
                    case "delete" -> Files.delete(file);
                    case "duplicate" -> Files.copy(file, copy);
                    case "truncate" -> Files.write(file, Arrays.copyOf(sound, sound.length - 9));
                    default -> {
                        List<Row> rows = folder.rows(table, name);
                        rows.get(0)
                                .put("realized", BigInteger.TEN)
                                .put("outcome", "impossible")
                                .put("coordinates", List.of("7"))
                                .put("weights", 99L);
                        PartWriter.write(folder, table, name, rows);
                        folder.files().delete(folder.staging(), true);
                    }
                }
                assertThat(damage(folder)).as(table + "/" + name).isNotEmpty();
                Files.deleteIfExists(copy);
                Files.write(file, sound);
                assertThat(damage(folder)).isEmpty();
            }
        }
    }

    @Test
    void executorsThatCannotSeeTheFolderStillGiveWholeTablesAndAClearErrorInAQuery() {
        Cli cli = new Cli("failing://" + temporary);
        assertThat(cli.run("run monomial n=5 --json").expect(0).counts()).isEqualTo("32 0 0 0");
        assertThat(cli.run("verify --json").expect(0).row().get("rechecked").count())
                .isEqualTo(32);
        Cli.Result query = cli.run("sql", "select name from summary").expect(3);
        assertThat(query.err()).contains("an executor cannot find");
        assertThat(query.out()).isEmpty();
    }

    @Test
    void anInstanceWhoseFileIsGoneIsComputedAgain() throws IOException {
        Folder folder = new Folder(temporary.toString());
        work(folder, "code", 3);
        Files.delete(temporary
                .resolve("certificates")
                .resolve(folder.parts(Table.CERTIFICATES).get(1)));
        work(folder, "code", 3);
        assertThat(column(folder, Table.CERTIFICATES, "labeling")).hasSize(8);
        assertThat(damage(folder)).isEmpty();
    }

    @Test
    void theAuditRejectsAWrongWitnessThatWasStoredAsRealized() {
        try (Store store = Store.open(new Folder(temporary.toString()))) {
            Account account = store.register(
                            List.of(Registration.imported(
                                            InputFile.of("f"),
                                            job(1).problem(),
                                            new Request(null, Budget.DEFAULT, Keep.ALL, false, ""),
                                            "")
                                    .entry()),
                            false)
                    .get(0);
            Chunk chunk = job(1).run(Range.of(0, 1), Recorder.keeping(job(1).problem(), 1));
            String forged = chunk.kept().get(0).entry().replace("\"labeling\":\"0\"", "\"labeling\":\"1\"");
            store.add(
                    account,
                    new Chunk(chunk.range(), chunk.counts(), 0, List.of(new Chunk.Kept("1", Outcome.REALIZED, forged))),
                    null);
        }
        assertThat(new Cli(temporary.toString()).run("verify").expect(1).err())
                .contains("labeling 1 is stored as realized, but the checker finds it rejected");
    }

    @Test
    void aSecondWriterAForeignFolderAndANewerFormatAreRefused() throws IOException {
        Folder folder = new Folder(temporary.resolve("a b:[c]").toString());
        try (Store unused = Store.open(folder)) {
            assertThatThrownBy(() -> Store.open(folder))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("another run");
        }
        assertThatThrownBy(() -> Store.open(new Folder(temporary.toString())))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("something other");
        Files.createFile(temporary.resolve("a b:[c]/_shatter-format-2"));
        assertThatThrownBy(() -> Results.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("format 2");
    }

    @Test
    void aFolderOfFormatOneOpensWholeAndTakesMoreWork() throws IOException {
        Path fixture = Path.of("src/test/fixtures/format-1");
        try (Stream<Path> files = Files.walk(fixture)) {
            for (Path file : files.toList()) {
                Files.copy(file, temporary.resolve("results").resolve(fixture.relativize(file)));
            }
        }
        Cli cli = Cli.in(temporary);
        assertThat(cli.run("verify --json").expect(0).rows())
                .extracting(row -> row.get("realized").count())
                .containsExactly(5, 14, 3, 4, 8);
        assertThat(cli.run("sql --csv", "select dimension, exact, size(growth) from dimensions")
                        .out())
                .endsWith("\n2,true,3\n");
        String stored = cli.accounts().get(1).id();
        assertThat(cli.run("count halfspace --points cube:2 --json")
                        .row()
                        .get("instance")
                        .text())
                .isEqualTo(stored);
        assertThat(cli.accounts()).hasSize(5);
        cli.run("verify").expect(0);
    }
}
