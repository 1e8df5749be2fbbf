package shatter.solve.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Rational;

/** A Gaussian of width w is the exponential of an affine function less |x|^2 / w^2, and all units share the factor 1 / w^2. */
public final class RbfSurface extends ExponentialSum {
    private RbfSurface(int units, int dimension, int effort) {
        super(units, dimension, effort);
    }

    public static Optional<Fitter> of(RbfNetwork rbf, int dimension, int effort) {
        return rbf.bias() && !rbf.positiveCenters()
                ? Optional.of(new RbfSurface(rbf.units(), dimension, effort))
                : Optional.empty();
    }

    @Override
    public Domain domain() {
        return Domain.SHIFTABLE;
    }

    @Override
    double[] features(double[] point, int radius) {
        double[] features = Arrays.copyOf(point, dimension + 2);
        for (double x : point) {
            features[dimension] -= x * x;
        }
        return features;
    }

    @Override
    double floor(int slot) {
        return slot == SHARED ? 0x1p-8 : Double.NEGATIVE_INFINITY;
    }

    @Override
    void draw(double[] fit, int term, double[] near, RandomGenerator random) {
        for (int j = 0; j < dimension; j++) {
            fit[slot(term) + 2 + j] = 2 * fit[SHARED] * (near[j] + random.nextGaussian() / 2);
        }
    }

    @Override
    Witness witness(double[] fit, int radius, int bits) {
        Rational steepness = Rational.from(fit[SHARED]);
        List<Rational> numbers =
                new ArrayList<>(List.of(Rational.of((long) radius * radius).divide(steepness), Rational.from(fit[0])));
        for (int term = 0; term < terms; term++) {
            Rational logScale = Rational.from(fit[slot(term) + 1]);
            for (int j = 0; j < dimension; j++) {
                Rational half = Rational.from(fit[slot(term) + 2 + j]).shift(-1);
                numbers.add(half.divide(steepness).multiply(radius));
                logScale = logScale.add(half.multiply(half).divide(steepness));
            }
            Collections.addAll(numbers, Rational.from(fit[slot(term)]), logScale);
        }
        return new Witness(numbers);
    }
}
