package shatter.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
import shatter.input.sheet.Hints;

class PointSetTest {
    private static final String TWO = "[[1/10, -2], [3/2, 1000]]";

    @TempDir
    Path folder;

    private PointSet read(byte[] bytes, PointOptions options) throws IOException {
        return Samples.reader(options)
                .file(InputFile.of(Files.write(folder.resolve("p.csv"), bytes).toString()), 0);
    }

    private PointSet read(String text) throws IOException {
        return read(text.getBytes(UTF_8), PointOptions.NONE);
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
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "UTF-16BE", "windows-1252"})
    void inAnyEncoding(String charset) throws IOException {
        PointOptions byName = new PointOptions(
                List.of("Gr\u00f6\u00dfe", "3"), List.of(), null, null, null, false, false, Hints.NONE);
        assertThat(read(
                                "z\tGr\u00f6\u00dfe\ty\r\n5\t0.1\t-2\r\n5\t1.5\t1000\r\n"
                                        .getBytes(Charset.forName(charset)),
                                byName)
                        .points()
                        .rows())
                .hasToString(TWO);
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
        PointSet set = read(
                "kind,who,x,note\na,p,1,u\n\nb,q,NA,v\nb,r,3,w\n".getBytes(UTF_8),
                new PointOptions(List.of(), List.of(), "who", "kind", null, true, false, Hints.NONE));
        assertThat(set.origins())
                .containsExactly(new PointSet.Origin(2, "p", "a", null), new PointSet.Origin(5, "r", "b", null));
        assertThat(set.labeling("b").text()).isEqualTo("01");
        assertThat(String.join("\n", set.notices()))
                .contains(
                        "no numbers: column 'note'", "skipped 1 incomplete row: line 4", "read 2 points", "column 'x'");
    }

    @Test
    void aRowOfTotalsIsPointedOut() throws IOException {
        assertThat(read("name,x\na,1\nb,2\nTotal,3").notices())
                .anyMatch(notice -> notice.startsWith("line 4 says 'Total'"));
    }

    @Test
    void labelsThatDifferOnlyInCaseAreNotSplitSilently() throws IOException {
        PointSet set = read(
                "ok,x\nyes,1\nYes,2".getBytes(UTF_8),
                new PointOptions(List.of(), List.of(), null, "ok", null, false, false, Hints.NONE));
        assertThatThrownBy(() -> set.labeling("yes")).hasMessageContaining("line 3 has the label 'Yes'");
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
