package shatter.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.cli.Cli;
import shatter.store.format.Format;
import shatter.store.format.StoredRow;
import shatter.store.row.OrderTypeRow;

class EnumerationTest {
    private static final String POLYGONS = "vcdim polytope k=2 --inputs 2 --json";

    @ParameterizedTest
    @ValueSource(strings = {"run", "digest"})
    void anAlteredCellCostsOnlyARun(String column, @TempDir Path temporary) throws IOException {
        Cli cli = Cli.in(temporary);
        cli.run(POLYGONS).expect(0);
        TableFile<OrderTypeRow> first =
                new Folder(cli.results()).parts(Format.ORDER_TYPES).get(1);
        first.rewrite(
                row -> {
                    Map<String, Object> cells = new LinkedHashMap<>(row.cells());
                    cells.put(column, "other");
                    return List.of(new StoredRow<>(row.table(), cells));
                },
                List.of());
        cli.run("verify").expect(1);

        Cli.Result again = cli.run(POLYGONS).expect(0);

        assertThat(again.err()).contains("growing the order types again");
        assertThat(again.row().get("dimension").count()).isEqualTo(5);
        cli.run("verify").expect(0);
    }
}
