package shatter.fact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.Given.HALFSPACE;
import static shatter.Given.onLine;
import static shatter.Given.problem;
import static shatter.check.linear.LinearGuardsTest.dependency;
import static shatter.check.linear.LinearGuardsTest.filter;
import static shatter.check.linear.LinearGuardsTest.nearlyDegenerate;
import static shatter.leaves.Branches.branch;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.check.Outcome;
import shatter.leaves.AllLabelings;
import shatter.leaves.Branch;
import shatter.leaves.Cursor;
import shatter.leaves.PartialLabels;
import shatter.leaves.Range;
import shatter.leaves.Sample;
import shatter.leaves.Slabs;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Intervals;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.solve.linear.ExactSimplex;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.tally.Ledger;
import shatter.tally.Question;
import shatter.verify.Counts;

/** Forced labels against brute force, and runs of leaves against big integers. */
class ForcedTest {
    private static Forced start(Problem problem) {
        return new PrefixChecker(problem, Precision.DEFAULT).nothingAssumed().orElseThrow();
    }

    /** Whether the class can give the labels: by its obstacles, or by exact pivots. */
    private static boolean isRealizable(Problem problem, Labeling labeling) {
        Lifted lifted = problem.model().lifted().orElse(null);
        if (lifted != null) {
            List<List<Rational>> rows = lifted.rows(problem.points());
            return ExactSimplex.solve(IntStream.range(0, rows.size())
                            .mapToObj(i -> ExactSimplex.row(rows.get(i), i == labeling.size() || labeling.get(i)))
                            .toList())
                    instanceof ExactSimplex.Separated;
        }
        Map<Boolean, List<List<Rational>>> by = IntStream.range(0, labeling.size())
                .boxed()
                .collect(Collectors.partitioningBy(
                        labeling::get, Collectors.mapping(problem.points()::get, Collectors.toList())));
        return Collections.disjoint(by.get(true), by.get(false))
                && !problem.model().isObstacle(by.get(true), by.get(false))
                && by.get(false).stream().noneMatch(zero -> problem.model().isObstacle(by.get(true), List.of(zero)));
    }

    /** Follows each realizable labeling, which nothing forced may contradict. Returns how many labels were forced. */
    private static int forcedAlongEveryRealizablePath(Model model, int dimension, int range) {
        Random random = new Random(range);
        int count = 0;
        for (int trial = 0; trial < 5; trial++) {
            Problem problem =
                    new Problem(model, Points.of(7, dimension, (i, j) -> Rational.of(random.nextInt(range), 7)));
            Forced root = start(problem);
            for (int leaf = 0; leaf < 128; leaf++) {
                Labeling labeling = Labeling.at(leaf, 7);
                Branch path = Branch.of(labeling);
                Forced forced = root;
                for (boolean go = isRealizable(problem, labeling); go && forced.depth() < 7; ) {
                    int point = forced.depth();
                    forced = forced.assume(labeling.get(point));
                    for (int hint = 0; hint < 4 && forced.learns(); hint++) {
                        int[] points =
                                random.ints(0, 7).distinct().limit(2L + hint).toArray();
                        forced = forced.learn(new Lemma(problem, path, points, false, null));
                    }
                    assertThat(forced.toLabeling().text())
                            .isEqualTo(labeling.text().substring(0, forced.depth()));
                    assertThat(forced.assumedDepth()).isEqualTo(point + 1);
                    count += forced.depth() - point - 1;
                }
            }
        }
        return count;
    }

    @Test
    void noRealizableLabelingOfBoxesOrIntervalsIsRuledOut() {
        for (int range : List.of(4, 100)) {
            for (int k = 1; k <= 2; k++) {
                assertThat(forcedAlongEveryRealizablePath(new Box(), k, range)).isGreaterThan(50);
                assertThat(forcedAlongEveryRealizablePath(new Intervals(k), 1, range))
                        .isPositive();
            }
        }
    }

    @Test
    void noRealizableLabelingOfHalfPlanesOrBallsIsRuledOut() {
        for (int range : List.of(4, 100)) {
            assertThat(forcedAlongEveryRealizablePath(HALFSPACE, 2, range)).isPositive();
            assertThat(forcedAlongEveryRealizablePath(new Ball(), 1, range)).isPositive();
        }
    }

    @Test
    void aBallsDemandCompletesACone() {
        Problem problem = problem(new Ball(), "0 2 1 3");
        Forced forced = start(problem).assume(true).assume(true);
        assertThat(forced.learn(new Lemma(problem, branch("110"), new int[] {0, 1, 2}, false, null))
                        .toLabeling()
                        .text())
                .isEqualTo("111");
    }

