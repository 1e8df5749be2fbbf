package shatter.fact.separation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shatter.check.FalseClaim;
import shatter.number.Rational;

/**
 * The columns of a regression on a table: the intercept, and then the variables in their order. A factor has a column for each level
 * but its first.
 */
public final class Design implements Serializable {
    private static final long serialVersionUID = 1;

    /**
     * @param levels of a factor; none for a number
     * @param radius how far a number may be from the one that was meant
     */
    public record Variable(String name, List<String> levels, double radius) implements Serializable {
        public boolean isFactor() {
            return !levels.isEmpty();
        }
    }

    /** @param position among a row's numbers, or -1 */
    public record Column(String name, double radius, int position) implements Serializable {}

    private final List<Variable> variables;
    private final List<Column> columns = new ArrayList<>(List.of(new Column("(intercept)", 0, -1)));

    /** Per factor: the column of each level, and 0 for the first. */
    private final List<Map<String, Integer>> levelColumns = new ArrayList<>();

    private final int[] numberColumns;

    public Design(List<Variable> variables) {
        this.variables = List.copyOf(variables);
        int numbers = 0;
        for (Variable variable : variables) {
            if (variable.isFactor()) {
                Map<String, Integer> ofLevels = new HashMap<>(Map.of(variable.levels.get(0), 0));
                for (String level : variable.levels.subList(1, variable.levels.size())) {
                    ofLevels.put(level, size());
                    columns.add(new Column(variable.name + "=" + level, 0, -1));
                }
                levelColumns.add(ofLevels);
            } else {
                columns.add(new Column(variable.name, variable.radius, numbers++));
            }
        }
        numberColumns =
                IntStream.range(0, size()).filter(j -> column(j).position >= 0).toArray();
    }

    public List<Variable> variables() {
        return variables;
    }

    public int size() {
        return columns.size();
    }

    public Column column(int number) {
        return columns.get(number);
    }

    /** Σ r_j |w_j|, which is the most that rounding of a row can change its product with these weights. */
    public Rational slack(Sum weights) {
        return weights.times(
                j -> Rational.from(column(j).radius * weights.get(j).signum()));
    }

    public boolean hasSlack(Sum weights) {
        return weights.numbers().stream().anyMatch(j -> column(j).radius > 0);
    }

    /** A row that is yet to be loaded. */
    public SignedRow row() {
        return new SignedRow();
    }

    /** A row's entries in the columns, negated for label 0. One object serves row after row. */
    public final class SignedRow {
        private final double[] entries = new double[size()];

        /** The first {@link #count} are the columns in which the row may be other than 0. */
        private final int[] present = new int[1 + numberColumns.length + levelColumns.size()];

        private int count;

        @SuppressWarnings("NullAway.Init") // It is loaded before it is read.
        private Observation observation;

        private SignedRow() {
            System.arraycopy(numberColumns, 0, present, 1, numberColumns.length);
        }

        /** @throws FalseClaim if the row has a level that the design lacks */
        public SignedRow load(Observation next) {
            observation = next;
            for (int k = 1 + numberColumns.length; k < count; k++) {
                entries[present[k]] = 0;
            }
            double sign = next.label() ? 1 : -1;
            entries[0] = sign;
            for (int position = 0; position < numberColumns.length; position++) {
                entries[numberColumns[position]] = sign * next.approximate(position);
            }
            count = 1 + numberColumns.length;
            for (int factor = 0; factor < levelColumns.size(); factor++) {
                Integer column = levelColumns.get(factor).get(next.level(factor));
                if (column == null) {
                    throw new FalseClaim("a row has a level that was not there before");
                }
                if (column > 0) {
                    entries[column] = sign;
                    present[count++] = column;
                }
            }
            return this;
        }

        public Observation observation() {
            return observation;
        }

        /** How many columns it has in which it may be other than 0. */
        public int count() {
            return count;
        }

        /** The k-th of those. */
        public int column(int k) {
            return present[k];
        }

        /** As {@link Observation#approximate}. */
        public double approximate(int column) {
            return entries[column];
        }

        public Rational exact(int column) {
            if (!isSpelled(column)) {
                return entries[column] == 0 ? Rational.ZERO : Observation.decimal(entries[column]);
            }
            Rational number = observation.number(columns.get(column).position);
            return observation.label() ? number : number.negate();
        }

        boolean isSpelled(int column) {
            return observation.isSpelled(columns.get(column).position);
        }
    }
}
