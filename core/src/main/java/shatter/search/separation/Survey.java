package shatter.search.separation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FloatFormat;
import shatter.catalog.Radii;
import shatter.fact.ColumnRanges;
import shatter.fact.separation.Design;
import shatter.fact.separation.Digest;
import shatter.fact.separation.Observation;
import shatter.number.Rational;
import shatter.search.separation.Table.Field;
import shatter.space.Points;

/** The first pass over a table: its digest, its levels, which columns are rounded, and a sample of its rows to start from. */
public final class Survey implements Table.Sink, Serializable {
    private static final long serialVersionUID = 1;

    private final List<Field> fields;
    private final List<Field> factors;
    private final ColumnRanges ranges;
    private final DigitSample[] digits;
    private final LeastRows sample;
    private final RareRows rare;
    private final Map<String, Long> notes = new TreeMap<>();
    private Digest digest = Digest.EMPTY;

    private Survey(List<Field> fields) {
        this.fields = fields;
        factors = fields.stream().filter(Field::isFactor).toList();
        digits = new DigitSample[fields.size() - factors.size()];
        Arrays.setAll(digits, j -> new DigitSample());
        ranges = new ColumnRanges(digits.length, factors.size());
        sample = new LeastRows(2 * batch(fields.size(), fields.size()));
        rare = new RareRows(digits.length);
    }

    /** How many rows of each kind a pass brings to the driver. More rows mean fewer passes, and a slower solver. */
    static int batch(int fields, int columns) {
        return Math.max(4 * columns, Math.min(2000, 200_000 / Math.max(1, fields)));
    }

    /** About the size of what a pass makes of one part. */
    static long bytes(int fields, int columns) {
        return 2L * batch(fields, columns) * (200 + 16L * fields);
    }

    /** @throws InputException if there are too many columns */
    public static Survey of(Table table) {
        List<Field> fields = List.copyOf(table.fields());
        Survey whole = new Survey(fields);
        requireFewNumbers(whole.digits.length);
        table.pass(
                part -> {
                    Survey survey = new Survey(fields);
                    part.accept(survey);
                    return survey;
                },
                bytes(fields.size(), fields.size()),
                whole::merge);
        return whole;
    }

    @Override
    public void add(Observation row) {
        digest = digest.plus(row);
        ranges.add(row);
        for (int j = 0; j < digits.length; j++) {
            digits[j].add(row, j);
        }
        sample.offer((double) row.hash(), row);
        rare.offer(row);
        if (digest.rows() % Table.MAX_COLUMNS == 0) {
            requireFewColumns();
        }
    }

    @Override
    public void note(String remark) {
        notes.merge(remark, 1L, Long::sum);
    }

    private void merge(Survey part) {
        digest = digest.plus(part.digest);
        ranges.add(part.ranges);
        IntStream.range(0, digits.length).forEach(j -> digits[j].add(part.digits[j]));
        sample.add(part.sample);
        part.rare.stream().forEach(rare::offer);
        part.notes.forEach((remark, count) -> notes.merge(remark, count, Long::sum));
        requireFewColumns();
    }

    /** @throws InputException if so many columns of numbers are too many, whatever the factors */
    public static void requireFewNumbers(int columns) {
        if (1 + columns > Table.MAX_COLUMNS) {
            throw new InputException(
                    "it has %,d columns of numbers, and with the intercept the limit is %,d",
                    columns, Table.MAX_COLUMNS);
        }
    }

    private void requireFewColumns() {
        List<Integer> levels = Lists.of(factors.size(), ranges::levelCount);
        if (1 + digits.length + levels.stream().mapToInt(count -> count - 1).sum() > Table.MAX_COLUMNS) {
            int most = Collections.max(levels);
            throw new InputException(
                    "the factor %s has %,d levels or more, each of which would be a column, and the limit is %,d columns in all; leave it"
                            + " out, or join its rare levels",
                    Text.quote(factors.get(levels.indexOf(most)).name()), most, Table.MAX_COLUMNS);
        }
    }

    public Digest digest() {
        return digest;
    }

    public ColumnRanges ranges() {
        return ranges;
    }

    /** How often the reader made each remark. */
    public Map<String, Long> notes() {
        return notes;
    }

    List<Observation> sample() {
        return Stream.concat(sample.rows().stream(), rare.stream()).distinct().toList();
    }

    /**
     * For a table that has rows.
     *
     * @param exact whether even rounded numbers are taken at their word
     */
    public Design design(boolean exact) {
        List<Rational> radii = (exact || digits.length == 0 ? Radii.exact(digits.length) : radii()).byColumn();
        List<Design.Variable> variables = new ArrayList<>();
        int position = 0;
        int factor = 0;
        for (Field field : fields) {
            List<String> levels = field.isFactor() ? ranges.levels(factor++) : List.of();
            double radius = field.isFactor() ? 0 : radii.get(position++).approximate();
            variables.add(new Design.Variable(field.name(), levels, radius));
        }
        return new Design(variables);
    }

    private Radii radii() {
        List<List<Rational>> cells = Lists.of(digits.length, j -> digits[j].cells(ranges.ends(j)));
        int height = Collections.max(Lists.map(cells, List::size));
        // A shorter column repeats its cells, which says nothing new of it.
        Points points = Points.of(
                height,
                digits.length,
                (i, j) -> cells.get(j).get(i % cells.get(j).size()));
        return Radii.of(
                points,
                fields.stream()
                        .filter(field -> !field.isFactor())
                        .<@Nullable FloatFormat>map(Field::format)
                        .toList());
    }
}
