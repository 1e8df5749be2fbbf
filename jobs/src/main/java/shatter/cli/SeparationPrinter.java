package shatter.cli;

import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import shatter.Text;
import shatter.fact.ColumnRanges.Culprit;
import shatter.fact.separation.Design;
import shatter.fact.separation.Separation.Estimate;
import shatter.fact.separation.Separation.Kind;
import shatter.input.LabeledTable;
import shatter.json.JsonObject;
import shatter.operation.Separate;
import shatter.search.separation.SeparationAnswer;
import shatter.search.separation.SeparationAnswer.Coefficient;
import shatter.store.SeparationFolder;
import shatter.store.SeparationFolder.Listed;

/** An answer about separation as abridged text, or whole as JSON. */
record SeparationPrinter(Session session, LabeledTable table, Separate found) {
    /** Of more coefficients than this, those that are finite are only counted. */
    private static final int MAX_LISTED = 30;

    void print(boolean json) {
        SeparationAnswer answer = found.answer();
        List<String> notices = new ArrayList<>(table.notices());
        long rounded = answer.rounded();
        if (rounded > 0) {
            notices.add(Text.count(rounded, "column") + (rounded == 1 ? " holds" : " hold")
                    + " rounded floats, whose last digits decide nothing; --exact takes them at their word");
        }
        notices.forEach(session::notice);
        if (json) {
            session.out.println(json(answer).put("notices", notices));
            return;
        }
        PrintWriter out = session.out;
        out.println("separation: " + answer.separation());
        if (answer.separatedRows() != null) {
            out.println("separated_rows: " + Text.number(BigInteger.valueOf(answer.separatedRows())) + " of "
                    + Text.number(BigInteger.valueOf(answer.rows())));
        }
        if (answer.direction() != null) {
            out.println("direction: " + Text.printable(answer.direction()));
        }
        out.println("\n" + meaning(answer));
        List<String> aliased =
                answer.aliasedByRounding().stream().map(Text::quote).toList();
        if (!aliased.isEmpty()) {
            out.println("This is about the model without " + Text.shorten(String.join(", ", aliased), 300)
                    + ", aliased only within rounding; --exact keeps " + (aliased.size() == 1 ? "it." : "them."));
        }
        table.leftOut().ifPresent(factors -> out.println("This holds " + factors + "."));
        coefficients(out, answer);
        culprits(out, answer.culprits());
        rows(out, Objects.requireNonNullElse(answer.separatedRows(), 0L));
        found.stored().ifPresent(stored -> out.println("\nThe certificate is " + stored.certificate() + "."));
    }

    private static String meaning(SeparationAnswer answer) {
        if (answer.is(Kind.NONE)) {
            return "The labels overlap in every direction, which is checked, so the maximum likelihood estimate is finite.";
        }
        if (answer.is(Kind.BORDERLINE)) {
            return "The direction puts no row on its wrong side by more than the rounding of its floats, and the separated rows on their"
                    + " right side by more.\nThat is checked. No other verdict was found to survive that rounding, so treat the table"
                    + " as separated.";
        }
        if (answer.proved().isEmpty()) {
            return "There is no verdict: " + answer.reason() + ". --effort lets it work longer.";
        }
        if (answer.survey().ranges().rowsWith(false) == 0) {
            return "Every row has label 1, so the intercept alone predicts them all, and no maximum likelihood estimate exists.";
        }
        return "The direction predicts "
                + (answer.is(Kind.COMPLETE) ? "every row perfectly" : "these rows perfectly, and the others overlap")
                + ". That is checked, so no maximum likelihood estimate exists.";
    }

