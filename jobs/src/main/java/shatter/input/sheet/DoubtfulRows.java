package shatter.input.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;

/** Lines that have a point's numbers and may be something else. None is kept or dropped without the user's say. */
final class DoubtfulRows {
    private static final Pattern SUBTOTAL = Pattern.compile("(.* )?(Sub-?total|Totals?|(SUB)?TOTALS?):?");
    private static final Pattern SUMMARY = Pattern.compile("All|(?i)(grand )?(totals?|sum|mean|average):?");
    /** Only among this many last rows is any such word taken for a summary. */
    private static final int LAST_ROWS = 3;

    private DoubtfulRows() {}

    /** The line, as a point if a lone # is its name. Unless the user has said what # means, any other comment that has the shape of a row is a question. */
    static Line unlessComment(Line line, RowShape shape, @Nullable Boolean comments) {
        if (comments != null || !line.cell(0).startsWith("#")) {
            return line.withComments(comments);
        }
        boolean named = !shape.numeric().contains(0) && shape.isRow(line);
        if (named && (!line.isComment() || line.quotesName() || line.cell(0).matches("#+"))) {
            return line.withComments(false);
        }
        List<String> uncommented = new ArrayList<>(line.cells());
        uncommented.set(0, Cells.clean(line.cell(0).replaceFirst("^#+", "")));
        if (uncommented.get(0).isEmpty()) {
            uncommented.remove(0);
        }
        if (named || (!Cells.isMissing(line.cell(0)) && shape.isRow(new Line(line.place(), uncommented)))) {
            throw new InputException(
                    "%s starts with #, but has the numbers of a point. --comments skips such lines; to read it, %s",
                    line.place(), named ? "give --no-comments" : "remove the #");
        }
        return line;
    }

    /**
     * @param areLast whether the source ends with these rows
     * @param totals whether rows that are named like totals are to be dropped, or null if the user has not said
     */
    static List<Line> withoutTotals(List<Line> rows, boolean areLast, @Nullable Boolean totals, List<String> notices) {
        if (Boolean.FALSE.equals(totals)) {
            return rows;
        }
        List<Line> points = new ArrayList<>();
        List<Line> dropped = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            Optional<String> name = totalsName(rows, i, areLast);
            if (name.isPresent() && totals == null) {
                throw new InputException(
                        "%s %s, so it may sum up other rows. --totals-row leaves such rows out, and --no-totals-row reads them as points",
                        rows.get(i).place(),
                        name.get().isEmpty() ? "is last and alone has no name" : "says " + Text.quote(name.get()));
            }
            (name.isPresent() ? dropped : points).add(rows.get(i));
        }
        if (!dropped.isEmpty()) {
            notices.add("left out " + Text.count(dropped.size(), "row") + " of totals, from "
                    + dropped.get(0).place() + " on");
        }
        return points;
    }

    /** It spares nearly every cell the pattern. */
    private static boolean mayHoldTotal(String cell) {
        return cell.length() > 4
                && cell.charAt(cell.length() - 1) > '9'
                && (cell.contains("otal") || cell.contains("OTAL"));
    }

    /** A word such as "average" that other rows have too is the level of a factor. */
    private static Optional<String> totalsName(List<Line> rows, int index, boolean areLast) {
        Line row = rows.get(index);
        if (areLast
                && index > 1
                && index == rows.size() - 1
                && row.cell(0).isEmpty()
                && rows.subList(0, index).stream()
                        .allMatch(other -> !other.cell(0).isEmpty() && !Cells.isNumber(other.cell(0)))) {
            return Optional.of("");
        }
        boolean isLate = areLast && index >= rows.size() - LAST_ROWS;
        for (int j = 0; j < row.cells().size(); j++) {
            String cell = row.cell(j);
            if (((isLate || mayHoldTotal(cell)) && SUBTOTAL.matcher(cell).matches())
                    || (isLate
                            && SUMMARY.matcher(cell).matches()
                            && Collections.frequency(Line.cells(rows, j), cell) == 1)) {
                return Optional.of(cell);
            }
        }
        return Optional.empty();
    }
}
