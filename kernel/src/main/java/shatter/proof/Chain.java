package shatter.proof;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import shatter.InputException;
import shatter.Lists;
import shatter.model.RecurrentNet;
import shatter.number.Rational;

/**
 * The claim that, whatever the labels, some initial state of a net's unit takes it through one interval for each stage.
 *
 * @param with other units, each with a factor. What passes through the intervals is the unit plus those multiples.
 */
public record Chain(String unit, Map<String, Rational> with, List<Stage> stages) {
    /** @param ends the two ends, in any order, of the interval for label 0 of the point, and then those for label 1 */
    public record Stage(int point, int time, List<Rational> ends) {
        public Stage {
            ends = List.of(ends.get(0), ends.get(1), ends.get(2), ends.get(3));
        }
    }

    public Chain {
        with = Collections.unmodifiableMap(new LinkedHashMap<>(with));
        stages = List.copyOf(stages);
        List<Integer> times = stages.stream().map(Stage::time).toList();
        if (times.indexOf(0) != 0
                || !times.equals(times.stream().distinct().sorted().toList())) {
            throw new InputException("the times of a chain must rise from 0");
        }
    }

    /** The unit, and then those that go with it. */
    public List<String> members() {
        return Lists.concat(List.of(unit), List.copyOf(with.keySet()));
    }

    /** By name, the states that a net carries through time, each with the slot of its initial value if that is free. */
    public static Map<String, OptionalInt> states(RecurrentNet net) {
        Map<String, OptionalInt> states = new HashMap<>();
        for (int i = 0; i < net.units().size(); i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            states.put(unit.name(), unit.initial() ? OptionalInt.of(net.initialSlot(i)) : OptionalInt.empty());
        }
        return states;
    }
}
