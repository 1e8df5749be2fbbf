package shatter.report;

import static j2html.TagCreator.a;
import static j2html.TagCreator.each;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.table;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.tags.DomContent;
import java.math.BigInteger;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.fact.Evidence;
import shatter.store.InstanceResult;
import shatter.store.row.DimensionRow;
import shatter.store.row.SuccessRow;
import shatter.verify.Counts;
import shatter.verify.Verdict;

/** The report's tables, with verdicts in plain words. */
final class HtmlTables {
    private static final int MAX_ROWS = 150;

    private HtmlTables() {}

    /** A heading that starts with # is that of a column of numbers. */
    static <T> DomContent of(List<T> items, Function<T, List<Object>> cells, String... headings) {
        IntFunction<String> name = j -> headings[j].replace("#", "");
        IntPredicate numbers = j -> headings[j].startsWith("#");
        DomContent head =
                tr().with(Lists.of(headings.length, j -> th(name.apply(j)).withCondClass(numbers.test(j), "number")));
        Function<List<Object>, DomContent> line = row -> tr().with(Lists.of(
                headings.length,
                j -> td(content(row.get(j)))
                        .withCondClass(numbers.test(j), "number")
                        .withData("heading", name.apply(j))));
        return each(
                table(
                        thead(head),
                        tbody().with(items.stream().limit(MAX_ROWS).map(cells).map(line))),
                leftOut(items.size() - MAX_ROWS, "row"));
    }

    /** Says how many of a kind the page has no room for, if any. */
    static DomContent leftOut(int count, String noun) {
        return count > 0
                ? p(Text.count(count, "more " + noun) + " can be had with the sql command.")
                        .withClass("soft")
                : text("");
    }

    private static DomContent content(Object cell) {
        return cell instanceof DomContent content
                ? content
                : text(cell instanceof BigInteger number ? Text.number(number) : Text.printable(cell.toString()));
    }

    /** @param explained the failed instances that the page has a section for */
    static DomContent success(List<SuccessRow> rows, List<InstanceResult> explained) {
        return of(
                rows,
                row -> List.of(
                        row.name() + (row.variant().equals("default") ? "" : ", " + row.variant()),
                        row.source(),
                        row.instances(),
                        Objects.requireNonNullElse(row.largestShattered(), "none"),
                        row.counts().toCounts().realized(),
                        row.counts().toCounts().total(),
                        verdict(row, explained)),
                "Construction",
                "Source",
                "#Sizes",
                "#Most points",
                "#Realized",
                "#Labelings",
                "Verdict");
    }

    private static DomContent verdict(SuccessRow row, List<InstanceResult> explained) {
        if (row.shatteredInstances() == row.instances()) {
            return span("shattered").withClass("good");
        }
        boolean rejected = row.counts().toCounts().rejected().signum() > 0;
        String words = rejected
                ? (row.expectedToFail() ? "fails, as expected" : "fails")
                : row.counts().toCounts().impossible().signum() > 0 ? "not shattered" : "not all decided";
        return span(explained.stream()
                        .filter(result -> result.instance().name().equals(row.name())
                                && result.instance().variant().equals(row.variant()))
                        .findFirst()
                        .<DomContent>map(result -> a(words).withHref("#i" + result.id()))
                        .orElse(text(words)))
                .withClass(rejected ? "bad" : "unsure");
    }

    static DomContent instances(List<InstanceResult> results, List<InstanceResult> explained) {
        return of(
                results,
                result -> List.of(
                        each(content(result.title()), SourceNote.of(result.instance())),
                        size(result.instance().points(), result.instance().groups()),
                        result.counts().realized(),
                        result.labelings().count(),
                        verdict(result, explained)),
                "Instance",
                "#Points",
                "#Realized",
                "#Labelings",
                "Verdict");
    }

    private static DomContent verdict(InstanceResult result, List<InstanceResult> explained) {
        Counts counts = result.counts();
        String words = switch (result.verdict()) {
                    case SHATTERED ->
                        "shattered: every labeling is proved"
                                + (result.instance().proof() ? ", all at once" : "");
                    case GROUPS_REALIZED -> "every labeling of the groups is realized";
                    case BALANCED_REALIZED -> "every balanced labeling is realized";
                    case BALANCED_GROUPS_REALIZED -> "every balanced labeling of the groups is realized";
                    case SAMPLE_PASSED -> "a sample passed, which is no proof";
                    case NOT_SHATTERED ->
                        "not shattered" + refutations(counts, result.labelings().isSample());
                    case CONSTRUCTION_FAILS ->
                        "a witness is wrong" + (result.instance().expectedToFail() ? ", as expected" : "");
                    case INCONCLUSIVE -> "not known";
                    case UNFINISHED -> "unfinished";
                }
                + (counts.undecided().signum() > 0 ? "; " + Text.number(counts.undecided()) + " undecided" : "")
                + (result.labelings().isSample() && result.verdict() != Verdict.SAMPLE_PASSED ? " (a sample)" : "");
        return span(explained.contains(result) ? a(words).withHref("#i" + result.id()) : text(words))
                .withClass(
                        switch (result.verdict()) {
                            case SHATTERED -> "good";
                            case GROUPS_REALIZED, BALANCED_REALIZED, BALANCED_GROUPS_REALIZED -> "";
                            case CONSTRUCTION_FAILS -> "bad";
                            case NOT_SHATTERED -> counts.unchecked().signum() > 0 ? "unsure" : "";
                            default -> "unsure";
                        });
    }

    private static String refutations(Counts counts, boolean sample) {
        if (counts.unchecked().equals(counts.impossible())) {
            return ", on a solver's word";
        }
        if (counts.unchecked().signum() > 0) {
            return ": some are proved impossible, and " + Text.number(counts.unchecked()) + " rest on a solver's word";
        }
        String rest = sample ? "the other draws" : "the rest";
        return ": " + (counts.undecided().signum() > 0 ? "some" : rest) + " are proved impossible";
    }

    private static String size(int points, @Nullable Integer groups) {
        return points + (groups == null ? "" : " in " + Text.count(groups, "group"));
    }

    static DomContent dimensions(List<DimensionRow> rows) {
        return of(
                rows,
                row -> List.of(
                        each(
                                content(Text.title(row.name(), row.params())),
                                SourceNote.of(row.provenance(), row.command())),
                        row.enumeration() == null ? size(row.points(), row.groups()) : "the whole plane",
                        (row.exact() ? "exactly " : "at least ")
                                + (row.scope().grouped() ? Text.count(row.dimension(), "group") : row.dimension())
                                + (row.exact() && row.evidence() == Evidence.SOLVER ? " (evidence: solver)" : ""),
                        row.basis()),
                "Class",
                "#Points",
                "Dimension",
                "Why");
    }
}
