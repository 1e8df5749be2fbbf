package shatter.solve.numeric;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import shatter.model.FormulaModel;

/** A formula in doubles, at any point, with random parameters to start from. For one thread at a time. */
public final class FormulaRun {
    public final Tape tape;
    public final Units units;
    private final int parameters;
    private final boolean waves;

    public FormulaRun(FormulaModel formula) {
        parameters = formula.parameters().size();
        tape = new Tape(parameters, formula.inputs(), formula::at);
        units = new Units(formula);
        waves = tape.hasWaves();
    }

    /** A number with the sign of the output, or NaN if that is not finite. */
    public double value(double[] fit, double[] point, double @Nullable [] gradient) {
        double value = tape.value(fit, point, gradient);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** Whether random parameters are so few that many draws do better than descent. */
    public boolean suitsDrawing() {
        return parameters <= 3;
    }

    /** Mostly of one size near 1, and otherwise of very different sizes. A wave must also be able to tell close points apart. */
    public double[] draw(RandomGenerator random) {
        int style = random.nextInt(4);
        double shared = random.nextDouble(-1, 2);
        double most = waves ? 14 : style == 2 ? 3 : units.isScalable() ? 6 : 14;
        double least = waves && style == 2 ? 0 : -most;
        double[] fit = new double[parameters];
        Arrays.setAll(
                fit,
                slot -> random.nextGaussian() * StrictMath.pow(2, style < 2 ? shared : random.nextDouble(least, most)));
        return fit;
    }
}
