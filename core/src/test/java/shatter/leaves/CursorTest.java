package shatter.leaves;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.Given.assertBadInput;
import static shatter.Given.assertIllegal;
import static shatter.Given.numbers;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.number.Rational;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Scope;

/** Cursors and branches, against leaves that are numbered with big integers. */
class CursorTest {
    private static final List<Integer> SIZES = List.of(1, 2, 5, 63, 64, 65, 128, 131);

    private static Labeling labels(BigInteger leaf, int points) {
        return Labeling.of(points, i -> leaf.testBit(points - 1 - i));
    }

    /** With long runs of equal labels, so that carries cross words. */
    private static BigInteger streaky(Random random, int points) {
        BigInteger run = BigInteger.ONE.shiftLeft(random.nextInt(points + 1)).subtract(BigInteger.ONE);
        BigInteger leaf = new BigInteger(points, random);
        return random.nextBoolean() ? leaf.or(run) : leaf.andNot(run);
    }

    @Test
    void aTreeCursorPassesWholeSubtreesAndNothingElse() {
        Random random = new Random(1);
        for (int trial = 0; trial < 96; trial++) {
            int points = SIZES.get(trial % SIZES.size());
            boolean mirrored = trial % 3 == 0;
            AllLabelings tree = new AllLabelings(points, mirrored);
            BigInteger leaf = trial < 16 ? BigInteger.ZERO : streaky(random, points);
            Cursor cursor = tree.cursor(leaf, points, 2);
            BigInteger[] bins = {BigInteger.ZERO, BigInteger.ZERO};
            for (int step = 0; step < 6 && leaf.bitLength() <= points; step++) {
                assertThat(cursor.labels().toLabeling()).isEqualTo(labels(leaf, points));
                int least = leaf.signum() == 0 ? 0 : points - leaf.getLowestSetBit();
                if (least > 0) {
                    assertIllegal("starts no subtree", () -> cursor.pass(least - 1, 0));
                }
                int depth = random.nextBoolean() ? least : least + random.nextInt(points - least + 1);
                cursor.pass(depth, step % 2);
                BigInteger leaves = BigInteger.TWO.pow(points - depth);
                leaf = leaf.add(leaves);
                bins[step % 2] = bins[step % 2].add(mirrored ? leaves.add(leaves) : leaves);
                assertThat(List.of(cursor.leaf(), cursor.passed(0), cursor.passed(1)))
                        .containsExactly(leaf, bins[0], bins[1]);
            }
            if (leaf.bitLength() > points) {
                assertIllegal("starts no subtree", () -> cursor.pass(points, 0));
            }
        }
    }

    @Test
    void aBatchMustStartAtTheCursorAndEndInTheTree() {
        Cursor cursor = new AllLabelings(4, false).cursor(BigInteger.valueOf(3), 4, 2);
        assertIllegal("not just labeling 2", () -> cursor.passLabelings(2, new long[] {1, 0}));
        cursor.passLabelings(3, new long[] {2, 7});
        assertThat(cursor.labels().toLabeling()).hasToString("1100");
        assertIllegal("starts no subtree", () -> cursor.pass(1, 0));
        assertIllegal("not 17 labelings", () -> cursor.passLabelings(12, new long[] {5, 0}));
        cursor.passLabelings(12, new long[] {4, 0});
        assertThat(Stream.of(cursor.leaf(), cursor.passed(0), cursor.passed(1)).map(BigInteger::intValue))
                .containsExactly(16, 6, 7);
        assertIllegal("starts no subtree", () -> cursor.pass(4, 0));
        for (Labelings other : List.of(new AllLabelings(4, true), new Sample(16, 0))) {
            assertIllegal("not", () -> other.cursor(BigInteger.ZERO, 4, 1).passLabelings(0, new long[] {1}));
        }
        assertIllegal("of 4 points, not 5", () -> new AllLabelings(4, false).cursor(BigInteger.ZERO, 5, 1));
    }

    @Test
    void aSamplesCursorPassesOneDrawAtATime() {
        Sample sample = new Sample(9, 4);
        Cursor cursor = sample.cursor(BigInteger.TWO, 70, 2);
        for (int draw = 2; draw < 9; draw++) {
            assertThat(cursor.leaf()).isEqualTo(draw);
            assertThat(cursor.labels().toLabeling()).isEqualTo(sample.draw(draw, 70));
            cursor.pass(0, draw % 2);
        }
        assertThat(cursor.passed(0)).isEqualTo(4);
        assertThat(cursor.passed(1)).isEqualTo(3);
    }

