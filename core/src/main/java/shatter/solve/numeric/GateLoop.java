package shatter.solve.numeric;

import java.util.Arrays;
import java.util.List;
import shatter.Lists;
import shatter.model.Gate;
import shatter.number.Curve;

/** A gate on many sums at once, for training.  */
interface GateLoop {
    /** Replaces the first sums by the gate's values, and gives the slopes there. */
    void apply(double[] sums, double[] slopes, int count);

    static GateLoop of(Gate gate) {
        if (gate instanceof Gate.Polynomial polynomial) {
            return piecewise(new Gate.Piecewise(List.of(), List.of(polynomial)));
        }
        if (!(gate instanceof Gate.Simple simple)) {
            return piecewise((Gate.Piecewise) gate);
        }
        return switch (simple) {
            case LINEAR, PRODUCT, QUOTIENT -> (sums, slopes, count) -> Arrays.fill(slopes, 0, count, 1);
            case THRESHOLD -> GateLoop::threshold;
            case RELU -> GateLoop::relu;
            case LOGISTIC -> (sums, slopes, count) -> sigmoid(sums, slopes, count, 1, 0);
            case TANH -> (sums, slopes, count) -> sigmoid(sums, slopes, count, 2, -1);
            case SOFTPLUS -> GateLoop::softplus;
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

    private static void softplus(double[] sums, double[] slopes, int count) {
        for (int i = 0; i < count; i++) {
            slopes[i] = Curve.LOGISTIC.approximate(sums[i]);
            sums[i] = Curve.SOFTPLUS.approximate(sums[i]);
        }
    }

    private static GateLoop piecewise(Gate.Piecewise gate) {
        double[] breaks = Rounding.approximate(gate.breaks());
        List<double[]> pieces = Lists.map(gate.pieces(), piece -> Rounding.approximate(piece.coefficients()));
        return (sums, slopes, count) -> {
            for (int i = 0; i < count; i++) {
                double x = sums[i];
                int piece = 0;
                while (piece < breaks.length && x > breaks[piece]) {
                    piece++;
                }
                double[] coefficients = pieces.get(piece);
                sums[i] = 0;
                slopes[i] = 0;
                for (int power = coefficients.length - 1; power >= 0; power--) {
                    slopes[i] = slopes[i] * x + sums[i];
                    sums[i] = sums[i] * x + coefficients[power];
                }
            }
        };
    }
}
