package shatter.report.picture;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.model.Problem;
import shatter.proof.Refutation;
import shatter.space.Positions;

/** Draws points of the plane with their labels, and the region that a witness labels 1.  */
public final class Plane {
    public static final int MAX_POINTS = 500;
    private static final int MAX_WEIGHTS = 120;
    private static final double MARGIN = 0.16;

    private final Problem problem;
    private final ModelView view;
    private final ModelView.Axes axes;
    private final double[][] points;
    private final double[] low = new double[2];
    private final double[] span = new double[2];

    private Plane(Problem problem, ModelView view, ModelView.Axes axes) {
        this.problem = problem;
        this.view = view;
        this.axes = axes;
        points = problem.points().rows().stream()
                .map(row -> row.stream()
                        .mapToDouble(x -> axes.logarithmic() ? x.approximateLog2() : x.approximate())
                        .toArray())
                .toArray(double[][]::new);
        for (int j : List.of(0, 1)) {
            var range = Arrays.stream(points).mapToDouble(point -> point[j]).summaryStatistics();
            span[j] = range.getMax() - range.getMin();
            low[j] = range.getMin() + span[j] / 2;
        }
        // Equal scales keep a disc round. They are given up only where the points would collapse into a line.
        double widest = Math.max(span[0], span[1]);
        boolean equal = axes.round() || widest < 2 * Math.min(span[0], span[1]);
        for (int j : List.of(0, 1)) {
            span[j] = (widest == 0 ? 1 : equal || span[j] == 0 ? widest : span[j])
                    / (1 - 2 * (radius().isPresent() ? 0.2 : MARGIN));
            low[j] -= span[j] / 2;
        }
    }

    /** Nothing, unless the points lie in the plane, at a scale that doubles can draw. */
    public static Optional<Plane> of(Problem problem) {
        if (problem.dimension() != 2
                || problem.size() > MAX_POINTS
                || problem.model().weights(2) > MAX_WEIGHTS) {
            return Optional.empty();
        }
        ModelView view = ModelView.of(problem.model());
        return view.axes(problem)
                .map(axes -> new Plane(problem, view, axes))
                .filter(plane -> IntStream.of(0, 1)
                        .allMatch(j -> plane.span[j] < plane.axes.widest()
                                && plane.span[j] > 1e-100 + 1e-9 * Math.abs(plane.low[j])));
    }

    public boolean isLogarithmic() {
        return axes.logarithmic();
    }

    /** Of the circle around the origin on which all points lie, as Schmitt's do. */
    private Optional<Double> radius() {
        double first = Math.hypot(points[0][0], points[0][1]);
        return Optional.of(first)
                .filter(r -> points.length > 2
                        && axes.guided()
                        && Arrays.stream(points)
                                .allMatch(point -> Math.abs(Math.hypot(point[0], point[1]) - r) < 1e-9 * r));
    }

    /** @param numbered whether to write each point's position beside it */
    public Svg draw(Scene scene, double size, boolean numbered) {
        Frame frame = new Frame(low[0], low[1], span[0], span[1], size);
        Svg svg = Svg.canvas(
                        size,
                        size,
                        "The points with labeling "
                                + Text.shorten(scene.labels().text(), 40))
                .with(Svg.rect("panel", 0, 0, size, size));
        radius().ifPresent(r -> svg.with(frame.circle("guide", 0, 0, r)));
        scene.witness().ifPresent(witness -> svg.with(view.region(frame, problem, witness)));
        List<double[]> dots = Lists.of(points.length, i -> frame.screen(points[i][0], points[i][1]));
        List<Integer> marked = scene.marked();
        boolean refuted = scene.proposal() instanceof Refutation;
        // Case trees have no reason that two outlines could show.
        boolean outlined = refuted && !(scene.proposal() instanceof Refutation.Trees);
        for (boolean label : outlined ? List.of(true, false) : List.<Boolean>of()) {
            List<double[]> corners = marked.stream()
                    .filter(i -> scene.labels().isPositive(i) == label)
                    .map(dots::get)
                    .toList();
            if (!corners.isEmpty()) {
                svg.with(view.outline(label ? "hull-1" : "hull-0", problem, corners));
            }
        }
        double dot = Math.min(7, size / Math.max(36, 9 * Math.sqrt(points.length)));
        IntStream.range(0, points.length)
                .boxed()
                .sorted(Comparator.comparing(marked::contains))
                .forEach(i -> {
                    double[] at = dots.get(i);
                    svg.with(Svg.circle(
                            scene.style(i) + (refuted && !marked.contains(i) ? " faint" : ""), at[0], at[1], dot));
                    svg.condWith(marked.contains(i), Svg.circle("mark", at[0], at[1], dot + 4));
                });
        if (numbered) {
            PointNumbers numbers = new PointNumbers(dots, dot + (marked.isEmpty() ? 1 : 4), size);
            // The marked points get the first choice of room.
            Stream.concat(marked.stream(), Positions.upTo(points.length <= 40 ? points.length : 0).stream())
                    .distinct()
                    .forEachOrdered(i -> svg.with(numbers.beside(dots.get(i), i)));
        }
        return svg;
    }
}
