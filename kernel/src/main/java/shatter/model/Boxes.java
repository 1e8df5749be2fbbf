package shatter.model;

import java.util.ArrayList;
import java.util.List;
import shatter.Lists;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Unions of closed axis-parallel boxes: label 1 inside. A witness lists, box by box, the low corner and then the high
 * one. A low end above its high end makes a box empty.
 */
public sealed interface Boxes extends Model permits Box, Intervals {

    /** The number of boxes that hold the point. */
    @Override
    default <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        T zero = algebra.constant(Rational.ZERO);
        int n = points.dimension();
        return Lists.map(points.rows(), point -> {
            List<T> holding = new ArrayList<>();
            for (int slot = 0; slot < parameters.size(); slot += 2 * n) {
                T inside = algebra.constant(Rational.ONE);
                for (int j = 0; j < n; j++) {
                    T x = algebra.constant(point.get(j));
                    inside = algebra.select(algebra.subtract(parameters.get(slot + j), x), zero, inside);
                    inside = algebra.select(algebra.subtract(x, parameters.get(slot + n + j)), zero, inside);
                }
                holding.add(inside);
            }
            return algebra.sum(holding);
        });
    }
}
