package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shatter.store.Folders;
import shatter.store.format.Format;

class SqlCommandTest {
    @Test
    void theFunctionsNeedNoResultsAndABadRowIsOneLine(@TempDir Path folder) {
        Cli cli = Cli.in(folder);
        String query = "select shatter_count('intervals k=1', array(%s)).points from range(5)";
        assertThat(cli.run("sql --format csv", query.formatted("id")).expect(0).out())
                .startsWith("\"shatter_count(intervals k=1, array(id)).points\"")
                .endsWith("\n5\n");
        Cli.Result refused = cli.run("sql", query.formatted("sqrt(id - 1)")).expect(2);
        assertThat(refused.err()).hasLineCount(1).contains("shatter_count: a row's features hold NaN at index 0");
        assertThat(refused.out()).isEmpty();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theHelpNamesEveryTable(@TempDir Path folder) {
        assertThat(Cli.in(folder).run("sql --help").expect(0).out())
                .contains(Format.TABLES.stream().map(Object::toString).toList());
    }

    @Test
    void noStatementChangesAResultsFolder(@TempDir Path folder) throws IOException {
        Cli cli = Cli.in(folder);
        cli.run("run monomial n=2").expect(0);
        Path results = Path.of(cli.results());
        Path link = Files.createSymbolicLink(folder.resolve("link"), results.resolve("chunks"));
        Map<Path, String> before = Folders.contents(results);
        for (Path target :
                List.of(results, results.resolve("new/deep"), folder, link, folder.resolve("x/../results"))) {
            cli.run("sql", "insert overwrite directory '" + target + "' using csv select 1")
                    .expect(2);
        }
        for (String statement : List.of(
                "insert overwrite local directory '%s' select 1",
                "insert overwrite directory using csv options (path '%s') select 1",
                "with t as (select 1) insert overwrite directory '%s' using csv select * from t",
                "from range(1) insert overwrite directory '%s' using csv select id",
                "create table t using csv location '%s' as select 1",
                "create database d location '%s'",
                "insert overwrite parquet.`%s/summary` select * from summary",
                "drop view summary -- %s",
                "begin insert overwrite directory '%s' using csv select 1; end",
                "execute immediate \"insert overwrite directory '%s' using csv select 1\"",
                "explain execute immediate \"insert overwrite directory '%s' using csv select 1\"",
                "select (select max(a) from (select transform(1) using 'touch %s/x' as (a)))",
                "select identifier('ref' || 'lect')('java.lang.String', 'valueOf', '%s')")) {
            cli.run("sql", statement.formatted(results)).expect(2);
        }
        assertThat(Folders.contents(results)).isEqualTo(before);

        for (String harmless : List.of(
                "show tables",
                "describe summary;",
                "explain select 1",
                "select transform(array(1), x -> x)",
                "insert overwrite directory '" + folder.resolve("out") + "' using csv select name from summary")) {
            cli.run("sql", harmless).expect(0);
        }
        assertThat(folder.resolve("out/_SUCCESS")).exists();
        assertThat(cli.run("sql --format csv", "select 1 as `=1+1`").out()).isEqualTo("'=1+1\n1\n");
    }

    @Test
    void noNoticeNamesAColumnAfterALiteral(@TempDir Path folder) {
        String query = """
                select id % 2 x, id div 2 y, id = 1 z, "a'hush", 'b\\nhush', 'https://h/hush?x=1', upper("c'hush") from range(4)""";
        for (String command : List.of("count halfspace --dry-run --exclude z", "separation --labels z --columns x,y")) {
            Cli.Result result =
                    Cli.in(folder).run(command + " --json --query", query).expect(0);
            assertThat(result.out() + result.err()).doesNotContainIgnoringCase("hush");
            assertThat(result.err()).as(command).contains(command.startsWith("count") ? "'***'" : "4 rows");
        }
    }

    @Test
    void aQuerysSecretsReachNeitherTheTablesNorTheReport(@TempDir Path folder) throws IOException {
        Cli cli = Cli.in(folder);
        String query = "select id * id + length(aes_encrypt('a', 'hushhushhushhush')) from range(3) -- hush";
        cli.run("count halfspace --query", query).expect(0);
        cli.run("report").expect(0);
        assertThat(Files.readString(Path.of(cli.results(), "report.html"))
                        + cli.run("sql --json", "select * from summary join instances using (instance)")
                                .out())
                .contains("aes_encrypt")
                .doesNotContain("hush");
    }
}
