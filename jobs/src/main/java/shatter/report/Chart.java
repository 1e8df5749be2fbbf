package shatter.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.li;
import static j2html.TagCreator.text;
import static j2html.TagCreator.ul;

import j2html.tags.DomContent;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.report.picture.Svg;

/** Dots, lines and bands, over a vertical axis that is logarithmic or in percent. The legend is HTML, so that it wraps on a phone. */
final class Chart {
    enum Mark {
        LINE,
        DASHED,
        /** A thin line. */
        HAIR,
        DOT,
        RING,
        TICK,
        /** The area inside its points. */
        BAND;

        boolean isLine() {
            return this == LINE || this == DASHED || this == HAIR;
        }
    }

    record Datum(double x, double y, String tip) {}

    private record Series(String name, Colour colour, Mark mark, List<Datum> data) {}

    private static final double WIDTH = 440;
    private static final double HEIGHT = 300;
    private static final double LEFT = 56;
    private static final double BOTTOM = 42;
    private static final double PAD = 14;

    private final String xName;
    private final String yName;
    private final boolean logX;
    private final boolean logY;
    private final List<Series> series = new ArrayList<>();

    Chart(String xName, boolean logX, String yName) {
        this(xName, logX, yName, true);
    }

    static Chart inPercent(String xName, boolean logX, String yName) {
        return new Chart(xName, logX, yName, false);
    }

    private Chart(String xName, boolean logX, String yName, boolean logY) {
        this.logY = logY;
        this.xName = xName;
        this.logX = logX;
        this.yName = yName;
    }

    /** @param colour from 0 to 4 */
    Chart add(String name, int colour, Mark mark, List<Datum> data) {
        return add(name, Colour.of(colour), mark, data);
    }

    /** Explains in the legend a mark that several series have. */
    Chart explain(String name, Mark mark) {
        series.add(new Series(name, Colour.GREY, mark, List.of()));
        return this;
    }

    /** A series with no name stays out of the legend. */
    Chart add(String name, Colour colour, Mark mark, List<Datum> data) {
        List<Datum> drawable = data.stream()
                .filter(datum -> datum.x() > 0 && (datum.y() > 0 || !logY) && Double.isFinite(datum.y()))
                .toList();
        if (!drawable.isEmpty()) {
            series.add(new Series(name, colour, mark, drawable));
        }
        return this;
    }

    /** The values from low to high, or their logarithms, laid out between two places of a drawing. */
    record Axis(double low, double high, boolean log, double from, double to) {
        static Axis over(DoubleStream values, boolean log, double from, double to) {
            var range = values.map(value -> log ? Math.log10(value) : value).summaryStatistics();
            double room = Math.max(log ? 0.1 : 0.3, (range.getMax() - range.getMin()) * 0.04);
            return range.getCount() == 0
                    ? new Axis(0, 1, log, from, to)
                    : new Axis(range.getMin() - room, range.getMax() + room, log, from, to);
        }

        private double share(double value) {
            return ((log ? Math.log10(value) : value) - low) / (high - low);
        }

        double at(double value) {
            return from + share(value) * (to - from);
        }

        List<Double> ticks() {
            Stream<Double> round = IntStream.rangeClosed(-6, 300)
                    .boxed()
                    .filter(e -> !log || high - low < 7 || e % (int) Math.ceil((high - low) / 6) == 0)
                    .flatMap(e -> (log && high - low > 2.2 ? Stream.of(1) : Stream.of(1, 2, 5))
                            .map(digit -> Double.valueOf(digit + "e" + e)));
            if (log) {
                return round.filter(tick -> share(tick) >= 0 && share(tick) <= 1)
                        .toList();
            }
            double step = round.filter(size -> size >= Math.max(1, (high - low) / 9))
                    .findFirst()
                    .orElseThrow();
            return IntStream.rangeClosed((int) Math.ceil(low / step), (int) (high / step))
                    .mapToObj(i -> i * step)
                    .toList();
        }
    }

    static String label(double tick) {
        return tick >= 1e5
                ? String.format(Locale.ROOT, "%.0e", tick).replaceFirst("\\+0*", "")
                : BigDecimal.valueOf(tick).stripTrailingZeros().toPlainString();
    }

    DomContent draw(String title, String caption) {
        List<Datum> all = Lists.flatMap(series, Series::data);
        Axis x = Axis.over(all.stream().mapToDouble(Datum::x), logX, LEFT, WIDTH - PAD);
        Axis y = Axis.over(
                logY ? all.stream().mapToDouble(Datum::y) : DoubleStream.of(0, 100), logY, HEIGHT - BOTTOM, PAD);
        Svg svg = Svg.canvas(WIDTH, HEIGHT, title);
        for (double tick : x.ticks()) {
            svg.with(
                    Svg.line("grid", x.at(tick), PAD, x.at(tick), HEIGHT - BOTTOM),
                    Svg.text("soft small middle", x.at(tick), HEIGHT - BOTTOM + 15, label(tick)));
        }
        for (double tick : y.ticks()) {
            svg.with(
                    Svg.line("grid", LEFT, y.at(tick), WIDTH - PAD, y.at(tick)),
                    Svg.text("soft small end", LEFT - 6, y.at(tick) + 4, label(tick)));
        }
        svg.with(
                Svg.text("soft middle", (WIDTH + LEFT) / 2, HEIGHT - 6, xName),
                Svg.text("soft middle", (BOTTOM - HEIGHT) / 2, 13, yName).attr("transform", "rotate(-90)"));
        for (Series each : series) {
            List<Datum> placed =
                    Lists.map(each.data(), datum -> new Datum(x.at(datum.x()), y.at(datum.y()), datum.tip()));
            // Of marks that would cover each other, one is enough.
            Map<List<Long>, Datum> distinct = new LinkedHashMap<>();
            placed.forEach(at -> distinct.putIfAbsent(List.of(Math.round(at.x() / 7), Math.round(at.y() / 7)), at));
            svg.with(marks(each, each.mark() == Mark.BAND ? placed : List.copyOf(distinct.values())));
        }
        Stream<DomContent> keys =
                series.stream().filter(each -> !each.name().isEmpty()).map(Chart::key);
        return figure(h3(title), svg, ul().withClass("legend").with(keys), figcaption(caption));
    }

    /** @param data at their places in the drawing */
    private static Svg marks(Series series, List<Datum> data) {
        Svg group = series.colour().group();
        if (data.isEmpty()) {
            return group;
        }
        String style = series.mark().name().toLowerCase(Locale.ROOT);
        if (series.mark().isLine() || series.mark() == Mark.BAND) {
            return group.with(Svg.path(style, Svg.through(Lists.map(data, at -> new double[] {at.x(), at.y()}))));
        }
        for (Datum at : data) {
            Svg mark = series.mark() == Mark.TICK
                    ? Svg.line(style, at.x() - 5, at.y(), at.x() + 5, at.y())
                    : Svg.circle(style, at.x(), at.y(), 4);
            group.with(mark.tip(at.tip()));
        }
        return group;
    }

    private static DomContent key(Series series) {
        boolean line = series.mark().isLine();
        List<Datum> sample = series.mark() == Mark.BAND
                ? List.of(new Datum(0, 0, ""), new Datum(18, 0, ""), new Datum(18, 12, ""), new Datum(0, 12, ""))
                : line ? List.of(new Datum(0, 6, ""), new Datum(18, 6, "")) : List.of(new Datum(9, 6, series.name()));
        return li(new Svg("svg", "").at("width height", 18, 12).with(marks(series, sample)), text(series.name()));
    }
}
