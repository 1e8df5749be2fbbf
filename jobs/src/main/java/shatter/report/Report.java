package shatter.report;

import static j2html.TagCreator.b;
import static j2html.TagCreator.body;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.head;
import static j2html.TagCreator.mark;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;
import static java.util.Objects.requireNonNull;

import j2html.TagCreator;
import j2html.tags.DomContent;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.operation.ClassInSpace;
import shatter.report.Chart.Datum;
import shatter.report.Chart.Mark;
import shatter.report.picture.Svg;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.GrowthCell;
import shatter.store.row.InstanceKind;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/** One HTML page about a results folder. It has no script and loads nothing, and every section is limited in size. */
public final class Report {
    private static final int MAX_FAILURES = 12;
    private static final int MAX_GROWTHS = 6;
    private static final int MAX_LABELS = 400;

    private final Results results;
    private final List<InstanceResult> instances;
    private final List<InstanceResult> failed;
    private final List<DimensionRow> dimensions;
    private final Set<String> subsets;
    private final List<DomContent> page = new ArrayList<>();

    private Report(Results results) {
        this.results = results;
        instances = results.instances();
        dimensions = results.rows(Format.DIMENSIONS);
        subsets = dimensions.stream()
                .flatMap(row -> Stream.ofNullable(row.instance()))
                .collect(Collectors.toSet());
        Set<String> kinds = new HashSet<>();
        // One of each construction comes first, so that every failing row of the success table has somewhere to lead.
        Map<Boolean, List<InstanceResult>> byNovelty = instances.stream()
                .filter(result -> result.failure().isPresent() && !isClass(result))
                .collect(Collectors.partitioningBy(result -> kinds.add(
                        result.instance().name() + result.instance().params().get("variant"))));
        failed = Stream.of(true, false)
                .flatMap(novel -> requireNonNull(byNovelty.get(novel)).stream())
                .limit(MAX_FAILURES)
                .toList();
    }

    public static String html(Results results) {
        return "<!DOCTYPE html>\n"
                + TagCreator.html(
                                head(
                                        meta().withCharset("utf-8"),
                                        meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                        meta().attr("http-equiv", "Content-Security-Policy")
                                                .withContent("default-src 'none'; style-src 'unsafe-inline'"),
                                        title("Shatter report"),
                                        Svg.style("figure.css"),
                                        Svg.style("page.css")),
                                body().with(new Report(results).sections()))
                        .withLang("en")
                        .render()
                + "\n";
    }

    private static boolean isClass(InstanceResult result) {
        return result.instance().kind() == InstanceKind.CLASS;
    }

    private List<DomContent> sections() {
        page.add(h1("Shatter report"));
        page.add(
                p("A model shatters some points if it can give them every labeling. Here, a labeling counts as realized only once an exact checker has accepted its parameters.")
                        .withClass("soft"));
        results.damage().stream()
                .limit(MAX_FAILURES)
                .forEach(what ->
                        page.add(p("These results are damaged: " + what + ".").withClass("bad")));
        if (!instances.isEmpty()) {
            page.add(tiles());
        }
        List<InstanceResult> built =
                instances.stream().filter(result -> !isClass(result)).toList();
        section(
                "Constructions",
                "Each size was checked on all of its labelings, one by one or in a single proof.",
                results.success().stream(),
                success -> each(HtmlTables.success(success, failed), details(summary("Size by size"), table(built))));
        section(
                "Proofs for all labelings at once",
                "The prove command visits no labeling. It checks one family of witnesses, which export prints for a referee. The largest come first.",
                built.stream()
                        .filter(result -> result.instance().proof() && result.verdict() != Verdict.UNFINISHED)
                        .sorted(Comparator.comparingInt(
                                result -> -result.instance().points())),
                this::table);
        section(
                "Samples and other partial runs",
                "These cover only some labelings. They cannot show that a set is shattered, but one checked refutation shows that it is not.",
                built.stream().filter(result -> !result.labelings().areAll() || result.verdict() == Verdict.UNFINISHED),
                this::table);
        section(
                "Where a recipe fails",
                "A wrong witness shows that the recipe fails there. Other parameters may still realize the labeling.",
                failed.stream(),
                failures -> each(failures, Report::failure));
        section(
                "Certified sizes and the papers' bounds",
                "Both axes are logarithmic. A filled dot is a proof, and a ring is a sample.",
                BoundCharts.of(instances).stream(),
                charts -> div().withClass("charts").with(charts));
        section(
                "Classes on given points",
                "How many labelings each class realizes.",
                instances.stream()
                        .filter(result -> isClass(result)
                                && !subsets.contains(result.id())
                                && !ClassInSpace.holdsRecord(result.instance())),
                this::table);
        Stream<DomContent> growths = dimensions.stream()
                .filter(row -> row.growth() != null)
                .limit(MAX_GROWTHS)
                .map(Report::growth);
        section(
                "Largest shattered subsets",
                "A dimension on given points is a lower bound for the class, and one in the whole plane is the class's own. One in groups counts the groups that take every labeling, with one label for all the points of a group.",
                dimensions.stream(),
                rows -> each(
                        HtmlTables.dimensions(rows), div().withClass("charts").with(growths)));
        section(
                "Capacity",
                "The share of random labelings of random subsets that a class realizes. Each trial is checked, and the share is an estimate. Undecided trials widen the band upwards.",
                results.rows(Format.CAPACITY).stream(),
                CapacityCharts::of);
        section(
                "Margins",
                "Half the distance between the hulls of the two labels. Each lies between two checked bounds.",
                results.rows(Format.MARGINS).stream(),
                MarginCharts::of);
        section(
                "Records",
                "The largest set that a search has found each class to shatter. The checker has accepted a witness for every labeling of it.",
                results.rows(Format.RECORDS).stream(),
                rows -> new Records(results, rows).content());
        section(
                "Labelings in the plane",
                "Filled points have label 1, hollow ones 0, and grey ones either. The shaded region gets label 1. "
                        + "Red rings mark the points that refute a labeling, or that a witness gets wrong.",
                results.damage().isEmpty() ? Gallery.of(results, subsets).stream() : Stream.empty(),
                gallery -> each(gallery, picture -> picture));
        return page;
    }

