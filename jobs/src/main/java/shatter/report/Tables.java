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
import java.util.stream.IntStream;
import shatter.Text;
import shatter.store.Account;
import shatter.store.Row;
import shatter.tally.Counts;
import shatter.tally.Verdict;

/** The report's tables, with verdicts in plain words. */
final class Tables {
    private static final int MAX_ROWS = 150;

    private Tables() {}

    /** A heading that starts with # is that of a column of numbers. */
    private static <T> DomContent of(List<T> items, Function<T, List<Object>> cells, String... headings) {
        IntFunction<String> name = j -> headings[j].replace("#", "");
        return each(
                table(
                        thead(tr().with(IntStream.range(0, headings.length)
                                .mapToObj(
                                        j -> th(name.apply(j)).withCondClass(headings[j].startsWith("#"), "number")))),
                        tbody().with(items.stream()
                                .limit(MAX_ROWS)
                                .map(cells)
                                .map(row -> tr().with(IntStream.range(0, headings.length)
                                        .mapToObj(j -> td(content(row.get(j)))
                                                .withCondClass(headings[j].startsWith("#"), "number")
                                                .withData("heading", name.apply(j))))))),
                items.size() > MAX_ROWS
                        ? p(Text.count(items.size() - MAX_ROWS, "more row") + " can be had with the sql command.")
                                .withClass("soft")
                        : text(""));
    }

    private static DomContent content(Object cell) {
        return cell instanceof DomContent content
                ? content
                : text(cell instanceof BigInteger number ? Text.number(number) : Text.printable(cell.toString()));
    }

    /** @param explained the failed instances that the page has a section for */
    static DomContent success(List<Row> rows, List<Account> explained) {
        return of(
                rows,
                row -> List.of(
                        row.text("name") + (row.text("variant").equals("default") ? "" : ", " + row.text("variant")),
                        row.text("source"),
                        row.number("instances"),
                        Objects.requireNonNullElse(row.get("largest_shattered"), "none"),
                        row.get("realized", BigInteger.class),
                        row.get("labelings", BigInteger.class),
                        verdict(row, explained)),
                "Construction",
                "Source",
                "#Sizes",
                "#Most points",
                "#Realized",
                "#Labelings",
                "Verdict");
    }

    private static DomContent verdict(Row row, List<Account> explained) {
        if (row.number("shattered_instances") == row.number("instances")) {
            return span("shattered").withClass("good");
        }
        boolean rejected = row.get("rejected", BigInteger.class).signum() > 0;
        String words = rejected
                ? (row.flag("expected_to_fail") ? "fails, as expected" : "fails")
                : row.get("impossible", BigInteger.class).signum() > 0 ? "not shattered" : "not all decided";
        return span(explained.stream()
                        .filter(account -> account.instance().text("name").equals(row.text("name"))
                                && account.instance()
                                        .map("params")
                                        .getOrDefault("variant", "default")
                                        .equals(row.text("variant")))
                        .findFirst()
                        .<DomContent>map(account -> a(words).withHref("#i" + account.id()))
                        .orElse(text(words)))
                .withClass(rejected ? "bad" : "unsure");
    }

    static DomContent instances(List<Account> accounts, List<Account> explained) {
        return of(
                accounts,
                account -> List.of(
                        account.title(),
                        account.instance().number("points"),
                        account.counts().realized(),
                        account.extent().labelings(),
                        verdict(account, explained)),
                "Instance",
                "#Points",
                "#Realized",
                "#Labelings",
                "Verdict");
    }

    private static DomContent verdict(Account account, List<Account> explained) {
        Counts counts = account.counts();
        String words = switch (account.verdict()) {
                    case SHATTERED -> "shattered: every labeling is proved";
                    case SAMPLE_PASSED -> "a sample passed, which is no proof";
                    case NOT_SHATTERED ->
                        "not shattered"
                                + (counts.unchecked().signum() > 0
                                        ? ", on a solver's word"
                                        : ": " + (counts.undecided().signum() > 0 ? "some" : "the rest")
                                                + " are proved impossible");
                    case CONSTRUCTION_FAILS ->
                        "a witness is wrong" + (account.instance().flag("expected_to_fail") ? ", as expected" : "");
                    case INCONCLUSIVE -> "not known";
                    case UNFINISHED -> "unfinished";
                }
                + (counts.undecided().signum() > 0 ? "; " + Text.number(counts.undecided()) + " undecided" : "")
                + (account.extent().sample() && account.verdict() != Verdict.SAMPLE_PASSED ? " (a sample)" : "");
        return span(explained.contains(account) ? a(words).withHref("#i" + account.id()) : text(words))
                .withClass(
                        switch (account.verdict()) {
                            case SHATTERED -> "good";
                            case CONSTRUCTION_FAILS -> "bad";
                            case NOT_SHATTERED -> counts.unchecked().signum() > 0 ? "unsure" : "";
                            default -> "unsure";
                        });
    }

    static DomContent dimensions(List<Row> rows) {
        return of(
                rows,
                row -> List.of(
                        Text.title(row.text("name"), row.map("params")),
                        row.number("points"),
                        (row.flag("exact") ? "exactly " : "at least ") + row.number("dimension"),
                        row.text("basis")),
                "Class",
                "#Points",
                "Dimension",
                "Why");
    }
}
