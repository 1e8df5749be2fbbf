package shatter.solve.numeric;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;

/**
 * A function of some parameters and inputs as a list of steps, to be run in doubles and differentiated in reverse. What depends on
 * neither is worked out once, and a weighted sum is one step. For one thread at a time.
 */
public final class Tape implements Algebra<Tape.Step> {
    /** The sharpness at which a jump is not smoothed at all. */
    private static final double SHARP = Double.POSITIVE_INFINITY;

    /** What a tape records. Only its sign is kept for sure. */
    public interface Output {
        Step of(Algebra<Step> algebra, List<Step> parameters, List<Step> inputs);
    }

    private enum Kind {
        GIVEN,
        CONSTANT,
        /** The sum of the products of its operands, two by two. */
        DOT,
        DIVIDE,
        SELECT,
        /** A choice between two constants. */
        JUMP,
        CURVE
    }

    /** One value, and how it comes from earlier ones. */
    public static final class Step {
        private final Kind kind;
        private final Step[] from;
        private Curve curve = Curve.EXP;

        /** Which parameter it is, if any. */
        private int slot = -1;

        /** Greater than those of its operands. */
        private long order;

        private double value;
        private double slope;

        private Step(Kind kind, Step... from) {
            this.kind = kind;
            this.from = from;
        }

        private boolean is(double constant) {
            return kind == Kind.CONSTANT && value == constant;
        }

        private boolean isChoice() {
            return kind == Kind.SELECT || kind == Kind.JUMP;
        }
    }

    private final Step one = constant(1);
    private final Step[] parameters;
    private final Step[] inputs;
    private final Step output;

    /** The steps that the output needs, in order, and the weighted sums among them. */
    private final Step[] steps;

    private final Step[] sums;
    private double sharpness = SHARP;
    private long size;

    public Tape(int parameterCount, int inputCount, Output function) {
        parameters = Stream.generate(() -> new Step(Kind.GIVEN))
                .limit(parameterCount)
                .toArray(Step[]::new);
        inputs = Stream.generate(() -> new Step(Kind.GIVEN)).limit(inputCount).toArray(Step[]::new);
        size += parameterCount + inputCount;
        IntStream.range(0, parameterCount).forEach(slot -> parameters[slot].slot = slot);
        Step top = function.of(this, List.of(parameters), List.of(inputs));
        // A last threshold or ReLU has the label of its argument, which has a slope where they have none.
        boolean gated = top.isChoice() && top.from[2].is(0) && (top.from[1] == top.from[0] || top.from[1].is(1));
        output = gated ? top.from[0] : top;
        // Steps without operands all have the order 0, and need no running.
        NavigableSet<Step> needed = new TreeSet<>(Comparator.comparingLong(step -> step.order));
        needed.add(output);
        for (Step step = output; step != null; step = needed.lower(step)) {
            Collections.addAll(needed, step.from);
        }
        steps = needed.stream().filter(step -> step.from.length > 0).toArray(Step[]::new);
        sums = needed.stream().filter(step -> step.kind == Kind.DOT).toArray(Step[]::new);
    }

    /** About how many operations it was given. */
    long size() {
        return size;
    }

    /** Whether it has a min, max, abs, ReLU or threshold, and so may be exactly zero on a whole region. */
    public boolean hasChoices() {
        return Arrays.stream(steps).anyMatch(Step::isChoice);
    }

    public boolean hasJumps() {
        return Arrays.stream(steps).anyMatch(step -> step.kind == Kind.JUMP);
    }

    boolean hasWaves() {
        return Arrays.stream(steps).anyMatch(step -> step.curve.isWave());
    }

    /** @param gradient if not null, gets the slope along each parameter */
    public double value(double[] fit, double[] point, double @Nullable [] gradient) {
        for (int j = 0; j < inputs.length; j++) {
            inputs[j].value = point[j];
        }
        double value = smoothed(fit, SHARP);
        if (gradient != null) {
            differentiate(1, gradient);
        }
        return value;
    }

    /** @param steepness of the logistic curve that stands in for a jump */
    double smoothed(double[] fit, double steepness) {
        sharpness = steepness;
        for (int slot = 0; slot < parameters.length; slot++) {
            parameters[slot].value = fit[slot];
        }
        for (Step step : steps) {
            step.value = run(step);
        }
        return output.value;
    }

    private double run(Step step) {
        Step[] from = step.from;
        return switch (step.kind) {
            case GIVEN, CONSTANT -> step.value;
            case DOT -> {
                double sum = 0;
                for (int k = 0; k < from.length; k += 2) {
                    sum += from[k].value * from[k + 1].value;
                }
                yield sum;
            }
            case DIVIDE -> from[0].value / from[1].value;
            case SELECT, JUMP -> {
                double share = share(step);
                yield share * from[1].value + (1 - share) * from[2].value;
            }
            case CURVE -> step.curve.approximate(from[0].value);
        };
    }

    private double share(Step choice) {
        double test = choice.from[0].value;
        if (choice.kind == Kind.JUMP && sharpness < SHARP) {
            return Curve.LOGISTIC.approximate(sharpness * test);
        }
        return test > 0 ? 1 : 0;
    }

