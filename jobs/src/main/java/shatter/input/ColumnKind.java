package shatter.input;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import shatter.Lists;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Sheet;

/** What a column is, where its source, its name or its cells leave no doubt. Only numbers are coordinates without being asked for. */
enum ColumnKind {
    NUMBERS,
    LABELS,
    ROW_INDEX,
    FACTOR,
    /** Names, dates, sentences and the like. */
    WORDS,
    /** See {@link Quantities}. */
    QUANTITIES,
    BLANK;

    private static final Pattern LABEL = Pattern.compile("(?i)labels?|targets?|class");
    /** What pandas and R call the index when they save it. It need not be distinct, as after a concat. */
    private static final Pattern SAVED_INDEX =
            Pattern.compile("(?i)unnamed: ?0(\\.[0-9]+)?|\\.\\.\\.1|__index_level_[0-9]+__");

    private static final Pattern ID = Pattern.compile("(?i)(.*[ _.-])?id|(?-i:.*[a-z]I[dD])");
    private static final Pattern INDEX = Pattern.compile("(?i)n[or]\\.?|idx|index|row|row_?(id|names?)|row\\.names|#");
    private static final Pattern WHOLE = Pattern.compile("-?[0-9]{1,40}(\\.0*)?");

    static ColumnKind of(Column column, Sheet sheet) {
        return isNamed(column, LABEL) ? LABELS : byCells(column, sheet);
    }

    /** The same, but a column that is named as labels is what its cells are. */
    static ColumnKind byCells(Column column, Sheet sheet) {
        if (column instanceof Column.Vector vector) {
            if (vector.type() != Column.Type.TEXT) {
                return vector.type() == Column.Type.OTHER ? WORDS : NUMBERS;
            }
            List<String> cells = vector.rows().stream()
                    .filter(Objects::nonNull)
                    .flatMap(List::stream)
                    .toList();
            return holdsNumbers(cells) ? NUMBERS : Quantities.in(cells, false).isPresent() ? QUANTITIES : WORDS;
        }
        if (!(column instanceof Column.Plain plain)) {
            return NUMBERS;
        }
        return switch (plain.type()) {
            case KEY -> ROW_INDEX;
            case FACTOR -> FACTOR;
            case OTHER, TAGS -> WORDS;
            case NUMBER, FLOAT16, FLOAT32, WRITTEN_NUMBER -> isIndex(plain, sheet) ? ROW_INDEX : NUMBERS;
            case TEXT -> ofText(plain, sheet);
        };
    }

    private static ColumnKind ofText(Column.Plain column, Sheet sheet) {
        List<String> cells = column.cells();
        if (holdsNumbers(cells)) {
            return isIndex(column, sheet)
                    ? ROW_INDEX
                    : isFirst(column, sheet) && Cells.areNames(cells) ? WORDS : NUMBERS;
        }
        if (!column.name().given() && cells.stream().allMatch(String::isEmpty)) {
            return BLANK;
        }
        List<String> levels = Lists.filter(cells, cell -> !Levels.isMissing(cell));
        boolean repeats = levels.stream().distinct().count() < levels.size();
        if (!isNamed(column, ID)
                && !isSavedIndex(column, sheet)
                && Quantities.in(cells, repeats).isPresent()) {
            return QUANTITIES;
        }
        return repeats ? FACTOR : WORDS;
    }

    /** One number is enough, so that a damaged column is an error. A stray "true" among other words is not. */
    private static boolean holdsNumbers(List<String> cells) {
        return cells.stream().anyMatch(Cells::isNumber)
                || 2 * cells.stream().filter(Cells::isTruth).count()
                        > cells.stream().filter(cell -> !Cells.isMissing(cell)).count();
    }

    private static boolean isIndex(Column.Plain column, Sheet sheet) {
        if (isSavedIndex(column, sheet)) {
            return column.cells().stream().allMatch(WHOLE.asMatchPredicate())
                    || column.cells().stream().anyMatch(cell -> !Cells.isNumber(cell) && !Cells.isMissing(cell));
        }
        boolean id = isNamed(column, ID);
        return (id || isNamed(column, INDEX))
                && column.cells().stream()
                        .allMatch(cell -> WHOLE.matcher(cell).matches() && (id || !cell.startsWith("-")))
                && Set.copyOf(column.cells()).size() == sheet.size();
    }

    /** Whether it is named as pandas and R name an index, or is the first column and the header names others but not it. */
    static boolean isSavedIndex(Column column, Sheet sheet) {
        return isNamed(column, SAVED_INDEX)
                || (isFirst(column, sheet) && !column.name().given() && sheet.hasHeader());
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isFirst(Column column, Sheet sheet) {
        return column == sheet.columns().get(0);
    }

    private static boolean isNamed(Column column, Pattern name) {
        return column.name().given() && name.matcher(column.name().text()).matches();
    }
}
