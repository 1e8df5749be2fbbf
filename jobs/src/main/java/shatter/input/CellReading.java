package shatter.input;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Cells;
import shatter.input.sheet.Column;
import shatter.input.sheet.Floats;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;

/**
 * How the cells of one column of numbers are read, as the first rows of a source have settled it. A later cell that would have changed that
 * is a question, and is never read either way.
 *
 * @param holdsTruths whether its cells are True and False
 * @param doubted the marks that may still turn out to be decimal or to group thousands
 */
record CellReading(char mark, boolean holdsTruths, String doubted, LongDecimals longDecimals) implements Serializable {
    /** A decimal of up to so many characters has at most 15 digits, so it is the shortest for its double, away from the ends of the range. */
    private static final int SHORT = 15;

    /** @param isWhole whether the sheet has all rows, so that no later one can surprise */
    static List<CellReading> of(
            Sheet sheet, boolean isWhole, List<Column.Plain> columns, PointOptions options, List<String> notices) {
        Character given = options.hints().decimal();
        Optional<Character> known = given != null || !sheet.style().isWritten()
                ? Optional.of(given == null ? '.' : given)
                : shownMark(sheet, columns);
        char mark = known.orElse('.');
        String doubted = isWhole || known.isPresent() ? "" : sheet.style() == Sheet.Style.WRITTEN ? "," : ",.";
        List<LongDecimals> longs = LongDecimals.of(columns, isWhole, mark, options.shortest(), notices);
        return Lists.of(columns.size(), j -> {
            Column.Plain column = columns.get(j);
            boolean truths = !column.type().isNumber()
                    && column.cells().stream().noneMatch(Cells::isNumber)
                    && column.cells().stream().anyMatch(Cells::isTruth);
            return new CellReading(column.mark(mark), truths, column.mark(',') == ',' ? doubted : "", longs.get(j));
        });
    }

    /** The mark of the first cell that allows only one. If there is none, no cell may depend on the choice. */
    private static Optional<Character> shownMark(Sheet sheet, List<Column.Plain> used) {
        List<Column.Plain> columns = Lists.filter(used, column -> column.mark(',') == ',');
        List<Boolean> grouping = Lists.map(columns, column -> mayGroupWithPoints(sheet, column));
        String doubtful = null;
        for (int i = 0; i < sheet.size(); i++) {
            for (int j = 0; j < columns.size(); j++) {
                String cell = columns.get(j).cells().get(i);
                if (cell.indexOf('.') < 0 && cell.indexOf(',') < 0) {
                    continue;
                }
                boolean point = Cells.isNumber(cell, '.');
                if (point != Cells.isNumber(cell, ',')) {
                    return Optional.of(point ? '.' : ',');
                }
                if (point && doubtful == null && (cell.contains(",") || grouping.get(j))) {
                    doubtful =
                            sheet.rows().get(i) + ", column " + columns.get(j).name() + ": " + Text.quote(cell);
                }
            }
        }
        if (doubtful != null) {
            throw new InputException(
                    "%s may be a decimal or a number in the thousands; give --decimal . or --decimal ,", doubtful);
        }
        return Optional.empty();
    }

    /** Between tabs, 2.000 is doubtful only beside numbers that have no decimals. */
    private static boolean mayGroupWithPoints(Sheet sheet, Column.Plain column) {
        return sheet.style() == Sheet.Style.EUROPEAN
                || (sheet.style() == Sheet.Style.TABBED
                        && column.cells().stream().anyMatch(cell -> cell.indexOf('.') < 0 && Cells.isPlain(cell)));
    }

    /** The start of a notice: what was read, from where, and how. */
    static String describe(
            String rows, String title, Sheet sheet, List<Column.Plain> columns, List<CellReading> readings) {
        return "read " + rows + " from " + title + ", " + Wording.columns(columns)
                + (sheet.hasHeader() ? "" : " (no header)")
                + (readings.stream().anyMatch(reading -> reading.mark == ',') ? ", with decimal commas" : "");
    }

    /** The double whose shortest decimal a cell means, where that is quickly seen. Otherwise NaN, and {@link #exact} tells. */
    double nearest(String cell) {
        if (mark != '.'
                || holdsTruths
                || !Cells.isPlain(cell)
                || (doubted.indexOf('.') >= 0 && cell.indexOf('.') >= 0)) {
            return Double.NaN;
        }
        double number = Floats.parse(cell);
        boolean meansIt =
                cell.length() <= SHORT || (longDecimals == LongDecimals.KNOWN_DOUBLES && cell.indexOf('.') >= 0);
        if ((meansIt && Math.abs(number) > 1e-300 && Math.abs(number) < 1e300) || cell.equals("0")) {
            return number;
        }
        String shortest = Floats.shortest(number);
        boolean isShortest = shortest.equals(cell)
                || (Double.isFinite(number)
                        && new BigDecimal(shortest).compareTo(new BigDecimal(longDecimals.meaning(cell, mark))) == 0);
        return isShortest ? number : Double.NaN;
    }

    /** Null if the cell is missing. */
    @Nullable
    Rational exact(String cell) {
        if (Cells.isMissing(cell)) {
            return null;
        }
        if (holdsTruths && Cells.isNumber(cell)) {
            throw new InputException(
                    "%s is a number, but the column's first rows hold True and False", Text.quote(cell));
        }
        if (!doubted.isEmpty()
                && doubted.chars().anyMatch(doubt -> cell.indexOf(doubt) >= 0)
                && Cells.isNumber(cell, ',')) {
            throw new InputException(
                    "%s depends on the decimal mark, which the first rows do not show; give --decimal . or --decimal ,",
                    Text.quote(cell));
        }
        double known = longDecimals == LongDecimals.KNOWN_DOUBLES ? nearest(cell) : Double.NaN;
        if (!Double.isNaN(known)) {
            return Cells.parse(Floats.shortest(known), '.');
        }
        try {
            return holdsTruths && Cells.isTruth(cell)
                    ? Cells.truth(cell)
                    : Cells.parse(longDecimals.meaning(cell, mark), mark);
        } catch (InputException e) {
            throw Cells.isNumber(cell) || cell.endsWith("Infinity")
                    ? e
                    : new InputException(
                            "%s. If the column holds names or levels, give --exclude or --factors", e.getMessage());
        }
    }
}
