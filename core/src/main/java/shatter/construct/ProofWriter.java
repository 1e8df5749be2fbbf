package shatter.construct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.fact.circuit.Family;
import shatter.model.AffineValues;
import shatter.model.Block;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Chain;
import shatter.proof.FamilyProof;
import shatter.solve.Vectors;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Positions;

/** Writes a recipe out as {@code family} entries that cover every labeling once. Like any proposal, they are then checked. */
public final class ProofWriter {
    /** Limit on the numbers in the rows of all entries. */
    private static final long MAX_NUMBERS = 8_000_000;

    /** Limit on the tables that the run of a net holds, which is about the labels of its affine blocks times its steps. */
    private static final long MAX_TABLES = 4_000_000;

    public record Entry(LabelPattern labelings, FamilyProof family) {}

    private final Recipe recipe;
    private final List<Rational> base;
    private final List<Chain> chains = new ArrayList<>();

    /** Here a block's numbers are added to the base, so several blocks may have one slot. */
    private final BlockLayout layout;

    /**
     * Quick, since it lists no rows.
     *
     * @throws InputException if the recipe has no proof within the limits
     */
    public ProofWriter(Recipe recipe) {
        this.recipe = recipe;
        Family.Blocked family = recipe.family() instanceof Family.Blocked blocked ? blocked : asOneBlock(recipe);
        base = new ArrayList<>(family.base().parameters());
        family.blocks().forEach(block -> block.slots().forEach(slot -> base.set(slot, Rational.ZERO)));
        List<Block> addends = new ArrayList<>();
        for (Block block : withoutChains(family.blocks())) {
            if (block.values() instanceof AffineValues affine) {
                addends.addAll(apart(block, affine.constant(), affine.steps()));
            } else {
                addends.add(block);
            }
        }
        Set<Integer> unread = new TreeSet<>(Positions.upTo(recipe.points().size()));
        family.blocks().forEach(block -> block.reads().forEach(unread::remove));
        unread.forEach(point -> addends.add(new Block(List.of(point), List.of(), labels -> List.of())));
        int digit = recipe.advice().digit();
        for (int first = 0; digit > 1 && first < recipe.points().size(); first += digit) {
            addends.add(new Block(Block.run(first, digit), List.of(), labels -> List.of()));
        }
        layout = BlockLayout.cheap(addends)
                .or(() -> BlockLayout.cheap(Lists.flatMap(addends, ProofWriter::apartIfAffine)))
                .orElseGet(() -> BlockLayout.of(addends, List.of()));
        requireWithinLimits(family);
    }

    private static Family.Blocked asOneBlock(Recipe recipe) {
        int points = recipe.points().size();
        requireListable(points);
        Witness first = recipe.witness(Labeling.at(0, points));
        List<Integer> slots = Positions.upTo(first.parameters().size());
        Block all = new Block(
                Positions.upTo(points), slots, labels -> recipe.witness(labels).parameters());
        return new Family.Blocked(first, List.of(all));
    }

    /** A chain stands in for a block that sets only its unit's initial state, from labels that no other block reads. */
    private List<Block> withoutChains(List<Block> blocks) {
        Map<Integer, Integer> readers = new HashMap<>();
        blocks.forEach(block -> block.reads().forEach(point -> readers.merge(point, 1, Integer::sum)));
        List<Block> left = new ArrayList<>(blocks);
        Map<String, OptionalInt> states =
                recipe.problem().model().recurrent().map(Chain::states).orElse(Map.of());
        for (Chain chain : recipe.chains()) {
            List<Integer> start = states.getOrDefault(chain.unit(), OptionalInt.empty()).stream()
                    .boxed()
                    .toList();
            List<Integer> reads =
                    chain.stages().stream().map(Chain.Stage::point).sorted().toList();
            if (reads.stream().allMatch(point -> readers.getOrDefault(point, 0) == 1)
                    && left.removeIf(block -> block.slots().equals(start)
                            && block.reads().stream().sorted().toList().equals(reads))) {
                chains.add(chain);
            }
        }
        return left;
    }

    /** A block for the constant, and one for each label. */
    private static List<Block> apart(Block block, List<Rational> constant, List<List<Rational>> steps) {
        List<Rational> zeros = Collections.nCopies(constant.size(), Rational.ZERO);
        List<Block> parts = new ArrayList<>(List.of(new Block(List.of(), block.slots(), labels -> constant)));
        for (int i : Positions.upTo(steps.size())) {
            parts.add(new Block(
                    List.of(block.reads().get(i)), block.slots(), labels -> labels.get(0) ? steps.get(i) : zeros));
        }
        return parts;
    }