    /** The JDK's SplittableRandom is SplitMix64 too. Its first step adds the gamma that is taken off here. */
    @Test
    void drawsAreTheWordsOfSplitMix64InOrder() {
        SplittableRandom words = new SplittableRandom(new SplittableRandom(-77 - 0x9e3779b97f4a7c15L).nextLong());
        for (int draw = 0; draw < 4; draw++) {
            BitSet bits = BitSet.valueOf(new long[] {words.nextLong(), words.nextLong()});
            assertThat(new Sample(4, -77).draw(draw, 128)).isEqualTo(Labeling.of(128, bits::get));
        }
    }

    @Test
    void eachSetOfLabelingsKnowsItsSize() {
        for (Labelings labelings : List.of(new AllLabelings(5, false), new AllLabelings(5, true), new Sample(32, 0))) {
            assertThat(labelings.count()).isEqualTo(32);
            assertThat(labelings.countIn(labelings.leaves())).isEqualTo(32);
            assertThat(labelings.leaves()).isEqualTo(Range.of(0, labelings.areMirrored() ? 16 : 32));
            assertThat(labelings.areAll()).isEqualTo(labelings instanceof AllLabelings);
        }
        assertThat(Scope.all(5).countOf(new LabelPattern("1*0**"))).isEqualTo(8);
        assertThat(new Sample(1, 0).count()).isOne();
        assertThat(new Sample(Sample.MAX_SIZE, 0).count()).isEqualTo(Sample.MAX_SIZE);
        assertBadInput("--sample", () -> new Sample(0, 0));
        assertBadInput("--sample", () -> new Sample(Sample.MAX_SIZE + 1, 0));
        assertIllegal("not a range", () -> Range.of(-1, 0));
        assertIllegal("not a range", () -> Range.of(2, 1));
        assertThat(List.of(Range.of(2, 2).isEmpty(), Range.of(2, 3).isEmpty())).containsExactly(true, false);
    }

    @Test
    void anIncrementAddsOneToTheFirstLabelsAndKeepsTheRest() {
        Random random = new Random(2);
        for (int trial = 0; trial < 300; trial++) {
            int count = SIZES.get(trial % SIZES.size());
            BigInteger number = streaky(random, count);
            String rest = labels(new BigInteger(70, random), 70).text();
            Branch branch = branch(labels(number, count) + rest);
            String next = labels(number.add(BigInteger.ONE), count).text();
            assertThat(branch.increment(count)).isEqualTo(next.lastIndexOf('1'));
            assertThat(branch.toLabeling().text()).isEqualTo(next + rest);
        }
    }

    @Test
    void aPrefixComparesJustItsFirstLabels() {
        Branch branch = Branch.of(labels(new BigInteger(140, new Random(3)), 140));
        for (int flipped : List.of(0, 1, 62, 63, 64, 65, 127, 128, 139)) {
            long[] words = {branch.word(0), branch.word(1), branch.word(2)};
            words[flipped / 64] ^= 1L << flipped % 64;
            for (int count = 0; count <= 140; count++) {
                assertThat(branch.startsWith(words, count)).isEqualTo(count <= flipped);
            }
        }
        assertThat(branch("1".repeat(64)).startsWith(new long[] {-1}, 64)).isTrue();
    }

    @Test
    void turningForgetsLaterLabels() {
        Branch branch = branch("1111");
        branch.turn(1, false);
        assertThat(branch.toLabeling()).hasToString("10");
        assertThat(branch.firstLeaf(4)).isEqualTo(8);
    }

    @Test
    void ranksCompareAsTheirValuesDo() {
        Points points = Given.points("3,0 -1,1/2 3,7 0,-2");
        Ranks ranks = new Ranks(points);
        for (Rational value : numbers("-3 -2 -1 -1/2 0 1/3 1/2 2 3 5 7 8")) {
            for (int at = 0; at < 8; at++) {
                assertThat(Integer.compare(ranks.of(at % 2, value), ranks.at(at / 2, at % 2)))
                        .isEqualTo(
                                value.subtract(points.get(at / 2).get(at % 2)).signum());
            }
        }
    }

    @Test
    void partialLabelsEndAtTheLastPoint() {
        for (int points : List.of(3, 64, 70)) {
            PartialLabels labels = new PartialLabels(points);
            long[] everything = new long[(points + 63) / 64];
            Arrays.fill(everything, -1);
            labels.setAll(everything, true);
            assertThat(labels.nextOpen(1)).isEqualTo(points);
            assertThat(labels.has(points - 1)).isTrue();
            assertThat(labels.has(points)).isFalse();
        }
    }
}
