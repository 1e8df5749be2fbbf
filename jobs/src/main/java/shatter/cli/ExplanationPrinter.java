package shatter.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.check.Reading;
import shatter.fact.Unsatisfiable;
import shatter.fact.WeakSeparation;
import shatter.input.ReadingNotes;
import shatter.json.JsonObject;
import shatter.model.Model;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.operation.Explanation;
import shatter.proof.CaseTree;
import shatter.proof.Fit;
import shatter.proof.Refutation;
import shatter.report.picture.Drawing;
import shatter.report.picture.ModelView;
import shatter.report.picture.ParameterText;
import shatter.report.picture.Scene;
import shatter.space.Groups;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/** An explanation as abridged text, whole as JSON, or drawn. What is public is for the Python package alone. */
public record ExplanationPrinter(Explanation found) {
    private static final int MAX_POINTS = 64;

    /** The verdict, in one line. */
    private String headline() {
        String reason = found.finding().reason();
        String labeling = Text.shorten(ofGroups().orElse(found.labeling().text()), 70);
        return "labeling " + labeling + (ofGroups().isPresent() ? " of the groups" : "") + " is " + found.outcome()
                + (isRounded() && isImpossible() ? " within the rounding of the numbers" : "")
                + leftOut().map(factors -> " " + factors).orElse("") + (reason.isEmpty() ? "" : ": " + reason);
    }

    private Model model() {
        return found.problem().model();
    }

    ModelView view() {
        return ModelView.of(model());
    }

    private boolean isRounded() {
        return ReadingNotes.roundedColumns(model()) > 0;
    }

    private boolean isImpossible() {
        return found.outcome() == Outcome.IMPOSSIBLE;
    }

    private Optional<String> leftOut() {
        return found.points().leftOut().filter(factors -> isImpossible());
    }

    /** The label of each group, if the points have groups. */
    private Optional<String> ofGroups() {
        return found.points()
                .groups()
                .map(groups -> ofGroups(groups, found.labeling()).text());
    }

    static Labeling ofGroups(Groups groups, Labeling ofPoints) {
        return Labeling.of(groups.size(), group -> ofPoints.get(groups.first(group)));
    }

    /** The keys of a certificate entry, and what the checker found. */
    JsonObject json() {
        List<String> columns = found.points().provenance().columns();
        JsonObject json = JsonObject.of("outcome", found.outcome())
                .put("reason", found.finding().reason())
                .put("evidence", found.proposal() instanceof Unsatisfiable ? "solver" : "checked")
                .put("outputs", Lists.map(found.readings(), Reading::describe))
                .put("labels", Lists.map(found.readings(), Reading::label))
                .putIf(!columns.isEmpty(), "columns", columns)
                .putIf(isRounded(), "model", model().json())
                .put("group_labeling", ofGroups())
                .putIf(found.asksWeakly(), "weak_separation", "unknown");

        found.weak()
                .ifPresent(weak -> json.put("weak_separation", weak.witness().isPresent() ? "yes" : "no"));
        found.weak()
                .flatMap(WeakSeparation::witness)
                .ifPresent(witness -> json.put(
                        "weak_witness",
                        model().writeWitness(witness, found.problem().dimension())));
        return withEntry(json);
    }

    private JsonObject withEntry(JsonObject line) {
        return found.proposal().addTo(line.put("labeling", found.labeling().text()), found.problem());
    }

    /** As JSON: the model, the points that refute the labeling, and what the answer in words says of the reading. */
    public String details() {
        List<String> notes = new ArrayList<>();
        ReadingNotes.rounding(model()).ifPresent(notes::add);
        found.points().leftOut().ifPresent(factors -> notes.add("this holds " + factors));
        return JsonObject.of("model", model().json())
                .put("coordinates", found.problem().dimension())
                .put("refuting", isImpossible() && found.proposal() instanceof Refutation why ? why.points() : null)
                .put("notes", notes)
                .toString();
    }

    /** The certificate file of this one labeling. */
    public String certificate() {
        String entry = withEntry(new JsonObject()).toString();
        int format = Math.max(Certificate.formatOf(found.problem()), Certificate.formatOf(entry));
        return new Certificate.Header(format, found.problem()).line() + "\n" + entry + "\n";
    }

    /** @param point the one to follow through a net, or null for the default */
    public String svg(@Nullable Integer point) {
        Scene scene = new Scene(found.problem(), LabelPattern.of(found.labeling()), found.proposal());
        return Drawing.svg(Text.printable(found.title()), headline(), scene, point);
    }

