package shatter.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.cli.Cli;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;
import shatter.store.row.ProvenanceColumns;

/** The folders in {@code fixtures} were written by the versions whose formats they have, and are never written again. */
class UpgradeTest {
    @TempDir
    Path temporary;

    private Path fixture(String name, String as) throws IOException {
        return Folders.copy(Folders.FIXTURES.resolve(name), temporary.resolve(as));
    }

    /** Every row of every table as our readers have it, seals included. */
    private static List<String> rows(Folder folder) throws IOException {
        Snapshot snapshot = Snapshot.of(folder, Format.TABLES);
        List<String> rows = new ArrayList<>();
        for (ResultTable<?> table : Format.TABLES) {
            for (TableFile<?> file : snapshot.parts(table)) {
                snapshot.read(file, row -> rows.add(file + " " + row.cells()));
            }
        }
        return rows;
    }

    private static void assertOneSchemaInEachTable(Path results) throws IOException {
        for (ResultTable<?> table : Format.TABLES) {
            assertThat(Folders.plainFiles(results, table)).isNotEmpty();
            for (Path file : Folders.plainFiles(results, table)) {
                try (ParquetRecords records = Folders.open(file)) {
                    assertThat(records.metadata().getSchema())
                            .as(file.toString())
                            .isEqualTo(table.schema());
                }
            }
        }
    }

    /** Confidence limits are worked out again, and may differ in their last digits. */
    private static String limitsTo12Digits(String line) {
        return line.replaceAll("(\"(?:success_low|success_high|failing_share_at_most)\":0\\.[0-9]{12})[0-9]+", "$1");
    }

    @Test
    void everyReaderSeesAFolderOfFormatOneWholeAndChangesNothing() throws IOException {
        Path results = fixture("format-1-every-kind", "results");
        Map<Path, String> before = Folders.contents(results);
        Cli cli = Cli.in(temporary);
        assertThat(cli.run("verify --json")
                        .expect(0)
                        .out()
                        .lines()
                        .map(line -> line.replaceFirst("(\"version\":\"1.0.0\",).*(\"rechecked\")", "$1$2"))
                        .map(UpgradeTest::limitsTo12Digits))
                .containsExactlyElementsOf(
                        Files.readAllLines(Folders.FIXTURES.resolve("release-1.0.0/audit.jsonl")).stream()
                                .map(UpgradeTest::limitsTo12Digits)
                                .toList());
        assertThat(cli.run(
                                "sql --format csv",
                                "select dimension, evidence, growth[3].labelings, growth[3].evidence, proof is null from dimensions")
                        .expect(0)
                        .out())
                .endsWith("\n2,solver,11,solver,true\n");
        assertThat(cli.run(
                                "sql --format csv",
                                "select count(*), count(s.points_source), count(i.warnings) from summary s join instances i using (instance)")
                        .expect(0)
                        .out())
                .endsWith("\n8,0,0\n");
        assertThat(cli.run("export corners").expect(0).out().lines()).hasSize(17);
        cli.run("report").expect(0);
        assertThat(results.resolve("report.html")).content().contains("count halfspace --points points.csv");
        Files.delete(results.resolve("report.html"));
        assertThat(Folders.contents(results)).isEqualTo(before);
    }

    @Test
    void aFolderOfFormatOneTakesMoreWork() throws IOException {
        Path results = fixture("format-1", "results");
        Cli cli = Cli.in(temporary);
        assertThat(cli.run("verify --json").expect(0).rows())
                .extracting(row -> row.get("realized").count())
                .containsExactly(5, 14, 3, 4, 8);
        String stored = cli.accounts().get(1).id();
        Cli.Result count = cli.run("count halfspace --points cube:2 --json").expect(0);
        assertThat(count.row().get("instance").text()).isEqualTo(stored);
        assertThat(count.err()).contains("earlier versions will then refuse");
        assertThat(cli.accounts()).hasSize(5);
        assertThat(Folders.damage(new Folder(cli.results()))).isEmpty();
        assertOneSchemaInEachTable(results);
    }

