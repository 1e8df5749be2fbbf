package shatter.solve.numeric;

import java.util.Arrays;
import shatter.model.Gate;

/** A {@link GateCurve} on many sums at once, for training. The common gates have loops of their own, which are quicker. */
interface GateLoop {
    /** Replaces the first sums by the gate's values, and gives the slopes there. */
    void apply(double[] sums, double[] slopes, int count);

    static GateLoop of(Gate gate) {
        if (!(gate instanceof Gate.Simple simple)) {
            return pointwise(GateCurve.of(gate));
        }
        return switch (simple) {
            case LINEAR -> (sums, slopes, count) -> Arrays.fill(slopes, 0, count, 1);
            case THRESHOLD -> GateLoop::threshold;
            case RELU -> GateLoop::relu;
            case LOGISTIC -> (sums, slopes, count) -> sigmoid(sums, slopes, count, 1, 0);
            case TANH -> (sums, slopes, count) -> sigmoid(sums, slopes, count, 2, -1);
            default -> pointwise(GateCurve.of(gate));
        };
    }

    /** A jump has no slope, so it borrows that of a smooth step. */
    private static void threshold(double[] sums, double[] slopes, int count) {
        for (int i = 0; i < count; i++) {
            double square = 1 + sums[i] * sums[i];
            slopes[i] = 0.5 / (square * Math.sqrt(square));
        }
        for (int i = 0; i < count; i++) {
            sums[i] = step(sums[i]);
        }
    }

    private static void relu(double[] sums, double[] slopes, int count) {
        for (int i = 0; i < count; i++) {
            slopes[i] = step(sums[i]);
            sums[i] *= slopes[i];
        }
    }

    /** 1 for a positive number and 0 for any other, with no branch, which would be mispredicted half the time. */
    private static double step(double x) {
        return (double) (Double.doubleToRawLongBits(0 - x) >>> 63);
    }

    /** The logistic curve stretched to this height, and made as much steeper. */
    private static void sigmoid(double[] sums, double[] slopes, int count, double height, double floor) {
        for (int i = 0; i < count; i++) {
            double share = 1 / (1 + StrictMath.exp(-height * sums[i]));
            slopes[i] = height * height * share * (1 - share);
            sums[i] = floor + height * share;
        }
    }

    private static GateLoop pointwise(GateCurve curve) {
        return (sums, slopes, count) -> {
            for (int i = 0; i < count; i++) {
                slopes[i] = curve.slope().applyAsDouble(sums[i]);
                sums[i] = curve.value().applyAsDouble(sums[i]);
            }
        };
    }
}
