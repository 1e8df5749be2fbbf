package shatter.construct.schmitt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Block;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.solve.numeric.Rounding;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * The geometry of Theorem 3, on the unit sphere and in rationals: k disjoint balls with positive centres, n independent
 * points where each meets the sphere, and the pole. The paper assumes such balls. Here they are small spheres of the
 * plane below, lifted by inverse stereographic projection.
 */
final class SphereBalls {
    /** @param dual vectors whose dot product with the ball's point q is 1 for vector q, else 0 */
    record Ball(List<Rational> center, List<List<Rational>> dual) {}

    private final List<Ball> balls = new ArrayList<>();
    private final Points points;
    private final Rational step;

    SphereBalls(int n, int k) {
        Rational radius = Rational.of(1, 3L * k + n);
        List<List<Rational>> all = new ArrayList<>();
        for (int i : Block.run(1, k)) {
            List<Rational> middle = Lists.of(n - 1, j -> radius.multiply(j == 0 ? 3L * i : 1));
            List<List<Rational>> own = new ArrayList<>();
            for (int q : Positions.upTo(n)) {
                Rational offset = q < n - 1 ? radius : radius.negate();
                own.add(lift(
                        Lists.of(n - 1, j -> j == q % (n - 1) ? middle.get(j).add(offset) : middle.get(j)),
                        Rational.ZERO));
            }
            balls.add(new Ball(lift(middle, radius), Vectors.dualBasis(own)));
            all.addAll(own);
        }
        all.add(lift(Collections.nCopies(n - 1, Rational.ZERO), Rational.ZERO));
        points = new Points(all);
        step = chooseStep();
    }

    /** The centre of the ball, at right angles to the unit sphere, that cuts out the image of this sphere or point. */
    private static List<Rational> lift(List<Rational> middle, Rational radius) {
        Rational power = Rational.dot(middle, middle).subtract(radius.pow(2));
        Rational scale = Rational.ONE.add(power);
        return Lists.of(
                middle.size() + 1,
                j -> (j < middle.size() ? middle.get(j).multiply(2) : Rational.ONE.subtract(power)).divide(scale));
    }

    /**
     * The largest power of two that serves every labeling: centres stay positive, other balls' points stay as far out
     * as dropped ones, and radii stay real. Doubles are good enough, since the checker has the last word.
     */
    private Rational chooseStep() {
        List<double[]> near = Lists.map(points.rows(), Rounding::approximate);
        int n = points.dimension();
        double most = 0.5;
        for (int i = 0; i < balls.size(); i++) {
            double[] center = Rounding.approximate(balls.get(i).center());
            List<double[]> dual = Lists.map(balls.get(i).dual(), Rounding::approximate);
            most = Math.min(most, 1 - 1 / Math.sqrt(Dense.dot(center, center)));
            for (int j : Positions.upTo(n)) {
                most = Math.min(most, center[j] / 2 / positiveSum(dual, a -> a[j]));
            }
            for (int p = 0; p < near.size(); p++) {
                double[] point = near.get(p);
                if (p / n != i) {
                    double pull = positiveSum(dual, a -> -Dense.dot(point, a));
                    most = Math.min(most, (1 - Dense.dot(point, center)) / (1 + pull));
                }
            }
        }
        return Rational.powerOfTwo(Math.getExponent(most * (1 - 0x1p-20)));
    }

    private static double positiveSum(List<double[]> vectors, ToDoubleFunction<double[]> term) {
        return vectors.stream().mapToDouble(term).filter(x -> x > 0).sum();
    }

    Points points() {
        return points;
    }

    List<Ball> balls() {
        return balls;
    }

    /** The paper's lambda. */
    Rational step() {
        return step;
    }

    /**
     * Lemmas 1 and 2 in one move. For the centre d returned, 2(1 - p.d) is the power of a point p with respect to the
     * ball of squared radius |d|^2 - 1. That is 0 on the kept points and at least twice the step on all others.
     */
    List<Rational> center(int ball, IntPredicate keeps) {
        List<Rational> center = balls.get(ball).center();
        for (int q = 0; q < center.size(); q++) {
            if (!keeps.test(q)) {
                center = Vectors.subtract(
                        center, Vectors.scale(balls.get(ball).dual().get(q), step));
            }
        }
        return center;
    }
}
