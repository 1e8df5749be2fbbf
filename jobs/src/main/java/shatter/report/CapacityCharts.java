package shatter.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.operation.CapacityComparison;
import shatter.operation.CapacityCurve;
import shatter.report.Chart.Datum;
import shatter.report.Chart.Mark;
import shatter.space.Positions;
import shatter.store.row.CapacityRow;
import shatter.store.row.ProvenanceColumns;

/** Capacity curves, each with its confidence band, and Cover's or Gardner's curve where that applies. Those of a comparison share a chart. */
final class CapacityCharts {
    private static final int MAX_CURVES = 12;
    private static final int MAX_NAME = 30;

    /** Curves whose last sizes differ by more than this factor get a logarithmic axis. */
    private static final int WIDE = 6;

    private CapacityCharts() {}

    /** The latest come first. */
    static DomContent of(List<CapacityRow> rows) {
        List<CapacityComparison> all = new ArrayList<>(CapacityComparison.among(rows));
        Collections.reverse(all);
        List<CapacityComparison> shown = all.subList(0, Math.min(MAX_CURVES, all.size()));
        return each(
                each(shown.stream().filter(each -> !isAlone(each)).map(CapacityCharts::overlay)),
                div().withClass("charts")
                        .with(shown.stream()
                                .filter(CapacityCharts::isAlone)
                                .map(each -> draw(each.curves().get(0)))),
                HtmlTables.leftOut(all.size() - MAX_CURVES, "chart"));
    }

    /** A control can be left without its source, which has gone to another comparison. */
    private static boolean isAlone(CapacityComparison comparison) {
        return comparison.curves().size() == 1 || comparison.sources().isEmpty();
    }

    private static DomContent overlay(CapacityComparison comparison) {
        List<CapacityCurve> sources = comparison.sources();
        IntSummaryStatistics sizes = comparison.curves().stream()
                .flatMap(curve -> curve.sizes().stream())
                .mapToInt(Integer::intValue)
                .summaryStatistics();
        Chart chart = Chart.inPercent(
                comparison.noun() + "s in the subset",
                comparison.curves().stream().anyMatch(curve -> WIDE * Collections.max(curve.sizes()) < sizes.getMax()),
                "% of labelings realized");
        chart.add(
                "",
                Colour.GREY,
                Mark.HAIR,
                List.of(new Datum(sizes.getMin(), 50, ""), new Datum(sizes.getMax(), 50, "")));
        for (int i = 0; i < sources.size(); i++) {
            CapacityCurve curve = sources.get(i);
            Colour colour = Colour.among(i, sources.size());
            chart.add("", colour, Mark.BAND, band(curve))
                    .add(
                            Text.shorten(curve.label(), MAX_NAME),
                            colour,
                            Mark.LINE,
                            series(curve, CapacityRow::successRate))
                    .add("", colour, Mark.HAIR, gardner(curve));
            comparison
                    .controlOf(curve)
                    .ifPresent(
                            control -> chart.add("", colour, Mark.DASHED, series(control, CapacityRow::successRate)));
        }
        chart.explain("95% band", Mark.BAND);
        if (comparison.curves().size() > sources.size()) {
            chart.explain("groups shuffled", Mark.DASHED);
        }
        if (sources.stream().anyMatch(curve -> curve.first().gardnerCrossing() != null)) {
            chart.explain("Gardner's step", Mark.HAIR);
        }
        return div(
                div(chart.draw(comparison.title(), String.join(" ", comparison.findings())))
                        .withClass("wide"),
                table(comparison));
    }

    private static DomContent table(CapacityComparison comparison) {
        List<CapacityComparison.Column> columns = comparison.table();
        List<CapacityCurve> sources = comparison.sources();
        SourceNote.Several notes =
                new SourceNote.Several(Lists.map(sources, curve -> curve.first().provenance()));
        List<String> headings = Lists.of(
                columns.size(),
                j -> (j == 0 ? "" : "#") + columns.get(j).heading().replace('_', ' '));
        List<DomContent> names =
                Lists.map(sources, curve -> notes.of(curve.name(), curve.first().provenance()));
        Function<Integer, List<Object>> cells = line -> Lists.of(
                columns.size(),
                j -> j == 0 ? names.get(line) : columns.get(j).cells().get(line));
        return each(
                HtmlTables.of(Positions.upTo(sources.size()), cells, headings.toArray(String[]::new)), notes.below());
    }

    private static List<Datum> band(CapacityCurve curve) {
        List<Datum> band = new ArrayList<>(series(curve, CapacityRow::successHigh));
        Collections.reverse(band);
        band.addAll(series(curve, CapacityRow::successLow));
        return band;
    }

    /** In very many dimensions the share falls in one step. */
    private static List<Datum> gardner(CapacityCurve curve) {
        Double step = curve.first().gardnerCrossing();
        return step == null
                ? List.of()
                : List.of(
                        new Datum(Math.min(step, curve.first().points()), 100, ""),
                        new Datum(step, 100, ""),
                        new Datum(step, 0, ""),
                        new Datum(Math.max(step, Collections.max(curve.sizes())), 0, ""));
    }

    private static List<Datum> series(CapacityCurve curve, Function<CapacityRow, @Nullable Double> column) {
        return curve.rows().stream()
                .flatMap(row -> Stream.ofNullable(column.apply(row))
                        .map(share -> new Datum(
                                row.points(),
                                100 * share,
                                Text.count(row.points(), curve.noun()) + ": "
                                        + Text.number(row.counts().toCounts().realized()) + " of "
                                        + Text.number(row.counts().toCounts().total()) + " realized")))
                .toList();
    }

    /** Curves of one class and size differ by their source, which stands at more length below the chart. */
    private static String title(CapacityCurve curve) {
        ProvenanceColumns provenance = curve.first().provenance();
        String source = "query".equals(provenance.pointsFrom())
                ? ""
                : SourceNote.redaction(provenance).source();
        return curve.title()
                + (source.isEmpty() ? "" : " of " + Text.printable(Text.shorten(source.replace("`", ""), MAX_NAME)))
                + (curve.first().finishedAt() == null ? " (unfinished)" : "");
    }

    private static DomContent draw(CapacityCurve curve) {
        List<Datum> realized = series(curve, CapacityRow::successRate);
        String trials = Text.count(curve.counts().get(0).total().longValueExact(), "trial");
        Chart chart = Chart.inPercent(curve.noun() + "s in the subset", false, "% of labelings realized")
                .add("95% band", 0, Mark.BAND, band(curve))
                .add("", 4, Mark.DASHED, series(curve, row -> 0.5))
                .add("Cover's share, for general position", 1, Mark.LINE, series(curve, CapacityRow::cover))
                .add("Gardner's, for Gaussian points", 1, Mark.LINE, gardner(curve))
                .add("", 0, Mark.LINE, realized)
                .add("realized, of " + trials, 0, Mark.DOT, realized);
        return div(
                chart.draw(title(curve), String.join(" ", curve.findings())),
                SourceNote.of(curve.first().provenance(), curve.first().command()));
    }
}
