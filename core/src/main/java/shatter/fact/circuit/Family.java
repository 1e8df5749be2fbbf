package shatter.fact.circuit;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import shatter.InputException;
import shatter.Lists;
import shatter.model.Block;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Positions;

/** A witness for each labeling. Like any proposal, it is not believed until it is checked. */
public sealed interface Family {
    Witness witness(Labeling labeling);

    /** Nothing is known of how the witness depends on the labeling. */
    record Opaque(Function<Labeling, Witness> function) implements Family {
        @Override
        public Witness witness(Labeling labeling) {
            return requireNonNull(function.apply(labeling), "it gave null for a witness");
        }
    }

    /** One witness, in which each block overwrites its slots. */
    record Blocked(Witness base, List<Block> blocks) implements Family {
        public Blocked {
            blocks = List.copyOf(blocks);
            Set<Integer> taken = new HashSet<>();
            for (Block block : blocks) {
                for (int slot : block.slots()) {
                    if (slot < 0 || slot >= base.parameters().size() || !taken.add(slot)) {
                        throw new InputException("slot %d is outside the witness, or in two blocks", slot);
                    }
                }
            }
        }

        /** A block's numbers, for the labels that it reads. */
        public static List<Rational> row(Block block, Labeling key) {
            List<Rational> row = List.copyOf(block.values().apply(key));
            if (row.size() != block.slots().size()) {
                throw new IllegalStateException("a block gave " + row.size() + " numbers for "
                        + block.slots().size() + " slots");
            }
            return row;
        }

        /** The same, given the label of any point. */
        static List<Rational> row(Block block, IntPredicate label) {
            List<Integer> reads = block.reads();
            return row(block, Labeling.of(reads.size(), i -> label.test(reads.get(i))));
        }

        /** Some blocks as one, which has the sum of their numbers in each slot, and reads their points but for the fixed ones. */
        public static Block join(List<Block> blocks, Map<Integer, Boolean> fixed) {
            List<Integer> reads = Lists.flatMap(blocks, Block::reads).stream()
                    .filter(point -> !fixed.containsKey(point))
                    .distinct()
                    .toList();
            List<Integer> slots = List.copyOf(new LinkedHashSet<>(Lists.flatMap(blocks, Block::slots)));
            return new Block(reads, slots, labels -> {
                IntPredicate label =
                        point -> fixed.containsKey(point) ? fixed.get(point) : labels.get(reads.indexOf(point));
                Map<Integer, Rational> sums = new LinkedHashMap<>();
                for (Block block : blocks) {
                    Iterator<Rational> row = row(block, label).iterator();
                    block.slots().forEach(slot -> sums.merge(slot, row.next(), Rational::add));
                }
                return List.copyOf(sums.values());
            });
        }

        /** The same witnesses, with each of some disjoint pairs of blocks as one block, if that has few enough rows. */
        Blocked joining(List<List<Integer>> pairs, long mostRows) {
            List<Block> joined = new ArrayList<>();
            List<Integer> left = new ArrayList<>(Positions.upTo(blocks.size()));
            for (List<Integer> pair : pairs) {
                Block both = join(Lists.map(pair, blocks::get), Map.of());
                if (StrictMath.pow(2, both.reads().size()) <= mostRows) {
                    left.removeAll(pair);
                    joined.add(both);
                }
            }
            return new Blocked(base, Lists.concat(joined, Lists.map(left, blocks::get)));
        }

        /** The witness with one row of each block filled in. */
        Witness assemble(List<List<Rational>> rows) {
            List<Rational> parameters = new ArrayList<>(base.parameters());
            for (int b = 0; b < blocks.size(); b++) {
                List<Integer> slots = blocks.get(b).slots();
                for (int i = 0; i < slots.size(); i++) {
                    parameters.set(slots.get(i), rows.get(b).get(i));
                }
            }
            return new Witness(parameters);
        }

        @Override
        public Witness witness(Labeling labeling) {
            return assemble(Lists.map(blocks, block -> row(block, labeling::get)));
        }
    }
}
