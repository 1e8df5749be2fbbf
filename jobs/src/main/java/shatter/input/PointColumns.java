package shatter.input;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.catalog.FloatFormat;
import shatter.catalog.Radii;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Memo;
import shatter.input.sheet.PackedCells;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.search.HeapRoom;
import shatter.space.DoubleRow;
import shatter.space.Points;

/** Converts the chosen columns of a sheet to exact points, and says what was done. */
final class PointColumns {
    /** The values that a row has. Rows are converted side by side, so a fault is kept until it is known to be the first. */
    private record Converted(List<Rational> values, String fault) {}

    /** From so many cells on, a command with room for more gets its rows as doubles, which take a twentieth of the memory. */
    private static final int MANY_CELLS = 50_000;
    /** The double, and the number as the reader holds it. */
    static final int BYTES_PER_CELL = 20;

    private final Sheet sheet;
    private final RowSample sample;
    private final boolean compact;
    private final PointOptions options;
    private final ColumnChoice choice;
    private final List<Column.Plain> used;
    private final @Nullable Levels groups;
    private final List<String> notices;
    private final List<PointSet.Origin> origins = new ArrayList<>();

    PointColumns(Sheet sheet, PointOptions options, PointReader.Limit limit) {
        this(new RowSample(sheet, sheet.size(), Optional.empty()), options, limit, Room.STANDARD);
    }

    PointColumns(RowSample sample, PointOptions options, PointReader.Limit limit, Room room) {
        this.sample = sample;
        this.options = options;
        sheet = sample.sheet();
        if (sheet.rows().isEmpty()) {
            throw new InputException("it has no points");
        }
        choice = new ColumnChoice(sheet, options, false);
        used = choice.used;
        notices = new ArrayList<>(Lists.concat(sheet.notices(), choice.notices));
        room.require(sheet.size(), used.size());
        long cells = (long) sheet.size() * used.size();
        HeapRoom.require(BYTES_PER_CELL * cells, "so many numbers");
        compact = room.isWide() && cells >= MANY_CELLS;
        groups = choice.group == null ? null : Levels.of(choice.group, options.mergeLevels());
        List<Integer> kept = Lists.where(
                sheet.size(), i -> !options.skipIncomplete() || gap(i, used).isEmpty());
        limit.check(
                groups == null ? kept.size() : new HashSet<>(Lists.map(kept, groups.names()::get)).size(), used.size());
    }

    /** @param title the source, for messages */
    PointSet read(Provenance.Kind kind, String source, String title) {
        List<CellReading> readings = CellReading.of(sheet, true, used, options, notices);
        List<List<Rational>> rows = convert(readings);
        Doubts.requireNone(sheet, choice, rows, sample.drawnFrom());
        notices.add(CellReading.describe(Text.count(rows.size(), "point"), title, sheet, used, readings));
        List<String> warnings = new ArrayList<>();
        sample.about().ifPresent(words -> {
            notices.add("those of " + title + " are " + words);
            warnings.add("this is about " + words);
        });
        if (groups != null) {
            notices.add(describe(groups.column()));
        }
        if (options.exact()) {
            notices.add("all digits are taken at their word, as --exact asks");
        }
        // Spark may have named a column after a literal of the query.
        Redaction redaction = Redaction.of(kind, source);
        List<String> factors = Lists.map(choice.factorsLeftOut, redaction::column);
        Wording.leftOut(factors).ifPresent(words -> warnings.add("this holds " + words));
        List<String> names = Lists.map(used, column -> column.name().text());
        String groupedBy = groups == null ? null : groups.column().text();
        Provenance provenance = new Provenance(kind, source, names, warnings, groupedBy);

        List<@Nullable FloatFormat> declared = used.stream()
                .<@Nullable FloatFormat>map(column -> column.type().format())
                .toList();
        Points points = Radii.withShortFractions(new Points(rows), declared);
        boolean isExact = options.takesDigitsAsExact();
        Memo<Radii> radii = new Memo<>(() -> isExact ? Radii.exact(points.dimension()) : Radii.of(points, declared));
        return new PointSet(
                points,
                origins,
                Lists.map(notices, redaction.sentencesAbout(choice.names())),
                provenance,
                factors,
                radii);
    }

