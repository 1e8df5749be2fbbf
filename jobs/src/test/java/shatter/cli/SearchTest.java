package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.json.Json;
import shatter.store.Folder;
import shatter.store.Folders;
import shatter.store.Results;
import shatter.store.Store;
import shatter.store.format.Format;
import shatter.store.row.RecordRow;

/** Each search here ends at a target or an upper bound, so none depends on the clock. */
class SearchTest {
    private static final String NET = "mlp hidden=2 activation=threshold";

    @TempDir
    Path folder;

    private List<RecordRow> records(Cli cli) {
        return Results.read(new Folder(cli.results())).rows(Format.RECORDS);
    }

    @Test
    void aRecordIsKeptResumedExportedAndAudited() throws IOException {
        Cli cli = Cli.in(folder);
        Json first = cli.run("search " + NET + " --inputs 2 --target 4 --time-limit 1h --json")
                .expect(0)
                .row();
        assertThat(first.get("points").count()).isEqualTo(4);
        assertThat(first.get("ended_at").text()).isEqualTo("target");
        assertThat(first.flag("exact", true)).isFalse();

        Cli.Result second = cli.run("search " + NET + " --inputs 2 --target 5 --time-limit 1h --json")
                .expect(0);
        assertThat(second.err()).contains("has a stored record of 4 points");
        assertThat(second.counts()).isEqualTo("32 0 0 0");

        Cli.Result third = cli.run("search " + NET + " --inputs 2 --target 3 --time-limit 1h --force")
                .expect(0);
        assertThat(third.err()).contains("the stored record of 5 points is larger, and stays");
        assertThat(third.out()).contains("and claimed to be at most 6.", "claimed, by all order types: vcdim mlp");
        assertThat(records(cli)).singleElement().satisfies(row -> {
            assertThat(row.instance()).isEqualTo(second.row().get("instance").text());
            assertThat(row.points()).isEqualTo(5);
            assertThat(row.startedFrom()).isNull();
        });

        assertThat(cli.run("export " + NET + " --only points").expect(0).out())
                .matches("x1,x2\n(-?[0-9]+,-?[0-9]+\n){5}");
        assertThat(cli.run("export --only points", first.get("instance").text())
                        .expect(0)
                        .out())
                .hasLineCount(5);
        Path certificate = Files.writeString(
                folder.resolve("record.jsonl"), cli.run("export").expect(0).out());
        assertThat(cli.run("verify --json", certificate).expect(0).counts()).isEqualTo("32 0 0 0");

        cli.run("report").expect(0);
        assertThat(Files.readString(Path.of(cli.results(), "report.html")))
                .contains("<h2>Records</h2>", "at least 5", "class=\"region\"")
                .doesNotContain("Classes on given points");

        RecordRow row = records(cli).get(0);
        try (Store store = Folders.open(new Folder(cli.results()))) {
            store.put(Format.RECORDS, lie(row, "larger", row.model(), 6, false));
            store.put(Format.RECORDS, lie(row, "exact", row.model(), 5, true));
            store.put(Format.RECORDS, lie(row, "other", "{\"kind\":\"box\"}", 5, false));
        }
        assertThat(cli.run("verify").expect(1).err())
                .contains(
                        "its instance shatters 5 points",
                        "no upper bound shows that it is exact",
                        "another class or dimension")
                .hasLineCount(3);
    }

    private static RecordRow lie(RecordRow row, String key, String model, int points, boolean exact) {
        return new RecordRow(
                key,
                row.name(),
                row.params(),
                model,
                2,
                points,
                null,
                exact,
                row.instance(),
                1,
                null,
                null,
                null,
                0,
                0,
                row.foundAt(),
                "",
                "");
    }

    @Test
    void aSweepEndsAtTheUpperBounds() {
        List<Json> rows = Cli.in(folder)
                .run("search halfspace --inputs 2,30 --time-limit 1h --json")
                .expect(0)
                .rows();
        assertThat(rows).extracting(row -> row.get("points").count()).containsExactly(3, 31);
        assertThat(rows)
                .allMatch(row ->
                        row.flag("exact", false) && row.get("verdict").text().equals("shattered"));
    }

    @Test
    void aRecordOwnsUpToItsStartAndGoesIntoAnAtlas() throws IOException {
        Cli cli = Cli.in(folder);
        Path start = Files.writeString(folder.resolve("start.csv"), "a,b\n0.5,1\n0.5,1\n");
        cli.run(
                        "search rnn --target 2 --time-limit 1h --architecture",
                        Cli.ROOT.resolve("data/threshold-rnn-1.json"),
                        "--points",
                        start)
                .expect(0);
        assertThat(records(cli)).singleElement().satisfies(row -> {
            assertThat(row.title()).isEqualTo("rnn length=2");
            assertThat(row.startedFrom()).isEqualTo(start.toString());
        });
        Path atlas = folder.resolve("atlas");
        String file = cli.run("atlas --update --json --folder", atlas)
                .expect(0)
                .row()
                .get("file")
                .text();
        assertThat(cli.run("atlas --update --folder", atlas).expect(0).err()).contains("no stored record beats");

        Cli other = Cli.in(folder.resolve("other"));
        Files.writeString(atlas.resolve(file + ".csv"), "x1,x2\n1,2\n1,2\n");
        assertThat(other.run("atlas --json --folder", atlas)
                        .expect(1)
                        .row()
                        .get("verdict")
                        .text())
                .isEqualTo("inconclusive");
        assertThat(records(other)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            search box | --inputs is needed
            search box n=2 | write --inputs in place of n=
            search box --inputs two | --inputs must be a whole number
            search box --inputs 0 | --inputs must be from 1 to 10,000
            search box --length 2 | --length goes with rnn
            search rnn --length 2 | rnn needs --architecture
            search rnn --architecture ../data/figure1.json | --length is needed
            search rnn --architecture ../data/figure1.json --inputs 2 | give --length K
            search box --inputs 2 --target 0 | --target must be at least 1
            search box --inputs 2 --time-limit soon | --time-limit must be a positive time
            search box --inputs 3 --points cube:2 | the points have 2 coordinates
            search box --points cube:5 | 20 at most
            search product-unit k=1 --points cube:2 | positive inputs
            search intervals k=1 --inputs 2 | one coordinate
            atlas box | no such record
            atlas --update | --update needs --folder
            """)
    void badInputGetsOneMessage(String line, String message) {
        Cli cli = Cli.in(folder);
        assertThat(cli.run(line).expect(2).err()).contains(message).hasLineCount(1);
        assertThat(Path.of(cli.results())).doesNotExist();
    }
}