    @Test
    void itCoversWhatHasTheAssumedLabelsAndNotTheForcedOnes() {
        Forced forced =
                start(problem(new Intervals(1), "0 3 1 2 4")).assume(true).assume(true);
        assertThat(forced.toLabeling().text()).isEqualTo("1111");
        assertThat(forced.outcome()).isEqualTo(Outcome.IMPOSSIBLE);
        assertThat(forced.covers(branch("11011"), 3)).isTrue();
        assertThat(forced.covers(branch("11101"), 4)).isTrue();
        assertThat(forced.covers(branch("11101"), 3)).isFalse();
        assertThat(forced.covers(branch("10011"), 5)).isFalse();
        assertThat(forced.covers(branch("11111"), 5)).isFalse();
        assertThatThrownBy(() -> forced.assume(false).assume(false)).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aLedgerTakesARunOnlyBelowAllThatWasAssumed() {
        Problem problem = problem(new Intervals(1), "0 3 1 2");
        Forced forced = start(problem).assume(true).assume(true);
        Ledger ledger = new Ledger(new Question(problem, new AllLabelings(4, false)), Range.of(12, 16));
        assertThatThrownBy(() -> ledger.addBeside(forced, 1)).hasMessageContaining("assumes more");
        Forced foreign = start(onLine(new Intervals(1), 4));
        assertThatThrownBy(() -> ledger.addBeside(foreign, 2)).hasMessageContaining("another problem");
        Ledger sample = new Ledger(new Question(problem, new Sample(4, 1)), Range.of(0, 4));
        assertThatThrownBy(() -> sample.addBeside(forced, 2)).hasMessageContaining("no tree");
        ledger.addBeside(forced, 2);
        assertThat(ledger.segment().counts()).isEqualTo(Counts.of(Outcome.IMPOSSIBLE, BigInteger.valueOf(3)));
    }

    @Test
    void aCursorPassesJustTheLeavesBesideAPath() {
        Random random = new Random(2);
        for (int trial = 0; trial < 1500; trial++) {
            int points = List.of(5, 32, 64, 65, 130, 192).get(trial % 6);
            int depth = 1 + random.nextInt(points);
            int shared = random.nextInt(depth + 1);
            double ones = List.of(0.5, 0.99, 0.02).get(random.nextInt(3));
            Labeling whole = Labeling.of(points, i -> random.nextDouble() < ones);
            Branch path = Branch.of(whole);
            path.turn(depth - 1, whole.get(depth - 1));
            int agreeing = random.nextInt(points + 1);
            BigInteger leaf = Labeling.of(points, i -> i < agreeing ? whole.get(i) : random.nextBoolean())
                    .toNumber();

            BigInteger node = whole.toNumber().shiftRight(points - shared);
            int side =
                    leaf.shiftRight(points - depth).compareTo(whole.toNumber().shiftRight(points - depth));
            BigInteger end = side == 0 || !leaf.shiftRight(points - shared).equals(node)
                    ? leaf
                    : side < 0
                            ? path.firstLeaf(points)
                            : node.add(BigInteger.ONE).shiftLeft(points - shared);
            Cursor cursor = new AllLabelings(points, false).cursor(leaf, points, 2);
            // The second time, there is nothing left to pass.
            for (int time = 0; time < 2; time++) {
                cursor.passBeside(path, shared, 1);
                assertThat(cursor.leaf()).isEqualTo(end);
                assertThat(cursor.passed(1)).isEqualTo(end.subtract(leaf));
            }
            if (end.signum() > 0 && end.bitLength() <= points) {
                int start = points - end.getLowestSetBit();
                assertThatThrownBy(() -> cursor.pass(start - 1, 0)).isInstanceOf(IllegalStateException.class);
                cursor.pass(start, 0);
            }
        }
    }

    @Test
    void slabsAndPartialLabelsAreRightInEveryWord() {
        Random random = new Random(3);
        Points points = Points.of(150, 2, (i, j) -> Rational.of(random.nextInt(90)));
        Slabs slabs = new Slabs(points);
        for (int trial = 0; trial < 40; trial++) {
            int axis = trial % 2;
            int low = random.nextInt(160);
            int high = trial < 4 ? slabs.top() : random.nextInt(160);
            long[] set = slabs.all();
            slabs.narrow(set, axis, low, high);
            PartialLabels labels = new PartialLabels(150);
            labels.set(70, false);
            PartialLabels earlier = labels.copy();
            labels.setAll(set, true);
            int open = 150;
            for (int i = 149; i >= 0; i--) {
                boolean inside =
                        low <= slabs.ranks().at(i, axis) && slabs.ranks().at(i, axis) <= high;
                open = inside || i == 70 ? open : i;
                assertThat(List.of(labels.has(i), labels.get(i), earlier.has(i), earlier.get(i), labels.nextOpen(i)))
                        .containsExactly(inside || i == 70, inside && i != 70, i == 70, false, open);
            }
            assertThat(labels.has(-1) || labels.has(150)).isFalse();
        }
    }

    /** Three ones force a fourth only if it lies in their triangle, and rounding may put it on either side of an edge. */
    @Test
    void aPointAHairOutsideAConeGetsNoLabel() {
        Random random = new Random(9);
        int forced = 0;
        for (int trial = 0; trial < 90; trial++) {
            Problem problem = nearlyDegenerate(random, List.of(30, 60, 130).get(trial % 3));
            PartialLabels labels = new PartialLabels(4);
            labels.setAll(new long[] {0b111}, true);
            new Cones(filter(problem)).addTo(labels, new int[] {0, 1, 2});
            int[] dependency = dependency(problem);
            if (labels.has(3)) {
                assertThat(labels.get(3)).isTrue();
                assertThat(Arrays.copyOf(dependency, 3)).doesNotContain(dependency[3]);
                forced++;
            }
        }
        assertThat(forced).isPositive();
    }
}
