package shatter.theory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongFunction;
import shatter.Lists;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.bound.Patterns;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/**
 * Counts the labelings of a feedforward net of threshold, ReLU and linear units, layer by layer. docs/bounds.md has the
 * argument in full.
 *
 * <p>Once the {@link Patterns patterns} of the earlier units are fixed, a unit's sum lies in a known space of functions on
 * the points. A threshold source adds one dimension to it, a ReLU source as many as its own space has, and a linear source
 * its own space. Twins are units with the same gate, sources, bias and readers. The space that they hand on depends only on
 * the set of their patterns, to which the pattern of all zeros adds nothing. For thresholds with biases, whose readers
 * have biases too, a pattern and its complement hand on the same.
 */
final class LayerCount {
    private static final Set<Gate> HIDDEN = Set.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU);

    /** Past this, dimensions could overflow, and Warren's theorem gives far less. */
    private static final long MAX_DIMENSION = 100_000_000;

    private record Twins(Gate gate, boolean bias, BitSet sources, BitSet readers) {}

    /**
     * @param dimension not counting the constants
     * @param distinct at most this many points differ in what the functions depend on
     */
    private record Space(long dimension, boolean constants, long distinct) implements LongFunction<Overcount> {
        /** Its patterns. */
        @Override
        public Overcount apply(long points) {
            return Patterns.ofSpace(Overcount.of(Math.min(points, distinct)), dimension, constants);
        }
    }

    /** The sets of patterns that some twins can have. */
    private record Choice(Space space, int twins, boolean paired) implements LongFunction<Overcount> {
        @Override
        public Overcount apply(long points) {
            return space.apply(points).over(paired ? 2 : 1).less(1).choose(twins);
        }
    }

    private LayerCount() {}

    /** @param bits whether every coordinate is 0 or 1 */
    static Optional<CountBound> of(Wiring wiring, Feedforward circuit, boolean bits) {
        List<LongFunction<Overcount>> choices = new ArrayList<>();
        // By the first of some twins, the space that they hand on together.
        Map<Integer, Space> handed = new HashMap<>();
        for (Map.Entry<Twins, List<Integer>> group : twins(wiring, circuit).entrySet()) {
            Twins twins = group.getKey();
            int first = group.getValue().get(0);
            int size = group.getValue().size();
            boolean last = first == wiring.net().output();
            // A cut moves the level that the output's sum must pass, as a bias does.
            Space space = space(
                    wiring, twins.sources, twins.bias || (last && wiring.net().hasCut()), handed, bits);
            if (space.dimension > MAX_DIMENSION || !(last ? NetBounds.RISING : HIDDEN).contains(twins.gate)) {
                break;
            }
            if (last) {
                choices.add(space);
                return Optional.of(new CountBound(
                        CountBound.product(choices),
                        "Cover's count by layers",
                        "the product of the layers' sets of patterns"));
            }
            if (twins.gate == Gate.LINEAR) {
                handed.put(first, space);
                continue;
            }
            boolean threshold = twins.gate == Gate.THRESHOLD;
            boolean paired = threshold
                    && twins.bias
                    && twins.readers.stream()
                            .allMatch(reader -> wiring.unit(reader).bias());
            choices.add(new Choice(space, size, paired));
            long each = threshold ? 1 : space.dimension + (space.constants ? 1 : 0);
            handed.put(first, new Space(size * each, false, Long.MAX_VALUE));
        }
        return Optional.empty();
    }

    /** Each group comes after those that it reads, since a reader of one twin reads them all. */
    private static Map<Twins, List<Integer>> twins(Wiring wiring, Feedforward circuit) {
        List<BitSet> readers = Lists.of(wiring.units(), unit -> new BitSet());
        for (int unit : circuit.order()) {
            wiring.unitsRead(unit).forEach(source -> readers.get(source).set(unit));
        }
        Map<Twins, List<Integer>> groups = new LinkedHashMap<>();
        for (int index : circuit.order()) {
            RecurrentNet.Unit unit = wiring.unit(index);
            Twins twins = new Twins(unit.gate(), unit.bias(), wiring.sources(index), readers.get(index));
            groups.computeIfAbsent(twins, key -> new ArrayList<>()).add(index);
        }
        return groups;
    }

    private static Space space(Wiring wiring, BitSet sources, boolean bias, Map<Integer, Space> handed, boolean bits) {
        long dimension = 0;
        boolean constants = bias;
        boolean readsBits = true;
        for (int source : sources.stream().toArray()) {
            Space given = handed.get(source);
            if (source >= wiring.units()) {
                dimension++;
                readsBits &= bits;
            } else if (given != null) {
                dimension += given.dimension;
                constants |= given.constants;
                readsBits &= wiring.unit(source).gate() == Gate.THRESHOLD;
            }
        }
        return new Space(dimension, constants, readsBits && dimension < 62 ? 1L << dimension : Long.MAX_VALUE);
    }
}
