package shatter.fact;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.fact.separation.Design;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Sum;
import shatter.number.Rational;

/**
 * What each column of a table holds under each label: the exact least and greatest of a number, and how often a factor has each level. That
 * settles which columns separate by themselves, beside the intercept. A number does if it is not constant, and the ranges of the two labels
 * share at most an end. A level does if all its rows have one label.
 */
public final class ColumnRanges implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * @param name of a column of numbers, or of a level as {@code factor=level}; or of a factor, all of whose levels have one label each
     * @param isComplete whether it predicts every row
     */
    public record Culprit(String name, boolean isComplete, String reason) {}

    /** The greatest of some numbers, each times a sign. */
    private static final class End implements Serializable {
        private static final long serialVersionUID = 1;

        private final int sign;
        private double near = Double.NEGATIVE_INFINITY;
        private @Nullable String spelled;

        End(int sign) {
            this.sign = sign;
        }

        /** Doubles are in the order of their shortest decimals. */
        void offer(double number, @Nullable String text) {
            if ((text == null && spelled == null)
                    ? sign * number > near
                    : isEmpty() || sign * exact(number, text).compareTo(value()) > 0) {
                near = sign * number;
                spelled = text;
            }
        }

        boolean isEmpty() {
            return near == Double.NEGATIVE_INFINITY;
        }

        Rational value() {
            return exact(sign * near, spelled);
        }

        private static Rational exact(double number, @Nullable String text) {
            return text == null ? Observation.decimal(number) : Rational.parse(text);
        }
    }

    /** Per number: the least and the greatest under label 0, and then under label 1. */
    private final End[] ends;

    /** Per factor and level: its rows with label 0, and with label 1. */
    private final List<Map<String, long[]>> levels = new ArrayList<>();

    private final long[] labels = new long[2];

    public ColumnRanges(int numbers, int factors) {
        ends = new End[4 * numbers];
        Arrays.setAll(ends, k -> new End(k % 2 == 0 ? -1 : 1));
        Stream.generate(HashMap<String, long[]>::new).limit(factors).forEach(levels::add);
    }

    public void add(Observation row) {
        int label = row.label() ? 1 : 0;
        labels[label]++;
        for (int j = 0; 4 * j < ends.length; j++) {
            String text = row.isSpelled(j) ? row.number(j).toString() : null;
            ends[4 * j + 2 * label].offer(row.approximate(j), text);
            ends[4 * j + 2 * label + 1].offer(row.approximate(j), text);
        }
        for (int factor = 0; factor < levels.size(); factor++) {
            counts(factor, row.level(factor))[label]++;
        }
    }

    private long[] counts(int factor, String level) {
        return levels.get(factor).computeIfAbsent(level, key -> new long[2]);
    }

    public void add(ColumnRanges other) {
        for (int k = 0; k < ends.length; k++) {
            if (!other.ends[k].isEmpty()) {
                ends[k].offer(ends[k].sign * other.ends[k].near, other.ends[k].spelled);
            }
        }
        for (int factor = 0; factor < levels.size(); factor++) {
            for (Map.Entry<String, long[]> level : other.levels.get(factor).entrySet()) {
                addTo(counts(factor, level.getKey()), level.getValue());
            }
        }
        addTo(labels, other.labels);
    }

    private static void addTo(long[] counts, long[] more) {
        counts[0] += more[0];
        counts[1] += more[1];
    }

    public long rowsWith(boolean label) {
        return labels[label ? 1 : 0];
    }

    public int levelCount(int factor) {
        return levels.get(factor).size();
    }

    /** In the order of their names, whose case only breaks ties. */
    public List<String> levels(int factor) {
        return levels.get(factor).keySet().stream()
                .sorted(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()))
                .toList();
    }

    /** The least and greatest of a number under each label that occurs. */
    public List<Rational> ends(int position) {
        return Arrays.stream(ends, 4 * position, 4 * position + 4)
                .filter(end -> !end.isEmpty())
                .map(End::value)
                .toList();
    }

    /** None if only one label occurs, since the intercept then needs no help. A column that varies only within its rounding is constant. */
    public List<Culprit> culprits(Design design) {
        List<Culprit> found = new ArrayList<>();
        int position = 0;
        int factor = 0;
        for (Design.Variable variable :
                rowsWith(false) > 0 && rowsWith(true) > 0 ? design.variables() : List.<Design.Variable>of()) {
            found.addAll(
                    variable.isFactor() ? ofFactor(variable.name(), factor++) : ofNumber(variable, ends(position++)));
        }
        return found;
    }

    /** Weights on the intercept and one column that separate the digits as they are stored, however little the column varies. */
    public Optional<Sum> separatorAsStored(Design design) {
        for (int column : Lists.where(design.size(), j -> design.column(j).position() >= 0)) {
            List<Rational> ends = ends(design.column(column).position());
            if (ends.size() == 4 && ends.stream().distinct().count() > 1) {
                if (ends.get(1).compareTo(ends.get(2)) <= 0) {
                    return Optional.of(Sum.proportionalTo(Map.of(0, ends.get(1).negate(), column, Rational.ONE)));
                }
                if (ends.get(3).compareTo(ends.get(0)) <= 0) {
                    return Optional.of(Sum.proportionalTo(Map.of(0, ends.get(0), column, Rational.of(-1))));
                }
            }
        }
        return Optional.empty();
    }

    /** Roughly the most that the sizes of a row's terms add up to under some weights, divided by 2^{@link Sum#bits}. */
    public double size(Design design, Sum weights) {
        double[] scaled = weights.scaled(design.size());
        double size = 0;
        for (int column : weights.terms().keySet()) {
            int position = design.column(column).position();
            List<Rational> entries = position < 0 ? List.of(Rational.ONE) : ends(position);
            double most = entries.stream()
                    .mapToDouble(end -> Math.abs(end.approximate()))
                    .max()
                    .orElse(0);
            size += Math.abs(scaled[column]) * most;
        }
        return size;
    }

    private static List<Culprit> ofNumber(Design.Variable variable, List<Rational> ends) {
        boolean rises = ends.get(1).compareTo(ends.get(2)) <= 0;
        List<Rational> lower = rises ? ends.subList(0, 2) : ends.subList(2, 4);
        List<Rational> upper = rises ? ends.subList(2, 4) : ends.subList(0, 2);
        Rational blur = Rational.from(2 * variable.radius());
        Rational gap = upper.get(0).subtract(lower.get(1));
        if (gap.signum() < 0 || upper.get(1).subtract(lower.get(0)).compareTo(blur) <= 0) {
            return List.of();
        }
        List<String> sides = new ArrayList<>();
        if (upper.get(1).compareTo(lower.get(1)) > 0) {
            sides.add("every row above " + lower.get(1).toDecimalString() + " has label " + (rises ? 1 : 0));
        }
        if (lower.get(0).compareTo(upper.get(0)) < 0) {
            sides.add("every row below " + upper.get(0).toDecimalString() + " has label " + (rises ? 0 : 1));
        }
        return List.of(new Culprit(variable.name(), gap.compareTo(blur) > 0, String.join(", and ", sides)));
    }

    private List<Culprit> ofFactor(String name, int factor) {
        List<Culprit> pure = new ArrayList<>();
        for (String level : levels(factor)) {
            long[] counts = counts(factor, level);
            if (counts[0] == 0 || counts[1] == 0) {
                long rows = counts[0] + counts[1];
                String have = rows == 1 ? " has label " : " all have label ";
                pure.add(new Culprit(
                        name + "=" + level, false, "its " + Text.count(rows, "row") + have + (counts[1] > 0 ? 1 : 0)));
            }
        }
        return pure.size() < levelCount(factor)
                ? pure
                : List.of(new Culprit(name, true, "each of its levels has one label"));
    }
}
