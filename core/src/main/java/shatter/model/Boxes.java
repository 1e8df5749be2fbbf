package shatter.model;

import java.util.ArrayList;
import java.util.List;
import shatter.InputException;
import shatter.Internal;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * One closed axis-parallel box, or on a line a union of up to {@code count} closed intervals: label 1 inside. A witness
 * lists, box by box, the low corner and then the high one. A low end above its high end makes a box empty.
 */
@Internal
public record Boxes(int count, boolean onLine) implements Model {
    public static final Boxes BOX = new Boxes(1, false);

    public static Boxes intervals(int count) {
        return new Boxes(count, true);
    }

    @Override
    public Zero zero() {
        return Zero.LABEL_0;
    }

    @Override
    public long weights(int dimension) {
        return 2L * count * dimension;
    }

    @Override
    public void requireDefinedOn(Points points) {
        if (onLine && points.dimension() != 1) {
            throw new InputException(
                    "intervals need points with one coordinate, not %d; --columns picks one", points.dimension());
        }
    }

    @Override
    public boolean admits(int parameters, int dimension) {
        return onLine ? parameters % 2 == 0 && parameters / 2 <= count : parameters == 2 * dimension;
    }

    /** The number of boxes that hold the point. */
    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        T zero = algebra.constant(Rational.ZERO);
        int n = points.dimension();
        List<T> outputs = new ArrayList<>();
        for (List<Rational> point : points.rows()) {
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
            outputs.add(algebra.sum(holding));
        }
        return outputs;
    }
}
