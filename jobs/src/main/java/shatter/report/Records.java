package shatter.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;
import static java.util.Objects.requireNonNull;

import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.model.ModelForm;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.operation.ClassInSpace;
import shatter.report.Chart.Datum;
import shatter.report.Chart.Mark;
import shatter.report.picture.Plane;
import shatter.report.picture.Scene;
import shatter.report.picture.Svg;
import shatter.space.Points;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.RecordRow;

/** The report's part on the largest sets that searches have found: a table, their growth with the input, and the sets themselves. */
final class Records {
    private static final int MAX_CHARTS = 6;
    private static final int MAX_PICTURES = 48;
    private static final int COLOURS = 5;
    private static final int ENTRIES_READ = 600;
    private static final int MAX_LINES = 24;
    private static final int MAX_AXES = 64;
    private static final double SIZE = 300;
    private static final double PAD = 26;

    private final Results results;
    private final List<RecordRow> rows;

    Records(Results results, List<RecordRow> records) {
        this.results = results;
        rows = records.stream()
                .sorted(Comparator.comparing(Records::family).thenComparingInt(RecordRow::coordinates))
                .toList();
    }

    private static String sizeKey(RecordRow row) {
        return row.params().containsKey(ClassInSpace.LENGTH) ? ClassInSpace.LENGTH : ClassInSpace.INPUTS;
    }

    /** The class without its dimension. Architectures have no name, so they are told by their size. */
    private static String family(RecordRow row) {
        Map<String, String> params = new LinkedHashMap<>(row.params());
        params.remove(sizeKey(row));
        return Text.title(row.name(), params)
                + ModelForm.parse(row.model())
                        .recurrent()
                        .filter(net -> sizeKey(row).equals(ClassInSpace.LENGTH))
                        .map(net -> " of " + Text.count(net.units().size(), "unit") + " and "
                                + Text.count(net.weights(row.coordinates()), "weight"))
                        .orElse("");
    }

    private static String title(RecordRow row) {
        return family(row) + ", " + sizeKey(row) + " " + row.params().get(sizeKey(row));
    }

    DomContent content() {
        return each(
                HtmlTables.of(
                        rows,
                        row -> List.of(
                                title(row),
                                span((row.exact() ? "exactly " : "at least ") + row.points())
                                        .withCondClass(row.exact(), "good"),
                                Objects.requireNonNullElse(row.upperBound(), "not known"),
                                row.largestCoordinate(),
                                row.exact() || row.nextMissing() == null
                                        ? ""
                                        : Text.count(row.nextMissing(), "labeling") + " missing"),
                        "Class",
                        "VC dimension",
                        "#At most",
                        "#Largest coordinate",
                        "Best try at one point more"),
                div().withClass("charts").with(charts()),
                results.damage().isEmpty() ? pictures() : text(""));
    }

    /** For each class and kind of size, the families that were searched at several sizes. */
    private Stream<DomContent> charts() {
        Map<String, List<List<RecordRow>>> byClass = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> family(row) + (sizeKey(row).equals(ClassInSpace.LENGTH) ? row.model() : ""),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .filter(sweep -> sweep.size() > 2)
                .collect(Collectors.groupingBy(sweep -> sweep.get(0).name(), LinkedHashMap::new, Collectors.toList()));
        return byClass.values().stream().limit(MAX_CHARTS).map(Records::chart);
    }

    private static DomContent chart(List<List<RecordRow>> sweeps) {
        RecordRow first = sweeps.get(0).get(0);
        String key = sizeKey(first);
        Chart chart = new Chart(key.equals(ClassInSpace.LENGTH) ? "input length" : key, true, "points shattered");
        for (int i = 0; i < Math.min(COLOURS, sweeps.size()); i++) {
            List<Datum> data = sweeps.get(i).stream()
                    .map(row -> new Datum(
                            Double.parseDouble(requireNonNull(row.params().get(key))),
                            row.points(),
                            title(row) + ": " + row.points()))
                    .toList();
            chart.add("", i, Mark.LINE, data).add(family(sweeps.get(i).get(0)), i, Mark.DOT, data);
        }
        return chart.draw(
                "Records of " + first.name() + ", by " + key,
                "Each dot is a proved lower bound. Both axes are logarithmic.");
    }

