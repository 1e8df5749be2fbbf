package shatter.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.InputException;
import shatter.Lists;
import shatter.fact.separation.Observation;
import shatter.input.sheet.Hints;
import shatter.search.Rounds;
import shatter.search.Serialized;
import shatter.search.Workers;
import shatter.search.separation.SeparationCertificate;
import shatter.search.separation.Table;

/** A source must be the same table whether it is read whole or in pieces. */
class TableFilesTest {
    private static final TableFiles.Sizes TINY = new TableFiles.Sizes(600, 12, 100, 100);
    private static final PointOptions PLAIN = options(false, null, Hints.NONE);

    /** It runs a copy of each task, as an executor does. */
    private record Remote(int slots) implements Workers {
        @Override
        public <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status) {
            return Lists.map(tasks, task -> work.apply(new Serialized<>(value).open(), new Serialized<>(task).open()));
        }
    }

    @TempDir
    Path folder;

    private static PointOptions options(boolean skips, Boolean merges, Hints hints) {
        return new PointOptions(List.of(), List.of(), List.of(), null, "y", null, skips, null, merges, false, hints);
    }

    private static LabeledTable open(Path path, PointOptions options, TableFiles.Sizes sizes) {
        List<String> progress = new ArrayList<>();
        var request = new LabeledTable.Request(Provenance.Kind.FILE, path.toString(), path.toString(), options, "1");
        LabeledTable table = TableFiles.open(
                InputFile.of(path.toString()),
                request,
                new Rounds(new Remote(1), OptionalInt.empty()),
                progress::add,
                sizes);
        assertThat(progress).as("only a reading in pieces is announced").hasSize(sizes.equals(TINY) ? 1 : 0);
        return table;
    }

    private static List<String> rows(LabeledTable table) {
        List<Boolean> factors =
                table.fields().stream().map(Table.Field::isFactor).toList();
        List<String> rows = new ArrayList<>();
        table.<List<Observation>>pass(
                part -> {
                    List<Observation> own = new ArrayList<>();
                    part.accept(own::add);
                    return own;
                },
                1,
                own -> own.forEach(row -> rows.add(row.origin().id() + " "
                        + row.origin().file() + " " + row.origin().number() + " "
                        + SeparationCertificate.cells(factors, row) + " " + row.label())));
        return rows;
    }

    /** Its rows, which both ways agree on. */
    private static List<String> both(Path path, PointOptions options) {
        LabeledTable whole = open(path, options, TableFiles.Sizes.DEFAULT);
        LabeledTable pieces = open(path, options, TINY);
        assertThat(rows(pieces)).isEqualTo(rows(whole));
        assertThat(pieces.design().variables()).isEqualTo(whole.design().variables());
        assertThat(pieces.survey().digest()).isEqualTo(whole.survey().digest());
        return rows(pieces);
    }

    private static String text(String header, IntFunction<String> row) {
        return header
                + IntStream.range(0, 100).mapToObj(i -> row.apply(i) + "\n").collect(Collectors.joining());
    }

    private Path file(String text) throws IOException {
        return Files.writeString(folder.resolve("table.csv"), text);
    }

    private static String row(int i) {
        return (i * 7 % 31) + ".5," + "ab".charAt(i % 2) + "," + i % 3 % 2;
    }

    @Test
    void textInEveryFormIsOneTable() throws IOException {
        String plain = text("dose,site,y\n", TableFilesTest::row);
        List<String> rows = both(file(plain), PLAIN);
        assertThat(rows).hasSize(100).startsWith("null  2 [0.5, a] false").endsWith("null  101 [11.5, b] false");
        for (String form : List.of(
                plain.replace("\n", "\r\n"),
                plain.replace("\n", "\r"),
                "\ufeff" + plain.strip(),
                plain + "\u001a",
                plain.replace(',', ';').replace('.', ','),
                plain.replace(",", " \t"),
                plain.replaceAll("[^,\n]+", "\"$0\""),
                plain.replace(",1\n", ",TRUE\n").replace(",0\n", ",FALSE\n"),
                plain.replace(".5,", ".5000000000000000000,"))) {
            assertThat(both(file(form), PLAIN)).as(form.substring(0, 40)).isEqualTo(rows);
        }
        assertThat(both(Files.writeString(folder.resolve("wide.csv"), plain, UTF_16), PLAIN))
                .isEqualTo(rows);
        Path packed = folder.resolve("table.csv.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(plain.getBytes(UTF_8));
        }
        assertThat(both(packed, PLAIN)).isEqualTo(rows);
        assertThat(both(file("sep=,\nThe trial\n\n" + plain.replace("\n7.5,b", "\n# checked twice\n7.5,b")), PLAIN))
                .hasSize(100);
        assertThat(both(
                        Files.writeString(
                                folder.resolve("old.csv"), plain.replace(",a,", ",M\u00fcnchen,"), ISO_8859_1),
                        PLAIN))
                .anyMatch(row -> row.contains("M\u00fcnchen"));
    }

    @Test
    void numbersIdsAndVectorsAreReadAlike() throws IOException {
        String text = text(
                "id,part,full,long,yes,v,y\n",
                i -> String.format(
                        Locale.ROOT,
                        "%d,%d/7,%.17g,%d1234567890123456789,%b,\"[%d, 0.5]\",%d",
                        500 - i,
                        i % 9,
                        new BigDecimal(i / 10.0),
                        i % 5 + 1,
                        i % 4 == 0,
                        i % 3,
                        i % 2));
        assertThat(both(file(text), PLAIN).get(3)).isEqualTo("497  5 [3/7, 0.3, 41234567890123456789, 0, 0, 0.5] true");
    }

    @Test
    void aCutNeverFallsInsideQuotes() throws IOException {
        assertThat(both(file(text("dose,site,y,note\n", i -> row(i) + ",\"seen\n\"\"twice\"\"\n\nin all\"")), PLAIN))
                .hasSize(100)
                .last()
                .asString()
                .startsWith("null  398 ");
    }

    @Test
    void aFolderAddsItsPartitions() throws IOException {
        Path table = folder.resolve("table");
        for (String part : List.of("arm=new/part-0.csv", "arm=new/part-1.csv", "arm=old/part-0.csv")) {
            Files.createDirectories(table.resolve(part).getParent());
            Files.writeString(
                    table.resolve(part),
                    part.equals("arm=new/part-0.csv") ? "dose,site,y\n" : text("dose,site,y\n", TableFilesTest::row));
        }
        assertThat(both(table, PLAIN)).hasSize(200).endsWith("null arm=old/part-0.csv 101 [11.5, b, old] false");
        Files.writeString(table.resolve("arm=old/part-1.csv"), "y,site,dose\n1,a,0\n");
        assertThatThrownBy(() -> open(table, PLAIN, TINY)).hasMessageContaining("do not all start with the header");
    }

    @Test
    void answersToTheQuestionsHoldForLateRows() throws IOException {
        String text =
                text("dose,site,y\n", TableFilesTest::row) + "NA,a,1\n2.5,,1\n2.5,a,\n1.5,A,1\n# 3,a,1\n99,Total,7\n";
        PointOptions answers = options(true, true, new Hints(null, null, null, null, null, true, true, null, null));
        assertThat(both(file(text), answers)).hasSize(101).contains("null  2 [0.5, A] false");
        assertThat(open(file(text), answers, TINY).notices())
                .contains("skipped 3 incomplete rows", "skipped 1 comment line", "skipped 1 totals row");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            many,a,1 | line 102, column 'dose': 'many' is not a number
            NA,a,1 | line 102, column 'dose': the value is missing; --skip-incomplete
            1.5,a | line 102, column 'y': the value is missing
            1.5,a,1,,7 | line 102 has 5 cells, but the header has 4
            1.5,7,1 | line 102, column 'site': '7' is a number, but
            1.5,A,1 | column 'site' has both 'A' and 'a'
            1.5,a,1,7 | column 'note': it was left out by its first rows, but '7' is a number
            1.5,a,1,ill~1.5,a,1,ill | 'ill' repeats as a level does
            dose,site,y,note | line 102, column 'dose': 'dose' is not a number
            99,Total,1 | line 102 says 'Total'
            99,mean,1 | line 102 says 'mean'
            `#1.5,a,1` | line 102 starts with #
            1.5,"a,1 | line 102 has an open quote
            1.5,"a,1,~2.5,b,0,~3.5,b",1, | opens a quote that runs over
            0.123456789012345678901,a,1 | is no double, unlike the long decimals of the first rows
            1e101,a,1 | is larger than 1e100
            1.5,caf\u00e9,1 | is not all in the encoding of its first lines
            """)
    void aLateRowThatDoesNotFitIsRefused(String late, String message) throws IOException {
        Path file = Files.writeString(
                folder.resolve("late.csv"),
                text("dose,site,y,note\n", i -> row(i) + ",") + late.replace('~', '\n') + "\n",
                ISO_8859_1);
        assertThatThrownBy(() -> open(file, PLAIN, TINY))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aDecimalMarkThatComesLateIsAQuestion() throws IOException {
        for (String late : List.of("1,234", "1.234")) {
            Path file = file(text("dose;site;y\n", i -> row(i).replace(".5", "").replace(',', ';')) + late + ";a;1\n");
            assertThatThrownBy(() -> open(file, PLAIN, TINY)).hasMessageContaining("give --decimal");
        }
    }
}
