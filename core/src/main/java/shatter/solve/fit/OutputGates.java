package shatter.solve.fit;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The threshold functions of up to four bits, as truth tables in which bit c is the value at the input c. */
final class OutputGates {
    static final int MAX_INPUTS = 4;

    /** No threshold function of four bits needs a larger weight. */
    private static final int LARGEST_WEIGHT = 3;

    private static final Map<Integer, OutputGates> MADE = new ConcurrentHashMap<>();

    /** By table, the weights and then the bias, all doubled so that no sum is 0. */
    private final Map<Integer, int[]> weights = new LinkedHashMap<>();

    private final int[] tables;

    /** For each four inputs, by those that must give 1 and those that must give 0, the set of gates that comply. */
    private final long[][][] complying;

    static OutputGates of(int inputs) {
        return MADE.computeIfAbsent(inputs, OutputGates::new);
    }

    private OutputGates(int inputs) {
        for (int largest = 1; largest <= LARGEST_WEIGHT; largest++) {
            addAll(new int[inputs + 1], 0, largest);
        }
        tables = weights.keySet().stream().mapToInt(Integer::intValue).toArray();
        complying = new long[4][256][(tables.length + 63) / 64];
        for (int four = 0; four < 4; four++) {
            for (int gate = 0; gate < tables.length; gate++) {
                int values = (tables[gate] >> (4 * four)) & 15;
                for (int wanted = 0; wanted < 16; wanted++) {
                    complying[four][((wanted & values) << 4) | (wanted & ~values)][gate >> 6] |= 1L << gate;
                }
            }
        }
    }

    private void addAll(int[] chosen, int next, int largest) {
        int inputs = chosen.length - 1;
        if (next < inputs) {
            for (int weight = -largest; weight <= largest; weight++) {
                chosen[next] = 2 * weight;
                addAll(chosen, next + 1, largest);
            }
            return;
        }
        for (int bias = -2 * inputs * largest - 1; bias <= 2 * inputs * largest + 1; bias += 2) {
            chosen[inputs] = bias;
            int table = 0;
            for (int input = 0; input < 1 << inputs; input++) {
                int sum = bias;
                for (int j = 0; j < inputs; j++) {
                    sum += (input >> j & 1) * chosen[j];
                }
                table |= sum > 0 ? 1 << input : 0;
            }
            weights.computeIfAbsent(table, key -> chosen.clone());
        }
    }

    /** A table that is 1 on one set of inputs and 0 on another, or -1 if there is none. */
    int separating(int ones, int zeros) {
        long[] first = complying[0][(ones & 15) << 4 | (zeros & 15)];
        long[] second = complying[1][(ones & 0xf0) | (zeros >> 4 & 15)];
        long[] third = complying[2][(ones >> 4 & 0xf0) | (zeros >> 8 & 15)];
        long[] fourth = complying[3][(ones >> 8 & 0xf0) | (zeros >> 12 & 15)];
        for (int word = 0; word < first.length; word++) {
            long gates = first[word] & second[word] & third[word] & fourth[word];
            if (gates != 0) {
                return tables[64 * word + Long.numberOfTrailingZeros(gates)];
            }
        }
        return -1;
    }

    /** The weights and then the bias. Not to be changed. */
    int[] weights(int table) {
        return requireNonNull(weights.get(table));
    }
}