    /** The complete rows. */
    private List<List<Rational>> convert(List<CellReading> readings) {
        List<List<String>> cells = Lists.map(used, Column.Plain::cells);
        List<Converted> converted = IntStream.range(0, sheet.size())
                .parallel()
                .mapToObj(i -> convert(cells, readings, i))
                .toList();
        List<List<Rational>> rows = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (int i = 0; i < sheet.size(); i++) {
            Sheet.Place place = sheet.rows().get(i);
            Converted row = converted.get(i);
            if (!row.fault.isEmpty()) {
                throw new InputException("%s, %s", place, row.fault);
            }
            Optional<Column.Plain> gap = gap(i, row.values.size() < used.size() ? used : List.of());
            if (gap.isEmpty()) {
                rows.add(row.values);
                origins.add(origin(i));
            } else if (options.skipIncomplete()) {
                skipped.add(place.toString().substring(place.unit().length() + 1));
            } else {
                throw new InputException(
                        "%s, column %s: the value is missing; --skip-incomplete drops such rows",
                        place, gap.get().name());
            }
        }
        if (rows.isEmpty()) {
            throw new InputException("every row has a missing value");
        }
        if (!skipped.isEmpty()) {
            notices.add("skipped " + Text.count(skipped.size(), "incomplete row") + ": "
                    + sheet.rows().get(0).unit() + " " + Wording.some(skipped));
        }
        return rows;
    }

    /** A word is an error even in a row that is to be skipped. */
    private Converted convert(List<List<String>> cells, List<CellReading> readings, int row) {
        if (compact) {
            double[] doubles = new double[cells.size()];
            Arrays.setAll(doubles, j -> {
                double packed = PackedCells.nearest(cells.get(j), row);
                return Double.isFinite(packed)
                        ? packed
                        : readings.get(j).nearest(cells.get(j).get(row));
            });
            if (Arrays.stream(doubles).noneMatch(Double::isNaN)) {
                return new Converted(new DoubleRow(doubles), "");
            }
        }
        List<Rational> values = new ArrayList<>(cells.size());
        for (int j = 0; j < cells.size(); j++) {
            try {
                Optional.ofNullable(readings.get(j).exact(cells.get(j).get(row)))
                        .ifPresent(values::add);
            } catch (InputException e) {
                return new Converted(List.of(), "column " + used.get(j).name() + ": " + e.getMessage());
            }
        }
        return new Converted(List.copyOf(values), "");
    }

    /** The first column that the row has no value in, among its factors, its label, its group and these. */
    private Optional<Column.Plain> gap(int row, List<Column.Plain> numbers) {
        return Stream.concat(choice.factorsUsed.stream(), Stream.ofNullable(choice.group))
                .filter(names -> Levels.isMissing(names.cells().get(row)))
                .findFirst()
                .or(() -> Optional.ofNullable(choice.labels)
                        .filter(labels -> LabelRule.isMissing(labels.cells().get(row), labels.type())))
                .or(() -> numbers.stream()
                        .filter(column -> Cells.isMissing(column.cells().get(row)))
                        .findFirst());
    }

    private PointSet.Origin origin(int row) {
        Column.Plain labels = choice.labels;
        return new PointSet.Origin(
                sheet.rows().get(row),
                choice.id == null ? null : choice.id.cells().get(row),
                labels == null ? List.of() : LabelRule.spellings(labels.cells().get(row), labels.type()),
                groups == null ? null : groups.names().get(row));
    }

    /** How many groups there are, and how large. */
    private String describe(Column.Name column) {
        Map<String, Integer> sizes = new HashMap<>();
        origins.forEach(origin -> sizes.merge(origin.group(), 1, Integer::sum));
        int least = Collections.min(sizes.values());
        int most = Collections.max(sizes.values());
        return "column " + column + " makes " + Text.count(sizes.size(), "group") + " of "
                + (least == most ? "" : String.format(Locale.ROOT, "%,d to ", least)) + Text.count(most, "point");
    }
}
