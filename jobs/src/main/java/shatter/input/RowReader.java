package shatter.input;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.fact.separation.Observation;
import shatter.input.ColumnIndex.Address;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.PackedCells;
import shatter.input.sheet.Run;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.search.separation.Table;

/** Turns the rows of one part of a table into observations, as its {@link TableReading} says. */
final class RowReader implements Consumer<Run.Batch> {
    /** How the remarks start that tell of a label's spelling, and of what was skipped. */
    static final String LABEL = "label ";

    static final String SKIPPED = "skipped ";

    /** Of the spellings that do not mean label 1, so many are reported, for a message to suggest. */
    private static final int SOME_LABELS = 20;

    private static final int MAX_REMEMBERED = 10_000;

    private final TableReading reading;
    private final Consumer<Observation> rows;
    private final Consumer<String> remarks;
    /** Per factor and cell: its level, unless it is missing. */
    private final List<Map<String, Optional<String>>> levels;

    private final List<Set<String>> words;
    private final Map<String, Boolean> labels = new HashMap<>();
    private final Map<Integer, Rational> spelled = new HashMap<>();
    private int labelsReported;

    /** The column that is being read, for messages. */
    private Address current;
    /** The first that the row has no value in. */
    private @Nullable Address gap;

    RowReader(TableReading reading, Consumer<Observation> rows, Consumer<String> remarks) {
        this.reading = reading;
        this.rows = rows;
        this.remarks = remarks;
        current = reading.label();
        levels = Lists.map(reading.factors(), factor -> new HashMap<>());
        words = Lists.map(reading.watched(), column -> new HashSet<>());
    }

    @Override
    public void accept(Run.Batch batch) {
        batch.skipped().forEach(what -> remarks.accept(SKIPPED + what));
        IdentityHashMap<Column, Column> vectors = new IdentityHashMap<>();
        Function<Address, List<String>> cells = address -> address.cells(batch.columns(), vectors);
        List<List<String>> numbers = List.copyOf(Lists.map(reading.numbers(), cells));
        List<List<String>> factors = Lists.map(reading.factors(), factor -> cells.apply(factor.address()));
        List<List<String>> watched = Lists.map(reading.watched(), column -> cells.apply(column.address()));
        List<String> label = cells.apply(reading.label());
        List<String> ids = reading.id() == null ? null : cells.apply(reading.id());
        for (int row = 0; row < batch.rows().size(); row++) {
            Sheet.Place place = batch.rows().get(row);
            String id = ids == null ? null : ids.get(row);
            try {
                for (int k = 0; k < watched.size(); k++) {
                    watch(k, watched.get(k), row);
                }
                read(numbers, factors, label, row, new Observation.Origin(id, place.file(), place.number()));
            } catch (InputException e) {
                String which =
                        place.number() > 0 ? place.toString() : id == null ? "a row" : "the row " + Text.quote(id);
                throw new InputException("%s, column %s: %s", which, current.name(), e.getMessage());
            }
        }
    }

    private void watch(int position, List<String> cells, int row) {
        TableReading.Watched column = reading.watched().get(position);
        current = column.address();
        String cell = cells.get(row);
        Set<String> seen = words.get(position);
        // A number that the first rows had among their names is no news.
        if (seen.size() < Table.MAX_COLUMNS
                && !Levels.isMissing(cell)
                && (!seen.add(cell) || (Cells.isNumber(cell) && !column.seen().contains(cell)))) {
            throw new InputException(
                    "it was left out by its first rows, but %s %s. --exclude leaves it out, and --columns or --factors takes it",
                    Text.quote(cell), Cells.isNumber(cell) ? "is a number" : "repeats as a level does");
        }
    }

    /** A word among numbers is an error even in a row that is to be skipped. */
    private void read(
            List<List<String>> numbers,
            List<List<String>> factors,
            List<String> label,
            int row,
            Observation.Origin origin) {
        gap = null;
        String[] names = new String[factors.size()];
        for (int k = 0; k < names.length; k++) {
            names[k] = level(k, factors.get(k), row);
        }
        current = reading.label();
        String spelling = label.get(row);
        Boolean known = labels.get(spelling);
        noteGap(known == null && LabelRule.isMissing(spelling, reading.labelType()));
        double[] values = new double[numbers.size()];
        spelled.clear();
        for (int j = 0; j < values.length; j++) {
            values[j] = PackedCells.nearest(numbers.get(j), row);
            if (!(Math.abs(values[j]) <= Observation.LARGEST)) {
                values[j] = number(j, numbers.get(j), row);
            }
        }
        current = gap == null ? reading.label() : gap;
        if (gap == null) {
            rows.accept(new Observation(known == null ? label(spelling) : known, values, spelled, names, origin));
        } else if (reading.onMissing() == null) {
            remarks.accept(SKIPPED + "incomplete row");
        } else {
            throw new InputException("the value is missing; %s", reading.onMissing());
        }
    }

    private void noteGap(boolean isMissing) {
        gap = gap == null && isMissing ? current : gap;
    }

    /** The double whose shortest decimal a cell is. NaN if the cell is missing, or else has been added to the spelled numbers. */
    private double number(int position, List<String> cells, int row) {
        current = reading.numbers().get(position);
        String cell = cells.get(row);
        double number = reading.cells().get(position).nearest(cell);
        Rational exact = Double.isNaN(number) ? reading.cells().get(position).exact(cell) : null;
        noteGap(Double.isNaN(number) && exact == null);
        number = exact == null ? number : Observation.standingFor(exact);
        if (exact != null && Double.isNaN(number)) {
            spelled.put(position, exact);
        }
        if (Math.abs(exact != null && Double.isNaN(number) ? exact.approximate() : number) > Observation.LARGEST) {
            throw new InputException("%s is larger than 1e100, which is the limit", Text.quote(cell));
        }
        return number;
    }

    private String level(int position, List<String> cells, int row) {
        TableReading.Factor factor = reading.factors().get(position);
        current = factor.address();
        String cell = cells.get(row);
        Optional<String> level = levels.get(position).get(cell);
        if (level == null) {
            if (factor.isGuessed() && Cells.isNumber(cell)) {
                throw new InputException(
                        "%s is a number, but the column's first rows hold words. --factors reads it as a level, and --exclude leaves the"
                                + " column out",
                        Text.quote(cell));
            }
            String name = Levels.name(cell);
            level = Levels.isMissing(cell)
                    ? Optional.empty()
                    : Optional.of(factor.merged().getOrDefault(name, name));
            remember(levels.get(position), cell, level);
        }
        noteGap(level.isEmpty());
        return level.orElse("");
    }

    private static <T> void remember(Map<String, T> known, String cell, T meaning) {
        if (known.size() < MAX_REMEMBERED) {
            known.put(cell, meaning);
        }
    }

    private boolean label(String cell) {
        LabelRule rule = reading.rule();
        List<String> spellings = LabelRule.spellings(cell, reading.labelType());
        if (rule.values().size() > 1 && spellings.contains(rule.typed())) {
            throw new InputException("%s is one label here, and was taken for several", Text.quote(cell));
        }
        boolean label = spellings.stream().anyMatch(spelling -> rule.matches(spelling, "it"));
        if (label || labelsReported++ < SOME_LABELS) {
            spellings.forEach(spelling -> remarks.accept(LABEL + spelling));
        }
        remember(labels, cell, label);
        return label;
    }
}
