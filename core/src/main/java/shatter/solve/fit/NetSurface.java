package shatter.solve.fit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.numeric.GateCurve;

/** Any net, unrolled into the updates that its output needs. A fit is laid out as a witness is. */
final class NetSurface implements Surface {
    private final RecurrentNet net;
    private final int dimension;
    private final int units;

    /** The values are the coordinates, then the initial states, and then the result of each update. */
    private final double[] values;

    private final double[] sums;
    private final double[] pulls;
    private final Update[] updates;

    private final class Update {
        final int unit;
        final Gate gate;
        final GateCurve curve;
        final int[] sources;
        final int firstWeight;
        final int bias;

        Update(int unit, int[] sources, GateCurve curve) {
            this.unit = unit;
            this.gate = net.units().get(unit).gate();
            this.curve = curve;
            this.sources = sources;
            this.firstWeight = gate.isWeighted() ? net.weightSlot(unit, 0) : -1;
            this.bias = net.units().get(unit).bias() ? net.biasSlot(unit) : -1;
        }
    }

    NetSurface(RecurrentNet net, int dimension) {
        this.net = net;
        this.dimension = dimension;
        this.units = net.units().size();
        this.updates = unrolled().toArray(Update[]::new);
        values = new double[dimension + units + updates.length];
        sums = new double[updates.length];
        pulls = new double[values.length];
    }

    private List<Update> unrolled() {
        int steps = (int) net.steps(dimension);
        BitSet[] needed = Stream.generate(BitSet::new).limit(steps + 1L).toArray(BitSet[]::new);
        needed[steps].set(net.output());
        for (int time = steps; time > 0; time--) {
            needed[time].stream()
                    .flatMap(this::sources)
                    .filter(source -> source < units)
                    .forEach(needed[time - 1]::set);
        }
        List<GateCurve> curves =
                net.units().stream().map(unit -> GateCurve.of(unit.gate())).toList();
        List<Update> all = new ArrayList<>();
        int[] where = IntStream.range(dimension, dimension + units).toArray();
        for (int time = 0; time < steps; time++) {
            int[] before = where.clone();
            int firstInput = time * net.inputs().size() % dimension;
            for (int unit : needed[time + 1].stream().toArray()) {
                int[] read = sources(unit)
                        .map(source -> source < units ? before[source] : firstInput + source - units)
                        .toArray();
                // A last threshold or ReLU has the label of its argument, which has a slope where they have none.
                Gate gate = net.units().get(unit).gate();
                boolean bare =
                        time == steps - 1 && !net.hasCut() && (gate == Gate.THRESHOLD || gate == Gate.Simple.RELU);
                where[unit] = dimension + units + all.size();
                all.add(new Update(unit, read, bare ? GateCurve.of(Gate.LINEAR) : curves.get(unit)));
            }
        }
        return all;
    }

    private IntStream sources(int unit) {
        return IntStream.range(0, net.units().get(unit).from().size()).map(k -> net.source(unit, k));
    }

    /** Whether a threshold stands between some weight and the output. */
    boolean hasJumps() {
        return IntStream.range(0, updates.length - (net.hasCut() ? 0 : 1))
                .anyMatch(k -> updates[k].gate == Gate.THRESHOLD);
    }

    private boolean readsInputs(int unit) {
        return sources(unit).anyMatch(source -> source >= units);
    }

    /** Whether every input goes through a weight, which can then take up the scale of the points. */
    boolean isScalable() {
        return IntStream.range(0, units)
                .allMatch(unit -> net.units().get(unit).gate().isWeighted() || !readsInputs(unit));
    }

    @Override
    public Domain domain() {
        return Domain.ANCHORED;
    }

    @Override
    public double value(double[] fit, double[] features, double @Nullable [] gradient) {
        System.arraycopy(features, 0, values, 0, dimension);
        for (int unit = 0; unit < units; unit++) {
            values[dimension + unit] = net.units().get(unit).initial() ? fit[net.initialSlot(unit)] : 0;
        }
        int first = dimension + units;
        for (int k = 0; k < updates.length; k++) {
            Update update = updates[k];
            int[] sources = update.sources;
            double sum = update.bias < 0 ? 0 : fit[update.bias];
            if (update.firstWeight < 0) {
                sum = update.gate == Gate.Simple.PRODUCT
                        ? values[sources[0]] * values[sources[1]]
                        : values[sources[0]] / values[sources[1]];
            } else {
                for (int j = 0; j < sources.length; j++) {
                    sum += fit[update.firstWeight + j] * values[sources[j]];
                }
            }
            sums[k] = sum;
            values[first + k] = update.curve.value().applyAsDouble(sum);
        }
        if (gradient != null) {
            differentiate(fit, gradient);
        }
        double output = values[values.length - 1] - (net.hasCut() ? fit[net.cutSlot()] : 0);
        // Zero has the label 0, and nets without biases give it exactly.
        return output == 0 ? -2 * Surface.CLEAR : output;
    }

