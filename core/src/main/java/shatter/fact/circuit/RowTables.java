package shatter.fact.circuit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.Labels;
import shatter.check.Outcome;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * What the circuit does at each point, for every row of the block that reads that point's label. The other blocks stand
 * in as intervals around all their rows, so an entry holds for every labeling that agrees with its row. Where a point
 * really depends on other blocks, its sign stays unknown and the entry proves nothing.
 */
final class RowTables {
    private static final int BATCH_BITS = 12;

    private static final byte WRONG = 1;
    private static final byte UNKNOWN = 2;

    private static final class Table {
        final Rows rows;
        final byte[] flags;

        /** The part of the row index that a leaf's place in its batch gives. */
        final int[] lowIndex = new int[1 << BATCH_BITS];

        Table(Rows rows, int points) {
            this.rows = rows;
            this.flags = new byte[rows.count()];
            for (int leaf = 1; leaf < lowIndex.length && points < 63; leaf++) {
                int bit = leaf & -leaf;
                lowIndex[leaf] = leaf == bit ? index(leaf, points) : lowIndex[bit] | lowIndex[leaf - bit];
            }
        }

        int index(long leaf, int points) {
            return rows.index(point -> (leaf >>> (points - 1 - point) & 1) != 0);
        }
    }

    private final int points;
    private final List<Table> tables = new ArrayList<>();
    private final byte[] batch = new byte[1 << BATCH_BITS];
    private int unknown;

    /** The first leaf of the batch that was looked up last, and the flags of all its leaves together. */
    private long batchStart = -1;

    private int batchFlags;

    /** Every block's rows must be remembered, and every point must be read by some block. */
    <T> RowTables(Model model, UnfoldedModel circuit, List<Rows> blocks, Evaluator<T> evaluator) {
        points = circuit.outputs().size();
        List<List<T>> hulls = Lists.of(blocks.size(), evaluator::hull);
        groups(blocks).forEach((key, group) -> {
            Table table = new Table(blocks.get(key), points);
            List<Integer> reads = table.rows.reads();
            List<Integer> known = Lists.where(
                    blocks.size(), b -> reads.containsAll(blocks.get(b).reads()));
            IntStream.range(0, blocks.size()).forEach(b -> evaluator.set(b, hulls.get(b)));
            List<Node> cone =
                    UnfoldedModel.cone(Lists.map(group, circuit.outputs()::get), node -> node.owner == Node.MANY);
            for (int index = 0; index < table.flags.length; index++) {
                Labeling row = Labeling.at(index, reads.size());
                IntPredicate label = point -> row.get(reads.indexOf(point));
                for (int b : known) {
                    evaluator.load(b, blocks.get(b).at(blocks.get(b).index(label)));
                }
                evaluator.run(cone);
                Outcome outcome = Labels.judge(
                        model, group.size(), i -> evaluator.sign(group.get(i)), i -> label.test(group.get(i)));
                table.flags[index] = outcome == Outcome.REALIZED ? 0 : outcome == Outcome.REJECTED ? WRONG : UNKNOWN;
                unknown += outcome == Outcome.UNDECIDED ? 1 : 0;
            }
            tables.add(table);
        });
    }

    /** Each point goes to the smallest block that reads it. */
    private Map<Integer, List<Integer>> groups(List<Rows> blocks) {
        Map<Integer, List<Integer>> groups = new TreeMap<>();
        for (int point : Positions.upTo(points)) {
            List<Integer> readers =
                    Lists.where(blocks.size(), b -> blocks.get(b).reads().contains(point));
            int key = Collections.min(
                    readers, Comparator.comparingInt(b -> blocks.get(b).count()));
            groups.computeIfAbsent(key, b -> new ArrayList<>()).add(point);
        }
        return groups;
    }

    /** How many entries prove nothing. */
    int unknown() {
        return unknown;
    }

    Outcome lookUp(Labeling labeling) {
        int flags = 0;
        for (Table table : tables) {
            flags |= table.flags[table.rows.index(labeling::get)];
        }
        return outcome(flags);
    }

    /** The leaves from the first on that are realized or rejected, where that is asked for, up to the end of its batch. */
    Stretch stretch(Problem problem, long first, long end, boolean throughRealized, boolean throughRejected) {
        int from = (int) (first & (batch.length - 1));
        int to = (int) Math.min(batch.length, end - first + from);
        lookUpBatch(first - from);
        if (batchFlags == 0 && throughRealized) {
            return new Stretch(problem, first, to - from, 0);
        }
        int realized = 0;
        int rejected = 0;
        for (int i = from; i < to; i++) {
            Outcome outcome = outcome(batch[i]);
            if (outcome == Outcome.REALIZED && throughRealized) {
                realized++;
            } else if (outcome == Outcome.REJECTED && throughRejected) {
                rejected++;
            } else {
                break;
            }
        }
        return new Stretch(problem, first, realized, rejected);
    }

    private void lookUpBatch(long start) {
        if (start == batchStart) {
            return;
        }
        byte[] flags = batch;
        Arrays.fill(flags, (byte) 0);
        for (Table table : tables) {
            int high = table.index(start, points);
            byte[] entries = table.flags;
            int[] low = table.lowIndex;
            for (int i = 0; i < flags.length; i++) {
                flags[i] |= entries[high | low[i]];
            }
        }
        int any = 0;
        for (byte each : flags) {
            any |= each;
        }
        batchStart = start;
        batchFlags = any;
    }

    private static Outcome outcome(int flags) {
        return flags == 0 ? Outcome.REALIZED : (flags & WRONG) != 0 ? Outcome.REJECTED : Outcome.UNDECIDED;
    }
}
