package shatter.solve.numeric;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.space.Points;
import shatter.theory.NetBounds;

/**
 * A feedforward net for training. A unit's row has its weights on the {@link Whitening whitened} inputs if it reads any,
 * then those on other units, then its bias. Values are kept unit by unit, so that the loops run over the points.
 */
final class DenseNet implements Trainee {
    /** The gates for which scaling the sum changes at most the scale of the value. */
    private static final Set<Gate> SCALABLE = Set.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU);

    private static final double LEAK = 0.1;

    private final class Unit {
        final int index;
        final Gate gate;
        final GateLoop loop;
        final boolean bias;

        /** The slots in a witness of its weights on the inputs, and on the units that it reads. */
        final List<Integer> inputSlots;

        final List<Integer> unitSlots;
        final Unit[] below;
        final int rank;

        /** For each weight in its row, the value that it multiplies on each point. */
        final double[][] sources;

        final double[] values = new double[ones.length];
        final double[] slopes = new double[ones.length];

        /** For each point that pulls, the derivative by this unit's value. */
        final double[] pulls = new double[ones.length];

        Unit(int index, Map<Integer, Unit> earlier) {
            RecurrentNet.Unit unit = net.units().get(index);
            this.index = index;
            gate = index == net.output() ? Gate.LINEAR : unit.gate();
            loop = GateLoop.of(gate);
            bias = unit.bias();
            List<Integer> fromUnits = connections(net, index, false);
            inputSlots = Lists.map(connections(net, index, true), k -> net.weightSlot(index, k));
            unitSlots = Lists.map(fromUnits, k -> net.weightSlot(index, k));
            below = fromUnits.stream()
                    .map(k -> earlier.get(net.source(index, k)))
                    .toArray(Unit[]::new);
            rank = inputSlots.isEmpty() ? 0 : whitening.rank;
            sources = new double[rank + below.length + (bias ? 1 : 0)][];
            Arrays.setAll(
                    sources,
                    k -> k < rank ? whitening.columns[k] : k < rank + below.length ? below[k - rank].values : ones);
        }

        /**
         * The slope to use where the gate is flat. A point that no unit is on for would otherwise never be mended, so a
         * unit is drawn towards the points that want it to change, and ignores those that want more of the same.
         */
        double leak(double pull, int point) {
            return (pull > 0) == (values[point] <= 0) ? LEAK : 0;
        }
    }

    /** The inputs that a unit reads, in order, and whether it has a bias. */
    private record Reach(List<Integer> inputs, boolean bias) {}

    private final RecurrentNet net;
    private final Whitening whitening;
    private final double[] ones;
    private final Unit[] units;
    private final double[] factors;
    private final double[][] vectors;

    /** For a net that it {@link #suits}. */
    DenseNet(Feedforward circuit, Points points) {
        net = circuit.net();
        ones = new double[points.size()];
        Arrays.fill(ones, 1);
        factors = new double[points.size()];
        vectors = new double[points.size()][];
        Reach reach = reaches(circuit).get(0);
        whitening = new Whitening(points, reach.inputs(), reach.bias());
        Map<Integer, Unit> made = new LinkedHashMap<>();
        circuit.order().forEach(index -> made.put(index, new Unit(index, made)));
        units = made.values().toArray(Unit[]::new);
    }

    /**
     * Whether one whitening serves all units that read inputs, and the label can be the sign of the output's sum. The output's gate is
     * then left off, since the sum has more slope.
     */
    static boolean suits(Feedforward circuit) {
        RecurrentNet net = circuit.net();
        Gate top = net.units().get(net.output()).gate();
        return reaches(circuit).size() == 1 && (NetBounds.SIGN_KEEPING.contains(top) || hasHalfCut(net));
    }

    private static boolean hasHalfCut(RecurrentNet net) {
        return net.hasCut() && net.units().get(net.output()).gate() == Gate.Simple.LOGISTIC;
    }

    private static List<Reach> reaches(Feedforward circuit) {
        RecurrentNet net = circuit.net();
        return circuit.order().stream()
                .map(unit -> new Reach(
                        Lists.map(
                                connections(net, unit, true),
                                k -> net.source(unit, k) - net.units().size()),
                        net.units().get(unit).bias()))
                .filter(reach -> !reach.inputs().isEmpty())
                .distinct()
                .toList();
    }

    /** Those from inputs, or else those from units, in the order of their sources. */
    private static List<Integer> connections(RecurrentNet net, int unit, boolean fromInputs) {
        return IntStream.range(0, net.units().get(unit).weightCount())
                .filter(k -> (net.source(unit, k) >= net.units().size()) == fromInputs)
                .boxed()
                .sorted(Comparator.comparingInt(k -> net.source(unit, k)))
                .toList();
    }

    /** A unit that reads the inputs bends near one of the points. The output weighs all its units alike, but for signs. */
    @Override
    public double[][] start(int points, Random random) {
        double[][] weights = new double[units.length][];
        for (int u = 0; u < units.length; u++) {
            Unit unit = units[u];
            double size = 1 / Math.sqrt(Math.max(1, unit.rank + unit.below.length));
            double[] row = new double[unit.sources.length];
            Arrays.setAll(row, k -> size * random.nextGaussian());
            for (int k = 0; unit.index == net.output() && k < unit.below.length; k++) {
                row[unit.rank + k] = Math.copySign(LENGTH * size, row[unit.rank + k]);
            }
            if (unit.bias) {
                row[row.length - 1] -= Dense.dot(row, whitening.rows[random.nextInt(points)], 0, unit.rank);
            }
            weights[u] = row;
        }
        return weights;
    }

    @Override
    public double[] outputs(double[][] weights, int points) {
        for (int u = 0; u < units.length; u++) {
            Unit unit = units[u];
            Arrays.fill(unit.values, 0, points, 0);
            Dense.addCombination(unit.values, weights[u], unit.sources, 0, unit.sources.length, points);
            unit.loop.apply(unit.values, unit.slopes, points);
        }
        return units[units.length - 1].values;
    }

    @Override
    public void addDirection(double[][] weights, double[] pulls, int[] points, int count, double[][] direction) {
        for (Unit unit : units) {
            Arrays.fill(unit.pulls, 0, count, 0);
        }
        System.arraycopy(pulls, 0, units[units.length - 1].pulls, 0, count);
        for (int u = units.length - 1; u >= 0; u--) {
            Unit unit = units[u];
            double[] bySum = unit.pulls;
            int terms = 0;
            for (int p = 0; p < count; p++) {
                double slope = unit.slopes[points[p]];
                bySum[p] *= slope != 0 ? slope : unit.leak(bySum[p], points[p]);
                factors[terms] = bySum[p];
                vectors[terms] = whitening.rows[points[p]];
                terms += bySum[p] != 0 ? 1 : 0;
            }
            Dense.addCombination(direction[u], factors, vectors, 0, terms, unit.rank);
            for (int k = unit.rank; k < unit.sources.length; k++) {
                double[] source = unit.sources[k];
                double sum = 0;
                for (int p = 0; p < count; p++) {
                    sum += bySum[p] * source[points[p]];
                }
                direction[u][k] += sum;
            }
            for (int k = 0; k < unit.below.length; k++) {
                Dense.add(unit.below[k].pulls, weights[u][unit.rank + k], bySum, 0, count);
            }
        }
    }

    @Override
    public Witness witness(double[][] weights, int bits) {
        double[] parameters = new double[net.parameterCount()];
        for (int u = 0; u < units.length; u++) {
            Unit unit = units[u];
            double[] row = weights[u];
            double[] given = unit.rank > 0 ? Rounding.rounded(whitening.restore(row), bits) : new double[0];
            for (int j = 0; j < given.length; j++) {
                parameters[unit.inputSlots.get(j)] = given[j];
            }
            for (int k = 0; k < unit.below.length; k++) {
                parameters[unit.unitSlots.get(k)] = Rounding.rounded(row[unit.rank + k], bits);
            }
            if (unit.bias) {
                parameters[net.biasSlot(unit.index)] =
                        Rounding.toPlaces(row[row.length - 1] - whitening.offset(given), bits);
            }
        }
        if (hasHalfCut(net)) {
            parameters[net.cutSlot()] = 0.5;
        }
        return Rounding.witness(parameters);
    }

    @Override
    public double[][] weights(Witness witness) {
        double[] parameters = Rounding.approximate(witness.parameters());
        double[][] weights = new double[units.length][];
        // By how much each unit's value has shrunk. A witness may have any scale, and steps have only one.
        double[] shrunk = new double[net.units().size()];
        for (int u = 0; u < units.length; u++) {
            Unit unit = units[u];
            double[] given = unit.inputSlots.stream()
                    .mapToDouble(slot -> parameters[slot])
                    .toArray();
            double[] row = Arrays.copyOf(unit.rank > 0 ? whitening.whiten(given) : new double[0], unit.sources.length);
            for (int k = 0; k < unit.below.length; k++) {
                row[unit.rank + k] = parameters[unit.unitSlots.get(k)] * shrunk[unit.below[k].index];
            }
            if (unit.bias) {
                row[row.length - 1] = parameters[net.biasSlot(unit.index)] + whitening.offset(given);
            }
            double length = Dense.length(row) / LENGTH;
            double scale = SCALABLE.contains(unit.gate) && length > 0 ? length : 1;
            shrunk[unit.index] = unit.gate == Gate.THRESHOLD ? 1 : scale;
            weights[u] = Arrays.stream(row).map(weight -> weight / scale).toArray();
        }
        return weights;
    }
}
