package shatter.report.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import j2html.TagCreator;
import j2html.tags.DomContent;
import j2html.tags.UnescapedText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.Text;

/** An SVG element under construction. */
public final class Svg extends j2html.tags.ContainerTag<Svg> {
    public Svg(String name, String style) {
        super(name);
        withCondClass(!style.isEmpty(), style);
    }

    public static Svg canvas(double width, double height, String description) {
        return new Svg("svg", "")
                .attr("viewBox", "0 0 " + number(width) + " " + number(height))
                .attr("role", "img")
                .attr("aria-label", description);
    }

    public static String number(double value) {
        return BigDecimal.valueOf(Math.round(Math.max(-1e6, Math.min(1e6, value)) * 10), 1)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Sets attributes, named in one string, to numbers. */
    public Svg at(String names, double... values) {
        String[] each = names.split(" ", -1);
        IntStream.range(0, values.length).forEach(i -> attr(each[i], number(values[i])));
        return this;
    }

    public Svg tip(String text) {
        return with(new Svg("title", "").withText(text));
    }

    public static Svg circle(String style, double x, double y, double radius) {
        return new Svg("circle", style).at("cx cy r", x, y, radius);
    }

    public static Svg rect(String style, double x, double y, double width, double height) {
        return new Svg("rect", style).at("x y width height", x, y, width, height);
    }

    public static Svg line(String style, double x1, double y1, double x2, double y2) {
        return new Svg("line", style).at("x1 y1 x2 y2", x1, y1, x2, y2);
    }

    public static Svg text(String style, double x, double y, String text) {
        return new Svg("text", style).at("x y", x, y).withText(Text.printable(text));
    }

    public static Svg path(String style, String data) {
        return new Svg("path", style).attr("d", data);
    }

    public static String through(List<double[]> points) {
        return points.stream()
                .map(point -> number(point[0]) + " " + number(point[1]))
                .collect(Collectors.joining(" ", "M", ""));
    }

    static String around(List<double[]> corners) {
        return through(corners) + "Z";
    }

    /** One of the style sheets in the jar. */
    public static DomContent style(String name) {
        try (InputStream in = requireNonNull(Svg.class.getResourceAsStream("/shatter/report/" + name))) {
            return TagCreator.style().with(new UnescapedText(new String(in.readAllBytes(), UTF_8)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Svg nothing() {
        return new Svg("g", "");
    }
}
