package shatter.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A column of groups, as each format and each writer spells it. */
class GroupColumnTest {
    @TempDir
    Path folder;

    private PointSet read(String lines, String options) {
        return Samples.read(Samples.write(folder.resolve("points.txt"), lines), options);
    }

    private static String groups(PointSet set) {
        return set.groups().orElseThrow().numbers().stream()
                .map(String::valueOf)
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,g~5,b~6,a~7,b | group=g
            x,g~5,b~6,a~7,  b | group=2
            5,7~6,3~7,7 | group=2
            x,g~5,7~6,3~7,7.0 | group=g
            x;g~5;7,0~6;3~7;7 | group=g
            x,g~5,True~6,FALSE~7,TRUE | group=g
            x,g~5,caf\u00e9~6,cafe~7,cafe\u0301 | group=g
            x,g~5,"a, b"~6,a~7,"a, b" | group=g
            x,g~5,2024-01-02~6,2024-02-01~7,2024-01-02 | group=g
            x,g~5,None~6,null~7,None | group=g
            x,g~5,b~8,~6,a~9,NA~7,b | group=g skip
            3 1:5~1 1:6~3 1:7 | group=label
            0 qid:4 1:5~0 qid:2 1:6~1 qid:4 1:7 | group=qid
            @relation r~@attribute x real~@attribute g {a,'b c'}~@data~5,'b c'~8,?~6,a~7,"b c" | group=g skip
            """)
    void everySpellingGivesTheSameGroups(String lines, String options) {
        PointSet set = read(lines, options);
        assertThat(Samples.text(set)).isEqualTo("5; 6; 7");
        assertThat(groups(set)).isEqualTo("010");
    }

    @ParameterizedTest
    @CsvSource({"1.1, 1.10", "7, 007", "cat, Cat"})
    void namesThatMayBeOneAreAQuestion(String one, String other) {
        String lines = "x,g~5," + one + "~6," + other + "~7," + one;
        assertThatThrownBy(() -> read(lines, "group=g"))
                .hasMessageContainingAll(one, other, "--merge-levels", "--no-merge-levels");
        assertThat(groups(read(lines, "group=g no-merge"))).isEqualTo("010");
        assertThat(groups(read(lines, "group=g merge"))).isEqualTo("000");
    }

    @ParameterizedTest
    @CsvSource({
        "written/x-and-y.npz, y, 010",
        "written/records.npy, 3, 010",
        "written/single.npy, 1, 012",
        "written/offset-with-dates.xlsx, 4, 010",
        "faults/label-spelling-a.parquet, label, 0110",
        "faults/partitioned-a, label, 0011"
    })
    void typedFormatsHaveGroupsToo(String file, String column, String expected) {
        assertThat(groups(Samples.read(Samples.WRITTEN.resolveSibling(file), "group=" + column)))
                .isEqualTo(expected);
    }

    @Test
    void faultsAreNamed() {
        assertThatThrownBy(() -> read("x,g~5,a~6,~7,b", "group=g"))
                .hasMessageContaining("line 3")
                .hasMessageContaining("missing");
        assertThatThrownBy(() -> Samples.read(Samples.WRITTEN.resolve("x-and-y.npz"), "group=X"))
                .hasMessageContaining("--group needs one value");
        assertThatThrownBy(() ->
                        read("x,g,y~5,a,1~6,b,0~7,a,0", "group=g labels=y").labeling("1", notice -> {}))
                .hasMessageContaining("would get both labels, on line 2 and line 4");
    }
}
