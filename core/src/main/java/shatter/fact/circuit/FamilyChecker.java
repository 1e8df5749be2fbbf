package shatter.fact.circuit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lazy;
import shatter.Lists;
import shatter.check.Checker;
import shatter.check.Labels;
import shatter.check.Ladder;
import shatter.check.Outcome;
import shatter.leaves.Sample;
import shatter.model.Block;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Unclear;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * Checks a family's witness for each labeling, sharing work between labelings. It tries, in order:
 *
 * <ol>
 *   <li>{@link RowTables}, where the blocks are small beside the number of labelings;
 *   <li>the unfolded {@link UnfoldedModel}, at rising precision;
 *   <li>the plain {@link Checker}, whose answer is final.
 * </ol>
 *
 * All savings come from the model's graph and the family's numbers. Not for use by two threads at once.
 */
public final class FamilyChecker {

    private static final int MAX_JOINED_ROWS = 4096;

    private final Problem problem;
    private final Family family;
    private final Checker plain;
    private final List<Rows> blocks = new ArrayList<>();

    /** By slot, the block that fills it, if any does. */
    private final Map<Integer, Rows> owners = new HashMap<>();

    /** The restrictions that depend on the labeling. */
    private final List<Model.Restriction> varying = new ArrayList<>();

    private @Nullable UnfoldedModel circuit;
    private @Nullable RowTables tables;
    private Ladder<Evaluator<?>> ladder = new Ladder<>(List.of());

    /**
     * Where the tables leave entries unknown, blocks that meet in the circuit are joined and tried again. An interval around
     * their joint rows keeps cancellations that two separate intervals lose.
     *
     * @param labelings how many will be checked in all, which decides what is worth preparing
     */
    public static FamilyChecker of(Problem problem, Family family, Precision precision, long labelings) {
        FamilyChecker first = new FamilyChecker(problem, family, precision, labelings);
        FamilyChecker checker = first;
        while (checker.tables != null
                && !checker.isTabulated()
                && checker.circuit != null
                && checker.family instanceof Family.Blocked blocked) {
            Family.Blocked joined =
                    blocked.joining(checker.circuit.meetings(), Math.min(MAX_JOINED_ROWS, labelings / 16));
            if (joined.blocks().size() == blocked.blocks().size()) {
                break;
            }
            checker = new FamilyChecker(problem, joined, precision, labelings);
        }
        return checker.isTabulated() ? checker : first;
    }

    private FamilyChecker(Problem problem, Family family, Precision precision, long labelings) {
        this.problem = problem;
        this.family = family;
        this.plain = new Checker(problem, precision);
        if (family instanceof Family.Blocked blocked) {
            for (Block block : blocked.blocks()) {
                Rows rows = new Rows(block, blocked.blocks().size());
                blocks.add(rows);
                block.slots().forEach(slot -> owners.put(slot, rows));
            }
            prepare(blocked, precision, labelings);
        }
    }

    private void prepare(Family.Blocked blocked, Precision precision, long labelings) {
        List<Rational> base = blocked.base().parameters();
        if (!problem.model().admits(base.size(), problem.dimension())) {
            return;
        }
        for (Model.Restriction restriction : problem.model().restrictions(base.size(), problem.dimension())) {
            if (restriction.slots().stream().anyMatch(owners::containsKey)) {
                varying.add(restriction);
            } else if (!restriction.holds(base::get)) {
                return;
            }
        }
        UnfoldedModel unfolded = UnfoldedModel.unfold(problem, blocked).orElse(null);
        if (unfolded == null) {
            return;
        }
        circuit = unfolded;
        ladder = new Ladder<>(
                Lists.map(precision.ladder(), arithmetic -> new Evaluator<>(unfolded, blocks, arithmetic)));
        if (worthTabulating(labelings)
                && hasEveryRow()
                && varying.stream().allMatch(restriction -> holdsOnEveryRow(restriction, base))) {
            tabulate(unfolded);
        }
    }

