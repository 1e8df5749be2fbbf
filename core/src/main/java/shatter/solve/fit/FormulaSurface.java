package shatter.solve.fit;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.model.FormulaModel;
import shatter.model.Witness;
import shatter.solve.numeric.FormulaRun;
import shatter.solve.numeric.Rounding;

/** A formula, whose fit is its parameters. If the size of the points matters to it, it sees them as the whole numbers that they are. */
public final class FormulaSurface extends Surface {
    /** What stands for an output of exactly zero, which has label 0. */
    private static final double FLAT = -0.01;

    private final FormulaRun run;
    private final boolean choices;

    public FormulaSurface(FormulaModel formula, int effort) {
        super(effort);
        run = new FormulaRun(formula);
        choices = run.tape.hasChoices();
    }

    @Override
    boolean hasJumps() {
        return run.tape.hasJumps();
    }

    @Override
    public Domain domain() {
        return run.units.isScalable() ? Domain.ANCHORED : Domain.NEAR;
    }

    @Override
    double[] features(double[] point, int radius) {
        return run.units.isScalable()
                ? point
                : Arrays.stream(point).map(x -> Math.rint(x * radius)).toArray();
    }

    @Override
    double value(double[] fit, double[] features, double @Nullable [] gradient) {
        double value = run.value(fit, features, gradient);
        return value == 0 && choices ? FLAT : value;
    }

    @Override
    double[] start(double[][] features, RandomGenerator random) {
        return run.draw(random);
    }

    @Override
    void vary(double[] fit, double[][] features, RandomGenerator random) {
        if (fit.length > 0) {
            int slot = random.nextInt(fit.length);
            fit[slot] += Math.scalb(random.nextGaussian(), 1 - random.nextInt(8)) * Math.max(0.25, Math.abs(fit[slot]));
        }
    }

    @Override
    boolean isPromising(double[] start, double[][] features, int labels) {
        int wrong = 0;
        for (int point = 0; run.suitsDrawing() && point < features.length && wrong < 2; point++) {
            wrong += (value(start, features[point], null) > 0) == ((labels >> point & 1) != 0) ? 0 : 1;
        }
        return wrong < 2;
    }

    @Override
    Witness witness(double[] fit, int radius, int bits) {
        return Rounding.witness(run.units.isScalable() ? Rounding.rounded(run.units.enlarged(fit, radius), bits) : fit);
    }
}
