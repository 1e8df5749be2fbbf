package shatter.space;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;

import java.math.BigInteger;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** How many labelings are in question, against a list of them. */
class ScopeTest {
    private static Scope balanced(int labels) {
        return new Scope(labels, false, true);
    }

    @Test
    void countsAreThoseOfTheList() {
        Random random = new Random(1);
        for (int labels = 1; labels <= 9; labels++) {
            int size = labels;
            Scope scope = balanced(size);
            for (int trial = 0; trial < 40; trial++) {
                String pattern = random.ints(size, 0, 3)
                        .mapToObj(k -> "01*".substring(k, k + 1))
                        .collect(Collectors.joining());
                assertThat(scope.countOf(new LabelPattern(pattern)))
                        .isEqualTo(LongStream.range(0, 1L << size)
                                .filter(leaf -> Math.abs(2 * Long.bitCount(leaf) - size) <= 1
                                        && Labeling.at(leaf, size).text().matches(pattern.replace('*', '.')))
                                .count());
            }
        }
        assertThat(balanced(8).count()).isEqualTo(70);
        assertThat(balanced(100).count()).isEqualTo(new BigInteger("100891344545564193334812497256"));

        assertBadInput("the limit is 2,000", () -> balanced(2001));
        assertIllegal("has 3 labels", () -> balanced(2).countOf(new LabelPattern("0*1")));
    }
}
