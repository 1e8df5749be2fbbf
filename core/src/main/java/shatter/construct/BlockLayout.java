package shatter.construct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.fact.circuit.Family;
import shatter.model.Block;
import shatter.space.Labeling;

/**
 * How blocks that may share labels become blocks that do not. A shared label is either fixed, which doubles the entries of the
 * proof, or makes its readers one block, which multiplies their rows.
 *
 * @param fixed the labels that each entry fixes
 * @param groups the blocks that become one
 */
record BlockLayout(List<Integer> fixed, List<List<Block>> groups) {
    static final int MAX_READS = 16;
    private static final int MAX_FIXED = 4;

    /** So few labels may always be joined. */
    private static final int FEW = 6;

    /** The layout in which joining costs little, if fixing a few labels gives one. */
    static Optional<BlockLayout> cheap(List<Block> blocks) {
        for (List<Integer> fixed = new ArrayList<>(); fixed.size() <= MAX_FIXED; ) {
            BlockLayout layout = of(blocks, List.copyOf(fixed));
            Optional<Integer> busiest =
                    layout.groups.stream().flatMap(layout::worthFixing).findFirst();
            if (busiest.isEmpty()) {
                return Optional.of(layout);
            }
            fixed.add(busiest.get());
        }
        return Optional.empty();
    }

    /** If a group reads many labels, and more than any one of its blocks does, the label that most of them read. */
    private Stream<Integer> worthFixing(List<Block> group) {
        List<List<Integer>> reads = Lists.map(group, block -> free(block, fixed));
        Map<Integer, Integer> readers = new TreeMap<>();
        reads.forEach(points -> points.forEach(point -> readers.merge(point, 1, Integer::sum)));
        return readers.size() > FEW && reads.stream().allMatch(points -> points.size() < readers.size())
                ? Stream.of(Collections.max(readers.keySet(), Comparator.comparing(readers::get)))
                : Stream.empty();
    }

    static BlockLayout of(List<Block> blocks, List<Integer> fixed) {
        Map<Integer, List<Block>> readers = new HashMap<>();
        for (Block block : blocks) {
            free(block, fixed)
                    .forEach(point -> readers.computeIfAbsent(point, key -> new ArrayList<>())
                            .add(block));
        }
        Set<Block> placed = Collections.newSetFromMap(new IdentityHashMap<>());
        List<List<Block>> groups = new ArrayList<>();
        for (Block first : blocks) {
            if (placed.add(first)) {
                List<Block> members = new ArrayList<>(List.of(first));
                for (int i = 0; i < members.size(); i++) {
                    free(members.get(i), fixed).stream()
                            .flatMap(point ->
                                    Stream.ofNullable(readers.remove(point)).flatMap(List::stream))
                            .filter(placed::add)
                            .forEachOrdered(members::add);
                }
                groups.add(members);
            }
        }
        return new BlockLayout(fixed, groups);
    }

    private static List<Integer> free(Block block, List<Integer> fixed) {
        return block.reads().stream()
                .filter(point -> !fixed.contains(point))
                .distinct()
                .toList();
    }

    int entries() {
        return 1 << fixed.size();
    }

    /** The labels that one entry fixes, by point. */
    Map<Integer, Boolean> labels(int entry) {
        Labeling labels = Labeling.at(entry, fixed.size());
        return fixed.stream().collect(Collectors.toMap(point -> point, point -> labels.get(fixed.indexOf(point))));
    }

    /** The blocks of one entry. Those of any other have the same reads and slots. */
    List<Block> blocks(int entry) {
        Map<Integer, Boolean> labels = labels(entry);
        return Lists.map(groups, group -> Family.Blocked.join(group, labels));
    }
}