    private static List<Block> apartIfAffine(Block block) {
        int size = block.reads().size();
        if (size < 2 || size > BlockLayout.MAX_READS) {
            return List.of(block);
        }
        List<Rational> constant = Family.Blocked.row(block, Labeling.at(0, size));
        List<List<Rational>> steps = Lists.of(
                size, i -> Vectors.subtract(Family.Blocked.row(block, Labeling.of(size, j -> j == i)), constant));
        Block guess = Block.affine(block.reads(), block.slots(), constant, steps);
        boolean agrees = IntStream.range(0, 1 << size)
                .mapToObj(row -> Labeling.at(row, size))
                .allMatch(labels -> guess.values().apply(labels).equals(Family.Blocked.row(block, labels)));
        return agrees ? apart(block, constant, steps) : List.of(block);
    }

    private static void requireListable(int labels) {
        if (labels > BlockLayout.MAX_READS) {
            throw new InputException(
                    "some numbers depend on %,d labels together, and a proof lists the rows of %d at most. It takes longer"
                            + " blocks only if they are affine, or chains. Try run --sample 1000.",
                    labels, BlockLayout.MAX_READS);
        }
    }

    private void requireWithinLimits(Family.Blocked family) {
        long numbers = 0;
        for (Block block : layout.blocks(0)) {
            requireListable(block.reads().size());
            numbers += ((long) layout.entries() * block.slots().size())
                    << block.reads().size();
        }
        if (numbers > MAX_NUMBERS) {
            throw new InputException("the proof would list %,d numbers; the limit is %,d", numbers, MAX_NUMBERS);
        }
        Problem problem = recipe.problem();
        long steps = problem.model()
                .recurrent()
                .map(net -> net.steps(problem.dimension()))
                .orElse(0L);
        long tables = family.blocks().stream()
                .filter(block -> block.values() instanceof AffineValues)
                .mapToLong(block ->
                        block.reads().size() * Math.min(steps, block.reads().size()))
                .sum();
        if (tables > MAX_TABLES) {
            throw new InputException(
                    "the affine blocks need %,d tables, a block's length times that length or the steps if they are"
                            + " fewer; the limit for a proof is %,d",
                    tables, MAX_TABLES);
        }
    }

    /** The rows of all blocks and stages, over all entries. */
    public long rows() {
        long each =
                chains.stream().mapToLong(chain -> 2L * chain.stages().size()).sum();
        for (Block block : layout.blocks(0)) {
            each += block.reads().isEmpty() ? 0 : 1L << block.reads().size();
        }
        return each * layout.entries();
    }

    /** The entries as lines of a certificate. */
    public List<String> lines() {
        return Lists.map(entries(), entry -> Certificate.entry(recipe.problem(), entry.labelings, entry.family));
    }

    public List<Entry> entries() {
        return Lists.of(layout.entries(), this::entry);
    }

    private Entry entry(int number) {
        char[] pattern = "*".repeat(recipe.points().size()).toCharArray();
        layout.labels(number).forEach((point, label) -> pattern[point] = label ? '1' : '0');
        List<Rational> numbers = new ArrayList<>(base);
        List<FamilyProof.Addend> blocks = new ArrayList<>();
        for (Block block : layout.blocks(number)) {
            int size = block.reads().size();
            List<List<Rational>> rows =
                    Lists.of(1 << size, row -> block.values().apply(Labeling.at(row, size)));
            // A number that is the same in every row belongs to the base.
            List<Integer> varying = new ArrayList<>();
            for (int column : Positions.upTo(block.slots().size())) {
                Rational first = rows.get(0).get(column);
                int slot = block.slots().get(column);
                if (rows.stream().allMatch(row -> row.get(column).equals(first))) {
                    numbers.set(slot, numbers.get(slot).add(first));
                } else {
                    varying.add(column);
                }
            }
            if (size > 0) {
                List<Integer> slots = Lists.map(varying, block.slots()::get);
                blocks.add(new FamilyProof.Addend(
                        block.reads(), slots, Lists.map(rows, row -> Lists.map(varying, row::get))));
            }
        }
        int order = chains.isEmpty() ? 0 : recipe.advice().order();
        return new Entry(
                new LabelPattern(new String(pattern)),
                new FamilyProof(
                        new Witness(numbers),
                        false,
                        blocks,
                        chains,
                        recipe.advice().bits(),
                        order));
    }
}
