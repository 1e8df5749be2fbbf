package shatter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import shatter.store.format.Format;

class SqlCommandTest {
    @Test
    void theFunctionsNeedNoResultsAndABadRowIsOneLine(@TempDir Path folder) {
        Cli cli = Cli.in(folder);
        String query = "select shatter_count('intervals k=1', array(%s)).points from range(5)";
        assertThat(cli.run("sql --csv", query.formatted("id")).expect(0).out())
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
}