    private void differentiate(double[] fit, double[] gradient) {
        Arrays.fill(gradient, 0);
        Arrays.fill(pulls, 0);
        pulls[pulls.length - 1] = 1;
        for (int k = updates.length - 1; k >= 0; k--) {
            Update update = updates[k];
            int[] sources = update.sources;
            double pull = pulls[dimension + units + k] * update.curve.slope().applyAsDouble(sums[k]);
            if (update.firstWeight < 0) {
                boolean product = update.gate == Gate.Simple.PRODUCT;
                pulls[sources[0]] += product ? pull * values[sources[1]] : pull / values[sources[1]];
                pulls[sources[1]] += product ? pull * values[sources[0]] : -pull * sums[k] / values[sources[1]];
                continue;
            }
            for (int j = 0; j < sources.length; j++) {
                gradient[update.firstWeight + j] += pull * values[sources[j]];
                pulls[sources[j]] += pull * fit[update.firstWeight + j];
            }
            if (update.bias >= 0) {
                gradient[update.bias] += pull;
            }
        }
        for (int unit = 0; unit < units; unit++) {
            if (net.units().get(unit).initial()) {
                gradient[net.initialSlot(unit)] = pulls[dimension + unit];
            }
        }
        if (net.hasCut()) {
            gradient[net.cutSlot()] = -1;
        }
    }

    @Override
    public double[] start(double[][] features, RandomGenerator random) {
        double gain = Math.scalb(0.5, random.nextInt(4));
        double[] fit = new double[net.parameterCount()];
        Arrays.setAll(fit, slot -> gain * random.nextGaussian());
        return fit;
    }

    /** Changes one number, or all of one unit's, by a step of a random scale. */
    @Override
    public double[] varied(double[] fit, double[][] features, RandomGenerator random) {
        double[] other = fit.clone();
        int unit = updates[random.nextInt(updates.length)].unit;
        int first = net.weightSlot(unit, 0);
        int end = net.initialSlot(unit) + 1;
        if (random.nextBoolean() && fit.length > 0) {
            int slot = random.nextInt(fit.length);
            other[slot] += Math.scalb(random.nextGaussian(), 1 - random.nextInt(5)) * (0.25 + Math.abs(fit[slot]));
            other[slot] = Math.max(-64, Math.min(64, other[slot]));
            return other;
        }
        double scale = Math.scalb(1.0, -random.nextInt(5));
        for (int slot = first; slot < end; slot++) {
            other[slot] = fit[slot] * (1 - scale * scale / 2) + scale * random.nextGaussian();
        }
        return other;
    }

    /** Carries one sum of the point's run just across zero, by a perceptron's step. Sums near zero and late in the run are preferred. */
    @Override
    public double[] nudged(double[] fit, double[][] features, int point, RandomGenerator random) {
        value(fit, features[point], null);
        int chosen = lateUpdate(random);
        int rival = lateUpdate(random);
        chosen = Math.abs(sums[rival]) < Math.abs(sums[chosen]) ? rival : chosen;
        Update update = updates[chosen];
        if (update.firstWeight < 0) {
            return varied(fit, features, random);
        }
        double[] step = new double[fit.length];
        double effect = 1e-9;
        for (int j = 0; j < update.sources.length + (update.bias < 0 ? 0 : 1); j++) {
            double source = j < update.sources.length ? values[update.sources[j]] : 1;
            double share = random.nextDouble();
            step[update.firstWeight + j] = share * share * source;
            effect += step[update.firstWeight + j] * source;
        }
        double length =
                (-sums[chosen] - Math.copySign(Math.scalb(random.nextDouble(), -1 - random.nextInt(6)), sums[chosen]))
                        / effect;
        Arrays.setAll(step, slot -> fit[slot] + length * step[slot]);
        return step;
    }

    private int lateUpdate(RandomGenerator random) {
        double share = random.nextDouble();
        return updates.length - 1 - (int) (share * share * updates.length);
    }

    /** An output unit that nothing reads can be negated, if its gate is odd or only its argument counts. */
    @Override
    public Optional<UnaryOperator<double[]>> complement() {
        int output = net.output();
        RecurrentNet.Unit last = net.units().get(output);
        boolean negatable = !net.hasCut()
                && last.bias()
                && List.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU, Gate.Simple.TANH)
                        .contains(last.gate())
                && IntStream.range(0, units).flatMap(this::sources).noneMatch(source -> source == output);
        return !negatable
                ? Optional.empty()
                : Optional.of(fit -> {
                    double[] other = fit.clone();
                    for (int slot = net.weightSlot(output, 0); slot <= net.biasSlot(output); slot++) {
                        other[slot] = -fit[slot];
                    }
                    return other;
                });
    }

    @Override
    public Witness witness(double[] fit, int radius, int bits) {
        List<Rational> numbers =
                new ArrayList<>(Arrays.stream(fit).mapToObj(Rational::from).toList());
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