    @ParameterizedTest
    @ValueSource(strings = {"like-s3", "like-abfs"})
    void anUpgradeThatDiesAtAnyStepLosesNothingAndTheNextRunEndsIt(String store) throws IOException {
        Path original = fixture("format-1-every-kind", "original");
        List<String> rows = rows(new Folder(original.toString()));
        List<ResultTable<?>> released = Format.TABLES.stream()
                .filter(table -> Files.exists(original.resolve(table.toString())))
                .toList();
        assertThat(released).hasSize(7);
        int step = 0;
        for (boolean failed = true; failed; step = Folders.after(step)) {
            Path results = fixture("format-1-every-kind", "r" + step);
            Folder folder = new Folder(ImitatedStore.address(store, results));
            failed = Folders.crashes(step, () -> Folders.open(folder).close());
            assertThat(rows(folder)).as("after step " + step).isEqualTo(rows);
            assertThat(Folders.column(results, Format.INSTANCES, "kind")).doesNotHaveDuplicates();
            if (!Files.exists(results.resolve(Format.MARKER + Format.VERSION))) {
                // Version 1.0.0 would still open it, so every file must be one that it wrote.
                for (ResultTable<?> table : released) {
                    for (Path file : Folders.plainFiles(original, table)) {
                        assertThat(results.resolve(original.relativize(file))).hasSameBinaryContentAs(file);
                    }
                }
            }

            Folders.open(folder).close();
            assertThat(rows(folder)).as("resumed from step " + step).isEqualTo(rows);
            assertThat(Folders.damage(folder)).isEmpty();
            assertOneSchemaInEachTable(results);
            assertThat(results.resolve("_shatter-format-1")).doesNotExist();
            assertThat(Folders.column(results, Format.DIMENSIONS, "evidence"))
                    .singleElement()
                    .asString()
                    .endsWith(" solver");
        }
        assertThat(step).isGreaterThan(10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1", "format-2", "format-2-every-kind", "format-3"})
    void storedColumnsKeepTheirPlacesAndTypes(String name) throws IOException {
        for (ResultTable<?> table : Format.TABLES) {
            Path file = Folders.FIXTURES.resolve(name + "/" + table + "/" + table.firstFile());
            if (Files.exists(file.getParent())) {
                try (ParquetRecords records = Folders.open(file)) {
                    MessageType stored = records.metadata().getSchema();
                    assertThat(table.schema().getFields())
                            .extracting(Type::getName)
                            .startsWith(stored.getFields().stream()
                                    .map(Type::getName)
                                    .toArray(String[]::new));
                    assertThat(table.schema().getColumns())
                            .extracting(column -> column.toString())
                            .containsSubsequence(stored.getColumns().stream()
                                    .map(Object::toString)
                                    .toList());
                }
            }
        }
    }

    @Test
    void aFolderOfFormatTwoOpensWholeAndGainsAnyLaterColumns() throws IOException {
        Path results = fixture("format-2", "results");
        Folder folder = new Folder(results.toString());
        List<String> rows = rows(folder);
        assertThat(Cli.in(temporary).run("verify --json").expect(0).rows())
                .extracting(row -> row.get("realized").count())
                .containsExactly(52, 4, 5);
        ProvenanceColumns provenance = Results.read(folder).summary().get(0).provenance();
        assertThat(provenance.pointsColumns()).containsExactly("height", "width", "kind");
        assertThat(provenance.warnings()).singleElement().asString().contains("--exclude kind");
        assertThat(Results.read(folder).rows(Format.DIMENSIONS))
                .extracting(row -> row.evidence().toString())
                .containsExactly("checked");
        Folders.open(folder).close();
        assertThat(rows(folder)).isEqualTo(rows);
        assertOneSchemaInEachTable(results);
    }

    @Test
    void aFolderWithEveryKindOfResultOfFormatTwoIsAuditedAndExportedWhole() throws IOException {
        Path results = fixture("format-2-every-kind", "results");
        Folder folder = new Folder(results.toString());
        Cli cli = Cli.in(temporary);
        List<String> rows = rows(folder);

        assertThat(cli.run("verify --json").expect(0).rows())
                .hasSize(10)
                .allMatch(row -> row.get("rechecked")
                        .bigCount()
                        .equals(row.get("labelings").bigCount()));
        assertThat(cli.run("export fc48c70651006f07").expect(0).out())
                .isEqualTo(Files.readString(Folders.FIXTURES.resolve("release-1.1.0/orbits.jsonl")));
        cli.run("report").expect(0);
        assertThat(results.resolve("report.html")).content().contains("<h2>Capacity", "<h2>Records", "Growth of");
        Folders.open(folder).close();
        assertThat(rows(folder)).isEqualTo(rows);
        assertOneSchemaInEachTable(results);
    }

    @Test
    void aFolderWithTheResultsThatFormatThreeAddsOpensWhole() throws IOException {
        Path results = fixture("format-3", "results");
        Folder folder = new Folder(results.toString());
        Cli cli = Cli.in(temporary);
        List<String> rows = rows(folder);

        // The square with a margin of 1/2, the six points of the net, tied weights, and four points that are on a line
        // but for rounding.
        assertThat(cli.run("verify --json").expect(0).rows())
                .extracting(row -> row.get("realized").count())
                .containsExactlyInAnyOrder(6, 64, 6, 8);
        Path file = Files.writeString(
                temporary.resolve("six.jsonl"), cli.run("export mlp").expect(0).out());
        assertThat(cli.run("verify", file).expect(0).out()).contains("exactly 6");
        cli.run("report").expect(0);
        assertThat(results.resolve("report.html")).content().contains("<h2>Capacity", "<h2>Margins");
        Folders.open(folder).close();
        assertThat(rows(folder)).isEqualTo(rows);
        assertOneSchemaInEachTable(results);
    }

    @Test
    void aDamagedFileIsLeftAsItIsAndUpgradedOnceItIsRestored() throws IOException {
        Path results = fixture("format-1-every-kind", "results");
        Path file = results.resolve("dimensions/part-whole.parquet");
        byte[] sound = Files.readAllBytes(file);
        Folders.truncate(file);
        Folders.open(new Folder(results.toString())).close();
        assertThat(file).hasSize(sound.length - 9L);
        Files.write(file, sound);
        Folders.open(new Folder(results.toString())).close();
        assertOneSchemaInEachTable(results);
    }

    @Test
    void aFolderWithAColumnThatWeDoNotKnowIsRefused() throws IOException {
        Folder folder = new Folder(temporary.toString());
        Folders.work(folder, "code", 1);
        Files.writeString(temporary.resolve(Format.COLUMN_LIST), "summary.colour\n", StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Results.read(folder)).hasMessageContaining("summary.colour");
        assertThatThrownBy(() -> Folders.open(folder)).hasMessageContaining("use a newer Shatter");
    }

    @Test
    void aTableThatIsNewerThanTheFolderIsEmptyUntilTheNextRunAddsIt() throws IOException {
        Folder folder = new Folder(temporary.toString());
        Folders.work(folder, "code", 1);
        folder.files().delete(folder.path("dimensions"), true);
        assertThat(Folders.damage(folder)).containsExactly("dimensions/part-whole.parquet is missing");
        Files.write(
                temporary.resolve(Format.COLUMN_LIST),
                Format.columns().stream()
                        .filter(column -> !column.startsWith("dimensions."))
                        .toList());
        assertThat(Folders.damage(folder)).isEmpty();
        assertThat(Results.read(folder).rows(Format.DIMENSIONS)).isEmpty();
        Folders.open(folder).close();
        assertOneSchemaInEachTable(temporary);
    }
}