    /** It is left out if there is nothing to show. */
    private <T> void section(String heading, String lead, Stream<T> items, Function<List<T>, DomContent> content) {
        List<T> shown = items.toList();
        if (!shown.isEmpty()) {
            page.add(TagCreator.section(h2(heading), p(lead).withClass("soft"), content.apply(shown)));
        }
    }

    private DomContent table(List<InstanceResult> shown) {
        return HtmlTables.instances(shown, failed);
    }

    private DomContent tiles() {
        LongSummaryStatistics shattered = instances.stream()
                .filter(result -> result.verdict() == Verdict.SHATTERED)
                .mapToLong(result -> result.instance().points())
                .summaryStatistics();
        String share = String.format(Locale.ROOT, "%,d of %,d", shattered.getCount(), instances.size());
        String largest = Text.count(Math.max(0, shattered.getMax()), "point");
        return div(tile(share, "instances shattered"), tile(largest, "in the largest shattered set"))
                .withClass("tiles");
    }

    private static DomContent tile(String number, String words) {
        return div(b(number), span(words).withClass("soft"));
    }

    private static DomContent failure(InstanceResult result) {
        Failure failure = result.failure().orElseThrow();
        String labels = Text.shorten(failure.labeling(), MAX_LABELS);
        Matcher point = Pattern.compile("point ([0-9]{1,9}) should").matcher(failure.reason());
        int wrong = point.find() ? Integer.parseInt(point.group(1)) : labels.length();
        DomContent shown = wrong < labels.length()
                ? code(
                        text(labels.substring(0, wrong)),
                        mark(labels.substring(wrong, wrong + 1)),
                        text(labels.substring(wrong + 1)))
                : code(labels);
        boolean repeatable = result.instance().kind() == InstanceKind.CONSTRUCTION
                && labels.equals(failure.labeling())
                && !labels.contains("*")
                && result.title().matches("[\\w =:/.+-]*");
        return div(
                        h3(result.title()),
                        p(
                                text(Text.number(result.counts().realized()) + " of "
                                        + Text.number(result.labelings().count())
                                        + " labelings are proved realized. Labeling "),
                                shown,
                                text(" is not: " + failure.reason() + ".")),
                        repeatable
                                ? p(code("./submit.sh explain " + result.title() + " --labeling " + labels
                                                + " --svg failure.svg"))
                                        .withClass("soft")
                                : text(""))
                .withClass("card")
                .withId("i" + result.id());
    }

    private static List<Datum> series(List<GrowthCell> sizes, Function<GrowthCell, @Nullable BigInteger> column) {
        return sizes.stream()
                .flatMap(size -> Stream.ofNullable(column.apply(size))
                        .map(value -> new Datum(
                                size.size(), value.doubleValue(), Text.count(size.size(), "point") + ": " + value)))
                .toList();
    }

    private static DomContent growth(DimensionRow dimension) {
        List<GrowthCell> sizes = requireNonNull(dimension.growth()).stream()
                .filter(size -> size.size() <= 64)
                .toList();
        List<Datum> most = series(sizes, GrowthCell::labelings);
        double top = 100 * most.stream().mapToDouble(Datum::y).max().orElse(1);
        List<Datum> powers = sizes.stream()
                .map(size -> new Datum(size.size(), Math.pow(2, size.size()), ""))
                .filter(datum -> datum.y() <= top)
                .toList();
        String noun = dimension.scope().noun();
        String title = "Growth of " + Text.title(dimension.name(), dimension.params()) + " on "
                + Text.count(dimension.scope().labels(), noun);
        return new Chart(noun + "s in the subset", false, "labelings")
                .add("2^s", 4, Mark.DASHED, powers)
                .add("Sauer's bound", 1, Mark.LINE, series(sizes, GrowthCell::sauer))
                .add("Cover's bound", 2, Mark.LINE, series(sizes, GrowthCell::cover))
                .add("most labelings of a subset", 0, Mark.DOT, most)
                .draw(title, "It leaves 2^s just past the dimension, " + dimension.dimension() + ".");
    }
}
