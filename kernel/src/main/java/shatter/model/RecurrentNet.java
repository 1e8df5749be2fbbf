package shatter.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * A recurrent architecture in the sense of Koiran and Sontag, section 2, with biases and mixed gates. All units update
 * at once, and the label is 1 when the output unit's last state exceeds the cut.
 *
 * <p>A witness lists, unit by unit, the weights, the bias if it has one and the initial state if that is free; then the
 * cut if there is one.
 */
public final class RecurrentNet implements Model {
    /** Limit on units times steps, since one point's whole run is held in memory. */
    public static final long MAX_STATES = 20_000_000;

    /** A feedforward net with more weights is run in one pass. A smaller one gains more from what its points share. */
    private static final int STEPPED_WEIGHTS = 2000;

    static final List<ModelForm> FORMS =
            List.of(new ModelForm(NetJson.KIND, List.of("inputs", "units", "output", "cut", "repeat"), NetJson::read));

    /** @param from the names of the units and inputs that it reads, in the order of its weights */
    public record Unit(String name, Gate gate, List<String> from, boolean bias, boolean initial) {
        public Unit {
            from = List.copyOf(from);
            if (!gate.isWeighted() && (from.size() != 2 || bias)) {
                throw new InputException("unit %s: a %s gate has two sources and no bias", Text.quote(name), gate);
            }
        }

        public int weightCount() {
            return gate.isWeighted() ? from.size() : 0;
        }
    }

    private final List<String> inputs;
    private final List<Unit> units;
    private final int output;
    private final boolean cut;
    private final int repeat;

    /** Per unit, what it reads: units by their index, then inputs. */
    private final int[][] sources;

    /** Per unit, its first slot in a witness; one more entry marks the end. */
    private final int[] slots;

    public RecurrentNet(List<String> inputs, List<Unit> units, String output, boolean cut, int repeat) {
        this.inputs = List.copyOf(inputs);
        this.units = List.copyOf(units);
        this.cut = cut;
        this.repeat = repeat;
        if (inputs.isEmpty() || repeat < 1) {
            throw new InputException("a net needs at least one input, and a repeat of at least 1");
        }
        Map<String, Integer> index = new LinkedHashMap<>();
        for (String name : Lists.concat(Lists.map(units, Unit::name), inputs)) {
            if (index.put(name, index.size()) != null) {
                throw new InputException("the name %s is used twice among units and inputs", Text.quote(name));
            }
        }
        this.output = index.getOrDefault(output, units.size());
        if (this.output >= units.size()) {
            throw new InputException("the output %s is not a unit", Text.quote(output));
        }
        sources = new int[units.size()][];
        slots = new int[units.size() + 1];
        for (int i = 0; i < units.size(); i++) {
            Unit unit = units.get(i);
            sources[i] = unit.from().stream()
                    .mapToInt(name -> find(index, unit, name))
                    .toArray();
            slots[i + 1] = slots[i] + unit.weightCount() + (unit.bias() ? 1 : 0) + (unit.initial() ? 1 : 0);
        }
    }

    private static int find(Map<String, Integer> index, Unit unit, String name) {
        Integer found = index.get(name);
        if (found == null) {
            throw new InputException(
                    "unit %s reads %s, which is neither a unit nor an input. %s",
                    Text.quote(unit.name()), Text.quote(name), Text.suggest(name, index.keySet()));
        }
        return found;
    }

    public List<String> inputs() {
        return inputs;
    }

    public List<Unit> units() {
        return units;
    }

    /** The index of the output unit. */
    public int output() {
        return output;
    }

    public boolean hasCut() {
        return cut;
    }

    /** How many times over a point is fed. */
    public int repeat() {
        return repeat;
    }

    /** What a unit's connection reads: a unit's index, or the number of units plus an input's index. */
    public int source(int unit, int connection) {
        return sources[unit][connection];
    }

    public int weightSlot(int unit, int connection) {
        return slots[unit] + connection;
    }

    public int biasSlot(int unit) {
        return slots[unit] + units.get(unit).weightCount();
    }

    public int initialSlot(int unit) {
        return slots[unit + 1] - 1;
    }

    public int cutSlot() {
        return slots[units.size()];
    }

    public int parameterCount() {
        return cutSlot() + (cut ? 1 : 0);
    }

    /** The number of updates on a point with this many coordinates. */
    public long steps(int dimension) {
        return (long) (dimension / inputs.size()) * repeat;
    }

    /** A product or quotient counts two, as in the paper. */
    @Override
    public long weights(int dimension) {
        return parameterCount()
                + 2 * units.stream().filter(unit -> !unit.gate().isWeighted()).count();
    }

