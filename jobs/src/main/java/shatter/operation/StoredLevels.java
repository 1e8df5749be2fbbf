package shatter.operation;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Text;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.Levels;
import shatter.check.symmetry.FalseClaim;
import shatter.model.Problem;
import shatter.proof.OrderType;
import shatter.search.Batch;
import shatter.search.Rounds;
import shatter.search.plane.LevelGrowth;
import shatter.store.InstanceResult;
import shatter.store.OrderTypeLog;
import shatter.store.Results;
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

    private OrderTypeLog log() {
        return new OrderTypeLog(results, requireNonNull(row.enumeration()), problem.model());
    }

    /** Streams the entries of one that is whole. */
    void write(Consumer<String> out) {
        log().entries(row, out);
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
        } catch (OrderTypeLog.Broken | FalseClaim | InputException e) {
            return Optional.of("the dimension of " + Text.printable(Text.title(row.name(), row.params()))
                    + " is not proved: " + e.getMessage());
        }
    }

    private void recheck(Rounds rounds) {
        Recheck recheck = new Recheck(rounds, Levels.about(problem));
        log().read(recheck::take);
        recheck.flush();
        int ceiling = recheck.levels.ceiling();
        require(recheck.levels.sizes().equals(row.survivors()), "its levels have other sizes");
        require(!row.exact() || row.dimension() == ceiling, "its levels allow " + Text.count(ceiling, "point"));
        // An instance that has since been run again and left open is reported as such.
        int size = PlaneDimension.shattered(set);
        require(
                size == row.dimension() || set.verdict() == Verdict.UNFINISHED || set.verdict() == Verdict.INCONCLUSIVE,
                "its instance shatters " + Text.count(size, "point"));
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new FalseClaim(otherwise);
        }
    }

    private final class Recheck {
        private final Rounds rounds;
        private final Levels levels;
        private final List<OrderTypeRow> waiting = new ArrayList<>();
        private long characters;

        Recheck(Rounds rounds, Levels levels) {
            this.rounds = rounds;
            this.levels = levels;
        }

        void take(OrderTypeRow step) {
            if (step.entry() == null) {
                require(!isWhole(), "step " + step.step() + " lacks its trees");
                flush();
                OrderTypeLog.restore(levels, step);
                return;
            }
            waiting.add(step);
            characters += step.entry().length();
            if (characters > Verifier.batchCharacters(rounds.slots())) {
                flush();
            }
        }

        void flush() {
            if (waiting.isEmpty()) {
                return;
            }
            List<String> entries =
                    waiting.stream().map(step -> requireNonNull(step.entry())).toList();
            List<Verifier.Checked<CheckedGrowth>> checked = Batch.check(
                    rounds,
                    LevelGrowth.rule(problem.model()),
                    entries,
                    "rechecking " + set.title() + ": " + LevelGrowth.progress(levels));
            for (int i = 0; i < waiting.size(); i++) {
                List<String> found = levels.add(checked.get(i).get()).stream()
                        .map(OrderType::toString)
                        .toList();
                require(
                        found.equals(waiting.get(i).types()),
                        "the survivors of step " + waiting.get(i).step() + " are not those of its trees");
            }
            waiting.clear();
            characters = 0;
        }
    }
}
