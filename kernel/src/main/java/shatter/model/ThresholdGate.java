package shatter.model;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import shatter.Lists;

/**
 * A Boolean function that is 1 when the weights of its true inputs reach a threshold. The weights are positive, and none is
 * greater than the one before it. A set of inputs has input j in bit j.
 */
record ThresholdGate(List<Integer> weights, int threshold) {
    /** Up to this many inputs, the tests show that the list gives every threshold function. */
    static final int MAX_INPUTS = 5;

    private static final int MAX_WEIGHT = 5;
    private static final Map<Integer, List<ThresholdGate>> KNOWN = new ConcurrentHashMap<>();

    /** One for each such function that depends on all its inputs, in rising order of their truth tables. */
    static List<ThresholdGate> all(int inputs) {
        return KNOWN.computeIfAbsent(inputs, count -> {
            SortedMap<Long, ThresholdGate> byTable = new TreeMap<>();
            extend(List.of(), count, byTable);
            return List.copyOf(byTable.values());
        });
    }

    private static void extend(List<Integer> weights, int inputs, Map<Long, ThresholdGate> byTable) {
        if (weights.size() < inputs) {
            int most = weights.isEmpty() ? MAX_WEIGHT : weights.get(weights.size() - 1);
            for (int weight = 1; weight <= most; weight++) {
                extend(Lists.concat(weights, List.of(weight)), inputs, byTable);
            }
            return;
        }
        IntStream.rangeClosed(1, weights.stream().mapToInt(Integer::intValue).sum())
                .mapToObj(threshold -> new ThresholdGate(weights, threshold))
                .filter(gate -> gate.deciding(true).stream().reduce(0L, (a, b) -> a | b) == gate.everyInput())
                .forEach(gate -> byTable.putIfAbsent(gate.table(), gate));
    }

    private long everyInput() {
        return (1L << weights.size()) - 1;
    }

    boolean isOn(long inputs) {
        int sum = 0;
        for (int j = 0; j < weights.size(); j++) {
            sum += (inputs >> j & 1) == 0 ? 0 : weights.get(j);
        }
        return sum >= threshold;
    }

    /** Bit S is its value on the set S. */
    long table() {
        return LongStream.rangeClosed(0, everyInput())
                .filter(this::isOn)
                .map(inputs -> 1L << inputs)
                .sum();
    }

    /** In rising order, the least sets of inputs that give the gate a value by having it themselves. */
    List<Long> deciding(boolean value) {
        return LongStream.rangeClosed(0, everyInput())
                .filter(set -> decides(set, value)
                        && IntStream.range(0, weights.size())
                                .noneMatch(j -> (set >> j & 1) != 0 && decides(set ^ (1L << j), value)))
                .boxed()
                .toList();
    }

    private boolean decides(long set, boolean value) {
        return isOn(value ? set : everyInput() ^ set) == value;
    }
}
