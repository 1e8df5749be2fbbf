package shatter.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;

import j2html.tags.DomContent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import shatter.Lists;
import shatter.Text;
import shatter.check.margin.Bracket;
import shatter.report.picture.Svg;
import shatter.store.row.MarginRow;

/** For each {@code margin} command, the spread of each source's margins on one axis, with its shuffled groups below it. */
final class MarginCharts {
    private static final int MAX_CHARTS = 12;
    private static final int MAX_NAME = 16;
    private static final int DIGITS = 4;

    private static final double WIDTH = 440;
    private static final double LEFT = 110;
    private static final double BOTTOM = 42;
    private static final double PAD = 14;
    private static final double SOURCE = 22;
    private static final double CONTROL = 13;

    private MarginCharts() {}

    /** The latest come first. */
    static DomContent of(List<MarginRow> rows) {
        List<List<MarginRow>> all = new ArrayList<>(rows.stream()
                .collect(Collectors.groupingBy(MarginRow::comparison, LinkedHashMap::new, Collectors.toList()))
                .values());
        Collections.reverse(all);
        Comparator<MarginRow> order =
                Comparator.comparingInt(MarginRow::position).thenComparing(MarginRow::shuffled);
        all.replaceAll(compared -> compared.stream().sorted(order).toList());
        return each(
                each(all.stream()
                        .limit(MAX_CHARTS)
                        .map(compared -> div(div(draw(compared)).withClass("wide"), table(compared)))),
                HtmlTables.leftOut(all.size() - MAX_CHARTS, "comparison"));
    }

    /** The low bound of a quartile, over the radius. */
    private static double relative(MarginRow row, int quarters) {
        return row.radius() > 0 ? row.quartilesLow().get(quarters) / row.radius() : 0;
    }

    private static double height(MarginRow row) {
        return row.shuffled() ? CONTROL : SOURCE;
    }

    private static DomContent draw(List<MarginRow> rows) {
        MarginRow first = rows.get(0);
        String title = (first.tail() > 0 ? "Margins with tail " + Chart.label(first.tail()) : "Margins")
                + (first.balanced() ? " of balanced labelings" : "");
        double greatest =
                rows.stream().mapToDouble(row -> relative(row, 4)).max().orElseThrow();
        double end = greatest > 0 ? 1.04 * greatest : 1;
        double floor = PAD + rows.stream().mapToDouble(MarginCharts::height).sum();
        Chart.Axis x = new Chart.Axis(0, end, false, LEFT, WIDTH - PAD);
        Svg svg = Svg.canvas(WIDTH, floor + BOTTOM, title);
        double decade = Math.pow(10, Math.floor(Math.log10(end / 2)));
        BigDecimal step = BigDecimal.valueOf(decade > end / 6 ? 1 : decade > end / 12 ? 2 : 5)
                .scaleByPowerOfTen((int) Math.round(Math.log10(decade)));
        for (BigDecimal tick = BigDecimal.ZERO; tick.doubleValue() <= end; tick = tick.add(step)) {
            double at = x.at(tick.doubleValue());
            svg.with(
                    Svg.line("grid", at, PAD / 2, at, floor),
                    Svg.text("soft small middle", at, floor + 15, Bracket.text(tick.stripTrailingZeros())));
        }
        svg.with(Svg.text("soft middle", (WIDTH + LEFT) / 2, floor + BOTTOM - 6, "margin over the radius"));
        int sources = rows.get(rows.size() - 1).position() + 1;
        double top = PAD;
        for (MarginRow row : rows) {
            double y = top + (row.shuffled() ? CONTROL / 4 : SOURCE / 2);
            String name = row.shuffled() ? "shuffled" : Text.shorten(row.pointsName(), MAX_NAME);
            svg.with(
                    Svg.text(row.shuffled() ? "soft small end" : "end", LEFT - 8, y + 4, name),
                    box(row, row.shuffled() ? Colour.GREY : Colour.among(row.position(), sources), x, y));
            top += height(row);
        }
        return figure(
                h3(title),
                svg,
                figcaption(
                        rows.stream().anyMatch(row -> row.labelings() > 1)
                                ? "A line goes from the least margin to the greatest, a box holds the middle half, and a dot is the median."
                                        + " All are low bounds."
                                : "Each dot is the low bound."));
    }

    private static Svg box(MarginRow row, Colour colour, Chart.Axis x, double y) {
        double[] at = new double[5];
        Arrays.setAll(at, quarters -> x.at(relative(row, quarters)));
        double half = row.shuffled() ? 3 : 6;
        return colour.group()
                .with(
                        Svg.line("hair", at[0], y, at[4], y),
                        Svg.rect("box", at[1], y - half, at[3] - at[1], 2 * half),
                        Svg.circle("dot", at[2], y, row.shuffled() ? 3 : 4))
                .tip("the median is " + row.quartile(2).rounded(DIGITS));
    }

    private static DomContent table(List<MarginRow> rows) {
        SourceNote.Several notes = new SourceNote.Several(Lists.map(rows, MarginRow::provenance));
        return each(
                HtmlTables.of(
                        rows,
                        row -> List.of(
                                row.shuffled()
                                        ? row.pointsName() + ", shuffled"
                                        : notes.of(row.pointsName(), row.provenance()),
                                String.format(Locale.ROOT, "%,d", row.points()),
                                String.format(Locale.ROOT, row.sampled() ? "a sample of %,d" : "%,d", row.labelings())
                                        + (row.finishedAt() == null ? ", unfinished" : ""),
                                String.format(Locale.ROOT, "%,d", row.positive()),
                                Bracket.text(row.quartile(2).rounded(DIGITS).low()),
                                Bracket.text(row.quartile(2).rounded(DIGITS).high()),
                                String.format(Locale.ROOT, "%.3g", relative(row, 2))),
                        "source",
                        "#rows",
                        "#labelings",
                        "#positive",
                        "#median, at least",
                        "#at most",
                        "#over the radius"),
                notes.below());
    }
}
