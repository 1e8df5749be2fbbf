package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.json.Json;
import shatter.store.InstanceResult;
import shatter.verify.Verdict;

class RunTest {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void start() {
        cli = Cli.in(folder).onSpark();
    }

    @Test
    void oneWrongParameterInAMillionLabelingsIsReportedAndNoOther() {
        Cli.Result result = cli.run("run planted n=20 --json").expect(1);
        assertThat(result.counts()).isEqualTo("1048575 0 0 1");
        assertThat(result.row().get("failure").text()).isEqualTo(Planted.VICTIM);
        assertThat(cli.run("sql --format csv", "select labeling from certificates where outcome = 'rejected'")
                        .out())
                .isEqualTo("labeling\n" + Planted.VICTIM + "\n");
        assertThat(cli.run("run planted n=20").expect(1).out())
                .contains("labeling " + Planted.VICTIM
                        + " is rejected: point 0 should get label 1, but its output is -1");
    }

    @Test
    void aConstructionThatThrowsIsNamedWithItsLabeling() {
        assertThat(cli.run("run planted n=6 fault=throws,wrong").expect(1).err())
                .contains("labeling 101100", "planted", "Planted.java")
                .doesNotContain("\tat ");
        assertThat(cli.accounts())
                .extracting(InstanceResult::verdict)
                .containsExactly(Verdict.UNFINISHED, Verdict.CONSTRUCTION_FAILS);
    }

    @ParameterizedTest
    @CsvSource({
        "run linear-threshold-rnn nu=2 kappa=7 variant=printed, 1 0 0 16383",
        "count halfspace --points cube:4, 1882 63654 0 0",
        "count mlp hidden=1 activation=threshold --points grid:7, 14 114 0 0"
    })
    void countsAreTheSameForAnyNumberOfPartitions(String command, String counts) {
        for (int partitions : List.of(1, 7, 50)) {
            assertThat(cli.run(command + " --json --force --partitions " + partitions)
                            .counts())
                    .isEqualTo(counts);
        }
        assertThat(cli.accounts()).hasSize(1);
        cli.run("verify").expect(0);
    }

    @Test
    void resultsAccumulateWithOneRowForEachInstance() {
        Cli.Result first = cli.run("run threshold-rnn m=1..2 L=2..4 --json").expect(0);
        assertThat(first.err()).contains("skipped threshold-rnn m=1 L=3");
        assertThat(first.rows()).extracting(row -> row.get("realized").count()).containsExactly(2, 4, 4, 16);
        assertThat(cli.run("run threshold-rnn L=04 m=2 --json")
                        .row()
                        .get("finished_at")
                        .text())
                .isEqualTo(first.rows().get(3).get("finished_at").text());
        cli.run("run threshold-rnn m=2 L=4 --keep none --force").expect(0);
        cli.run("run threshold-rnn m=2 L=4 --sample 9").expect(0);
        assertThat(cli.run("sql --json", """
                select (select count(*) from summary) rows, (select count(*) from certificates) kept, (select count(*) from points) points,
                  (select sum(labelings) from chunks) chunks, instances, realized, largest_shattered from success""").out())
                .isEqualTo(
                        "{\"rows\":5,\"kept\":19,\"points\":13,\"chunks\":35,\"instances\":4,\"realized\":26,\"largest_shattered\":4}\n");
    }

    @Test
    void aSuiteRowMayBeExpectedToFailAndThenMust() throws IOException {
        Path suite =
                Files.writeString(folder.resolve("suite"), "rbf n=2 k=1 variant=printed --expect-failure # known\n");
        assertThat(cli.run("run --json --suite", suite).expect(0).counts()).isEqualTo("5 0 0 3");
        cli.run("run rbf n=2 k=1 variant=printed").expect(1);
        Files.writeString(suite, "rbf n=2 k=1 --expect-failure");
        assertThat(cli.run("run --suite", suite).expect(1).err()).contains("was expected to fail");
    }