    private DomContent pictures() {
        List<RecordRow> shown = rows.stream()
                .filter(row -> results.instance(row.instance()).isPresent()
                        && row.points() <= MAX_LINES
                        && row.coordinates() <= MAX_AXES)
                .limit(MAX_PICTURES)
                .toList();
        Function<InstanceResult, Problem> problems = results.problems(shown.stream()
                .map(row -> results.instance(row.instance()).orElseThrow())
                .toList());
        return each(
                p("A set in the plane is shown with one of its labelings: filled points have label 1, and so has the shaded region. "
                                + "In any other set, each point is a line through its coordinates.")
                        .withClass("soft"),
                div().withClass("records").with(shown.stream().map(row -> {
                    InstanceResult result = results.instance(row.instance()).orElseThrow();
                    Problem problem = problems.apply(result);
                    Optional<Plane> plane =
                            Plane.of(problem).filter(any -> !result.instance().proof());
                    return figure(
                            plane.flatMap(found -> scene(result, problem).map(scene -> found.draw(scene, SIZE, false)))
                                    .orElseGet(() -> lines(problem.points())),
                            figcaption(Text.printable(title(row)) + ": " + Text.count(row.points(), "point")
                                    + (plane.filter(Plane::isLogarithmic).isPresent() ? ", on logarithmic axes" : "")));
                })));
    }

    /** Of the first labelings, that which parts the most points from those near them. */
    private Optional<Scene> scene(InstanceResult result, Problem problem) {
        int size = problem.size();
        double[][] nearness = new double[size][size];
        for (int i = 0; i < size; i++) {
            List<Rational> point = problem.points().get(i);
            double[] distances = problem.points().rows().stream()
                    .mapToDouble(other -> Math.hypot(
                            point.get(0).subtract(other.get(0)).approximate(),
                            point.get(1).subtract(other.get(1)).approximate()))
                    .toArray();
            double nearest = Arrays.stream(distances)
                    .filter(distance -> distance > 0)
                    .min()
                    .orElse(1);
            Arrays.setAll(nearness[i], j -> distances[j] > 0 ? Math.pow(nearest / distances[j], 4) : 0);
        }
        ToDoubleFunction<String> parted = labels -> IntStream.range(0, size * size)
                .mapToDouble(pair -> labels.charAt(pair / size) == labels.charAt(pair % size)
                        ? 0
                        : nearness[pair / size][pair % size])
                .sum();
        return results.firstEntries(result, ENTRIES_READ).stream()
                .max(Comparator.comparingDouble(kept -> parted.applyAsDouble(kept.labeling())))
                .map(kept -> Certificate.readEntry(problem, kept.entry()))
                .map(entry -> new Scene(problem, entry.labelings(), entry.statement()));
    }

    private static Svg lines(Points points) {
        var range = points.rows().stream()
                .flatMap(List::stream)
                .mapToDouble(Rational::approximate)
                .summaryStatistics();
        double left = 1.6 * PAD;
        int axes = points.dimension();
        Chart.Axis x = new Chart.Axis(axes == 1 ? -1 : 0, Math.max(1, axes - 1), false, left, SIZE - PAD);
        Chart.Axis y =
                new Chart.Axis(range.getMin(), Math.max(range.getMin() + 1, range.getMax()), false, SIZE - PAD, PAD);
        Svg svg = Svg.canvas(SIZE, SIZE, "Each point as a line through its coordinates")
                .with(Svg.rect("panel", 0, 0, SIZE, SIZE));
        for (int j = 0; j < axes; j++) {
            svg.with(Svg.line("grid", x.at(j), PAD, x.at(j), SIZE - PAD))
                    .condWith(
                            j % ((axes + 7) / 8) == 0,
                            Svg.text("soft small middle", x.at(j), SIZE - 8, String.valueOf(j + 1)));
        }
        DoubleStream.of(range.getMin(), range.getMax())
                .distinct()
                .forEach(value -> svg.with(Svg.text("soft small end", left - 8, y.at(value) + 4, Svg.number(value))));
        for (int i = 0; i < points.size(); i++) {
            List<Rational> point = points.get(i);
            List<double[]> places =
                    Lists.of(axes, j -> new double[] {x.at(j), y.at(point.get(j).approximate())});
            svg.with(new Svg("g", "s" + i % COLOURS)
                    .tip("point " + i + ": "
                            + point.stream().map(Rational::toString).collect(Collectors.joining(", ")))
                    .with(Svg.path("line", Svg.through(places)))
                    .with(places.stream().map(at -> Svg.circle("dot", at[0], at[1], 3))));
        }
        return svg;
    }
}
