package shatter.operation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.SharedLemmas;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.Catalog;
import shatter.construct.ConstructionFailure;
import shatter.construct.ProofWriter;
import shatter.construct.Recipe;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.search.Chunk;
import shatter.search.Restatement;
import shatter.space.LabelPattern;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.store.row.Mode;
import shatter.verify.Verdict;

/**
 * A stored instance as a certificate file, with the fullest proof there is: its kept entries if they prove all that was counted,
 * and otherwise its orbits or its construction's family.
 */
public final class Export {
    private final Results stored;
    private final InstanceResult result;
    private final Problem problem;
    private final boolean multipliers;
    private final Optional<StoredLevels> levels;

    // What a first pass over the kept entries finds.
    private int format;
    private BigInteger covered = BigInteger.ZERO;
    private BigInteger decided = BigInteger.ZERO;
    private boolean restates;

    /** @param multipliers whether to work out the multipliers of the refutations that were kept as their supports */
    public Export(Results stored, InstanceResult result, Problem problem, boolean multipliers) {
        this.stored = stored;
        this.result = result;
        this.problem = problem;
        this.multipliers = multipliers;
        this.levels = StoredLevels.of(stored, result, problem);
        this.format = orderTypes().isPresent() ? 3 : Certificate.formatOf(problem);
        stored.entries(result, this::note);
    }

    /** The upper bound in the plane, if the file has it. */
    public Optional<StoredLevels> orderTypes() {
        return levels.filter(StoredLevels::isWhole);
    }

    private void note(Chunk.Kept entry) {
        BigInteger count = problem.scope().countOf(new LabelPattern(entry.labeling()));
        covered = covered.add(count);
        if (entry.outcome() == Outcome.REALIZED || entry.outcome() == Outcome.IMPOSSIBLE) {
            decided = decided.add(count);
        }
        if (isRestated(entry)) {
            restates = true;
        } else if (format < Certificate.LATEST_FORMAT) {
            format = Math.max(format, Certificate.formatOf(entry.entry()));
        }
    }

    private boolean isRestated(Chunk.Kept entry) {
        return multipliers && entry.outcome() == Outcome.IMPOSSIBLE && Certificate.isOfKind(entry.entry(), "support");
    }

    /**
     * @param out takes the lines of the file
     * @return what the reader of the file should know
     */
    public List<String> write(Consumer<String> out) {
        List<String> notices = new ArrayList<>();
        boolean unfinished = result.verdict() == Verdict.UNFINISHED;
        if (unfinished) {
            notices.add("this instance is unfinished");
        }
        if (levels.isPresent() && orderTypes().isEmpty()) {
            notices.add("the order types were not all kept, so this lacks the upper bound; run it with --keep all");
        }
        boolean allKept =
                decided.equals(result.counts().realized().add(result.counts().impossible()));
        Optional<Stream<String>> whole = allKept && !unfinished ? Optional.empty() : orbits().or(this::family);
        if (whole.isPresent()) {
            out.accept(new Certificate.Header(Certificate.withLaterEntries(problem), problem).line());
            whole.get().forEachOrdered(out);
            return notices;
        }
        writeKept(out);
        if (!allKept) {
            notices.add("not all certificates were kept: these cover " + Text.number(covered) + " of "
                    + Text.number(result.counts().total())
                    + " labelings. Run it " + (result.instance().byOrbits() ? "without --keep none" : "with --keep all")
                    + ", or check these with verify --partial");
        } else if (result.labelings().isSample()) {
            notices.add("this is a sample, so check it with verify --partial");
        } else if (!covered.equals(result.labelings().count())) {
            notices.add("some labelings that are not decided have no entry, so check it with verify --partial");
        }
        return notices;
    }

    /** A sample's repeats are written once. */
    private void writeKept(Consumer<String> out) {
        UnaryOperator<String> restate = restates ? new Restatement(problem)::withMultipliers : UnaryOperator.identity();
        out.accept(new Certificate.Header(format, problem).line());
        orderTypes().ifPresent(upper -> upper.write(out));
        Consumer<String> lines = SharedLemmas.citing(out);
        Set<String> drawn = new HashSet<>();
        stored.entries(result, entry -> {
            if (!result.labelings().isSample() || drawn.add(entry.labeling())) {
                lines.accept(isRestated(entry) ? restate.apply(entry.entry()) : entry.entry());
            }
        });
    }

    private Optional<Stream<String>> orbits() {
        return result.instance().byOrbits() && result.instance().keepsAny()
                ? Optional.of(stored.orbitEntries(result))
                : Optional.empty();
    }

    /** The family of a construction whose run realized every labeling. */
    private Optional<Stream<String>> family() {
        InstanceRow row = result.instance();
        if (row.kind() != InstanceKind.CONSTRUCTION
                || row.mode() != Mode.EXHAUSTIVE
                || result.verdict() != Verdict.SHATTERED) {
            return Optional.empty();
        }
        List<String> entries;
        try {
            Recipe recipe = Catalog.build(row.name(), row.params());
            if (!Certificate.header(recipe.problem()).equals(Certificate.header(problem))) {
                return Optional.empty();
            }
            entries = new ProofWriter(recipe).lines();
        } catch (InputException | ConstructionFailure e) {
            // Its plug-in is absent or has changed, or it has no family within the limits.
            return Optional.empty();
        }
        // The run showed that the witnesses are right, but not that the rule for families can see it.
        EntryChecker checker =
                new EntryChecker(problem, new Precision(Math.max(row.precision(), Precision.DEFAULT.ceiling())));
        return entries.stream().allMatch(entry -> checker.check(entry).outcome() == Outcome.REALIZED)
                ? Optional.of(entries.stream())
                : Optional.empty();
    }
}
