package shatter.fact.circuit;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import shatter.model.Block;
import shatter.number.Rational;
import shatter.space.Labeling;

/**
 * The numbers that a block gives. Those of a small block are asked for once and remembered, so a witness that is stored
 * later holds the very numbers that were checked.
 */
final class Rows {
    private static final int MAX_REMEMBERED = 1 << 19;

    final Block block;
    private final int[] reads;
    private final int count;
    private final Map<Integer, List<Rational>> remembered = new HashMap<>();

    Rows(Block block, int blocks) {
        this.block = block;
        this.reads = block.reads().stream().mapToInt(Integer::intValue).toArray();
        boolean small = reads.length < 20 && ((block.slots().size() + 1L) * blocks) << reads.length <= MAX_REMEMBERED;
        this.count = small ? 1 << reads.length : 0;
    }

    List<Integer> reads() {
        return block.reads();
    }

    /** How many rows there are, or 0 if there are too many to remember. */
    int count() {
        return count;
    }

    /** @param index the labels read, as a binary number */
    List<Rational> at(int index) {
        return remembered.computeIfAbsent(index, key -> Family.Blocked.row(block, Labeling.at(key, reads.length)));
    }

    List<Rational> of(Labeling labeling) {
        return count > 0 ? at(index(labeling::get)) : Family.Blocked.row(block, labeling::get);
    }

    int index(IntPredicate label) {
        int index = 0;
        for (int point : reads) {
            index = 2 * index + (label.test(point) ? 1 : 0);
        }
        return index;
    }
}
