package shatter.search.points;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.util.ArithmeticUtils;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.solve.fit.Domain;
import shatter.solve.fit.LatticePoints;
import shatter.space.Points;

/** Puts points on lattices, in the ways that their domain allows. */
final class Lattices {
    private Lattices() {}

    /** Anywhere, or half the time near one of the points, since shattered sets often have tight clusters. */
    static int[] anyPlace(LatticePoints lattice, Domain domain, RandomGenerator random) {
        if (lattice.size() == 0 || random.nextBoolean()) {
            return IntStream.range(0, lattice.dimension())
                    .map(axis -> domain.any(lattice.radius(), random))
                    .toArray();
        }
        double scale = Math.max(1.0 / lattice.radius(), Math.scalb(1.0, -1 - random.nextInt(5)));
        return Arrays.stream(lattice.point(random.nextInt(lattice.size())))
                .map(x -> domain.moved(x, scale * random.nextGaussian(), lattice.radius()))
                .toArray();
    }

    /** The user's points on a lattice that is fine enough to move on. Short decimals and fractions keep their shape exactly. */
    static LatticePoints of(Points points, Domain domain) {
        List<Rational> origin = Lists.of(points.dimension(), axis -> {
            List<Rational> column = Lists.map(points.rows(), row -> row.get(axis));
            return domain.allowsShifts()
                    ? Collections.min(column).add(Collections.max(column)).shift(-1)
                    : Rational.ZERO;
        });
        List<Rational> all = Lists.flatMap(points.rows(), row -> Vectors.subtract(row, origin));
        Rational largest = Collections.max(Lists.map(all, Rational::abs));
        Rational steps = largest.multiply(Rational.of(Rational.commonDenominator(all.stream())));
        int whole = steps.compareTo(Rational.of(LatticePoints.MAX_RADIUS)) > 0
                ? LatticePoints.MAX_RADIUS
                : Math.max(1, steps.floor().intValue());
        int radius = whole * Math.max(1, domain.fineRadius() / whole);
        DoubleStream scaled = all.stream()
                .mapToDouble(x -> x.signum() == 0 ? 0 : x.divide(largest).approximate());
        return rounded(scaled, points.dimension(), radius, domain);
    }

    /** The same points, as nearly as a lattice of another radius has them. */
    static LatticePoints rounded(LatticePoints lattice, int radius, Domain domain) {
        DoubleStream scaled = Arrays.stream(lattice.coordinates()).mapToDouble(x -> x / (double) lattice.radius());
        return rounded(scaled, lattice.dimension(), radius, domain);
    }

    private static LatticePoints rounded(DoubleStream scaled, int dimension, int radius, Domain domain) {
        return new LatticePoints(
                radius,
                dimension,
                scaled.mapToInt(x -> domain.nearest(x * radius, radius)).toArray());
    }

    /** The points spread over the whole box, by a map that keeps their labelings, and then rounded. */
    static LatticePoints spread(LatticePoints lattice, int radius, Domain domain, RandomGenerator random) {
        double[][] axes = Dense.transposed(lattice.scaled(), lattice.dimension());
        if (domain == Domain.AFFINE && lattice.size() > lattice.dimension()) {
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
        DoubleStream all = Arrays.stream(Dense.transposed(axes, lattice.size())).flatMapToDouble(Arrays::stream);
        return rounded(all.map(x -> x / scale), lattice.dimension(), radius, domain);
    }

    /** Random mixtures of the axes, made orthogonal to each other and to the constant. */
    private static double[][] whitened(double[][] axes, RandomGenerator random) {
        List<double[]> basis = new ArrayList<>();
        basis.add(DoubleStream.generate(() -> 1).limit(axes[0].length).toArray());
        for (int made = 0; made < axes.length; made++) {
            double[] mixture = new double[axes[0].length];
            Arrays.stream(axes).forEach(axis -> Dense.add(mixture, random.nextGaussian(), axis, 0, mixture.length));
            for (double[] earlier : basis) {
                double share = Dense.dot(mixture, earlier) / Math.max(1e-30, Dense.dot(earlier, earlier));
                Dense.add(mixture, -share, earlier, 0, mixture.length);
            }
            basis.add(mixture);
        }
        return basis.stream().skip(1).toArray(double[][]::new);
    }

    /** The coarsest lattice that has these very points, up to scale. */
    static LatticePoints coarsest(LatticePoints lattice) {
        int divisor = Arrays.stream(lattice.coordinates()).reduce(lattice.radius(), ArithmeticUtils::gcd);
        int[] smaller =
                Arrays.stream(lattice.coordinates()).map(x -> x / divisor).toArray();
        return new LatticePoints(lattice.radius() / divisor, lattice.dimension(), smaller);
    }
}
