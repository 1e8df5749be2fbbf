package shatter.solve.tree;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.number.Rational;
import shatter.solve.Vectors;

/**
 * A unit's features in coordinates that suit doubles: no more of them than their rank, far from parallel, and of a size near 1.
 * The change is exact, so points far from the origin or near a line lose nothing before they are rounded.
 */
final class UnitFrame {
    private static final int SHARE_BITS = 12;
    private static final int MAX_ROUNDS = 400;
    /** More than rounding needs, so that a later point is seldom exactly on a boundary. */
    private static final int SPARE_BITS = 5;

    /** For each new feature, its coefficients on the old ones. */
    private final List<List<Rational>> mixtures = new ArrayList<>();

    private final double[][] features;

    /** @param spanning features that span the others on these rows */
    UnitFrame(List<List<Rational>> rows, List<Integer> spanning) {
        int width = rows.get(0).size();
        List<List<Rational>> columns = new ArrayList<>();
        List<double[]> rounded = new ArrayList<>();
        for (int feature : spanning) {
            List<Rational> column = Lists.of(rows.size(), i -> rows.get(i).get(feature));
            List<Rational> mixture = Lists.of(width, j -> j == feature ? Rational.ONE : Rational.ZERO);
            for (int round = 0; ; round++) {
                Rational scale = Rational.ONE.shift(Collections.max(Lists.map(column, Rational::abs))
                        .magnitude()
                        .negate());
                column = Vectors.scale(column, scale);
                mixture = Vectors.scale(mixture, scale);
                double[] near =
                        column.stream().mapToDouble(Rational::approximate).toArray();
                double[] shares = rounded.stream()
                        .mapToDouble(other -> Dense.dot(near, other) / Dense.dot(other, other))
                        .toArray();
                double explained = IntStream.range(0, shares.length)
                        .mapToDouble(k -> shares[k] * Dense.dot(near, rounded.get(k)))
                        .sum();
                if (explained < Dense.dot(near, near) / 2 || round == MAX_ROUNDS) {
                    rounded.add(near);
                    break;
                }
                for (int k = 0; k < shares.length; k++) {
                    Rational share = Rational.from(shares[k]).round(SHARE_BITS);
                    column = Vectors.subtract(column, Vectors.scale(columns.get(k), share));
                    mixture = Vectors.subtract(mixture, Vectors.scale(mixtures.get(k), share));
                }
            }
            columns.add(column);
            mixtures.add(mixture);
        }
        features = Dense.transposed(rounded.toArray(double[][]::new), rows.size());
    }

    double[][] features() {
        return features;
    }

    /** The same unknowns on the old features, scaled and rounded so that no form moves by nearly as much as the slack. */
    List<Rational> unknowns(double[] found, int units, double slack) {
        int shift = Math.min(
                SPARE_BITS - Math.getExponent(slack / found.length), 60 - Math.getExponent(Dense.largest(found)));
        List<Rational> numbers = Lists.of(found.length, j -> Rational.of(Math.round(Math.scalb(found[j], shift))));
        List<Rational> unknowns = new ArrayList<>();
        int rank = mixtures.size();
        for (int unit = 0; unit < units; unit++) {
            for (int feature = 0; feature < mixtures.get(0).size(); feature++) {
                Rational sum = Rational.ZERO;
                for (int k = 0; k < rank; k++) {
                    Rational share = mixtures.get(k).get(feature);
                    sum = share.signum() == 0 ? sum : sum.add(share.multiply(numbers.get(unit * rank + k)));
                }
                unknowns.add(sum);
            }
        }
        unknowns.addAll(numbers.subList(units * rank, numbers.size()));
        return unknowns;
    }
}
