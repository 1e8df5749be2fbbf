package shatter.check.linear;

import java.math.BigInteger;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Checks multipliers for half-spaces on rounded points. Let z be the mean of the signed features under the multipliers. If |z_j| is
 * at most the radius r_j for every feature, then moving each point by z, against its label, makes the points cancel exactly. So
 * there is a table within the radii that no half-space separates. A feature of radius 0 must cancel as it is.
 *
 * <p>A feature is tried in doubles first. A share is off by at most 2^-52 of itself, and so is a scaled entry, which is at most 1.
 * The shares add up to at most 1, so a sum of m products is off by less than (m + 8) 2^-52, underflow included. Whatever that
 * leaves open is summed exactly.
 */
public final class Overlap {
    private final ScaledRows scaled;
    private final Points points;
    private final List<Rational> radii;

    /** @param radii one for each feature; those are the coordinates, after a constant 1 if there is one more */
    public Overlap(ScaledRows scaled, Points points, List<Rational> radii) {
        this.scaled = scaled;
        this.points = points;
        this.radii = radii;
    }

    /**
     * A feature whose mean is past its radius, if there is one.
     *
     * @param signed a multiplier for each of the rows, none of them 0, and negative for label 0
     */
    public OptionalInt misfit(int[] rows, List<Rational> signed) {
        List<BigInteger> whole = Wholes.of(signed);
        Rational total = Rational.of(whole.stream().map(BigInteger::abs).reduce(BigInteger.ZERO, BigInteger::add));
        // Dividing by a power of two above the total spares a gcd for each share.
        long twos = total.magnitude().longValueExact() + 1;
        double[] sums = new double[radii.size()];
        for (int k = 0; k < rows.length; k++) {
            double share = Rational.of(whole.get(k))
                    .shift(scaled.rowExponent(rows[k]) - twos)
                    .approximate();
            Dense.add(sums, share, scaled.row(rows[k]), 0, sums.length);
        }
        double error = (rows.length + 8) * 0x1p-52;
        return IntStream.range(0, sums.length)
                .filter(j -> {
                    Rational allowed = radii.get(j).multiply(total);
                    double limit = allowed.shift(-twos - scaled.exponent(j)).approximate();
                    return !((Math.abs(sums[j]) + error) * (1 + 0x1p-48) < limit) && !isWithin(rows, whole, j, allowed);
                })
                .findFirst();
    }

    private boolean isWithin(int[] rows, List<BigInteger> multipliers, int feature, Rational allowed) {
        List<Rational> column = column(rows, feature);
        Rational sum = Rational.of(Wholes.dot(multipliers, Wholes.of(column)).abs());
        return sum.compareTo(allowed.multiply(Rational.of(Rational.commonDenominator(column.stream())))) <= 0;
    }

    /** One exact feature of some rows. */
    public List<Rational> column(int[] rows, int feature) {
        int coordinate = feature - (radii.size() - points.dimension());
        return Lists.of(
                rows.length,
                k -> coordinate < 0 ? Rational.ONE : points.get(rows[k]).get(coordinate));
    }
}
