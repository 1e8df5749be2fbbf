package shatter.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.input.sheet.Column;
import shatter.input.sheet.Rows;
import shatter.input.sheet.Sheet;

class FormatsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            half-big-endian.npy       |                      | 0.1 -2; 1.5 1000; 0 0.3
            single.npy                |                      | 0.1 -2; 1.5 1000; 0 0.3
            single.npy                | exclude=1            | -2; 1000; 0.3
            fortran-order.npy         |                      | 0.1 -2; 1.5 1000; 0 0.3
            records.npy               |                      | 0.1 -2; 1.5 1000; 0 0.3
            compressed.npz            |                      | 0.1 -2; 1.5 1000; 0 0.3
            x-and-y.npz               | labels=y             | 0.1 -2; 1.5 1000; 0 0.3
            train-and-test.npz        | columns=test         | 0.1 -2; 1.5 1000
            offset-with-dates.xlsx    |                      | 0.1 -2 1; 1.5 1000 0; 0 0.3 1
            two-sheets.xlsx           | sheet=b              | 0.1 -2; 1.5 1000; 0 0.3
            formats-and-formulas.xlsx |                      | 0.05 0.1
            half-list.parquet         |                      | 0.1 -2; 1.5 1000; 0 0.3
            id-vector-tags.parquet    |                      | 0.1 -2; 1.5 1000; 0 0.3
            id-vector-tags.parquet    | columns=2            | 0.1 -2; 1.5 1000; 0 0.3
            id-vector-tags.parquet    | columns=e[1],user_id | -2 5; 1000 6; 0.3 7
            struct.parquet            |                      | 1 2.5 1 2
            struct.parquet            | exclude=s.b.v[0],s.a | 2.5 2
            ragged.parquet            | exclude=e            | 1; 2; 3
            null-vectors.parquet      | skip                 | 1 2; 7 8
            multi-index.parquet       |                      | 0.1 -2; 1.5 1000; 0 0.3
            fastparquet-index.parquet |                      | 0.1 -2; 1.5 1000; 0 0.3
            range-index.parquet       |                      | 0.1 -2; 1.5 1000; 0 0.3
            interval-and-period.parquet |                      | 0.1 -2; 1.5 1000; 0 0.3
            described.npz             |                      | 0.1 -2; 1.5 1000; 0 0.3
            table-of-years.xlsx       |                      | 0.1 -2; 1.5 1000; 0 0.3
            notes-and-chart.xlsx      |                      | 0.1 -2; 1.5 1000; 0 0.3
            strict-no-addresses.xlsx  |                      | 0.1 -2; 1.5 1000; 0 0.3
            described.npz             | exclude=seed         | 0.1 -2; 1.5 1000; 0 0.3
            odd-records.npy           | exclude=b            | 0.1 -2; 1.5 1000; 0 0.3
            hidden-row.xlsx           | hidden               | 0.1 -2; 1.5 1000; 0 0.3
            hidden-row.xlsx           | no-hidden            | 0.1 -2; 0 0.3
            zero-formulas.xlsx        | exclude=w            | 0.1 -2; 1.5 1000; 0 0.3
            computed-zeros.xlsx       | columns=w            | 0; 0; 0
            totals-row-a.xlsx         |                      | 1 1; 3 1; 1 4; 3 4
            iso-date-a.xlsx           | labels=hit           | 0 0; 1 0; 0 1; 1 1
            xlsx-part-names-a.xlsx    |                      | 0 0; 1 0; 0 1; 1 1
            npy-header-a.npy          |                      | 0 0; 1 0; 0 1; 1 1
            unlike-parts              |                      | 1 2 3; 0.1 0.5 4
            part-schemas-a            |                      | 1; 2; 3
            multilabel.txt            |                      | 1 0; 0 2; 0 0; 3 4
            sum-row.xlsx              | totals               | 0.1 -2; 1.5 1000; 0 0.3
            sum-row.xlsx              | no-totals            | 0.1 -2; 1.5 1000; 0 0.3; 1.6 998.3
            column-y.npz              | labels=y             | 0.1 -2; 1.5 1000; 0 0.3
            named-index-a.parquet     | labels=hit           | 0 0; 1 0; 0 1; 1 1
            hidden-column-a.xlsx      | labels=hit exclude=3 | 0 0; 1 0; 0 1; 1 1
            """)
    void filesOfRealWritersGiveWhatWasSaved(String file, String options, String points) {
        assertThat(Samples.text(Samples.read(Samples.WRITTEN.resolve(file), options)))
                .isEqualTo(points);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            three-axes.npy           | the shape (2, 2, 2)
            objects.npy              | pickled Python objects
            two-arrays.npy           | promises 48 bytes
            x-and-y.npz              | several arrays, 'X', 'y'
            train-and-test.npz       | 'test' has 2 rows
            scipy-sparse.npz         | SciPy sparse
            uncomputed-formula.xlsx  | never computed
            zero-formulas.xlsx       | column 'w' has a formula in row 2 that was never computed
            two-sheets.xlsx          | 'b' hold numbers; --sheet
            hidden-row.xlsx          | row 3 is hidden or filtered out. --hidden-rows read
            sum-row.xlsx             | row 5 has a formula that sums up its column
            comma-text.xlsx          | row 3, column 'u'
            bfloat16-a.npz           | column 'X' cannot be read: it holds values of the dtype '<V2'
            float8.npz               | '<V1'
            odd-records.npy          | column 'b' cannot be read
            pickled-matrix.npz       | column 'X' cannot be read
            formulas-first.xlsx      | has a formula in row 2 that was never computed
            hidden-column-a.xlsx     | column 'scratch' is hidden in the workbook
            ragged.parquet           | row 3, column 'e' has 1 value, but row 1 has 2
            nested.parquet           | column 'e' holds numbers in a map or a nested list
            map.parquet              | column 'm' holds numbers in a map
            null-vectors.parquet     | row 2, column 'e[0]': the value is missing
            null-column.parquet      | column 'z': the value is missing
            oversized-vector.parquet | column 'e' has more than 2,100,000 values
            table.feather            | Feather
            table.orc                | ORC
            table.dta                | Stata
            table.csv.bz2            | bzip2
            table.csv.zip            | a zip archive
            matrix.mat               | MATLAB
            matrix.mtx               | Matrix Market
            """)
    void orAreRefusedByName(String file, String message) {
        assertThatThrownBy(() -> Samples.read(Samples.WRITTEN.resolve(file), null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aVectorPastTheLimitDoesNotStandInTheWayOfOtherColumns() {
        assertThat(Samples.read(Samples.WRITTEN.resolve("oversized-vector.parquet"), "columns=x")
                        .points()
                        .size())
                .isEqualTo(3000);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            categorical.parquet     | dose    | FACTOR
            dictionary.parquet      | dose    | FACTOR
            class-label.parquet     | dose    | FACTOR
            iso-date-a.xlsx         | seen    | OTHER
            """)
    void aFileIsBelievedAboutItsColumns(String file, String name, Column.Type type) {
        assertThat(sheet(Samples.WRITTEN.resolve(file)).columns())
                .filteredOn(column -> column.name().text().equals(name))
                .singleElement()
                .isInstanceOfSatisfying(
                        Column.Plain.class, column -> assertThat(column.type()).isEqualTo(type));
    }

    @Test
    void onlyArffsNumericAttributesAreNumbers() {
        Path file = Samples.write(
                folder.resolve("p"),
                "@relation r~@attribute a {1,2,3}~@attribute b string~@attribute c real~@data~1,7,0~3,8,1");
        assertThat(sheet(file).columns())
                .extracting(column -> ((Column.Plain) column).type())
                .containsExactly(Column.Type.FACTOR, Column.Type.OTHER, Column.Type.WRITTEN_NUMBER);
    }

    @Test
    void aRowHasEachOfItsLabels() {
        PointSet set = Samples.read(Samples.WRITTEN.resolve("multilabel.txt"), "labels=label");
        assertThat(set.labeling("1", notice -> {}).text()).isEqualTo("0101");
    }

    private static Sheet sheet(Path file) {
        return new PointFiles(PointOptions.NONE, message -> {})
                .read(InputFile.of(file.toString()), false, Rows::preview);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            `# made by hand~1 3:2 1:0.5 # first~-1~+1 2:1e-2`                               | 0.5 0 2; 0 0 0; 0 0.01 0
            0 qid:7 0:1 1:2~1 qid:7 1:3                                                     | 1 2; 0 3
            1,2 1:4~3 2:5                                                                   | 4 0; 0 5
            @RELATION r~@attribute 'a b' REAL~@attribute n {u,v}~@DATA~'1.5', u % c~2,'v'   | 1.5; 2
            @relation r~@attribute a real~@attribute b real~@data~{0 2}~{1 4}~{}            | 2 0; 0 4; 0 0
            @relation r~@attribute d date~@attribute s string~@attribute a real~@data~2020,'it\\'s, {so}',7 | 7
            a,b~True,false~FALSE,TRUE                                                       | 1 0; 0 1
            PAR1,ORCID,b~1,a,2                                                              | 1 2
            x,note~1,"two~lines"~2,5" nail                                                  | 1; 2
            """)
    void textFormats(String lines, String points) {
        assertThat(Samples.text(Samples.read(Samples.write(folder.resolve("p"), lines), null)))
                .isEqualTo(points);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1 1:2 1:3                                                   | line 1 has the index 1 twice
            1 1:2~1 1:3 4                                               | line 2 has '4'
            1 1:2~1:3 2:4                                               | line 2 starts with '1:3'
            1 999999999:2                                               | more columns
            @relation r~@attribute a real~@data~1,{5}                   | a weight
            @relation r~@attribute a real~@attribute b real~@data~1,,   | line 5 has 1 value
            @relation r~@attribute a real~@attribute b real~@data~1,?   | column 'b': the value is missing
            @relation r~@attribute a real~@data~'1                      | line 4 has an open quote
            @relation r~@attribute a real~@data~{1 2}                   | the index '1'
            @relation r~@attribute a relational~@data~1                 | 'relational'
            x;y;n~1;2;a~3;4;"b~5;6;c                                    | line 3 has an open quote
            1 2 "a~3 4 b                                                | line 1 has an open quote
            {"x": [1, 2]}                                               | JSON
            version https://git-lfs~oid sha256:ab~size 12               | Git LFS
            `# name: S~# type: sparse matrix~1 1 5~2 2 6`               | Octave
            """)
    void faultsInTextAreNamed(String lines, String message) {
        assertThatThrownBy(() -> Samples.read(Samples.write(folder.resolve("p"), lines), null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"single.npy", "records.npy", "x-and-y.npz", "offset-with-dates.xlsx", "half-list.parquet"})
    void aDamagedFileIsReadOrRefusedAndNothingElse(String file) throws IOException {
        byte[] sound = Files.readAllBytes(Samples.WRITTEN.resolve(file));
        Random random = new Random(0);
        int refused = 0;
        for (int round = 0; round < 40; round++) {
            byte[] bytes = Arrays.copyOf(sound, round % 4 == 0 ? random.nextInt(sound.length) : sound.length);
            for (int k = 0; k < 2 && round % 4 != 0; k++) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            try {
                Samples.read(Files.write(folder.resolve("p"), bytes), null);
            } catch (InputException e) {
                refused++;
            }
        }
        assertThat(refused).isGreaterThanOrEqualTo(10);
    }
}
