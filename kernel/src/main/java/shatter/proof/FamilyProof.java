package shatter.proof;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.JsonObject;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * A witness for every labeling of a pattern, written out so that all can be checked at once: a base, to which each block
 * adds the row that its labels pick. Chains supply initial states.
 *
 * @param lifted whether the numbers are weights of the class's {@link Lifted#features}, in place of a witness
 * @param bits the precision to try first, or 0
 * @param order the degree of the polynomials in which to follow a chain's stages, or 0 for plain intervals
 */
public record FamilyProof(Witness base, boolean lifted, List<Addend> blocks, List<Chain> chains, int bits, int order)
        implements Statement {
    public static final int MAX_READS = 20;
    public static final int MAX_ORDER = 16;

    /** A block. The labels of {@code reads}, the first most significant, pick a row, whose numbers are added in the slots. */
    public record Addend(List<Integer> reads, List<Integer> slots, List<List<Rational>> rows) {
        public Addend {
            reads = List.copyOf(reads);
            slots = List.copyOf(slots);
            rows = rows.stream().map(List::copyOf).toList();
            int width = slots.size();
            if (reads.size() > MAX_READS) {
                throw new InputException("a block may read %d labels at most", MAX_READS);
            }
            if (rows.size() != 1 << reads.size() || rows.stream().anyMatch(row -> row.size() != width)) {
                throw new InputException(
                        "a block that reads %s needs %s of %s",
                        Text.count(reads.size(), "label"),
                        Text.count(1 << reads.size(), "row"),
                        Text.count(width, "number"));
            }
        }

        /** What the rows add at one place of {@code slots}. */
        public List<Rational> column(int place) {
            return Lists.map(rows, row -> row.get(place));
        }

        public int row(Labeling labeling) {
            return reads.stream().reduce(0, (row, point) -> 2 * row + (labeling.get(point) ? 1 : 0));
        }
    }

    public FamilyProof {
        blocks = List.copyOf(blocks);
        chains = List.copyOf(chains);
        if (order > MAX_ORDER) {
            throw new InputException("the order of a family may be %d at most", MAX_ORDER);
        }
    }

    /** The points that each block reads, and then each stage of each chain, which counts as a block of one label. */
    public List<List<Integer>> reads() {
        List<Chain.Stage> stages = Lists.flatMap(chains, Chain::stages);
        return Lists.concat(Lists.map(blocks, Addend::reads), Lists.map(stages, stage -> List.of(stage.point())));
    }

    /** Refuses a family that is not about these labelings of this problem. */
    public void requireFits(Problem problem, LabelPattern labelings) {
        List<Integer> free = Lists.where(labelings.size(), point -> !labelings.isFixed(point));
        if (labelings.size() != problem.size()
                || !reads().stream().flatMap(List::stream).sorted().toList().equals(free)) {
            throw new InputException("the blocks and chains of a family must read each * once, and nothing else");
        }
        if (!chains.isEmpty()) {
            RecurrentNet net =
                    problem.model().recurrent().orElseThrow(() -> new InputException("only a net can have chains"));
            requireChainsFit(Chain.states(net), net.steps(problem.dimension()));
        }
    }

    private void requireChainsFit(Map<String, OptionalInt> states, long steps) {
        Set<String> unused = new HashSet<>(states.keySet());
        Set<Integer> touched = touched();
        for (Chain chain : chains) {
            if (!chain.members().stream().allMatch(unused::remove)) {
                throw new InputException(
                        "the chain of %s names something that is no unit, or that a chain has already",
                        Text.quote(chain.unit()));
            }
            OptionalInt start = requireNonNull(states.get(chain.unit()));
            if (start.isEmpty() || touched.contains(start.getAsInt())) {
                throw new InputException(
                        "the chain of %s needs a free initial state that no block adds to", Text.quote(chain.unit()));
            }
            if (chain.stages().stream().anyMatch(stage -> stage.time() > steps)) {
                throw new InputException("the chain of %s goes on after the last step", Text.quote(chain.unit()));
            }
        }
    }

    /** The slots that some block adds to. */
    public Set<Integer> touched() {
        return blocks.stream().flatMap(block -> block.slots().stream()).collect(Collectors.toSet());
    }

    /** At least the sum of radius times |number| under any labeling, for a radius in each of the first slots. */
    public Rational reach(List<Rational> radii) {
        Rational[] least = base.parameters().toArray(Rational[]::new);
        Rational[] greatest = least.clone();
        for (Addend block : radii.isEmpty() ? List.<Addend>of() : blocks) {
            for (int column : Positions.upTo(block.slots().size())) {
                List<Rational> added = block.column(column);
                int slot = block.slots().get(column);
                least[slot] = least[slot].add(Collections.min(added));
                greatest[slot] = greatest[slot].add(Collections.max(added));
            }
        }
        return Rational.sum(Lists.of(
                radii.size(), j -> radii.get(j).multiply(Collections.max(List.of(least[j].negate(), greatest[j])))));
    }

    /** The base plus the rows that a labeling picks. It lacks the initial states that chains supply. */
    public Witness numbers(Labeling labeling) {
        List<Rational> numbers = new ArrayList<>(base.parameters());
        for (Addend block : blocks) {
            Iterator<Rational> row = block.rows().get(block.row(labeling)).iterator();
            block.slots().forEach(slot -> numbers.set(slot, numbers.get(slot).add(row.next())));
        }
        return new Witness(numbers);
    }

    @Override
    public JsonObject addTo(JsonObject entry, Problem problem) {
        return entry.put("family", FamilyJson.write(this, problem));
    }
}
