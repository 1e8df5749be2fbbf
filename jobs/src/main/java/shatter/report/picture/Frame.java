package shatter.report.picture;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import shatter.Lists;

/**
 * The part of the plane that a square picture shows.
 *
 * @param size the picture's side
 */
record Frame(double left, double bottom, double width, double height, double size) {
    double[] screen(double x, double y) {
        return new double[] {(x - left) / width * size, size - (y - bottom) / height * size};
    }

    Svg circle(String style, double x, double y, double radius) {
        double[] at = screen(x, y);
        return new Svg("ellipse", style).at("cx cy rx ry", at[0], at[1], radius / width * size, radius / height * size);
    }

    /** The region of the places that pass a test, which is asked of many at a time. */
    Svg region(Function<List<double[]>, List<Boolean>> inside) {
        UnaryOperator<double[]> inPlane = at -> new double[] {left + at[0] * width, bottom + (1 - at[1]) * height};
        StringBuilder path = new StringBuilder();
        for (var loop : Contour.loops(size > 300 ? 120 : 44, places -> inside.apply(Lists.map(places, inPlane)))) {
            path.append(Svg.around(Lists.map(loop, at -> new double[] {at[0] * size, at[1] * size})));
        }
        return Svg.path("region", path.toString());
    }

    /** The region where a sum is not negative. */
    Svg regionOfSum(Function<double[], LogSum> sum) {
        return region(places -> Lists.map(places, at -> !sum.apply(at).isNegative()));
    }
}