    @Test
    void theSuiteHasEveryConstruction() {
        assertThat(cli.run("run --dry-run").expect(0).out().lines().map(line -> line.split(" ", -1)[0]))
                .containsAll(Cli.builtInConstructions());
    }

    @Test
    void aSampleGivesABoundAndNoProof() {
        Json row = cli.run("run monomial n=200 --sample 59 --seed 3 --json")
                .expect(0)
                .row();
        assertThat(row.get("verdict").text()).isEqualTo("sample-passed");
        assertThat(Math.pow(1 - (double) row.get("failing_share_at_most").value(), 59))
                .isBetween(0.04999, 0.05001);
    }

    @Test
    void tooLowACeilingIsUndecided() {
        assertThat(cli.run("run sigmoid-rnn nu=1 kappa=64 --sample 5 --max-precision 53 --json")
                        .expect(1)
                        .counts())
                .isEqualTo("0 0 5 0");
    }

    @Test
    void countsPastADecimalAreNullBesideTheirDigits() {
        cli.run("count intervals k=1 --points grid:130").expect(0);
        assertThat(cli.run("sql --format csv", "select labelings, realized, counts['labelings'] from summary")
                        .out())
                .endsWith("\n,8516," + BigInteger.ONE.shiftLeft(130) + "\n");
    }

    @Test
    void vcdimStoresItsSubsetAsAnInstanceAndItsGrowth() {
        Json row =
                cli.run("vcdim box --points grid:3x3 --growth --json").expect(0).row();
        assertThat(row.get("subset").list(Json::count)).containsExactly(1, 3, 5, 7);
        assertThat(row.flag("exact", false)).isTrue();
        assertThat(row.get("growth").list(size -> size.get("labelings").count()))
                .startsWith(2, 4, 8, 16)
                .endsWith(37)
                .hasSize(9);
        assertThat(cli.run("export", row.get("instance").text()).out().lines()).hasSize(17);
        assertThat(cli.run("sql --format csv", "select growth[8].labelings from dimensions")
                        .out())
                .endsWith("\n37\n");
        assertThat(cli.run("vcdim mlp hidden=1 activation=square --points grid:4 --json")
                        .row()
                        .flag("exact", true))
                .isFalse();
        assertThat(cli.run("vcdim box --points random:400x9 --time-limit 0.5 --json")
                        .row()
                        .get("basis")
                        .text())
                .contains("time limit");
        cli.run("verify").expect(0);
    }

    @Test
    void anExportedArchitectureAndItsPointsAreSolvedWithoutTheRecipe() throws IOException {
        cli.run("run threshold-rnn m=1 L=8").expect(0);
        Path net = Files.writeString(
                folder.resolve("net"), cli.run("export --only architecture").out());
        Path points = Files.writeString(
                folder.resolve("points"),
                cli.run("export threshold-rnn L=8 --only points").out());
        assertThat(cli.run("count rnn --json --architecture", net, "--points", points)
                        .counts())
                .isEqualTo("8 0 0 0");
    }

    @Test
    void usersTextStaysTextInQueriesAndCsv() throws IOException {
        Path points = Files.writeString(folder.resolve("p.csv"), "name,x\n=1+1,-2\n\"${java.home}\033[2J\",3\n");
        cli.run("count box --id name --points", points).expect(0);
        String query = "select id, source_line, coordinates[0], '${java.home}' from points order by position";
        assertThat(cli.run("sql --format csv", query).out()).contains("\n'=1+1,2,-2,${java.home}\n");
        assertThat(cli.run("sql", query).out()).doesNotContain("\033").contains("\\x1b");
        assertThat(cli.run("sql", "select nope from summary").expect(2).err())
                .hasLineCount(1)
                .contains("nope");
        cli.run("sql", "insert overwrite points select * from points where false")
                .expect(2);
        cli.run("verify").expect(0);
    }
}
