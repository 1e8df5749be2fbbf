package shatter.report.picture;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import shatter.Lists;
import shatter.model.Polytope;
import shatter.model.Problem;
import shatter.model.Witness;

/** Convex polygons, with their sharp corners. */
@AutoService(ModelView.class)
public final class PolytopeView extends ModelView {
    public PolytopeView() {
        super(Polytope.class);
    }

    @Override
    Svg region(Frame frame, Problem problem, Witness witness) {
        List<Double> numbers = new Doubles().constants(witness.parameters());
        double right = frame.left() + frame.width();
        double top = frame.bottom() + frame.height();
        List<double[]> corners = List.of(
                new double[] {frame.left(), frame.bottom()},
                new double[] {right, frame.bottom()},
                new double[] {right, top},
                new double[] {frame.left(), top});
        for (int slot = 0; slot < numbers.size(); slot += 3) {
            List<Double> face = numbers.subList(slot, slot + 3);
            corners = cut(corners, at -> face.get(0) + face.get(1) * at[0] + face.get(2) * at[1]);
        }
        List<double[]> places = Lists.map(corners, at -> frame.screen(at[0], at[1]));
        return places.isEmpty() ? Svg.nothing() : Svg.path("region", Svg.around(places));
    }

    /** The part of a convex polygon on which an affine function is not negative. */
    private static List<double[]> cut(List<double[]> corners, ToDoubleFunction<double[]> face) {
        List<double[]> kept = new ArrayList<>();
        for (int k = 0; k < corners.size(); k++) {
            double[] from = corners.get(k);
            double[] to = corners.get((k + 1) % corners.size());
            double here = face.applyAsDouble(from);
            double there = face.applyAsDouble(to);
            if (here >= 0) {
                kept.add(from);
            }
            if ((here >= 0 && there < 0) || (here < 0 && there >= 0)) {
                double share = here / (here - there);
                kept.add(new double[] {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])});
            }
        }
        return kept;
    }
}
