package shatter.solve.numeric;

import java.util.List;
import java.util.Random;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.number.Rational;
import shatter.space.Points;

/** Where the points lie, in doubles, so that random starts can be put on their scale. */
record Spread(List<double[]> points) {
    static Spread of(Points given, ToDoubleFunction<Rational> coordinate) {
        return new Spread(Lists.map(
                given.rows(), row -> row.stream().mapToDouble(coordinate).toArray()));
    }

    /** Not to be changed. */
    double[] anyPoint(Random random) {
        return points.get(random.nextInt(points.size()));
    }

    /** A quarter of the range of every stride-th coordinate from the first, or 1 if they are all equal. */
    double along(int first, int stride) {
        var range = points.stream()
                .flatMapToDouble(point -> IntStream.iterate(first, j -> j < point.length, j -> j + stride)
                        .mapToDouble(j -> point[j]))
                .summaryStatistics();
        return range.getMax() > range.getMin() ? (range.getMax() - range.getMin()) / 4 : 1;
    }
}
