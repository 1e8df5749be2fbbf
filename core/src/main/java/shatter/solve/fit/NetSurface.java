package shatter.solve.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.solve.numeric.Rounding;
import shatter.solve.numeric.Tape;

/** Any net, unrolled on a {@link Tape}. A fit is laid out as a witness is. */
public final class NetSurface extends Surface {
    private final RecurrentNet net;
    private final int units;
    private final Tape tape;
    private final boolean jumps;

    NetSurface(RecurrentNet net, int dimension, int effort) {
        super(effort);
        this.net = net;
        units = net.units().size();
        tape = new Tape(net.parameterCount(), dimension, this::unrolled);
        jumps = tape.hasJumps();
    }

    /** By patterns if it is a small threshold net, by its cases if it has any, and otherwise by a local search. */
    public static Optional<Fitter> of(RecurrentNet net, int dimension, int effort) {
        if (net.cases(dimension).isPresent()) {
            return PatternFitter.suits(net) ? Optional.of(new PatternFitter(net)) : Optional.empty();
        }
        // Every input must go through a weight, which can then take up the scale of the points.
        boolean scalable = net.units().stream()
                .allMatch(unit -> unit.gate().isWeighted() || Collections.disjoint(unit.from(), net.inputs()));
        return scalable ? Optional.of(new NetSurface(net, dimension, effort)) : Optional.empty();
    }

    private <T> T unrolled(Algebra<T> algebra, List<T> parameters, List<T> point) {
        T zero = algebra.constant(Rational.ZERO);
        List<T> states =
                Lists.of(units, unit -> net.units().get(unit).initial() ? parameters.get(net.initialSlot(unit)) : zero);
        for (int round = 0; round < net.repeat(); round++) {
            for (List<T> inputs : Lists.split(point, net.inputs().size())) {
                List<T> now = Lists.concat(states, inputs);
                states = Lists.of(units, unit -> net.update(algebra, parameters, unit, now::get));
            }
        }
        return net.output(algebra, parameters, List.of(states));
    }

    @Override
    public Domain domain() {
        return Domain.ANCHORED;
    }

    @Override
    boolean hasJumps() {
        return jumps;
    }

    @Override
    double value(double[] fit, double[] features, double @Nullable [] gradient) {
        double output = tape.value(fit, features, gradient);
        // Zero has the label 0, and nets without biases give it exactly.
        return output == 0 ? -2 * CLEAR : output;
    }

    @Override
    double[] start(double[][] features, RandomGenerator random) {
        double gain = Math.scalb(0.5, random.nextInt(4));
        double[] fit = new double[net.parameterCount()];
        Arrays.setAll(fit, slot -> gain * random.nextGaussian());
        return fit;
    }

    /** Changes one number, or all of one unit's, by a step of a random scale. */
    @Override
    void vary(double[] fit, double[][] features, RandomGenerator random) {
        int unit = random.nextInt(units);
        if (random.nextBoolean() && fit.length > 0) {
            int slot = random.nextInt(fit.length);
            double step = Math.scalb(random.nextGaussian(), 1 - random.nextInt(5)) * (0.25 + Math.abs(fit[slot]));
            fit[slot] = Math.max(-64, Math.min(64, fit[slot] + step));
            return;
        }
        double scale = Math.scalb(1.0, -random.nextInt(5));
        for (int slot = net.weightSlot(unit, 0); slot <= net.initialSlot(unit); slot++) {
            fit[slot] = fit[slot] * (1 - scale * scale / 2) + scale * random.nextGaussian();
        }
    }

    @Override
    double[] nudged(double[] fit, double[][] features, int point, RandomGenerator random) {
        return tape.nudged(fit, features[point], random);
    }

    /** An output unit that nothing reads can be negated, if its gate is odd or only its argument counts. */
    @Override
    public Optional<UnaryOperator<double[]>> complement() {
        RecurrentNet.Unit last = net.units().get(net.output());
        boolean negatable = !net.hasCut()
                && last.bias()
                && List.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU, Gate.Simple.TANH)
                        .contains(last.gate())
                && net.units().stream().noneMatch(unit -> unit.from().contains(last.name()));
        IntStream slots = IntStream.rangeClosed(net.weightSlot(net.output(), 0), net.biasSlot(net.output()));
        return negatable ? negating(slots.toArray()) : Optional.empty();
    }

    @Override
    Witness witness(double[] fit, int radius, int bits) {
        List<Rational> numbers = new ArrayList<>(Rounding.witness(fit).parameters());
        for (int unit = 0; unit < units; unit++) {
            for (int k = 0; k < net.units().get(unit).weightCount(); k++) {
                int slot = net.weightSlot(unit, k);
                if (net.source(unit, k) >= units) {
                    numbers.set(slot, numbers.get(slot).divide(Rational.of(radius)));
                }
            }
        }
        return new Witness(numbers);
    }
}