    /** Sets the gradient of the last run, times a factor. */
    void differentiate(double factor, double[] gradient) {
        output.slope = factor;
        for (int k = steps.length - 1; k >= 0; k--) {
            passBack(steps[k], steps[k].slope, steps[k].from);
            steps[k].slope = 0;
        }
        for (int slot = 0; slot < parameters.length; slot++) {
            gradient[slot] = parameters[slot].slope;
            parameters[slot].slope = 0;
        }
    }

    private void passBack(Step step, double slope, Step[] from) {
        switch (step.kind) {
            case GIVEN, CONSTANT -> {}
            case DOT -> {
                for (int k = from.length - 2; k >= 0; k -= 2) {
                    from[k].slope += slope * from[k + 1].value;
                    from[k + 1].slope += slope * from[k].value;
                }
            }
            case DIVIDE -> {
                from[0].slope += slope / from[1].value;
                from[1].slope -= slope * step.value / from[1].value;
            }
            case SELECT -> from[from[0].value > 0 ? 1 : 2].slope += slope;
            case JUMP -> {
                double share = share(step);
                double rise = from[1].value - from[2].value;
                from[0].slope += sharpness < SHARP ? slope * sharpness * share * (1 - share) * rise : 0;
            }
            case CURVE -> from[0].slope += slope * slope(step.curve, from[0].value, step.value);
        }
    }

    private static double slope(Curve curve, double x, double y) {
        return switch (curve) {
            case EXP -> y;
            case LOGISTIC -> y * (1 - y);
            case TANH -> 1 - y * y;
            case SOFTPLUS -> Curve.LOGISTIC.approximate(x);
            case LOG -> 1 / x;
            case SIN -> StrictMath.cos(x);
            case COS -> -StrictMath.sin(x);
        };
    }

    /**
     * A copy of the fit that carries one weighted sum of its run at the point just across zero, by a perceptron's step. Sums near
     * zero and late in the run are preferred.
     */
    public double[] nudged(double[] fit, double[] point, RandomGenerator random) {
        if (sums.length == 0) {
            return fit;
        }
        value(fit, point, null);
        Step first = lateSum(random);
        Step rival = lateSum(random);
        Step sum = Math.abs(rival.value) < Math.abs(first.value) ? rival : first;
        double[] step = new double[fit.length];
        double effect = 1e-9;
        for (int k = 0; k < sum.from.length; k += 2) {
            int slot = sum.from[k].slot;
            if (slot >= 0) {
                double share = random.nextDouble();
                step[slot] = share * share * sum.from[k + 1].value;
                effect += step[slot] * sum.from[k + 1].value;
            }
        }
        double beyond = Math.copySign(Math.scalb(random.nextDouble(), -1 - random.nextInt(6)), sum.value);
        double length = (-sum.value - beyond) / effect;
        Arrays.setAll(step, slot -> fit[slot] + length * step[slot]);
        return step;
    }

    private Step lateSum(RandomGenerator random) {
        double share = random.nextDouble();
        return sums[sums.length - 1 - (int) (share * share * sums.length)];
    }

    private Step record(Step step) {
        if (Arrays.stream(step.from).allMatch(operand -> operand.kind == Kind.CONSTANT)) {
            return constant(run(step));
        }
        size += Math.max(1, step.from.length / 2 - 1);
        step.order = size;
        return step;
    }

    @Override
    public Step constant(Rational value) {
        return constant(value.approximate());
    }

    private Step constant(double value) {
        size++;
        Step step = new Step(Kind.CONSTANT);
        step.value = value;
        return step;
    }

    @Override
    public Step sum(List<Step> terms) {
        List<Step> left = terms.stream().filter(term -> !term.is(0)).toList();
        return left.size() == 1
                ? left.get(0)
                : record(new Step(Kind.DOT, left.stream().flatMap(this::factors).toArray(Step[]::new)));
    }

    private Stream<Step> factors(Step term) {
        return term.kind == Kind.DOT && term.from.length == 2 ? Stream.of(term.from) : Stream.of(term, one);
    }

    @Override
    public Step multiply(Step left, Step right) {
        if (left.is(0) || right.is(1)) {
            return left;
        }
        return left.is(1) || right.is(0) ? right : record(new Step(Kind.DOT, left, right));
    }

    @Override
    public Step divide(Step top, Step bottom) {
        return record(new Step(Kind.DIVIDE, top, bottom));
    }

    @Override
    public Step select(Step test, Step ifPositive, Step otherwise) {
        if (test.kind == Kind.CONSTANT) {
            return test.value > 0 ? ifPositive : otherwise;
        }
        boolean jump = ifPositive.kind == Kind.CONSTANT && otherwise.kind == Kind.CONSTANT;
        return record(new Step(jump ? Kind.JUMP : Kind.SELECT, test, ifPositive, otherwise));
    }

    @Override
    public Step apply(Curve curve, Step argument) {
        Step step = new Step(Kind.CURVE, argument);
        step.curve = curve;
        return record(step);
    }

    /** For a positive base. */
    @Override
    public Step power(Rational base, Step exponent) {
        return apply(Curve.EXP, multiply(constant(base.approximateLog2() * StrictMath.log(2)), exponent));
    }
}
