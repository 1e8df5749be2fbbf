package shatter.solve.numeric;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.FormulaModel;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;

/**
 * Dimensional analysis of a formula, so that a search can work on points of size 1. If the inputs are lengths, then a in sin(a x1) is one
 * over a length. A value's unit is a power of a length: a weighted sum of the parameters' unknown powers, and last a number. The terms of a
 * sum have one unit, and a curve's argument has none. Zero has any unit, and is the empty array.
 */
public final class Units implements Algebra<double[]> {
    private static final double SLACK = 1e-9;
    private static final int MAX_POWER = 40;
    private static final double[] ANY = {};

    /** Equations that say "this unit is none", by their first unknown, which has the factor 1. */
    private final double[] @Nullable [] equations;

    private final double[] output;

    /** Points r times as large get the same labels from each parameter times r to its power. A power that is free is 0. */
    private final double[] powers;

    private final boolean scalable;

    public Units(FormulaModel formula) {
        int count = formula.parameters().size();
        equations = new double[count + 1][];
        output = formula.at(this, Lists.of(count, this::only), Collections.nCopies(formula.inputs(), only(count)));
        powers = only(count);
        for (int j = count - 1; j >= 0; j--) {
            double[] equation = equations[j];
            powers[j] = equation == null ? 0 : -Dense.dot(equation, powers, j + 1, count + 1);
        }
        scalable = equations[count] == null && Dense.largest(powers) <= MAX_POWER;
    }

    /** Whether some scaling of the parameters makes every output larger. */
    boolean hasFreeSize() {
        return unknown(reduced(output)) < equations.length - 1 && output.length > 0;
    }

    /** Whether its labelings stay as they are when all points are enlarged. */
    public boolean isScalable() {
        return scalable;
    }

    /** The parameters of a scalable formula, for points that are so many times as large. */
    public double[] enlarged(double[] fit, double times) {
        return IntStream.range(0, fit.length)
                .mapToDouble(slot -> fit[slot] * StrictMath.pow(times, powers[slot]))
                .toArray();
    }

    private double[] only(int place) {
        double[] unit = new double[equations.length];
        unit[place] = 1;
        return unit;
    }

    private static double[] plus(double[] unit, double times, double[] other) {
        double[] sum = unit.clone();
        Dense.add(sum, times, other, 0, sum.length);
        return sum;
    }

    private double[] alike(double[] first, double[] second) {
        if (first.length == 0 || second.length == 0) {
            return first.length == 0 ? second : first;
        }
        double[] rest = reduced(plus(first, -1, second));
        int j = unknown(rest);
        if (j < rest.length) {
            equations[j] = plus(new double[rest.length], 1 / rest[j], rest);
        }
        return first;
    }

    /** What is left of a unit once the equations have taken out all that they can. */
    private double[] reduced(double[] unit) {
        double[] rest = unit;
        for (int j = 0; j < rest.length; j++) {
            double[] known = equations[j];
            rest = known == null || rest[j] == 0 ? rest : plus(rest, -rest[j], known);
        }
        return rest;
    }

    /** The first place that is not zero, or the length. */
    private static int unknown(double[] unit) {
        return IntStream.range(0, unit.length)
                .filter(j -> Math.abs(unit[j]) > SLACK)
                .findFirst()
                .orElse(unit.length);
    }

    @Override
    public double[] constant(Rational value) {
        return value.signum() == 0 ? ANY : new double[equations.length];
    }

    @Override
    public double[] sum(List<double[]> terms) {
        return terms.stream().reduce(ANY, this::alike);
    }

    @Override
    public double[] multiply(double[] left, double[] right) {
        return left.length == 0 || right.length == 0 ? ANY : plus(left, 1, right);
    }

    @Override
    public double[] divide(double[] top, double[] bottom) {
        return top.length == 0 || bottom.length == 0 ? ANY : plus(top, -1, bottom);
    }

    @Override
    public double[] select(double[] test, double[] ifPositive, double[] otherwise) {
        return alike(ifPositive, otherwise);
    }

    @Override
    public double[] apply(Curve curve, double[] argument) {
        return alike(constant(Rational.ONE), argument);
    }

    @Override
    public double[] power(Rational base, double[] exponent) {
        return apply(Curve.EXP, exponent);
    }
}
