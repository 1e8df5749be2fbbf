package shatter.solve.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import shatter.model.MonomialSum;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.numeric.Rounding;

/**
 * A monomial is a sign times the exponential of an affine function of the logarithms of the coordinates' sizes. Natural exponents
 * are first fitted as real ones, beside a choice of which are odd, and then rounded.
 */
public final class MonomialSurface extends ExponentialSum {
    /** Of the coordinates, only this many get odd exponents. */
    private static final int SIGNED = 30;

    private final boolean natural;

    /** A feature is 1 + stretch * log |x|, which is from about -1 to 1. So an exponent is stretch times a slope. */
    private final double stretch;

    private MonomialSurface(MonomialSum sum, int dimension, int effort) {
        super(sum.terms(), dimension, effort);
        natural = sum.natural();
        stretch = natural ? 2 / Domain.RIM : 1;
    }

    public static Optional<Fitter> of(MonomialSum sum, int dimension, int effort) {
        return sum.bias() && sum.degree().isEmpty()
                ? Optional.of(new MonomialSurface(sum, dimension, effort))
                : Optional.empty();
    }

    @Override
    public Domain domain() {
        return natural ? Domain.CORNERS : Domain.POSITIVE;
    }

    @Override
    double[] features(double[] point, int radius) {
        double[] features = new double[dimension + 2];
        for (int j = 0; j < dimension; j++) {
            features[j] = 1 + stretch * StrictMath.log(Math.abs(point[j]));
            features[dimension + 1] += point[j] < 0 && j < SIGNED ? 1 << j : 0;
        }
        return features;
    }

    @Override
    boolean isDiscrete(int slot) {
        return natural && slot >= 2 && (slot - 2) % (dimension + 3) >= 2;
    }

    @Override
    double floor(int slot) {
        return isDiscrete(slot) ? 0 : Double.NEGATIVE_INFINITY;
    }

    @Override
    void draw(double[] fit, int term, double[] near, RandomGenerator random) {
        double scale = 1 << random.nextInt(4);
        for (int j = 0; j < dimension; j++) {
            double slope = scale * random.nextGaussian();
            fit[slot(term) + 2 + j] = natural ? Math.abs(slope) : slope;
        }
        fit[paritySlot(term)] = natural ? random.nextInt(1 << Math.min(SIGNED, dimension)) : 0;
    }

    @Override
    double[] rounded(double[] fit, RandomGenerator random) {
        double[] whole = natural ? fit.clone() : fit;
        for (int term = 0; natural && term < terms; term++) {
            for (int j = 0; j < dimension; j++) {
                int odd = j < SIGNED ? (int) fit[paritySlot(term)] >> j & 1 : 0;
                int at = slot(term) + 2 + j;
                double pairs = Math.floor((fit[at] * stretch - odd) / 2 + random.nextDouble());
                whole[at] = (2 * Math.max(0, pairs) + odd) / stretch;
            }
        }
        return whole;
    }

    @Override
    Witness witness(double[] fit, int radius, int bits) {
        List<Rational> numbers = new ArrayList<>(List.of(Rational.from(fit[0])));
        for (int term = 0; term < terms; term++) {
            double[] slopes = Arrays.copyOfRange(fit, slot(term) + 2, paritySlot(term));
            double log = fit[slot(term) + 1] + Arrays.stream(slopes).sum() * (1 - stretch * StrictMath.log(radius));
            double twos = log / StrictMath.log(2);
            double size = Rounding.rounded(StrictMath.pow(2, twos - Math.floor(twos)), bits);
            numbers.add(Rational.from(fit[slot(term)] * size).shift((long) Math.floor(twos)));
            Arrays.stream(slopes).forEach(slope -> numbers.add(Rational.from(slope * stretch)));
        }
        return new Witness(numbers);
    }
}
