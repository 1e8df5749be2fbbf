package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.Checker;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Arithmetic;
import shatter.number.Rational;
import shatter.number.Unclear;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * Looks for a wrong labeling where a proof has failed: among some guesses, or in a small family among all. Only the plain checker's
 * word makes one a fault, or clears it.
 */
final class Suspects {
    private static final int MAX_ROWS_TRIED = 8;
    private static final int MAX_ENUMERATED_LABELS = 16;

    private final FamilyCheck check;
    private final Problem problem;
    private final FamilyProof family;
    private final List<List<Integer>> reads;

    /** Each labeling, with the points at which it may be wrong. */
    private final Map<Labeling, Set<Integer>> guesses = new LinkedHashMap<>();

    Suspects(FamilyCheck check) {
        this.check = check;
        this.problem = check.problem();
        this.family = check.family();
        this.reads = family.reads();
    }

    /** The labeling with these rows of some blocks, and the first row of the others. */
    Suspects add(Map<Integer, Integer> rows, List<Integer> points) {
        char[] labels = check.labelings().text().toCharArray();
        for (int block = 0; block < reads.size(); block++) {
            List<Integer> read = reads.get(block);
            String row = Labeling.at(rows.getOrDefault(block, 0), read.size()).text();
            IntStream.range(0, read.size()).forEach(i -> labels[read.get(i)] = row.charAt(i));
        }
        guesses.computeIfAbsent(new Labeling(new String(labels)), key -> new TreeSet<>())
                .addAll(points);
        return this;
    }

    /** The labelings that push a form to either end, given the row of one block. */
    <T> void addExtremes(Arithmetic<T> arithmetic, Form<T> form, int block, int row, int point) {
        for (int end = 0; end < 2; end++) {
            Map<Integer, Integer> rows = new HashMap<>();
            for (Form.Table<T> table : form.tables()) {
                rows.put(table.block, extreme(arithmetic, table.entries, end));
            }
            rows.put(block, row);
            add(rows, Lists.concat(block == Form.NO_BLOCK ? List.of() : reads.get(block), List.of(point)));
        }
    }

    /** The same for a gate's argument, on the first rows of the block that it was split on. */
    <T> void addGate(Arithmetic<T> arithmetic, Form<T> argument, int point) {
        if (!argument.isFixed()) {
            Form.Table<T> split = Form.widest(arithmetic, argument.tables());
            for (int row = 0; row < Math.min(MAX_ROWS_TRIED, split.entries.size()); row++) {
                addExtremes(arithmetic, argument, split.block, row, point);
            }
        }
    }

    private static <T> int extreme(Arithmetic<T> arithmetic, List<T> entries, int end) {
        try {
            List<Rational> ends =
                    Lists.map(entries, entry -> arithmetic.ends(entry).get(end));
            return ends.indexOf(end == 0 ? Collections.min(ends) : Collections.max(ends));
        } catch (Unclear e) {
            return 0;
        }
    }

    Doubt doubt(String reason) {
        // A chain names no witness, so there is none to reject.
        for (Labeling labeling : family.chains().isEmpty() ? guesses.keySet() : Set.<Labeling>of()) {
            List<Integer> points = List.copyOf(requireNonNull(guesses.get(labeling)));
            if (isInQuestion(labeling) && outcomesOn(points).apply(labeling) == Outcome.REJECTED) {
                Finding finding = new Checker(problem, check.precision())
                        .check(labeling, witness(labeling).orElseThrow());
                if (finding.outcome() == Outcome.REJECTED) {
                    return new Doubt(
                            finding.reason() + ", under the labeling " + labeling, List.of(labeling.text()), true);
                }
            }
        }
        return new Doubt(reason, guesses.keySet().stream().map(Labeling::text).toList(), false);
    }

    /** What the plain checker makes of a labeling's witness, on some of the points. */
    private Function<Labeling, Outcome> outcomesOn(List<Integer> points) {
        Checker plain = new Checker(problem.ungrouped().on(points), check.precision());
        return labeling -> witness(labeling)
                .map(witness -> plain.outcome(Labeling.of(points.size(), i -> labeling.get(points.get(i))), witness))
                .orElse(Outcome.UNDECIDED);
    }

    /**
     * Null if the witness of every labeling lies in the class and gives these points their labels. A tail is a share of all the
     * points, so there it is tried on all.
     *
     * @param open the doubt that remains if the family is large or has chains, or some witness is neither accepted nor rejected
     */
    @Nullable
    Doubt tryAll(List<Integer> asked, Doubt open) {
        List<Integer> free = Lists.flatMap(reads, read -> read);
        if (!family.chains().isEmpty() || free.size() > MAX_ENUMERATED_LABELS) {
            return open;
        }
        if (asked.isEmpty()) {
            return null;
        }
        List<Integer> points = problem.model().isHereditary() ? asked : Positions.upTo(problem.size());
        Function<Labeling, Outcome> outcomes = outcomesOn(points);
        char[] labels = check.labelings().text().toCharArray();
        Doubt left = null;
        for (int number = 0; number < 1 << free.size(); number++) {
            for (int i = 0; i < free.size(); i++) {
                labels[free.get(i)] = (number >> i & 1) == 0 ? '0' : '1';
            }
            Labeling labeling = new Labeling(new String(labels));
            Outcome outcome = outcomes.apply(labeling);
            if (outcome == Outcome.REJECTED && isInQuestion(labeling)) {
                guesses.put(labeling, Set.copyOf(points));
                return doubt(open.reason());
            }
            left = outcome == Outcome.REALIZED ? left : open;
        }
        return left;
    }

    /** A family also speaks of labelings that part a group or are not balanced. Those are not counted, so none can be rejected. */
    private boolean isInQuestion(Labeling labeling) {
        LabelPattern own = LabelPattern.of(Labeling.of(
                problem.labels(), i -> labeling.get(problem.pointsOf(List.of(i)).get(0))));
        return problem.onPoints(own).equals(LabelPattern.of(labeling))
                && problem.scope().countOf(own).signum() > 0;
    }

    private Optional<Witness> witness(Labeling labeling) {
        List<Rational> numbers;
        try {
            numbers = family.numbers(labeling).parameters();
        } catch (ArithmeticException e) {
            // A base and a row of hugely different size have a sum that cannot be written out.
            return Optional.empty();
        }
        if (!family.lifted()) {
            return Optional.of(new Witness(numbers));
        }
        return problem.model()
                .linear()
                .filter(model ->
                        !model.isOriented() || numbers.get(numbers.size() - 1).signum() < 0)
                .map(model -> model.witness(numbers));
    }
}
