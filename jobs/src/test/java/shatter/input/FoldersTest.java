package shatter.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.InputException;

class FoldersTest {
    @TempDir
    Path folder;

    /** @param files as {@code path:lines}, or a bare path for a Parquet file of the one point (1, 2.5, 1, 2) */
    private Path make(String files) throws IOException {
        for (String file : files.split(" +", -1)) {
            String[] parts = file.split(":", 2);
            Path path = Samples.write(folder.resolve(parts[0]), parts.length > 1 ? parts[1].replace('^', '\1') : "");
            if (parts.length == 1) {
                Files.write(path, Files.readAllBytes(Samples.WRITTEN.resolve("struct.parquet")));
            }
        }
        return folder;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            000000_0 000001_0 _SUCCESS: ._SUCCESS.crc:x           | 1 2.5 1 2; 1 2.5 1 2
            a.parquet README.md:about                             | 1 2.5 1 2
            k=7/_j=-1/a.parquet k=0.5/_j=3/a.parquet              | 1 2.5 1 2 0.5 3; 1 2.5 1 2 7 -1
            part-0.csv:x,y part-1.csv:x,y~1,2 part-2.csv:x,y~3,4  | 1 2; 3 4
            part-0.csv:1,2 part-1.csv:1,2~3,4 part-2.csv:         | 1 2; 1 2; 3 4
            k=1/part-0.csv:5,6 k=2/part-0.csv:7,8                 | 5 6 1; 7 8 2
            000000_0:1^2.5^a~3^4^b                                | 1 2.5; 3 4
            """)
    void everyPartIsRead(String files, String points) throws IOException {
        PointSet set = Samples.read(make(files), null);
        assertThat(Samples.text(set)).isEqualTo(points);
        // With a scheme and no slash at the end, it takes the way of a remote folder.
        assertThat(Samples.read("file:" + folder, null).points()).isEqualTo(set.points());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a.parquet _delta_log/0.json:{}                        |      | a Delta table
            k=1/a.parquet _delta_log/0.json:{}                    | k=1  | a Delta table
            data/a.parquet metadata/v1.metadata.json:{}           |      | an Iceberg table
            data/a.parquet metadata/v1.metadata.json:{}           | data | an Iceberg table
            a.parquet .hoodie/x:1                                 |      | a Hudi table
            a.parquet b.csv:1,2                                   |      | also 'b.csv'
            a.parquet b.parquet:                                  |      | 'b.parquet' is not readable
            a.parquet old/a.parquet                               |      | subfolder 'old'
            k=1/a.parquet j=1/a.parquet                           |      | partitioned by different columns
            a.csv:x,y~1,2 b.csv:y,x~1,2                           |      | do not all start with the header
            a.csv:1,2 b.csv:3,4~5,NA                              |      | line 2 (in b.csv), column 2
            k=1/a.csv:3,4 k=__HIVE_DEFAULT_PARTITION__/a.csv:5,6  |      | column 'k': the value is missing
            _SUCCESS:                                             |      | no Parquet or CSV files
            """)
    void orTheFolderIsRefused(String files, String inside, String message) throws IOException {
        Path path = make(files).resolve(inside == null ? "" : inside);
        assertThatThrownBy(() -> Samples.read(path, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void whatIsNotReadIsNamed() throws IOException {
        assertThat(Samples.read(make("a.parquet _old.parquet _temporary/b.parquet info.json:{}"), null)
                        .notices())
                .anySatisfy(notice -> assertThat(notice).contains("'_old.parquet'", "'_temporary'", "'info.json'"));
    }

    @Test
    void whatIsJoinedIsNamed() throws IOException {
        assertThat(Samples.read(make("train.parquet test.parquet"), null).notices())
                .anyMatch(
                        notice -> notice.startsWith("joined 2 files, in this order: 'test.parquet', 'train.parquet'"));
    }

    @Test
    void partsWithOtherColumnsAreRefused() throws IOException {
        Files.copy(Samples.WRITTEN.resolve("map.parquet"), make("a.parquet").resolve("b.parquet"));
        assertThatThrownBy(() -> Samples.read(folder, null))
                .hasMessageContaining("is in only one of 'a.parquet' and 'b.parquet'");
    }

    @Test
    void hadoopsChecksumFilesPlayNoPart() throws IOException {
        Path part = Files.move(make("a.parquet").resolve("a.parquet"), folder.resolve("09:30.parquet"));
        assertThat(Samples.text(Samples.read(part, null))).isEqualTo("1 2.5 1 2");
        make("b.parquet");
        Files.write(folder.resolve(".b.parquet.crc"), new byte[] {'c', 'r', 'c', 0, 0, 0, 2, 0, 1, 2, 3, 4});
        assertThat(Samples.text(Samples.read(folder, null))).isEqualTo("1 2.5 1 2; 1 2.5 1 2");
    }

    @Test
    void partitionValuesAreUnescaped() throws IOException {
        assertThat(Samples.read(make("k=a%2Fb+c/a.parquet k=5%/a.parquet"), "labels=k")
                        .labeling("a/b+c", notice -> {})
                        .text())
                .isEqualTo("01");
    }
}
