package shatter.construct.net;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.PublicApi;
import shatter.construct.Recipe;
import shatter.model.Gate;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.proof.Chain;
import shatter.space.Points;

/** A recurrent net with its numbers, written unit by unit as in a proof. What is not mentioned is absent, hence 0. */
@PublicApi
public final class NetBuilder {
    /** One unit. A source may be named before it is added. */
    public static final class Unit {
        final String name;
        final Gate gate;
        final List<String> sources = new ArrayList<>();
        final List<Value> weights = new ArrayList<>();

        @Nullable
        Value bias;

        @Nullable
        Value initial;

        /** Those of the chain that starts at its initial state, and the units that go with it there. */
        List<Chain.Stage> stages = new ArrayList<>();

        Map<String, Rational> with = Map.of();

        private Unit(String name, Gate gate) {
            this.name = name;
            this.gate = gate;
        }

        public Unit from(String source, long weight) {
            return from(source, Rational.of(weight));
        }

        public Unit from(String source, Rational weight) {
            return from(source, Value.of(weight));
        }

        public Unit from(String source, Value weight) {
            sources.add(source);
            weights.add(weight);
            return this;
        }

        public Unit bias(Rational value) {
            return bias(Value.of(value));
        }

        public Unit bias(Value value) {
            bias = value;
            return this;
        }

        public Unit initial(Rational value) {
            return initial(Value.of(value));
        }

        public Unit initial(Value value) {
            initial = value;
            return this;
        }

        /**
         * Adds a stage to this unit's chain: at this time, its state can be steered into the first interval if the point's
         * label is 0, and into the second if it is 1. The first stage is at time 0. With a stage for each label that the
         * initial state reads, {@code prove} shows that a suitable initial state exists, however many labels there are.
         */
        public Unit visits(int point, int time, Rational low0, Rational high0, Rational low1, Rational high1) {
            stages.add(new Chain.Stage(point, time, List.of(low0, high0, low1, high1)));
            return this;
        }
    }

    final List<String> inputs;
    final String output;
    final List<Unit> units = new ArrayList<>();

    @Nullable
    Value cut;

    int repeat = 1;

    public NetBuilder(List<String> inputs, String output) {
        this.inputs = List.copyOf(inputs);
        this.output = output;
    }

    /** Adds a unit whose gate acts on a weighted sum. */
    public Unit unit(String name, Gate gate) {
        Unit unit = new Unit(name, gate);
        units.add(unit);
        return unit;
    }

    /** Internal. The unit that was added under this name. */
    public Unit named(String name) {
        return units.stream().filter(unit -> unit.name.equals(name)).findFirst().orElseThrow();
    }

    public Unit product(String name, String left, String right) {
        return pair(name, Gate.Simple.PRODUCT, left, right);
    }

    public Unit quotient(String name, String top, String bottom) {
        return pair(name, Gate.Simple.QUOTIENT, top, bottom);
    }

    private Unit pair(String name, Gate gate, String left, String right) {
        Unit unit = unit(name, gate);
        unit.sources.addAll(List.of(left, right));
        return unit;
    }

    /** Label 1 then means an output above this, not above 0. */
    public NetBuilder cut(Rational value) {
        cut = Value.of(value);
        return this;
    }

    /** Adds a unit like the given one, under another name and with its sources renamed. */
    Unit copy(Unit original, String name, UnaryOperator<String> rename) {
        Unit unit = unit(name, original.gate);
        original.sources.forEach(source -> unit.sources.add(rename.apply(source)));
        unit.weights.addAll(original.weights);
        unit.bias = original.bias;
        unit.initial = original.initial;
        return unit;
    }

    /** Internal. */
    public RecurrentNet architecture() {
        List<RecurrentNet.Unit> shapes = Lists.map(
                units, u -> new RecurrentNet.Unit(u.name, u.gate, u.sources, u.bias != null, u.initial != null));
        return new RecurrentNet(inputs, shapes, output, cut != null, repeat);
    }

    public Recipe recipe(Points points) {
        return recipe(points, Recipe.Advice.NONE);
    }

    /** Internal. */
    public Recipe recipe(Points points, Recipe.Advice advice) {
        List<Value> values = new ArrayList<>();
        List<Chain> chains = new ArrayList<>();
        for (Unit unit : units) {
            values.addAll(unit.weights);
            Stream.of(unit.bias, unit.initial).filter(Objects::nonNull).forEach(values::add);
            if (!unit.stages.isEmpty()) {
                chains.add(new Chain(unit.name, unit.with, unit.stages));
            }
        }
        Optional.ofNullable(cut).ifPresent(values::add);
        return new Recipe(new Problem(architecture(), points), Value.family(values), List.copyOf(chains), advice);
    }
}
