package shatter.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.catalog.ClassDefinition;
import shatter.number.Rational;
import shatter.space.Points;

class ColumnsTest {
    @TempDir
    Path folder;

    private PointSet read(String lines, String options) {
        return Samples.read(Samples.write(folder.resolve("p.csv"), lines), options);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,Label,TARGET,class~1,0,2,3                 |                   | x
            x,label~1,0                                  | columns=x,label   | x label
            a,b,c~1,2,3                                  | exclude=a,3       | b
            Unnamed: 0,x~0,5~0,6                         |                   | x
            user_id,x~-7,5~12.0,6                        |                   | x
            name,x~p1,5~p2,6                             |                   | x
            doc_id,x~3fa2,5~7,6                          | exclude=doc_id    | x
            x,w~1,12 kg                                  | exclude=w         | x
            0,0,0~0,0,1~0,1,0~0,1,1~1,0,0~1,1,1          |                   | 1 2 3
            -1,-1~-1,1~1,-1~1,1                          |                   | 1 2
            0,0~0,3~2,0~2,3                              |                   | 1 2
            1,2,3~4,5,6~7,8,9                            |                   | 1 2 3
            5.5,0~2.5,1~7.5,0~1.5,1                      | columns=1,2       | 1 2
            x,y~0.30000000000000004,0.1~1,2              |                   | x y
            x~0.1234567890123456789~0.10000000000000001  |                   | x
            day,x~2021-03-04,1~2021-03-05,2              |                   | x
            x,labels,acc_x,acc_y~1,0,2,3                 |                   | x acc_x acc_y
            id,x,label,y~1,5,0,7                         | columns=all       | x y
            id,x,label~1,5,0                             | columns=label,all | label x
            all,x~1,5                                    | columns=all       | all
            a,b,c~0,0,1~1,0,0~1,1,0~0,1,1~1,1,1          |                   | a b c
            a,b~0,0~0,1~0,2~1,0~1,1~1,2                  |                   | a b
            h,w~0,0~0,1~1,0~1.5,1                        |                   | h w
            x1,x2~1,0~2,1~3,0~4,1                        |                   | x1 x2
            .5,1,.1~.6,0,.2~.7,0,.3~.8,1,.4              |                   | 1 2 3
            a,sex,k~.5,0,p~.6,1,q~.7,0,p~.8,1,p          | labels=k          | a sex
            v,x~"[1, 0]",5~"[0, 1]",6                    | labels=v[1]       | v[0] x
            x~1152921504606846976~3                      |                   | x
            """)
    void cleanFilesAreReadWithoutAQuestion(String lines, String options, String columns) {
        assertThat(read(lines, options).provenance().columns()).containsExactly(columns.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,k~5,b~6,a~7,b              | columns=k,x        | k=a k=b x     | 0 1 5; 1 0 6; 0 1 7
            x,k~5,b~6,a~7,b              | columns=all,k      | x k=a k=b     | 5 0 1; 6 1 0; 7 0 1
            x,k~5,2~6,1~7,2.0            | factors=k          | x k=1 k=2     | 5 0 1; 6 1 0; 7 0 1
            x,k~5,b~6,None~8,NA~7,b      | factors=k skip     | x k=None k=b  | 5 0 1; 6 1 0; 7 0 1
            x,k~5,B~6,a~7,b~8,a          | columns=k merge    | k=B k=a       | 1 0; 0 1; 1 0; 0 1
            x,k~5,<5ft~6,5-6ft~7,<5ft    | columns=k          | k=5-6ft k=<5ft | 0 1; 1 0; 0 1
            x,class~5,2nd~6,1st~7,2nd    | columns=class      | class=1st class=2nd | 0 1; 1 0; 0 1
            """)
    void aFactorBecomesAColumnForEachLevel(String lines, String options, String columns, String points) {
        PointSet set = read(lines, options + " header");
        assertThat(set.provenance().columns()).containsExactly(columns.split(" "));
        assertThat(Samples.text(set)).isEqualTo(points);
        assertThat(set.factorsLeftOut()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,k,name~5,a,p~6,a,q~7,b,r           |           | k
            x,k,name~5,a,p~6,a,q~7,b,r           | columns=x | k
            x,k,name~5,a,p~6,a,q~7,b,r           | exclude=k | k
            x,k,class,m~5,a,u,G1~6,a,u,G1~7,b,v,G2 | labels=k | class m
            x,k,class~5,a,1~6,b,3                | labels=k  | class
            x,k,class~5,60+,u~6,60+,u~7,18-59,v  |           | k
            """)
    void factorsThatAreLeftOutAreNamed(String lines, String options, String factors) {
        PointSet set = read(lines, options);
        assertThat(set.factorsLeftOut()).containsExactly(factors.split(" "));
        assertThat(set.provenance().warnings()).singleElement().asString().contains(factors.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            x,w~1,12 kg~2,5 kg                    | column 'w' holds '12 kg'
            x,w~1,$4~2,NA                         | column 'w' holds '$4'
            x,w~1,5%~2,7%                         | column 'w' holds '5%'
            x,w~1,EUR 4~2,EUR 5                   | column 'w' holds 'EUR 4'
            x,w~1,<5~2,>9                         | column 'w' holds '<5'
            x,w~1,inf~2,-inf                      | column 'w' holds 'inf'
            x,w~1,tensor(3)~2,tensor(4)           | without the brackets
            x,e~1,"[0.5, ..., 1]"~2,"[2, ..., 3]" | cut short
            x,e~1,"[0.5, 1]"~2,"[2]"              | has 1 value, but line 2 has 2
            [1] 5 6~[3] 7 8                       | column 1 holds '[1]'
            x,e~1,(5)~2,(7)                       | column 'e' holds '(5)'
            x,e~1,n.d.~2,n.d.~3,4.5               | 'n.d.' is not a number
            x~5~#DIV/0!~7                         | '#DIV/0!' is not a number
            (0,5,0)~(1,5,1)                       | column 1 holds '(0'
            x,ok~1,True~2,False~3,maybe           | line 4, column 'ok': 'maybe'
            user_id,label~1,0~2,1                 | no column is left
            user_id,name~1,a~1,b                  | named like record numbers
            """)
    void noColumnWithNumbersIsDroppedForAnAnswer(String lines, String message) {
        assertThatThrownBy(() -> read(lines, null))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(ints = {17, 18, 19, 25, 60})
    void doublesWrittenOutToAnyLengthAreThoseDoubles(int digits) {
        Random random = new Random(digits);
        List<BigDecimal> decimals = Stream.generate(() -> BigDecimal.valueOf(random.nextInt(), random.nextInt(40) - 10))
                .limit(300)
                .toList();
        String lines = decimals.stream()
                .map(decimal ->
                        String.format(Locale.ROOT, "%." + (digits - 1) + "e", new BigDecimal(decimal.doubleValue())))
                .collect(Collectors.joining("~"));
        assertThat(read(lines, null).points().rows())
                .isEqualTo(decimals.stream()
                        .map(decimal -> List.of(Rational.from(decimal)))
                        .toList());
    }

    @Test
    void exportedPointsComeBackExactly() {
        Random random = new Random(1);
        List<IntFunction<Rational>> kinds = List.of(
                i -> Rational.of(i),
                i -> Rational.of(random.nextInt(2)),
                i -> Rational.from(new BigDecimal(random.nextInt(100) / 10.0)),
                i -> Rational.from(new BigDecimal(random.nextDouble(), new MathContext(16 + random.nextInt(4)))),
                i -> Rational.from(BigDecimal.valueOf(random.nextLong(), 20)));
        for (int round = 0; round < 100; round++) {
            List<IntFunction<Rational>> columns = random.ints(1 + random.nextInt(3), 0, kinds.size())
                    .mapToObj(kinds::get)
                    .toList();
            Points points = Points.of(
                    1 + random.nextInt(9),
                    columns.size(),
                    (i, j) -> columns.get(j).apply(i));
            ClassDefinition kind = ClassDefinition.find("halfspace");
            String lines = PointsCsv.lines(kind.problem(kind.arguments(Map.of()), points, null))
                    .collect(Collectors.joining("~"));
            assertThat(read(lines, null).points().rows()).as(lines).isEqualTo(points.rows());
        }
    }

    @Test
    void shortestChangesOnlyDoublesThatWereWrittenOut() {
        assertThat(Samples.text(
                        read("x~1.000000000000000056e-01~0.1234567890123456789~1152921504606846976~1/3", "shortest")))
                .isEqualTo("0.1; 0.1234567890123456789; 1152921504606846976; 1/3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a b c a            | a,c    | 1011
            a b c a            | `a, c` | 1011
            "a,b" a b          | a,b    | 100
            True false TRUE    | 1      | 101
            1.0 0.0 +1         | true   | 101
            '1' '-1' b'1'      | 1.0    | 101
            yes no             | 'yes'  | 10
            yes Yes no         | yes,Yes| 110
            3e4567 1/0 2       | 3e4567 | 100
            """)
    void labelsMatchAsPeopleWouldExpect(String cells, String typed, String labeling) {
        assertThat(read("x,k~5," + cells.replace(" ", "~5,"), "labels=k")
                        .labeling(typed, notice -> {})
                        .text())
                .isEqualTo(labeling);
    }

    @Test
    void aMissingLevelIsNamedByItsFactor() {
        assertThatThrownBy(() -> read("x,k~1,NA~2,EU~3,EU", "columns=x,k"))
                .hasMessageContaining("line 2, column 'k': the value is missing");
    }

    @Test
    void anAddressThatCannotBeReadIsBadInputWithoutItsPassword() {
        assertThatThrownBy(() -> Samples.read("file://name:secret@" + folder + "/p.csv?sig=secret", null))
                .isInstanceOf(InputException.class)
                .hasMessageNotContaining("secret");
    }

    @Test
    void eachLabelMustOccur() {
        assertThatThrownBy(() -> read("x,k~1,cat~2,dog", "labels=k").labeling("cat,dgo", notice -> {}))
                .hasMessageContaining("no point has the label 'dgo'. Did you mean 'dog'?");
    }
}
