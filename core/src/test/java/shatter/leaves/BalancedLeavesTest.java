package shatter.leaves;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Scope;

/** The sizes of regions of grouped and balanced labelings, against a list of those labelings. */
class BalancedLeavesTest {
    private static boolean isBalanced(long labeling, int labels) {
        return Math.abs(2 * Long.bitCount(labeling) - labels) <= 1;
    }

    private static long balancedIn(long first, long end, int labels) {
        return LongStream.range(first, end)
                .filter(leaf -> isBalanced(leaf, labels))
                .count();
    }

    private static Scope balanced(int labels) {
        return new Scope(labels, false, true);
    }

    @Test
    void countsAreThoseOfTheList() {
        Random random = new Random(1);
        for (int labels = 1; labels <= 9; labels++) {
            int size = labels;
            Scope scope = balanced(size);
            for (int end = 0; end <= 1 << size; end++) {
                int first = random.nextInt(end + 1);
                assertThat(Labelings.tree(scope, false).countIn(Range.of(first, end)))
                        .isEqualTo(balancedIn(first, end, size));
            }
            assertThat(Labelings.tree(scope, true)
                            .countIn(Labelings.tree(scope, true).leaves()))
                    .isEqualTo(scope.count());
        }
        assertThat(Labelings.tree(new Scope(5, true, false), true).countIn(Range.of(3, 10)))
                .isEqualTo(14);
        assertIllegal("not 8", () -> balanced(8).countOf(new LabelPattern("01**")));
        assertBadInput("limit is 2,000", () -> balanced(2001));
    }

    @Test
    void aCursorBinsTheBalancedLabelingsThatItPasses() {
        Random random = new Random(2);
        for (int trial = 0; trial < 600; trial++) {
            int labels = 2 + random.nextInt(8);
            boolean mirrored = random.nextBoolean();
            Labelings tree = Labelings.tree(balanced(labels), mirrored);
            long end = tree.leaves().end().longValueExact();
            Cursor cursor = tree.cursor(BigInteger.valueOf(random.nextLong(end)), labels, 3);
            long[] expected = new long[3];
            for (long from; (from = cursor.leaf().longValueExact()) < end; ) {
                int bin = random.nextInt(3);
                if (random.nextInt(4) == 0) {
                    cursor.passBeside(Branch.of(Labeling.at(from | random.nextInt(4), labels)), 1, bin);
                } else {
                    int tallest = Math.min(labels - 1, Long.numberOfTrailingZeros(from));
                    cursor.pass(labels - random.nextInt(tallest + 1), bin);
                }
                expected[bin] +=
                        (mirrored ? 2 : 1) * balancedIn(from, cursor.leaf().longValueExact(), labels);
            }
            for (int bin = 0; bin < 3; bin++) {
                assertThat(cursor.passed(bin)).isEqualTo(expected[bin]);
            }
        }
    }

    @Test
    void aCursorRefusesWrongMoves() {
        assertIllegal(
                "not consecutive",
                () -> Labelings.tree(balanced(4), false)
                        .cursor(BigInteger.ZERO, 4, 1)
                        .passLabelings(0, new long[] {4}));
        assertIllegal(
                "starts no subtree",
                () -> Labelings.tree(balanced(4), false)
                        .cursor(BigInteger.ONE, 4, 1)
                        .pass(2, 0));
        assertIllegal("no tree", () -> Labelings.listed(balanced(4)).cursor(BigInteger.ZERO, 4, 1));
    }

    @Test
    void onlyAllLabelingsOfPointsAreAll() {
        for (Scope scope : List.of(balanced(4), new Scope(4, true, false), new Scope(4, true, true))) {
            for (Labelings labelings :
                    List.of(Labelings.tree(scope, false), Labelings.tree(scope, true), Labelings.listed(scope))) {
                assertThat(labelings.areAll() || labelings.isSample()).isFalse();
                assertThat(labelings.countIn(labelings.leaves())).isEqualTo(scope.balanced() ? 6 : 16);
            }
        }
        assertThat(Labelings.listed(Scope.all(4)).areAll()).isTrue();
    }

    @Test
    void balancedDrawsAreUniform() {
        Sample sample = new Sample(20_000, 7).within(balanced(5));
        Map<Labeling, Long> drawn = LongStream.range(0, sample.size())
                .mapToObj(index -> sample.draw(index, 5))
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        assertThat(drawn.keySet())
                .hasSize(20)
                .allMatch(labeling -> isBalanced(labeling.toNumber().longValue(), 5));
        // Chi-squared with 19 degrees of freedom passes 43.8 once in a thousand times.
        assertThat(drawn.values().stream()
                        .mapToDouble(n -> (n - 1000.0) * (n - 1000) / 1000)
                        .sum())
                .isLessThan(43.8);
        assertThat(sample.draw(3, 2000).toNumber().bitCount()).isEqualTo(1000);
    }
}
