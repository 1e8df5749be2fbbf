package shatter.search.points;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shatter.check.linear.Dense;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.solve.fit.Domain;
import shatter.solve.fit.Spots;
import shatter.space.Points;

/** Puts points on lattices, in the ways that their domain allows. */
final class Lattices {
    private Lattices() {}

    /** Anywhere, or half the time near one of the points, since shattered sets often have tight clusters. */
    static int[] anyPlace(Spots spots, Domain domain, RandomGenerator random) {
        if (spots.size() == 0 || random.nextBoolean()) {
            return IntStream.range(0, spots.dimension())
                    .map(axis -> domain.any(spots.radius(), random))
                    .toArray();
        }
        double scale = Math.max(1.0 / spots.radius(), Math.scalb(1.0, -1 - random.nextInt(5)));
        return Arrays.stream(spots.point(random.nextInt(spots.size())))
                .map(x -> domain.moved(x, scale * random.nextGaussian(), spots.radius()))
                .toArray();
    }

    /** The user's points on a lattice that is fine enough to move on. Short decimals and fractions keep their shape exactly. */
    static Spots of(Points points, Domain domain) {
        List<Rational> origin = Vectors.of(points.dimension(), axis -> {
            List<Rational> column =
                    points.rows().stream().map(row -> row.get(axis)).toList();
            return domain.allowsShifts()
                    ? Collections.min(column).add(Collections.max(column)).shift(-1)
                    : Rational.ZERO;
        });
        List<Rational> all = points.rows().stream()
                .flatMap(row -> Vectors.subtract(row, origin).stream())
                .toList();
        Rational largest =
                all.stream().map(Rational::abs).max(Comparator.naturalOrder()).orElseThrow();
        Rational steps = largest.multiply(Rational.of(Rational.commonDenominator(all.stream())));
        int whole = steps.compareTo(Rational.of(Spots.MAX_RADIUS)) > 0
                ? Spots.MAX_RADIUS
                : Math.max(1, steps.floor().intValue());
        int radius = whole * Math.max(1, domain.fineRadius() / whole);
        return new Spots(
                radius,
                points.dimension(),
                all.stream()
                        .mapToInt(x -> domain.nearest(
                                x.signum() == 0 ? 0 : x.divide(largest).approximate() * radius, radius))
                        .toArray());
    }

    /** The same points, as nearly as a lattice of another radius has them. */
    static Spots rounded(Spots spots, int radius, Domain domain) {
        return rounded(spots.scaled(), radius, domain);
    }

    private static Spots rounded(double[][] points, int radius, Domain domain) {
        return new Spots(
                radius,
                points[0].length,
                Arrays.stream(points)
                        .flatMapToDouble(Arrays::stream)
                        .mapToInt(x -> domain.nearest(x * radius, radius))
                        .toArray());
    }

    /** The points spread over the whole box, by a map that keeps their labelings, and then rounded. */
    static Spots spread(Spots spots, int radius, Domain domain, RandomGenerator random) {
        double[][] points = spots.scaled();
        double[][] axes = transposed(points);
        if (domain == Domain.AFFINE && spots.size() > spots.dimension()) {
            axes = whitened(axes, random);
        }
        double widest = 0;
        for (double[] axis : axes) {
            var range = Arrays.stream(axis).summaryStatistics();
            double middle = domain.allowsShifts() ? (range.getMin() + range.getMax()) / 2 : 0;
            double reach = Math.max(1e-9, Math.max(range.getMax() - middle, middle - range.getMin()));
            Arrays.setAll(axis, i -> (axis[i] - middle) / (domain == Domain.AFFINE ? reach : 1));
            widest = Math.max(widest, domain == Domain.AFFINE ? 1 : reach);
        }
        double scale = widest;
        Arrays.stream(axes).forEach(axis -> Arrays.setAll(axis, i -> axis[i] / scale));
        return rounded(transposed(axes), radius, domain);
    }

    /** Random mixtures of the axes, made orthogonal to each other and to the constant. */
    private static double[][] whitened(double[][] axes, RandomGenerator random) {
        List<double[]> basis = new ArrayList<>();
        basis.add(DoubleStream.generate(() -> 1).limit(axes[0].length).toArray());
        for (int made = 0; made < axes.length; made++) {
            double[] mixture = new double[axes[0].length];
            Arrays.stream(axes).forEach(axis -> Dense.add(mixture, random.nextGaussian(), axis, 0, mixture.length));
            basis.forEach(earlier -> Dense.add(
                    mixture,
                    -Dense.dot(mixture, earlier) / Math.max(1e-30, Dense.dot(earlier, earlier)),
                    earlier,
                    0,
                    mixture.length));
            basis.add(mixture);
        }
        return basis.stream().skip(1).toArray(double[][]::new);
    }

    private static double[][] transposed(double[][] matrix) {
        return IntStream.range(0, matrix[0].length)
                .mapToObj(j -> Arrays.stream(matrix).mapToDouble(row -> row[j]).toArray())
                .toArray(double[][]::new);
    }

    /** The coarsest lattice that has these very points, up to scale. */
    static Spots coarsest(Spots spots) {
        int[] all = IntStream.range(0, spots.size())
                .flatMap(point -> Arrays.stream(spots.point(point)))
                .toArray();
        int divisor = Arrays.stream(all)
                .reduce(
                        spots.radius(),
                        (a, b) ->
                                BigInteger.valueOf(a).gcd(BigInteger.valueOf(b)).intValue());
        return new Spots(
                spots.radius() / divisor,
                spots.dimension(),
                Arrays.stream(all).map(x -> x / divisor).toArray());
    }
}
