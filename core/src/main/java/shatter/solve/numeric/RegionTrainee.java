package shatter.solve.numeric;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Witness;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * A union of balls, or a polytope's outside as a union of half-spaces, for training. A point is in the union if some
 * unit's sum is positive. A row has the weights on the {@link Whitening whitened} coordinates, the bias, and for a ball
 * its curvature. That multiplies what is left of the squared length once its affine part is taken out.
 */
final class RegionTrainee implements Trainee {
    /** No ball is flatter than this, so that its centre stays within reach of doubles. */
    private static final double FLATTEST = 1e-3;

    /** The share of a point's pull that the units get which are not its nearest. */
    private static final double LEAK = 0.02;

    private final boolean balls;
    private final Whitening whitening;
    private final int rank;
    private final double[] centre;

    /** The squared distance from the centre is this row's sum, less {@link #spread} times the last of the sources. */
    private final double[] affinePart;

    private final double spread;
    private final double[][] sources;
    private final double[][] sums;
    private final double[] outputs;

    RegionTrainee(Points points, int units, boolean balls) {
        this.balls = balls;
        int size = points.size();
        whitening = new Whitening(points, Positions.upTo(points.dimension()), true);
        rank = whitening.rank;
        centre = whitening.means;
        double[] rest = new double[size];
        for (int i = 0; balls && i < size; i++) {
            double[] offset = Rounding.approximate(points.get(i));
            Dense.add(offset, -1, centre, 0, centre.length);
            rest[i] = Dense.dot(offset, offset);
        }
        sources = new double[rank + (balls ? 2 : 1)][size];
        Arrays.fill(sources[rank], 1);
        affinePart = new double[rank + 1];
        for (int k = 0; k <= rank; k++) {
            sources[k] = k < rank ? whitening.columns[k] : sources[k];
            affinePart[k] = Dense.dot(rest, sources[k], 0, size) / size;
            Dense.add(rest, -affinePart[k], sources[k], 0, size);
        }
        // On a sphere nothing is left, and any curvature will do.
        double left = Math.sqrt(Dense.dot(rest, rest, 0, size) / size);
        spread = left > 1e-9 * affinePart[rank] ? left : affinePart[rank] > 0 ? affinePart[rank] : 1;
        if (balls) {
            Dense.add(sources[rank + 1], -1 / spread, rest, 0, size);
        }
        sums = new double[units][size];
        outputs = new double[size];
    }

    /** Each unit's boundary passes through one of the points. */
    @Override
    public double[][] start(int points, Random random) {
        double[][] weights = new double[sums.length][sources.length];
        for (double[] row : weights) {
            Arrays.setAll(row, k -> k == rank ? 0 : random.nextGaussian() / Math.sqrt(row.length));
            int anchor = random.nextInt(points);
            row[rank] = -IntStream.range(0, row.length)
                    .mapToDouble(k -> row[k] * sources[k][anchor])
                    .sum();
        }
        return weights;
    }

    /** It first puts back any curvature that a step has made too small. */
    @Override
    public double[] outputs(double[][] weights, int points) {
        Arrays.fill(outputs, Double.NEGATIVE_INFINITY);
        for (int unit = 0; unit < sums.length; unit++) {
            if (balls) {
                weights[unit][rank + 1] = Math.max(weights[unit][rank + 1], FLATTEST);
            }
            Arrays.fill(sums[unit], 0);
            Dense.addCombination(sums[unit], weights[unit], sources, 0, sources.length, points);
            for (int i = 0; i < points; i++) {
                outputs[i] = Math.max(outputs[i], sums[unit][i]);
            }
        }
        for (int i = 0; !balls && i < points; i++) {
            outputs[i] = -outputs[i];
        }
        return outputs;
    }

    /** A point that should be in the union pulls its nearest unit. Any other pushes each unit that comes near it. */
    @Override
    public void addDirection(double[][] weights, double[] pulls, int[] points, int count, double[][] direction) {
        double sign = balls ? 1 : -1;
        for (int p = 0; p < count; p++) {
            int point = points[p];
            double inwards = sign * pulls[p];
            for (int unit = 0; unit < sums.length; unit++) {
                double sum = sums[unit][point];
                boolean nearest = sum == sign * outputs[point];
                double share = nearest ? 1 : inwards > 0 ? LEAK : sum > 0 ? 1 : 0;
                if (share > 0) {
                    Dense.add(direction[unit], share * inwards, whitening.rows[point], 0, rank);
                    for (int k = rank; k < sources.length; k++) {
                        direction[unit][k] += share * inwards * sources[k][point];
                    }
                }
            }
        }
    }

    @Override
    public Witness witness(double[][] weights, int bits) {
        return Rounding.witness(Arrays.stream(weights)
                .flatMapToDouble(row -> balls ? ball(row, bits) : face(row, bits))
                .toArray());
    }

    private DoubleStream face(double[] row, int bits) {
        double[] given = Rounding.rounded(whitening.restore(row), bits);
        double bias = Rounding.toPlaces(row[rank] - whitening.offset(given), bits);
        return DoubleStream.concat(DoubleStream.of(bias), Arrays.stream(given)).map(weight -> -weight);
    }

    /** Over its curvature, the sum is c + g (x - m) - |x - m|^2, which is c + |g/2|^2 - |x - m - g/2|^2. */
    private DoubleStream ball(double[] row, int bits) {
        double[] affine = affinePart.clone();
        Dense.add(affine, spread / row[rank + 1], row, 0, rank + 1);
        double[] slope = whitening.restore(affine);
        double squaredRadius = affine[rank] + Dense.dot(slope, slope) / 4;
        return DoubleStream.concat(
                        IntStream.range(0, slope.length).mapToDouble(j -> centre[j] + slope[j] / 2),
                        DoubleStream.of(squaredRadius))
                .map(value -> Rounding.rounded(value, bits));
    }

    @Override
    public double[][] weights(Witness witness) {
        return Lists.split(witness.parameters(), centre.length + 1).stream()
                .map(Rounding::approximate)
                .map(given -> balls ? ofBall(given) : ofFace(given))
                .map(RegionTrainee::normalized)
                .toArray(double[][]::new);
    }

    private double[] ofFace(double[] given) {
        double[] slope = Arrays.stream(given).skip(1).map(weight -> -weight).toArray();
        double[] row = Arrays.copyOf(whitening.whiten(slope), sources.length);
        row[rank] = whitening.offset(slope) - given[0];
        return row;
    }

    private double[] ofBall(double[] given) {
        double[] slope = new double[centre.length];
        Arrays.setAll(slope, j -> 2 * (given[j] - centre[j]));
        double[] row = Arrays.copyOf(whitening.whiten(slope), sources.length);
        row[rank] = given[centre.length] - Dense.dot(slope, slope) / 4;
        Dense.add(row, -1, affinePart, 0, rank + 1);
        row[rank + 1] = spread;
        return row;
    }

    private static double[] normalized(double[] row) {
        double length = Dense.length(row);
        Dense.scale(row, length > 0 ? LENGTH / length : 1);
        return row;
    }
}
