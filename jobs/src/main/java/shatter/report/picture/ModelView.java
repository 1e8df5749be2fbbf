package shatter.report.picture;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.catalog.Registry;
import shatter.input.PointSet;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * How one type of model is shown. This view suits any class, since it traces the region from the outputs. A subclass
 * that registers itself takes its place for one type.
 */
public class ModelView {
    /**
     * How points of the plane are laid out.
     *
     * @param round whether circles must stay round
     * @param guided whether to draw the circle around the origin that all points lie on, if there is one, as Schmitt's do
     * @param widest the span past which doubles cannot trace the class
     */
    record Axes(boolean logarithmic, boolean round, boolean guided, double widest) {
        static final Axes PLAIN = new Axes(false, false, false, 1e100);
    }

    private static final class Known {
        static final List<ModelView> ALL = Registry.of(ModelView.class);
    }

    private static final int MAX_WITNESS = 600;

    private final Class<? extends Model> type;

    ModelView(Class<? extends Model> type) {
        this.type = type;
    }

    public static ModelView of(Model model) {
        return Known.ALL.stream()
                .filter(view -> view.type.isInstance(model))
                .findFirst()
                .orElseGet(() -> new ModelView(Model.class));
    }

    /** For points with two coordinates. Nothing if the class does not see them as points of a plane. */
    Optional<Axes> axes(Problem problem) {
        return Optional.of(Axes.PLAIN);
    }

    /** Where a witness of the class gives label 1. */
    Svg region(Frame frame, Problem problem, Witness witness) {
        Doubles doubles = new Doubles();
        List<Double> numbers = doubles.constants(witness.parameters());
        return frame.region(places -> problem
                .model()
                .outputs(doubles, numbers, Points.of(places.size(), 2, (i, j) -> Rational.from(places.get(i)[j])))
                .stream()
                .map(value -> value > 0)
                .toList());
    }

    /** The outline of a refutation's points of one label, given on the screen. Where two outlines cross, that is the reason. */
    Svg outline(String style, Problem problem, List<double[]> corners) {
        double x = corners.stream().mapToDouble(corner -> corner[0]).average().orElseThrow();
        double y = corners.stream().mapToDouble(corner -> corner[1]).average().orElseThrow();
        Comparator<double[]> byAngle = Comparator.comparingDouble(corner -> Math.atan2(corner[1] - y, corner[0] - x));
        return Svg.path(style, Svg.around(corners.stream().sorted(byAngle).toList()));
    }

    /** The output as one expression in the user's column names, if the class has such a thing. */
    public Optional<String> formula(Problem problem, Witness witness, PointSet points) {
        return Optional.empty();
    }

    public ParameterText parameters(Problem problem, Witness witness, PointSet points) {
        String json = problem.model().writeWitness(witness, problem.dimension()).toString();
        Optional<String> lead = formula(problem, witness, points)
                .map(formula -> "Label 1 where this is positive: " + formula)
                .or(() -> Formula.legend(points, j -> ""));
        String whole = "witness: " + Text.shorten(json, MAX_WITNESS)
                + (json.length() > MAX_WITNESS ? " (--json has all of it)" : "");
        return new ParameterText(
                List.of(), Stream.concat(lead.stream(), Stream.of(whole)).toList());
    }

    /** Whether it can draw what happens inside the model on one point. */
    public boolean showsRun() {
        return false;
    }

    /** @param point the one to follow, or null to choose */
    void drawRun(Drawing drawing, Scene scene, @Nullable Integer point) {}
}
