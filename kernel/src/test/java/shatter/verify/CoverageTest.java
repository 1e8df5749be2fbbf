package shatter.verify;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.space.LabelPattern;
import shatter.space.Scope;

class CoverageTest {
    @ParameterizedTest
    @ValueSource(ints = {6, 70})
    void agreesWithComparingEveryPair(int points) {
        Random random = new Random(points);
        Set<Boolean> seen = new HashSet<>();
        for (int trial = 0; trial < 400; trial++) {
            List<String> patterns = Stream.generate(() -> "*".repeat(points - 6)
                            + random.ints(6, 0, 5)
                                    .mapToObj(i -> "0011*".substring(i, i + 1))
                                    .collect(Collectors.joining()))
                    .limit(2 + random.nextInt(6))
                    .toList();
            boolean expected = IntStream.range(0, patterns.size())
                    .anyMatch(a -> IntStream.range(0, a)
                            .anyMatch(b -> IntStream.range(0, points)
                                    .noneMatch(i -> patterns.get(a).charAt(i)
                                                    + patterns.get(b).charAt(i)
                                            == '0' + '1')));
            Coverage coverage = new Coverage(Scope.all(points));
            patterns.forEach(pattern -> coverage.add(1, new LabelPattern(pattern)));
            assertThat(coverage.overlap().isPresent()).as(patterns.toString()).isEqualTo(expected);
            seen.add(expected);
        }
        assertThat(seen).hasSize(2);
    }

    /** The patterns differ in five places, which are spread over all the words of a long labeling. */
    @Test
    void coverageFindsAnOverlapJustWhenTwoPatternsShareALabeling() {
        Random random = new Random(5);
        Set<Boolean> seen = new HashSet<>();
        for (int trial = 0; trial < 240; trial++) {
            int points = List.of(5, 27, 64, 140).get(trial % 4);
            int[] places = random.ints(0, points).distinct().limit(5).toArray();
            Coverage coverage = new Coverage(Scope.all(points));
            List<char[]> patterns = new ArrayList<>();
            BigInteger missing = BigInteger.TWO.pow(points);
            List<String> overlaps = new ArrayList<>();
            for (int line = 0, lines = 2 + random.nextInt(5); line < lines; line++) {
                char[] text =
                        "01*".substring(trial % 3, trial % 3 + 1).repeat(points).toCharArray();
                Arrays.stream(places).forEach(place -> text[place] = "0011*".charAt(random.nextInt(5)));
                for (int earlier = 0; earlier < line; earlier++) {
                    char[] other = patterns.get(earlier);
                    if (Arrays.stream(places).noneMatch(place -> text[place] + other[place] == '0' + '1')) {
                        overlaps.add("line " + line + ": the entry overlaps that of line " + earlier);
                        overlaps.add("line " + line + ": labeling " + new String(text) + " overlaps an earlier entry");
                    }
                }
                patterns.add(text);
                coverage.add(line, new LabelPattern(new String(text)));
                missing = missing.subtract(BigInteger.TWO.pow(
                        new String(text).replaceAll("[01]", "").length()));
            }
            assertThat(coverage.overlap().map(overlaps::contains).orElse(overlaps.isEmpty()))
                    .isTrue();
            assertThat(coverage.missing()).isEqualTo(missing);
            seen.add(overlaps.isEmpty());
        }
        assertThat(seen).hasSize(2);
    }
}
