package shatter.report.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.proof.Refutation;

/** One labeling as an SVG file: in the plane where the points lie there, as a run of the net where there is one, else as a row of labels. */
public final class Drawing {
    private static final double PLANE = 560;
    private static final double LEAST_WIDTH = 600;
    private static final int PER_ROW = 14;
    private static final int MAX_DOTS = 20 * PER_ROW;

    private final List<Svg> parts = new ArrayList<>();
    private double width = LEAST_WIDTH;
    private double y = 10;

    private Drawing() {}

    /** @param point the point whose run is shown, or null to choose one */
    public static String svg(String title, String verdict, Scene scene, @Nullable Integer point) {
        Drawing drawing = new Drawing();
        drawing.write("title", title);
        drawing.write("soft", verdict.substring(0, 1).toUpperCase(Locale.ROOT) + verdict.substring(1) + ".");
        Optional<Plane> plane = Plane.of(scene.problem());
        if (plane.isPresent() && point == null) {
            drawing.add(plane.get().draw(scene, PLANE, true).at("x width height", 20, PLANE, PLANE), PLANE);
            drawing.write(
                    "soft",
                    "Filled points have label 1, and hollow ones 0. "
                            + (scene.proposal() instanceof Refutation
                                    ? "The points ringed in red refute the labeling."
                                    : "The shaded region gets label 1."
                                            + (scene.marked().isEmpty()
                                                    ? ""
                                                    : " The points ringed in red come out wrong."))
                            + (plane.get().isLogarithmic() ? " Both axes are logarithmic." : ""));
        } else {
            drawing.labels(scene);
            ModelView.of(scene.problem().model()).drawRun(drawing, scene, point);
        }
        double height = drawing.y + 16;
        return Svg.canvas(drawing.width, height, title)
                        .attr("xmlns", "http://www.w3.org/2000/svg")
                        .at("width height", drawing.width, height)
                        .with(Svg.style("figure.css"), Svg.rect("paper", 0, 0, drawing.width, height))
                        .with(drawing.parts)
                        .render()
                + "\n";
    }

    /** Makes the drawing at least this wide, and returns its width. */
    double widen(double least) {
        width = Math.max(width, least);
        return width;
    }

    void skip(double height) {
        y += height;
    }

    void add(Svg part, double height) {
        parts.add(new Svg("g", "")
                .attr("transform", "translate(0 " + Svg.number(y + 12) + ")")
                .with(part));
        y += height + 16;
    }

    void write(String style, String text) {
        int columns = style.equals("title") ? 62 : 84;
        Matcher lines = Pattern.compile("\\S.{0," + columns + "}(?= |$)|\\S{1," + columns + "}")
                .matcher(text);
        while (lines.find()) {
            y += style.equals("title") ? 24 : 19;
            parts.add(Svg.text(style, 20, y, lines.group()));
        }
    }

    private void labels(Scene scene) {
        int count = Math.min(MAX_DOTS, scene.problem().size());
        List<Integer> marked = scene.marked();
        Svg dots = new Svg("g", "");
        for (int i = 0; i < count; i++) {
            double x = 34 + 40 * (i % PER_ROW);
            double top = 12 + 46 * Math.floorDiv(i, PER_ROW);
            dots.with(
                            Svg.circle(scene.style(i), x, top, 7),
                            Svg.text("soft small middle", x, top + 25, String.valueOf(i)))
                    .condWith(marked.contains(i), Svg.circle("mark", x, top, 11));
        }
        add(dots, 46 * Math.floorDiv(count + PER_ROW - 1, PER_ROW) - 14);
        write(
                "soft",
                "The points: filled for label 1, hollow for 0"
                        + (marked.isEmpty()
                                ? "."
                                : scene.proposal() instanceof Refutation
                                        ? ". Those ringed in red refute the labeling."
                                        : ". Those ringed in red come out wrong.")
                        + (count < scene.problem().size() ? " Only the first " + count + " are shown." : ""));
    }
}