    @Override
    public void requireDefinedOn(Points points) {
        if (points.dimension() % inputs.size() != 0) {
            throw new InputException(
                    "the net has %d inputs, so a point needs a multiple of %d coordinates, not %d",
                    inputs.size(), inputs.size(), points.dimension());
        }
        if (steps(points.dimension()) > MAX_STATES / (units.size() + inputs.size())) {
            throw new InputException(
                    "the net has %,d units and runs for %,d steps; the limit is %,d states in all",
                    units.size(), steps(points.dimension()), MAX_STATES);
        }
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        Function<List<Rational>, List<List<T>>> runs =
                runs(algebra, parameters, Map.of(), plain(algebra, parameters), parameterCount() > STEPPED_WEIGHTS);
        return Lists.map(points.rows(), point -> output(algebra, parameters, runs.apply(point)));
    }

    /** Gives what {@link #update} gives, perhaps by another road. */
    public interface Update<T> {
        T state(int unit, IntFunction<T> now);
    }

    private <T> Update<T> plain(Algebra<T> algebra, List<T> parameters) {
        return (unit, now) -> update(algebra, parameters, unit, now);
    }

    /**
     * For one point after another, the value of each {@link #source} at times 0 to the last. The next call overwrites them.
     * It is quickest when neighbours differ little.
     *
     * @param replaced by time and unit, values that stand in for the states
     * @param inOnePass whether to run a {@link Feedforward} net as a circuit. Every time then shows the states that it settles on.
     */
    public <T> Function<List<Rational>, List<List<T>>> runs(
            Algebra<T> algebra,
            List<T> parameters,
            Map<Integer, Map<Integer, T>> replaced,
            Update<T> update,
            boolean inOnePass) {
        NetRun<T> run = new NetRun<>(this, algebra, parameters, replaced, update);
        Feedforward circuit = inOnePass && replaced.isEmpty()
                ? Feedforward.of(this, inputs.size()).orElse(null)
                : null;
        return point -> circuit != null && point.size() == inputs.size()
                ? Collections.nCopies(repeat + 1, circuit.values(algebra, update, point))
                : run.feed(point);
    }

    /** The output of one of {@link #runs}. */
    public <T> T output(Algebra<T> algebra, List<T> parameters, List<List<T>> run) {
        T last = run.get(run.size() - 1).get(output);
        return cut ? algebra.subtract(last, parameters.get(cutSlot())) : last;
    }

    /** A unit's next state, given the present value of each {@link #source}. */
    public <T> T update(Algebra<T> algebra, List<T> parameters, int index, IntFunction<T> now) {
        Unit unit = units.get(index);
        int[] from = sources[index];
        if (!unit.gate().isWeighted()) {
            T left = now.apply(from[0]);
            T right = now.apply(from[1]);
            return unit.gate() == Gate.Simple.PRODUCT ? algebra.multiply(left, right) : algebra.divide(left, right);
        }
        List<T> terms = new ArrayList<>(from.length + 1);
        for (int k = 0; k < from.length; k++) {
            terms.add(algebra.multiply(parameters.get(weightSlot(index, k)), now.apply(from[k])));
        }
        if (unit.bias()) {
            terms.add(parameters.get(biasSlot(index)));
        }
        return Activations.apply(algebra, unit.gate(), algebra.sum(terms));
    }

    @Override
    public Optional<RecurrentNet> recurrent() {
        return Optional.of(this);
    }

    /** Every unit's state at times 0 to the last, on one point. */
    public <T> List<List<T>> trace(Algebra<T> algebra, List<T> parameters, List<Rational> point) {
        NetRun<T> run = new NetRun<>(this, algebra, parameters, Map.of(), plain(algebra, parameters));
        return Lists.map(run.feed(point), row -> row.subList(0, units.size()));
    }

    /** Reads a {@code model} object that must be a net's. */
    public static RecurrentNet read(Json json) {
        return ModelForm.read(json)
                .recurrent()
                .orElseThrow(() -> new InputException("an architecture's kind must be %s", NetJson.KIND));
    }

    @Override
    public JsonObject json() {
        return NetJson.write(this);
    }

    @Override
    public Layout layout(int dimension) {
        return new Layout(
                parameterCount(), json -> NetJson.readWitness(this, json), flat -> NetJson.writeWitness(this, flat));
    }

    @Override
    public Optional<Cases> cases(int dimension) {
        return ShallowNet.of(this, dimension).map(ShallowNet::cases);
    }
}