    void print(PrintWriter out) {
        out.println(Text.printable(found.title()) + ": " + headline() + ".");
        if (found.proposal() instanceof Refutation refutation) {
            refutation(out, refutation);
        } else if (found.proposal() instanceof Fit fit && !found.readings().isEmpty()) {
            out.println();
            parameters(out, fit.witness());
            out.println();
            outputs(out);
        }
        ReadingNotes.rounding(model()).ifPresent(note -> out.println("\n" + note + "."));
        if (found.asksWeakly()) {
            out.println();
            if (isRounded()) {
                out.println(
                        "The digits as they are stored cannot be separated either, and what follows is about them alone.");
            }
            out.println(weakly());
            if (leftOut().isEmpty()) {
                out.println(
                        "For a logistic fit, the command separation names the columns and rows that are at fault, if any.");
            }
        }
    }

    private String weakly() {
        WeakSeparation weak = found.weak().orElse(null);
        if (weak == null) {
            return "Whether the labels can be separated weakly is not known: the solver gave up. --effort lets it work longer.";
        }
        if (weak.witness().isEmpty()) {
            return "Nor can the labels be separated weakly"
                    + (leftOut().isPresent() ? " by the columns that were read" : "") + ", which is checked too.";
        }
        int strict = weak.strictPoints();
        return String.format(
                Locale.ROOT,
                "But %s separates weakly: no point is on its wrong side, %s strictly on the right side, and %,d are on the boundary.",
                view().formula(found.problem(), weak.witness().get(), found.points())
                        .orElse("a function of the class"),
                Text.count(strict, "point") + (strict == 1 ? " is" : " are"),
                found.problem().size() - strict);
    }

    private void parameters(PrintWriter out, Witness witness) {
        ParameterText text = view().parameters(found.problem(), witness, found.points());
        if (!text.table().isEmpty()) {
            TextTable table = new TextTable(text.table().get(0));
            text.table().stream().skip(1).forEach(table::add);
            table.print(out);
        }
        text.lines().forEach(out::println);
    }

    /** The first points, and some of the wrong ones after them. */
    private void outputs(PrintWriter out) {
        List<Row> rows = new ArrayList<>();
        for (int i = 0; i < found.readings().size(); i++) {
            Reading reading = found.readings().get(i);
            boolean wrong = reading.against(found.labeling().get(i)) == Outcome.REJECTED;
            if (rows.size() < (wrong ? 2 * MAX_POINTS : MAX_POINTS)) {
                rows.add(row(i, "wanted")
                        .cell("output", reading.describe())
                        .cell("label", reading.label())
                        .cell("", wrong ? "WRONG" : ""));
            }
        }
        print(out, rows, found.readings().size());
    }

    private void refutation(PrintWriter out, Refutation refutation) {
        Map<Integer, Rational> multipliers =
                refutation instanceof Refutation.Multipliers known ? known.byPoint() : Map.of();
        if (!multipliers.isEmpty()) {
            out.println("With these multipliers" + balance() + ":\n");
        } else if (refutation instanceof Refutation.Support) {
            out.println("With positive multipliers, which --json works out," + balance() + ":\n");
        } else {
            out.println("No function of the class gives these points these labels:\n");
        }
        List<Row> rows = new ArrayList<>();
        for (int i : refutation.points().stream().limit(MAX_POINTS).toList()) {
            Row row = row(i, "label");
            rows.add(multipliers.containsKey(i) ? row.cell("multiplier", Reading.describe(multipliers.get(i))) : row);
        }
        print(out, rows, refutation.points().size());
        if (refutation instanceof Refutation.Trees trees) {
            long leaves = trees.byCase().stream().mapToLong(CaseTree::leaves).sum();
            out.println("\nThe checker followed every way to give them, in "
                    + Text.count(trees.byCase().size(), "case") + ", to " + Text.count(leaves, "contradiction")
                    + ". --json has the case trees.");
        }
    }

    private String balance() {
        if (model().formula().isPresent()) {
            return ", negated for label 0, the outputs add up to one number for all parameters, and these labels would need a larger one";
        }
        return " the points labeled 1 balance those labeled 0"
                + (isRounded() ? " to within their rounding, so no parameters are sure to" : ", so no parameters")
                + " put them on opposite sides";
    }

    /** @param heading that of the point's label */
    private Row row(int point, String heading) {
        return new Row("point", found.points().describe(point))
                .cell(
                        "coordinates",
                        TextTable.coordinates(found.problem().points().get(point)))
                .cell(heading, found.labeling().get(point) ? 1 : 0);
    }

    private static void print(PrintWriter out, List<Row> rows, int points) {
        Row.table(rows).print(out);
        if (points > rows.size()) {
            out.println("and " + Text.count((long) points - rows.size(), "more point") + "; --json has them all");
        }
    }
}
