package shatter.solve.fit;

import java.util.Arrays;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What Schmitt's three classes share: a bias of 1 or -1, plus terms that are each a sign times the exponential of an affine
 * function. The value is the logarithm of the positive part less that of the negative part, which has the sum's sign and stays
 * tame however steep the terms are.
 *
 * <p>A fit lists the bias, a number that all terms share, and then for each term its sign, its constant, its slopes, and the
 * set of coordinates whose signs it takes.
 */
abstract class ExponentialSum extends Surface {
    static final int SHARED = 1;

    /** The value where one part is empty. */
    private static final double FAR = 30;

    final int terms;
    final int dimension;
    private final double[] exponents;
    private final boolean[] positive;

    ExponentialSum(int terms, int dimension, int effort) {
        super(effort);
        this.terms = terms;
        this.dimension = dimension;
        exponents = new double[terms];
        positive = new boolean[terms];
    }

    /** Where a term's sign is. Its constant and slopes follow. */
    final int slot(int term) {
        return 2 + term * (dimension + 3);
    }

    final int paritySlot(int term) {
        return slot(term) + dimension + 2;
    }

    /** Gives a term random slopes, so that it is about as large as the bias near a point. */
    abstract void draw(double[] fit, int term, double[] near, RandomGenerator random);

    /** Features are those that the slopes multiply, then that of the shared number, then the set of negative coordinates. */
    final double exponent(double[] fit, int term, double[] features) {
        int at = slot(term) + 1;
        double sum = fit[at] + fit[SHARED] * features[dimension];
        for (int j = 0; j < dimension; j++) {
            sum += fit[at + 1 + j] * features[j];
        }
        return sum;
    }

    @Override
    final double value(double[] fit, double[] features, double @Nullable [] gradient) {
        double topUp = fit[0] > 0 ? 0 : Double.NEGATIVE_INFINITY;
        double topDown = fit[0] > 0 ? Double.NEGATIVE_INFINITY : 0;
        for (int term = 0; term < terms; term++) {
            exponents[term] = exponent(fit, term, features);
            positive[term] = isPositive(fit, term, features);
            topUp = positive[term] ? Math.max(topUp, exponents[term]) : topUp;
            topDown = positive[term] ? topDown : Math.max(topDown, exponents[term]);
        }
        if (gradient != null) {
            Arrays.fill(gradient, 0);
        }
        if (Double.isInfinite(topUp - topDown)) {
            return Math.copySign(FAR, topUp - topDown);
        }
        double up = fit[0] > 0 ? size(-topUp) : 0;
        double down = fit[0] > 0 ? 0 : size(-topDown);
        for (int term = 0; term < terms; term++) {
            exponents[term] = size(exponents[term] - (positive[term] ? topUp : topDown));
            up += positive[term] ? exponents[term] : 0;
            down += positive[term] ? 0 : exponents[term];
        }
        for (int term = 0; gradient != null && term < terms; term++) {
            double share = exponents[term] / (positive[term] ? up : -down);
            gradient[SHARED] += share * features[dimension];
            gradient[slot(term) + 1] = share;
            for (int j = 0; j < dimension; j++) {
                gradient[slot(term) + 2 + j] = share * features[j];
            }
        }
        return topUp - topDown + log(up / down);
    }

    private boolean isPositive(double[] fit, int term, double[] features) {
        int flips = Integer.bitCount((int) fit[paritySlot(term)] & (int) features[dimension + 1]);
        return (fit[slot(term)] > 0) == (flips % 2 == 0);
    }

    /** At each point, the bias or some term must have the sign of the label. */
    @Override
    final boolean isPromising(double[] start, double[][] features, int labels) {
        for (int point = 0; point < features.length; point++) {
            boolean label = (labels >> point & 1) != 0;
            boolean served = (start[0] > 0) == label;
            for (int term = 0; term < terms && !served; term++) {
                served = isPositive(start, term, features[point]) == label;
            }
            if (!served) {
                return false;
            }
        }
        return true;
    }

    private static double size(double exponent) {
        return exponent == 0 ? 1 : exponent < -FAR ? 0 : StrictMath.exp(exponent);
    }

    /** Good to 10^-13. On Java 17 the strict logarithm is a native call, which would take most of the time. */
    private static double log(double value) {
        int twos = Math.getExponent(value * Math.sqrt(2));
        double near = Math.scalb(value, -twos);
        double z = (near - 1) / (near + 1);
        double s = z * z;
        double tail = 1.0 / 9 + s * (1.0 / 11 + s * (1.0 / 13 + s / 15));
        return twos * 0.6931471805599453 + 2 * z * (1 + s * (1.0 / 3 + s * (0.2 + s * (1.0 / 7 + s * tail))));
    }

    @Override
    double[] start(double[][] features, RandomGenerator random) {
        double[] fit = new double[slot(terms)];
        fit[0] = random.nextBoolean() ? 1 : -1;
        fit[SHARED] = Math.scalb(1 + random.nextDouble(), random.nextInt(5) - 1);
        for (int term = 0; term < terms; term++) {
            redraw(fit, term, features, random);
        }
        return fit;
    }

    @Override
    void vary(double[] fit, double[][] features, RandomGenerator random) {
        if (random.nextInt(4) == 0) {
            fit[0] = -fit[0];
        }
        redraw(fit, random.nextInt(terms), features, random);
    }

    private void redraw(double[] fit, int term, double[][] features, RandomGenerator random) {
        double[] near = features[random.nextInt(features.length)];
        fit[slot(term)] = random.nextInt(4) == 0 ? fit[0] : -fit[0];
        draw(fit, term, near, random);
        fit[slot(term) + 1] += 2 * random.nextDouble() - exponent(fit, term, near);
    }

    @Override
    public final Optional<UnaryOperator<double[]>> complement() {
        return negating(
                IntStream.concat(IntStream.of(0), IntStream.range(0, terms).map(this::slot))
                        .toArray());
    }
}
