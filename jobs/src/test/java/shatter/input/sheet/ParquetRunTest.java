package shatter.input.sheet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import shatter.InputException;
import shatter.search.Serialized;
import shatter.store.Locations;

class ParquetRunTest {
    private static Object value(Column column, int row) {
        if (column instanceof Column.Struct struct) {
            return struct.fields().stream().map(field -> value(field, row)).toList();
        }
        return column instanceof Column.Vector vector
                ? String.valueOf(vector.rows().get(row))
                : column instanceof Column.Plain plain ? plain.cells().get(row) : "unreadable";
    }

    private static List<String> rows(List<Column> columns, List<Sheet.Place> places) {
        return IntStream.range(0, places.size())
                .mapToObj(i -> places.get(i) + " "
                        + columns.stream().map(column -> value(column, i)).toList())
                .toList();
    }

    @Test
    void everySampleHasTheCellsOfItsSheet() throws IOException {
        Configuration configuration = Locations.configuration();
        int compared = 0;
        try (Stream<Path> all = Files.walk(Path.of("src/test/resources/points"))) {
            for (Path file : all.filter(path -> path.toString().endsWith(".parquet") && Files.isRegularFile(path))
                    .toList()) {
                var path = new org.apache.hadoop.fs.Path(file.toUri());
                ParquetSheet source;
                List<String> expected;
                try {
                    source = new ParquetSheet(List.of(
                            new SourceFile("", path.getFileSystem(configuration).getFileStatus(path))));
                    if (source.size() > 5000) {
                        continue;
                    }
                    Sheet sheet = source.take(IntStream.range(0, source.size()).toArray(), Long.MAX_VALUE);
                    expected = rows(sheet.columns(), sheet.rows());
                } catch (InputException e) {
                    // Some samples are there to be refused.
                    continue;
                }
                List<String> found = new ArrayList<>();
                source.pieces(1)
                        .forEach(piece -> new Serialized<>(piece)
                                .open()
                                .rows()
                                .read(batch -> found.addAll(rows(batch.columns(), batch.rows()))));
                assertThat(found).as(file.toString()).isEqualTo(expected);
                compared++;
            }
        }
        assertThat(compared).isGreaterThan(20);
    }

    @Test
    void twoColumnsOfOneNameAreNotRead() {
        var schema = MessageTypeParser.parseMessageType(
                "message m { required double a; required double a; required double b; }");
        assertThat(ParquetField.in(schema, List.of()))
                .map(field -> field.column(Column.Name.of(field.name()), 0, any -> any.entries(0))
                        instanceof Column.Unreadable)
                .containsExactly(true, true, false);
    }

    @Test
    void aFloatIsWidenedToItsShortestDecimal() {
        Random random = new Random(27);
        int quick = 0;
        for (int trial = 0; trial < 200_000; trial++) {
            float value = switch (trial % 4) {
                case 0 -> Float.intBitsToFloat(random.nextInt());
                case 1 -> (float) Math.scalb(random.nextGaussian(), random.nextInt(-25, 25));
                case 2 -> (float) Math.scalb(random.nextInt(1, 4096), random.nextInt(-30, 10));
                default -> random.nextInt(10_000_000) / 1000f;
            };
            double widened = Floats.widened(value);
            if (!Double.isNaN(widened)) {
                quick++;
                assertThat(widened).isEqualTo(Double.parseDouble(Floats.shortest(value)));
            }
        }
        assertThat(quick).isGreaterThan(100_000);
    }
}
