package shatter.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.check.Outcome;
import shatter.input.ReadingNotes;
import shatter.json.JsonObject;
import shatter.model.ModelForm;
import shatter.space.Scope;
import shatter.store.InstanceResult;
import shatter.store.format.Format;
import shatter.store.row.InstanceKind;
import shatter.store.row.RecordRow;
import shatter.store.row.SummaryRow;
import shatter.verify.ClaimFailure;
import shatter.verify.Counts;

/** Prints instances: their summary rows as JSON, or a table with notes on what needs them. */
final class Summaries {
    private Summaries() {}

    /** @throws ClaimFailure afterwards, if a result contradicts its upper bound */
    static void print(Session session, List<InstanceResult> results, boolean json) {
        if (json) {
            results.forEach(result -> session.printJson(Format.json(result.summary())));
        } else {
            printTable(session.out, results, true);
            session.printFactorsLeftOut();
        }
        results.forEach(Summaries::requireWithinBounds);
    }

    static void requireWithinBounds(InstanceResult result) {
        if (result.contradiction().isPresent()) {
            throw new ClaimFailure(result.contradiction().get());
        }
    }

    /** The upper bound is the record's, which holds among all points. The instance's own may hold only for points like its own. */
    static JsonObject json(RecordRow row, @Nullable InstanceResult instance) {
        JsonObject summary = instance == null
                ? JsonObject.of("instance", null)
                        .put("name", row.name())
                        .put("params", row.params())
                        .put("points", 0)
                : Format.json(instance.summary());
        return summary.put("upper_bound", row.upperBound())
                .put("exact", row.exact())
                .put("largest_coordinate", row.largestCoordinate())
                .put("next_missing", row.nextMissing());
    }

    /** @param withFailures false if the failures have been named already */
    static void printTable(PrintWriter out, List<InstanceResult> results, boolean withFailures) {
        Counts all = results.stream()
                .map(InstanceResult::counts)
                .reduce(Counts::plus)
                .orElseThrow();
        boolean grouped = results.stream().anyMatch(result -> result.instance().groups() != null);
        List<Row> rows = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (InstanceResult result : results) {
            Row row = new Row("instance", result.title())
                    .cell("points", result.instance().points())
                    .cellIf(grouped, "groups", result.instance().groups())
                    .cell("weights", result.instance().weights())
                    .cell("labelings", result.labelings().count());
            for (Outcome outcome : Outcome.values()) {
                boolean shown = outcome == Outcome.REALIZED || all.get(outcome).signum() > 0;
                row.cellIf(shown, outcome.toString(), result.counts().get(outcome));
            }
            String remarks = (result.instance().expectedToFail() ? " (expected to fail)" : "")
                    + (result.counts().unchecked().signum() > 0 ? " (evidence: solver)" : "");
            rows.add(row.cell("verdict", result.verdict() + remarks));
            notes(result, withFailures)
                    .forEach(note -> notes.add((results.size() == 1 ? "" : result.title() + ": ") + note));
        }
        Row.print(out, rows, notes);
    }

    private static List<String> notes(InstanceResult result, boolean withFailure) {
        List<String> notes = new ArrayList<>();
        SummaryRow summary = result.summary();
        result.failure().filter(failure -> withFailure).ifPresent(failure -> notes.add(failure.describe() + "."));
        if (result.counts().unchecked().signum() > 0) {
            notes.add(Text.number(result.counts().unchecked())
                    + " of the impossible labelings rest on a solver's word, which the checker cannot confirm.");
        }
        // A construction's model is never rounded, and can be long.
        if (summary.kind() != InstanceKind.CONSTRUCTION) {
            ReadingNotes.rounding(ModelForm.parse(result.instance().model())).ifPresent(note -> notes.add(note + "."));
        }
        Scope scope = result.instance().scope();
        if (summary.successLow() != null && summary.kind() == InstanceKind.CLASS) {
            notes.add(standing(result.counts()) + " With 95% confidence, between "
                    + percent(summary.successLow(), RoundingMode.FLOOR) + " and "
                    + percent(requireNonNull(summary.successHigh()), RoundingMode.CEILING) + " of " + all(scope)
                    + " are realizable.");
        } else if (summary.failingShareAtMost() != null) {
            notes.add(standing(result.counts()) + " With 95% confidence, at most "
                    + percent(summary.failingShareAtMost(), RoundingMode.CEILING) + " of " + all(scope) + " fail.");
        } else if (!scope.isAll() && result.counts().realized().equals(scope.count())) {
            notes.add(all(scope) + " are realized. That does not show that the points are shattered.");
        }
        return notes;
    }

    /** What a sample with these counts proves. */
    private static String standing(Counts counts) {
        if (counts.impossible().compareTo(counts.unchecked()) > 0) {
            return "a checked refutation in the sample proves that the points are not shattered.";
        }
        return counts.impossible().add(counts.rejected()).signum() > 0
                ? "the counts are those of a sample."
                : "a sample, not a proof.";
    }

    private static String all(Scope scope) {
        return (scope.balanced() ? "all balanced" : "all 2^" + scope.labels()) + " labelings"
                + (scope.grouped() ? " of the " + Text.count(scope.labels(), "group") : "");
    }

    /** @param outward the way to round, so that it is still a bound */
    private static String percent(double share, RoundingMode outward) {
        BigDecimal percent = BigDecimal.valueOf(share).movePointRight(2).round(new MathContext(3, outward));
        return percent.stripTrailingZeros().toPlainString() + "%";
    }
}
