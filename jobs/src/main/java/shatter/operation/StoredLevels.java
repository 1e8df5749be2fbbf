package shatter.operation;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.check.FalseClaim;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.Levels;
import shatter.model.Problem;
import shatter.proof.OrderType;
import shatter.search.Batch;
import shatter.search.Rounds;
import shatter.search.plane.LevelGrowth;
import shatter.store.Enumeration;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.RowChain;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.OrderTypeRow;
import shatter.verify.Verdict;
import shatter.verify.Verifier;

/**
 * A finished enumeration of order types, for an export or the audit.
 *
 * @param set the instance that its row names
 * @param problem that instance's, whose class the order types are of
 */
public record StoredLevels(Results results, DimensionRow row, InstanceResult set, Problem problem) {
    /** The one that goes with an instance, if there is any. */
    public static Optional<StoredLevels> of(Results results, InstanceResult set, Problem problem) {
        return results.rows(Format.DIMENSIONS).stream()
                .filter(row -> row.enumeration() != null && set.id().equals(row.instance()))
                .findFirst()
                .map(row -> new StoredLevels(results, row, set, problem));
    }

    /** Whether the trees of all levels were kept, so that the upper bound can be checked again. */
    public boolean isWhole() {
        return row.keepsAllTrees();
    }

    /** Streams the entries of one that is whole. */
    void write(Consumer<String> out) {
        Enumeration.entries(results, row, problem.model(), out);
    }

    /**
     * Takes the kept trees through the checker again, and compares their children with the stored survivors. Where trees were not
     * kept, it can only see that the rows are unaltered and leave no parent out.
     *
     * @return the first thing that is wrong
     */
    Optional<String> fault(Rounds rounds) {
        try {
            recheck(rounds);
            return Optional.empty();
        } catch (RowChain.Broken | FalseClaim | InputException e) {
            return Optional.of("the dimension of " + Text.printable(Text.title(row.name(), row.params()))
                    + " is not proved: " + e.getMessage());
        }
    }

    private void recheck(Rounds rounds) {
        Levels levels = Levels.about(problem);
        Enumeration.stored(results, row, problem.model()).forEachOrdered(steps -> recheckFile(rounds, levels, steps));
        int ceiling = levels.ceiling();
        FalseClaim.unless(levels.sizes().equals(row.survivors()), "its levels have other sizes");
        FalseClaim.unless(
                !row.exact() || row.dimension() == ceiling, "its levels allow " + Text.count(ceiling, "point"));
        // An instance that has since been run again and left open is reported as such.
        int size = PlaneDimension.shattered(set);
        FalseClaim.unless(
                size == row.dimension() || set.verdict() == Verdict.UNFINISHED || set.verdict() == Verdict.INCONCLUSIVE,
                "its instance shatters " + Text.count(size, "point"));
    }

    /** A file's rows are too many to send at once. */
    private void recheckFile(Rounds rounds, Levels levels, List<OrderTypeRow> steps) {
        long characters = 0;
        for (int first = 0, end = 1; end <= steps.size(); end++) {
            characters +=
                    Objects.requireNonNullElse(steps.get(end - 1).entry(), "").length();
            if (end == steps.size() || characters >= Verifier.batchCharacters(rounds.slots())) {
                recheck(rounds, levels, steps.subList(first, end));
                first = end;
                characters = 0;
            }
        }
    }

    private void recheck(Rounds rounds, Levels levels, List<OrderTypeRow> steps) {
        List<String> entries =
                steps.stream().map(OrderTypeRow::entry).filter(Objects::nonNull).toList();
        String status = "rechecking " + set.title() + ": " + LevelGrowth.progress(levels);
        Iterator<Verifier.Checked<CheckedGrowth>> checked = entries.isEmpty()
                ? Collections.emptyIterator()
                : Batch.check(rounds, LevelGrowth.rule(problem.model()), entries, status)
                        .iterator();
        for (OrderTypeRow step : steps) {
            if (step.entry() == null) {
                FalseClaim.unless(!isWhole(), "step " + step.step() + " lacks its trees");
                Enumeration.restore(levels, step);
            } else {
                List<String> found = Lists.map(levels.add(checked.next().get()), OrderType::toString);
                FalseClaim.unless(
                        found.equals(step.types()),
                        "the survivors of step " + step.step() + " are not those of its trees");
            }
        }
    }
}
