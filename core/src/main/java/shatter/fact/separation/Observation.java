package shatter.fact.separation;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.number.Rational;

/**
 * One row of a table: a label, some numbers, and a level of each factor. A number is the shortest decimal that stands for its double,
 * unless the row spells it out.
 */
public final class Observation implements Serializable {
    /** With weights of at most 1, no sum over a row can then overflow. */
    public static final double LARGEST = 1e100;

    private static final long serialVersionUID = 1;
    private static final long SPREAD = 0x9e3779b97f4a7c15L;

    /** Where a row is in its source. It is no part of the row's value. */
    public record Origin(@Nullable String id, String file, long number) implements Serializable {
        public static final Origin NONE = new Origin(null, "", 0);
    }

    private final boolean label;
    private final double[] numbers;
    private final Map<Integer, String> spelled;
    private final String[] levels;
    private final Origin origin;
    private final long hash;

    /**
     * The arrays become the row's own.
     *
     * @param spelled by position, the numbers that no double stands for; their places among the doubles are filled in here
     */
    public Observation(
            boolean label, double[] numbers, Map<Integer, Rational> spelled, String[] levels, Origin origin) {
        this.label = label;
        this.numbers = numbers;
        this.levels = levels;
        this.origin = origin;
        this.spelled = spelled.isEmpty() ? Map.of() : new HashMap<>();
        spelled.forEach((position, value) -> {
            this.spelled.put(position, value.toString());
            numbers[position] = value.approximate();
        });
        long mixed = label ? 1 : 2;
        for (int j = 0; j < numbers.length; j++) {
            if (!(Math.abs(numbers[j]) <= LARGEST)) {
                throw new InputException("a number is larger than 1e100, which is the limit");
            }
            // This turns -0.0 into 0.0.
            numbers[j] += 0.0;
            // A sum of terms that know their places is several times as fast as a chain.
            long term = mix(mix((j + 1) * SPREAD, Double.doubleToRawLongBits(numbers[j])), 0);
            mixed += spelled.isEmpty() ? term : mix(term, this.spelled.getOrDefault(j, ""));
        }
        for (String level : levels) {
            mixed = mix(mixed, level);
        }
        this.hash = mix(mix(mixed, 0), 0);
    }

    /** A row of exact numbers, which is from nowhere. */
    public static Observation of(boolean label, List<Rational> numbers, List<String> levels) {
        double[] near = numbers.stream().mapToDouble(Observation::standingFor).toArray();
        Map<Integer, Rational> spelled = new HashMap<>();
        Lists.where(near.length, j -> Double.isNaN(near[j])).forEach(j -> spelled.put(j, numbers.get(j)));
        return new Observation(label, near, spelled, levels.toArray(String[]::new), Origin.NONE);
    }

    /** For either argument fixed, it is one to one in the other. */
    public static long mix(long state, long word) {
        // A product passes a change of the top bit on as it is, and a double keeps its sign there.
        long joined = state ^ word;
        long product = (joined ^ (joined >>> 32)) * SPREAD + 0x632be59bd9b4e019L;
        return product ^ (product >>> 29);
    }

    private static long mix(long state, String text) {
        long mixed = mix(state, text.length());
        for (int k = 0; k < text.length(); k++) {
            mixed = mix(mixed, text.charAt(k));
        }
        return mixed;
    }

    public static Rational decimal(double value) {
        return Rational.from(new BigDecimal(NumberOutput.toString(value, true)));
    }

    /** The double whose shortest decimal this is, or else NaN, and then a row must spell the number out. */
    public static double standingFor(Rational value) {
        double near = value.approximate();
        return DoubleStream.of(near, Math.nextUp(near), Math.nextDown(near))
                .filter(candidate ->
                        Double.isFinite(candidate) && decimal(candidate).equals(value))
                .findFirst()
                .orElse(Double.NaN);
    }

    public boolean label() {
        return label;
    }

    /** It is off by at most 2^-52 of its size, or by underflow. */
    public double approximate(int position) {
        return numbers[position];
    }

    public Rational number(int position) {
        String text = spelled.get(position);
        return text == null ? decimal(numbers[position]) : Rational.parse(text);
    }

    /** Whether the number is more than its double says. */
    public boolean isSpelled(int position) {
        return !spelled.isEmpty() && spelled.containsKey(position);
    }

    public String level(int factor) {
        return levels[factor];
    }

    public Origin origin() {
        return origin;
    }

    /** Of its value, and the same on every machine. */
    public long hash() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Observation that
                && label == that.label
                && Arrays.equals(numbers, that.numbers)
                && spelled.equals(that.spelled)
                && Arrays.equals(levels, that.levels);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(hash);
    }
}