    private static void coefficients(PrintWriter out, SeparationAnswer answer) {
        List<Coefficient> known = answer.coefficients().stream()
                .filter(each -> each.estimate() != Estimate.UNKNOWN)
                .toList();
        List<Coefficient> notFinite = known.stream()
                .filter(each -> each.estimate() != Estimate.FINITE)
                .toList();
        List<Coefficient> listed = known.size() <= MAX_LISTED
                ? known
                : notFinite.stream().limit(MAX_LISTED).toList();
        if (notFinite.isEmpty()) {
            return;
        }
        TextTable lines = new TextTable("coefficient", "estimate", "");
        listed.forEach(each -> lines.add(
                each.name(),
                each.estimate(),
                each.equals() != null
                        ? "it is " + each.equals()
                        : each.evidence().equals("solver")
                                ? "the sign is the solver's word"
                                : each.estimate() == Estimate.INFINITE ? "its sign is not proved" : ""));
        out.println();
        lines.print(out);
        if (listed.size() < known.size()) {
            out.println("and " + Text.count((long) known.size() - listed.size(), "more coefficient") + ", "
                    + (listed.size() == notFinite.size() ? "all" : String.valueOf(known.size() - notFinite.size()))
                    + " finite; --json has them");
        }
        List<String> references = answer.design().variables().stream()
                .filter(Design.Variable::isFactor)
                .map(factor -> factor.name() + "=" + factor.levels().get(0))
                .toList();
        if (!references.isEmpty()) {
            out.println("Levels are measured against "
                    + Text.printable(Text.shorten(String.join(", ", references), 300)) + ".");
        }
    }

    private static void culprits(PrintWriter out, List<Culprit> culprits) {
        out.print(culprits.isEmpty() ? "" : "\n");
        culprits.stream()
                .limit(MAX_LISTED)
                .forEach(each -> out.println(
                        Text.printable(each.name()) + " separates" + (each.isComplete() ? " completely" : "")
                                + " by itself: " + Text.shorten(each.reason(), 200) + "."));
        if (culprits.size() > MAX_LISTED) {
            out.println("So do " + (culprits.size() - MAX_LISTED) + " more; --json has them.");
        }
    }

    private void rows(PrintWriter out, long count) {
        if (found.first().isEmpty()) {
            return;
        }
        TextTable lines = new TextTable("separated row", "label");
        found.first().forEach(row -> lines.add(describe(row), row.label()));
        out.println();
        lines.print(out);
        found.stored()
                .ifPresent(stored -> out.println(
                        (count > lines.size() ? "and " + Text.count(count - lines.size(), "more row") + ". " : "")
                                + "All are in the Parquet table " + stored.rows() + "."));
    }

    private String describe(Listed row) {
        String place = row.line() == null
                ? ""
                : table.unit() + " " + row.line() + (row.file() == null ? "" : " in " + row.file());
        return Text.shorten(
                row.id() == null
                        ? Objects.requireNonNullElse(row.cells(), place)
                        : row.id() + (place.isEmpty() ? "" : " (" + place + ")"),
                100);
    }

    private JsonObject json(SeparationAnswer answer) {
        return JsonObject.of("separation", answer.separation())
                .put("separated_rows", answer.separatedRows())
                .put("rows", answer.rows())
                .put("direction", answer.direction())
                .put(
                        "coefficients",
                        answer.coefficients().stream()
                                .map(each -> JsonObject.of("name", each.name())
                                        .put("estimate", each.estimate())
                                        .put("evidence", each.evidence())
                                        .put("equals", each.equals()))
                                .toList())
                .put(
                        "separates_alone",
                        answer.culprits().stream()
                                .map(each -> JsonObject.of("name", each.name())
                                        .put("complete", each.isComplete())
                                        .put("reason", each.reason()))
                                .toList())
                .put("reason", answer.reason())
                .put(
                        "first_rows",
                        found.first().stream()
                                .map(row -> JsonObject.of("id", row.id())
                                        .put("file", row.file())
                                        .put("line", row.line())
                                        .put("label", row.label())
                                        .put("cells", row.cells()))
                                .toList())
                .put("rows_table", found.stored().map(SeparationFolder::rows).orElse(null))
                .put(
                        "certificate",
                        found.stored().map(SeparationFolder::certificate).orElse(null))
                .put("digest", answer.survey().digest().hex())
                .put("passes", answer.passes())
                .put("rows_held", answer.held())
                .putIf(!table.factorsLeftOut().isEmpty(), "factors_left_out", table.factorsLeftOut());
    }
}
