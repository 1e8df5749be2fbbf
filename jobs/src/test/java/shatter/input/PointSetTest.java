package shatter.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;

class PointSetTest {
    private static final String TWO = "[[1/10, -2], [3/2, 1000]]";

    @TempDir
    Path folder;

    private PointSet read(byte[] bytes, String options) throws IOException {
        return Samples.read(Files.write(folder.resolve("p.csv"), bytes), options);
    }

    private PointSet read(String text) throws IOException {
        return read(text.getBytes(UTF_8), null);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0.1,-2\n1.5,1000",
                "x,y\r\n0.1,-2\r\n1.5,1e3\r\n",
                "x,y\r.1,-2.\r1.5,+1000",
                "\ufeffx\ty\n1e-1\t-2\n3/2\t1000\n",
                "x;y\n0,1;-2\n1,5;1.000,0",
                "x,y\n\"0,1\",-2\n\"1,5\",1000",
                "x,y\n0.1,-2\n1.5,\"1,000\"",
                " x , y \n\n 0.1 , \"-2\" \n,\n1.5,1000\n\n",
                "My points\n\nx,y\n0.1,-2\n1.5,1000",
                "Run 7,\nx,y\n0.1,-2\n1.5,1000",
                "Exported,2024\nx,y\n0.1,-2\n1.5,1000",
                "sep=|\nx|y\n0.1|-2\n1.5|1000",
                ",x,y\n0,0.1,-2\n1,1.5,1000",
                ",0,1\n0,0.1,-2\n1,1.5,1000",
                "\"\",\"x\",\"y\"\n\"1\",0.1,-2\n\"2\",1.5,1000",
                "\"x\" \"y\"\n\"1\" 0.1 -2\n\"2\" 1.5 1000",
                "# x y\n0.1   -2\n1.5 1000",
                "name,x,y,\na,0.1,\u22122,\n\"b, c\",1.5,1000,",
                "Sample ID,x,y\n7,0.1,-2\n9,1.5,1000",
                "x,PassengerId,y\n0.1,1,-2\n1.5,2,1000",
                "id,x,y\n7,0.1,-2\n9,1.5,1000"
            })
    void theSamePointsHoweverTheyWereSaved(String text) throws IOException {
        assertThat(read(text).points().rows()).hasToString(TWO);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void inAnyEncoding(String charset) throws IOException {
        byte[] bytes = "z\tcaf\u00e9\ty\r\n5\t0.1\t-2\r\n5\t1.5\t1000\r\n".getBytes(Charset.forName(charset));
        assertThat(read(bytes, "columns=caf\u00e9,3").points().rows()).hasToString(TWO);
    }

    @Test
    void anEncodingCanBeNamed() throws IOException {
        byte[] unmarked = "0.1,-2\n1.5,1000".getBytes(StandardCharsets.UTF_16LE);
        assertThatThrownBy(() -> read(unmarked, null)).hasMessageContaining("--encoding");
        assertThat(read(unmarked, "encoding=UTF-16LE").points().rows()).hasToString(TWO);
        assertThat(read("\u0436,b\n1,2\n".getBytes(Charset.forName("KOI8-R")), "encoding=KOI8-R")
                        .provenance()
                        .columns())
                .containsExactly("\u0436", "b");
    }

    /** A detector may take a short text for another alphabet, which must not change a number. */
    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "x-UTF-16LE-BOM", "windows-1252"})
    void namesInAnyLettersLeaveTheNumbersAlone(String charset) throws IOException {
        Random random = new Random(1);
        String letters = "abc\u00e9\u00fc\u00df\u00c5\u00b5\u00b0\u20ac\u2019\u00f1";
        Supplier<String> name = () -> "n"
                + random.ints(1 + random.nextInt(4), 0, letters.length())
                        .mapToObj(i -> letters.substring(i, i + 1))
                        .collect(Collectors.joining());
        for (int round = 0; round < 300; round++) {
            String text = String.join(
                    List.of(",", ";", "\t", "|").get(round % 4),
                    name.get(),
                    name.get(),
                    name.get() + "\n" + name.get(),
                    "0.1",
                    "-2\n" + name.get(),
                    "1.5",
                    "1000\n");
            assertThat(read(text.getBytes(Charset.forName(charset)), null)
                            .points()
                            .rows())
                    .as(text)
                    .hasToString(TWO);
        }
    }

    @Test
    void titlesAndTheHeaderAreNoRowsOrCells() throws IOException {
        String row = "1,".repeat(20) + "1\n";
        String top = "Title\n" + "a,".repeat(20) + "a\n";
        PointReader shapeOnly = new PointReader(
                PointOptions.NONE,
                (points, coordinates) -> {
                    throw new InputException("%d by %d", points, coordinates);
                },
                message -> {});
        for (int rows : List.of(100_000, 100_001)) {
            InputFile file = InputFile.of(Files.writeString(folder.resolve("p.csv"), top + row.repeat(rows))
                    .toString());
            assertThatThrownBy(() -> shapeOnly.file(file, 0))
                    .hasMessageContaining(rows == 100_000 ? "100000 by 21" : "has more rows");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,y/1,2/3,abc          | line 3, column 'y': 'abc' is not a number
            x,y/1,2//3,NA          | line 4, column 'y': the value is missing
            x,y/1,2/3              | line 3, column 'y': the value is missing
            NA,2/3,4/5,6           | line 1, column 1: the value is missing
            x,y/1,2/3,4,5/6,7      | line 3 has 3 cells
            x,y/1,1e999999999      | exponent past 1,000
            x,y/1,2/3,inf          | 'inf' is not a number
            x;y/1.234;2/5;6        | --decimal
            x;y/1,5;2/2.5;6        | decimal mark ','
            x/1,5/2,25             | may be two numbers, or one
            x,2020/1,2/3,4         | --header or --no-header
            0,1/0.5,0.2/1.5,2.5    | --header or --no-header
            who,2019,2020/a,1,2    | header of years
            x,y/1,2/3,$4           | without the currency
            x,y                    | no cell holds a number
            """)
    void whatIsWrongOrAmbiguousIsNamed(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void skippingRowsKeepsTheLinesOfTheRestAndSaysWhatWasDone() throws IOException {
        PointSet set =
                read("kind,who,x,note\na,p,1,u\n\nb,q,NA,v\nb,r,3,w\n".getBytes(UTF_8), "id=who labels=kind skip");
        assertThat(List.of(set.describe(0), set.describe(1))).containsExactly("0 (line 2, p)", "1 (line 5, r)");
        assertThat(set.labeling("b", notice -> {}).text()).isEqualTo("01");
        assertThat(String.join("\n", set.notices()))
                .contains(
                        "no numbers: column 'note'", "skipped 1 incomplete row: line 4", "read 2 points", "column 'x'");
    }

    @Test
    void labelsThatDifferOnlyInCaseAreNotSplitSilently() throws IOException {
        PointSet set = read("ok,x\nyes,1\nYes,2".getBytes(UTF_8), "labels=ok");
        assertThatThrownBy(() -> set.labeling("yes", notice -> {})).hasMessageContaining("line 3 has the label 'Yes'");
    }

    @Test
    void parquetDoublesAreTheirShortestDecimals() throws IOException {
        var schema = MessageTypeParser.parseMessageType(
                "message m { required double x; optional binary s (STRING); required int32 y (DECIMAL(9,2)); }");
        Path file = folder.resolve("points.parquet");
        try (var writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .build()) {
            writer.write(
                    new SimpleGroup(schema).append("x", 0.1).append("s", "word").append("y", -200));
            writer.write(new SimpleGroup(schema).append("x", 1.5).append("y", 100_000));
        }
        assertThat(Samples.reader(PointOptions.NONE)
                        .file(InputFile.of(file.toString()), 0)
                        .points()
                        .rows())
                .hasToString(TWO);
        assertThat(Samples.reader(PointOptions.NONE)
                        .file(InputFile.of(folder.toString()), 0)
                        .points()
                        .rows())
                .hasToString(TWO);
    }

    @Test
    void generatedSetsAreInLexicographicOrder() {
        assertThat(Samples.reader(PointOptions.NONE)
                        .file(InputFile.of("grid:2x3"), 0)
                        .points()
                        .rows())
                .hasToString("[[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2]]");
    }
}
