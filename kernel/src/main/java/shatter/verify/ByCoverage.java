package shatter.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.check.CheckedEntry;
import shatter.check.margin.Bracket;
import shatter.model.Problem;
import shatter.space.LabelPattern;
import shatter.space.Scope;

/**
 * Adds up claims about patterns. Each holds for all its own labelings, so if no two patterns share a labeling, the sums count
 * distinct labelings. Nothing is said of a labeling that no pattern holds.
 */
public final class ByCoverage extends Verifier<CheckedEntry> {
    private static final int MAX_REPORTED = 10;

    private final String source;
    private final Scope scope;
    private final Consumer<String> faults;
    private final Coverage coverage;
    private final List<Bracket> margins = new ArrayList<>();
    private Counts counts = Counts.NONE;
    private @Nullable Failure failure;
    private long failures;

    /** @param faults hears of the first few lines that fail */
    public ByCoverage(String source, Problem problem, Consumer<String> faults) {
        this.source = source;
        this.scope = problem.scope();
        this.faults = faults;
        this.coverage = new Coverage(scope);
    }

    @Override
    void take(Line line, CheckedEntry entry, double seconds) {
        if (entry.isMalformed()) {
            throw new InputException("%s: %s", line.place(), entry.reason());
        }
        if (!entry.scope().equals(scope)) {
            throw new IllegalStateException("an entry was checked for other labelings");
        }
        if (entry.failed() && ++failures <= MAX_REPORTED) {
            faults.accept(
                    line.place() + ": " + new Failure(entry.labelings(), entry.outcome(), entry.reason()).describe());
        }
        failure = Failure.after(failure, line.number(), entry);
        coverage.add(line.number(), new LabelPattern(entry.labelings()));
        counts = counts.plus(Counts.of(entry));
        entry.margin().ifPresent(margins::add);
    }

    /** @throws ClaimFailure if two entries overlap */
    @Override
    public Conclusion conclude() {
        if (failures > MAX_REPORTED) {
            faults.accept("and " + Text.count(failures - MAX_REPORTED, "more line"));
        }
        coverage.requireApart(source);
        return new Conclusion(scope, counts, failure, margins, OptionalInt.empty());
    }
}
