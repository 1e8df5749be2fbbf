package shatter.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.store.Folders.column;
import static shatter.store.Folders.crashes;
import static shatter.store.Folders.damage;
import static shatter.store.Folders.job;
import static shatter.store.Folders.work;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.cli.Cli;
import shatter.input.InputFile;
import shatter.input.Provenance;
import shatter.leaves.Range;
import shatter.search.Budget;
import shatter.search.Chunk;
import shatter.search.Job;
import shatter.search.Recorder;
import shatter.spark.Keep;
import shatter.spark.Registration;
import shatter.spark.Request;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.format.ResultTable.Role;
import shatter.store.row.ProvenanceColumns;
import shatter.store.row.SummaryRow;
import shatter.verify.CertificateFile;
import shatter.verify.Verdict;

/** The store, without Spark, under a failure at each of its steps. */
class StoreTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @ValueSource(strings = {"like-s3", "like-abfs"})
    void aFailureAtAnyStepLosesNoCommitCountsNothingTwiceAndTheNextRunFinishes(String store) throws IOException {
        work(new Folder(temporary.resolve("old").toString()), "old code", 2, 3);
        int step = 0;
        for (boolean failed = true; failed; step = store.equals("like-s3") ? step + 1 : Folders.after(step)) {
            Path files = Folders.copy(temporary.resolve("old"), temporary.resolve("r" + step));
            Folder folder = new Folder(ImitatedStore.address(store, files));
            Map<String, BigInteger> committed = new HashMap<>();
            failed = crashes(
                    step,
                    () -> work(
                            folder,
                            "new code",
                            results -> results.forEach(result ->
                                    committed.put(result.id(), result.counts().total())),
                            3,
                            4));
            assertThat(damage(folder)).as("after step " + step).isEmpty();
            Results left = Results.read(folder);
            assertThat(left.instances().get(0).verdict()).isEqualTo(Verdict.SHATTERED);
            // The rerun of size 3 takes the place of a finished result, which is never missing from the summary.
            assertThat(column(files, Format.SUMMARY, "verdict").stream().filter(row -> row.endsWith(" shattered")))
                    .as("after step " + step)
                    .hasSizeGreaterThanOrEqualTo(
                            files.resolve("summary/part-whole.parquet").toFile().exists() ? 2 : 0);
            assertThat(column(files, Format.CERTIFICATES, "labeling")).doesNotHaveDuplicates();
            assertThat(column(files, Format.CHUNKS, "first_leaf")).doesNotHaveDuplicates();
            assertThat(column(files, Format.SUMMARY, "kind")).doesNotHaveDuplicates();

            Folders.open(folder).close();
            Results reopened = Results.read(folder);
            assertThat(reopened.instances
                            .get(Folders.entry(3, "", Provenance.NONE).id())
                            .verdict())
                    .isEqualTo(Verdict.SHATTERED);
            committed.forEach((id, total) ->
                    assertThat(reopened.instances.get(id).counts().total()).isGreaterThanOrEqualTo(total));

            work(folder, "new code", 3, 4);
            assertThat(files.resolve(Format.RERUNS)).doesNotExist();
            assertThat(column(files, Format.SUMMARY, "command"))
                    .filteredOn(row -> row.endsWith(" new code"))
                    .hasSize(2);
            assertThat(damage(folder)).as("resumed from step " + step).isEmpty();
            assertThat(column(files, Format.CERTIFICATES, "labeling"))
                    .hasSize(4 + 8 + 16)
                    .doesNotHaveDuplicates();
            assertThat(column(files, Format.CHUNKS, "first_leaf")).hasSize(6);
            assertThat(column(files, Format.POINTS, "position")).hasSize(2 + 3 + 4);
            assertThat(column(files, Format.SUMMARY, "verdict")).hasSize(3).allMatch(row -> row.endsWith(" shattered"));
        }
        assertThat(step).isGreaterThan(15);
    }

    @ParameterizedTest
    @ValueSource(strings = {"delete", "duplicate", "truncate", "rewrite"})
    void harmToAnyFileIsDetected(String harm) throws IOException {
        Folder folder = new Folder(temporary.toString());
        work(folder, "code", 2, 3);
        for (ResultTable<?> table : Format.TABLES) {
            for (TableFile<?> part : folder.parts(table)) {
                if (part.name().equals(Format.partName(0)) || table.role() == Role.KEYED) {
                    continue;
                }
                Path file = temporary.resolve(part.toString());
                Path copy = file.resolveSibling("copy.parquet");
                byte[] sound = Files.readAllBytes(file);
                switch (harm) {
                    case "delete" -> Files.delete(file);
                    case "duplicate" -> Files.copy(file, copy);
                    case "truncate" -> Folders.truncate(file);
                    default -> alter(folder, part);
                }
                assertThat(damage(folder)).as(part.toString()).isNotEmpty();
                Files.deleteIfExists(copy);
                Files.write(file, sound);
                assertThat(damage(folder)).isEmpty();
            }
        }
    }

    /** Changes one cell in each row, as an editor of Parquet files would, and leaves any seal as it was. */
    private static <R extends Record> void alter(Folder folder, TableFile<R> file) throws IOException {
        MessageType schema = file.table().schema();
        String victim = Stream.of("source", "end_leaf", "outcome", "id")
                .filter(schema::containsField)
                .findFirst()
                .orElseThrow();
        file.rewrite(
                row -> {
                    Group sound = row.toGroup();
                    return List.of(file.table().read(new SimpleGroup(schema) {
                        @Override
                        public int getFieldRepetitionCount(int field) {
                            return schema.getFieldName(field).equals(victim) ? 1 : sound.getFieldRepetitionCount(field);
                        }

                        @Override
                        public Binary getBinary(int field, int index) {
                            return schema.getFieldName(field).equals(victim)
                                    ? Binary.fromString("impossible")
                                    : sound.getBinary(field, index);
                        }

                        @Override
                        public Group getGroup(int field, int index) {
                            return sound.getGroup(field, index);
                        }

                        @Override
                        public int getInteger(int field, int index) {
                            return sound.getInteger(field, index);
                        }

                        @Override
                        public long getLong(int field, int index) {
                            return sound.getLong(field, index);
                        }

                        @Override
                        public double getDouble(int field, int index) {
                            return sound.getDouble(field, index);
                        }

                        @Override
                        public boolean getBoolean(int field, int index) {
                            return sound.getBoolean(field, index);
                        }
                    }));
                },
                List.of());
        folder.files().delete(folder.staging(), true);
    }

    @Test
    void anInstanceWhoseFileIsGoneIsComputedAgain() throws IOException {
        Folder folder = new Folder(temporary.toString());
        work(folder, "code", 3);
        Files.delete(Folders.plainFiles(temporary, Format.CERTIFICATES).get(1));
        work(folder, "code", 3);
        assertThat(column(temporary, Format.CERTIFICATES, "labeling")).hasSize(8);
        assertThat(damage(folder)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"chunks", "instances", "certificates", "points", "summary", "dimensions"})
    void forceMendsAFileThatCannotBeRead(String name) throws IOException {
        Folder folder = new Folder(temporary.toString());
        work(folder, "code", 2);
        work(folder, "code", 3);
        ResultTable<?> table = Format.TABLES.stream()
                .filter(each -> each.toString().equals(name))
                .findFirst()
                .orElseThrow();
        List<Path> files = Folders.plainFiles(temporary, table);
        Folders.truncate(files.get(files.size() - 1));
        assertThat(damage(folder)).isNotEmpty();
        if (table.role() == Role.LEDGER) {
            Map<Path, String> before = Folders.contents(temporary);
            assertThatThrownBy(() -> Folders.open(folder)).hasMessageContaining("--force");
            assertThat(Folders.contents(temporary)).isEqualTo(before);
        }
        try (Store store = Store.open(folder, true, notice -> {})) {
            store.register(List.of(Folders.entry(3, "code", Provenance.NONE)), true);
        }
        work(folder, "code", 3);
        assertThat(damage(folder)).isEmpty();
        assertThat(column(temporary, Format.CERTIFICATES, "labeling")).hasSize(4 + 8);
        assertThat(column(temporary, Format.SUMMARY, "verdict")).hasSize(2).allMatch(row -> row.endsWith(" shattered"));
    }

    @Test
    void otherWorkInADamagedChunksFileBecomesUnfinishedAndTheFileIsKept() throws IOException {
        Cli cli = new Cli(temporary.toString());
        work(new Folder(temporary.toString()), "code", 2, 3);
        Folders.truncate(Folders.plainFiles(temporary, Format.CHUNKS).get(1));
        assertThat(cli.run("run monomial n=3").expect(3).err()).contains("--force");
        assertThat(cli.run("run monomial n=3 --force").expect(0).err()).contains("moved to _damaged");
        assertThat(temporary.resolve(Format.DAMAGED).toFile().list()).hasSize(1);
        assertThat(cli.run("verify --json").expect(0).rows())
                .extracting(row -> row.get("verdict").text())
                .containsExactly("unfinished", "shattered");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void anImportGoesOnFromAnUnbrokenStartAndSaysSo(int storedHalf) throws IOException {
        Job job = job(2);
        Chunk whole = job.run(Range.of(0, 4), Recorder.keeping(job.problem(), 4));
        Path file = Files.write(
                temporary.resolve("four.jsonl"),
                Stream.concat(
                                Stream.of(Certificate.header(job.problem())),
                                whole.kept().stream().map(Chunk.Kept::entry))
                        .toList());
        Cli cli = Cli.in(temporary);
        InputFile input = InputFile.of(file.toString());
        try (Store store = Folders.open(new Folder(cli.results()));
                CertificateFile certificate = new CertificateFile("", input.open())) {
            certificate.batches(1 << 20).forEach(lines -> {});
            Request request = new Request(null, Budget.DEFAULT, Keep.SOME, false, "");
            Store.Entry entry = Registration.imported(input, job.problem(), request, certificate.digest())
                    .entry();
            store.add(
                    store.register(List.of(entry), false).get(0),
                    job.run(Range.of(2L * storedHalf, 2L * storedHalf + 2), Recorder.keeping(job.problem(), 4)),
                    null);
        }
        Cli.Result imported = cli.run("import --json", file).expect(0);
        assertThat(imported.counts()).isEqualTo("4 0 0 0");
        assertThat(imported.err().contains("resuming four after 2 labelings")).isEqualTo(storedHalf == 0);
        assertThat(cli.run("import", file).expect(0).err()).contains("finished results are reused");
        assertThat(column(Path.of(cli.results()), Format.CERTIFICATES, "labeling"))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    @Test
    void pointsThatComeAgainKeepTheirResultAndNameTheirNewSourceWhereverTheRunDies() throws IOException {
        Provenance first = new Provenance(Provenance.Kind.FILE, "a.csv", List.of("x"), List.of("x may be a label"));
        Provenance second = new Provenance(Provenance.Kind.QUERY, "select y from t", List.of("y"), List.of());
        work(new Folder(temporary.resolve("old").toString()), "code", 2, 3);
        BiConsumer<Folder, Provenance> again = (folder, provenance) -> {
            try (Store store = Folders.open(folder)) {
                store.register(List.of(Folders.entry(2, "code", provenance)), false);
            }
        };
        again.accept(new Folder(temporary.resolve("old").toString()), first);
        int step = 0;
        for (boolean failed = true; failed; step++) {
            Path files = Folders.copy(temporary.resolve("old"), temporary.resolve("r" + step));
            Folder folder = new Folder(ImitatedStore.address("like-abfs", files));
            failed = crashes(step, () -> again.accept(folder, second));
            assertThat(damage(folder)).as("after step " + step).isEmpty();
            List<SummaryRow> summary = Results.read(folder).summary();
            assertThat(summary).extracting(SummaryRow::verdict).containsExactly(Verdict.SHATTERED, Verdict.SHATTERED);
            assertThat(summary.get(0).provenance())
                    .isIn(
                            failed ? Registration.columns(first) : null,
                            new ProvenanceColumns("query", "select y from t", List.of("y"), List.of(), null));
        }
        assertThat(step).isGreaterThan(3);
    }

    @Test
    void aRunThatLostItsLeaseLeavesTheStagingFolderToItsSuccessor() throws IOException {
        Folder folder = new Folder(ImitatedStore.address("like-s3", temporary));
        Store store = Folders.open(folder);
        Files.createFile(temporary.resolve("_lease-2"));
        Path staged = Files.createFile(temporary.resolve("_staging/theirs"));
        assertThatThrownBy(store::close).hasMessageContaining("another run");
        assertThat(staged).exists();
    }

    @Test
    void aNameWithNoSchemeFollowsTheDefaultFileSystemAndMessagesSaySo() {
        String address = ImitatedStore.address("like-s3", temporary);
        System.setProperty("spark.hadoop.fs.defaultFS", "like-s3:///");
        try {
            assertThatThrownBy(() -> Results.read(new Folder(temporary.toString())))
                    .hasMessageContaining("no results in " + address.replace("://", ":"));
        } finally {
            System.clearProperty("spark.hadoop.fs.defaultFS");
        }
    }

    @Test
    void theAuditRejectsAWrongWitnessThatWasStoredAsRealized() {
        try (Store store = Folders.open(new Folder(temporary.toString()))) {
            InstanceResult result = store.register(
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
                    result,
                    new Chunk(chunk.segment(), 0, List.of(new Chunk.Kept("1", Outcome.REALIZED, forged))),
                    null);
        }
        assertThat(new Cli(temporary.toString()).run("verify").expect(1).err())
                .contains("labeling 1 is stored as realized, but the checker finds it rejected");
    }

    @Test
    void aSecondWriterAForeignFolderAndANewerFormatAreRefused() throws IOException {
        Folder folder = new Folder(temporary.resolve("a b:[c]").toString());
        try (Store unused = Folders.open(folder)) {
            assertThatThrownBy(() -> Folders.open(folder))
                    .isInstanceOf(StoreException.class)
                    .hasMessageContaining("another run");
        }
        assertThatThrownBy(() -> Folders.open(new Folder(temporary.toString())))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("something other");
        Files.createFile(temporary.resolve("a b:[c]/_shatter-format-4"));
        assertThatThrownBy(() -> Results.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("format 4");
    }
}