    private boolean worthTabulating(long labelings) {
        return Set.copyOf(Lists.flatMap(blocks, Rows::reads)).containsAll(Positions.upTo(problem.size()))
                && blocks.stream().allMatch(rows -> rows.count() > 0 && rows.count() <= labelings / 4);
    }

    private boolean hasEveryRow() {
        try {
            blocks.forEach(rows -> IntStream.range(0, rows.count()).forEach(rows::at));
            return true;
        } catch (RuntimeException e) {
            // Going labeling by labeling meets the same failure, and can then name the labeling.
            return false;
        }
    }

    /** A restriction on the slots of two blocks is not tried. */
    private boolean holdsOnEveryRow(Model.Restriction restriction, List<Rational> base) {
        List<Rows> involved = restriction.slots().stream()
                .map(owners::get)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Rows rows = involved.get(0);
        List<Integer> slots = rows.block.slots();
        return involved.size() == 1
                && IntStream.range(0, rows.count())
                        .mapToObj(rows::at)
                        .allMatch(row -> restriction.holds(
                                slot -> owners.containsKey(slot) ? row.get(slots.indexOf(slot)) : base.get(slot)));
    }

    /** Starts at the precision that single labelings need, and goes up while that makes more entries clear. */
    private void tabulate(UnfoldedModel unfolded) {
        Sample probes = new Sample(2, 0);
        for (int i = 0; i < probes.size(); i++) {
            Labeling labeling = probes.draw(i, problem.size());
            onCircuit(unfolded, labeling, rows(labeling));
        }
        for (Evaluator<?> evaluator : ladder.remaining()) {
            RowTables next;
            try {
                next = new RowTables(problem.model(), unfolded, blocks, evaluator);
            } catch (Unclear e) {
                return;
            }
            if (tables != null && next.unknown() >= tables.unknown()) {
                return;
            }
            tables = next;
            if (next.unknown() == 0) {
                return;
            }
        }
    }

    /** Whether every labeling is settled by look-ups alone. */
    public boolean isTabulated() {
        return tables != null && tables.unknown() == 0;
    }

    /**
     * The labelings from this number on that the tables decide, as far as they go in one batch.
     *
     * @param counted the outcomes to go on through
     */
    public Stretch lookUp(long first, long end, Predicate<Outcome> counted) {
        return tables == null
                ? new Stretch(problem, first, 0, 0)
                : tables.stretch(problem, first, end, counted.test(Outcome.REALIZED), counted.test(Outcome.REJECTED));
    }

    public Judgement check(Labeling labeling) {
        if (!(family instanceof Family.Blocked blocked)) {
            Witness witness = family.witness(labeling);
            return new Judgement(problem, labeling, plain.outcome(labeling, witness), () -> witness);
        }
        Outcome outcome = tables == null ? Outcome.UNDECIDED : tables.lookUp(labeling);
        if (outcome != Outcome.UNDECIDED) {
            return new Judgement(problem, labeling, outcome, () -> blocked.assemble(rows(labeling)));
        }
        List<List<Rational>> rows = rows(labeling);
        Lazy<Witness> witness = new Lazy<>(() -> blocked.assemble(rows));
        if (circuit != null
                && (tables != null
                        || varying.stream()
                                .allMatch(limit -> limit.holds(witness.get().parameters()::get)))) {
            outcome = onCircuit(circuit, labeling, rows);
        }
        if (outcome == Outcome.UNDECIDED) {
            outcome = plain.outcome(labeling, witness.get());
        }
        return new Judgement(problem, labeling, outcome, witness);
    }

    private Outcome onCircuit(UnfoldedModel unfolded, Labeling labeling, List<List<Rational>> rows) {
        return ladder.climb(evaluator -> {
            for (int b = 0; b < rows.size(); b++) {
                evaluator.load(b, rows.get(b));
            }
            evaluator.run(unfolded.shared());
            return Labels.judge(problem.model(), problem.size(), evaluator::sign, labeling::get);
        });
    }

    private List<List<Rational>> rows(Labeling labeling) {
        return Lists.map(blocks, block -> block.of(labeling));
    }
}
