package shatter.input.sheet;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.space.LazyList;

/**
 * The cells of one line of text, or one row of a workbook, before it is known to be a title, a header or a point.
 *
 * @param quotesName whether its first cell was in quotes and another was not, as R writes the name of a row
 */
record Line(Sheet.Place place, List<String> cells, boolean quotesName, boolean isComment) implements Serializable {
    private static final Pattern COMMENT = Pattern.compile("(?s)#+( .*)?");
    /** What a spreadsheet shows for a formula that failed, such as #DIV/0! or #N/A. */
    private static final Pattern ERROR = Pattern.compile("#[A-Z/0]+[!?]|#N/A");

    Line(Sheet.Place place, List<String> cells) {
        this(place, cells, false);
    }

    Line(Sheet.Place place, List<String> cells, boolean quotesName) {
        this(place, cells, quotesName, looksLikeComment(cells));
    }

    private static boolean looksLikeComment(List<String> cells) {
        String first = cells.isEmpty() ? "" : cells.get(0);
        return first.startsWith("#")
                && (COMMENT.matcher(first).matches()
                        || (cells.size() == 1 && !ERROR.matcher(first).matches()));
    }

    /** The same cells, once it is known whether # starts a comment. */
    Line withComments(@Nullable Boolean comments) {
        return comments == null ? this : new Line(place, cells, quotesName, comments && cell(0).startsWith("#"));
    }

    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    /** The cells of some lines in one column. */
    static List<String> cells(List<Line> lines, int column) {
        return new LazyList<>(lines.size(), i -> lines.get(i).cell(column));
    }

    /** @param names of the first columns, as far as they have any */
    static List<Column> columns(List<Line> lines, int count, List<String> names, IntFunction<Column.Type> type) {
        return Lists.of(
                count,
                j -> new Column.Plain(
                        Column.Name.at(j, j < names.size() ? names.get(j) : ""), type.apply(j), cells(lines, j)));
    }

    /** The number of cells up to the last that is not empty. */
    int reach() {
        int reach = cells.size();
        while (reach > 0 && cells.get(reach - 1).isEmpty()) {
            reach--;
        }
        return reach;
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    boolean hasNumber() {
        return !isComment && cells.stream().anyMatch(Line::holdsNumbers);
    }

    static boolean holdsNumbers(String cell) {
        return Cells.isNumber(cell) || VectorCells.isVector(cell);
    }
}
