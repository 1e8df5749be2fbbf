package shatter.input.sheet;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;

/** Tells titles, comments and the header from the points, in lines of cells. Where two readings are plausible, it asks. */
final class Layout {
    static final int MAX_TITLES = 30;

    /** Whether a line is a header that lacks a cell for the names of the rows, as R's write.table gives it. */
    private enum RowNames {
        NO,
        PERHAPS,
        YES
    }

    private final List<Line> lines;
    private final Hints hints;
    private final RowShape shape;
    private final int width;
    private final int start;
    private final boolean header;

    /** @param given of which one at least {@link #holdsValues holds a value} */
    Layout(List<Line> given, Hints hints) {
        this.hints = hints;
        this.shape = RowShape.of(given);
        this.width = shape.width();
        this.lines = Lists.map(given, line -> DoubtfulRows.unlessComment(line, shape, hints.comments()));
        int titles = 0;
        while (titles < lines.size() - 1
                && (titles < MAX_TITLES || lines.get(titles).isComment())
                && isTitle(titles)) {
            titles++;
        }
        this.start = titles;
        this.header =
                hints.header() != null ? hints.header() : new FirstLine(first(), rowsFrom(start + 1), shape).isHeader();
    }

    static boolean holdsValues(Line line) {
        return line.hasNumber() || (!line.isComment() && line.cells().stream().anyMatch(Cells::isTruth));
    }

    boolean hasHeader() {
        return header;
    }

    /** The header, or else the first point. */
    Line first() {
        return lines.get(start);
    }

    private List<Line> rowsFrom(int index) {
        return lines.subList(index, lines.size()).stream()
                .filter(line -> !line.isComment())
                .toList();
    }

    /** Whether two columns that were split at commas may be one, with decimal commas. */
    boolean mayBeOneColumn() {
        if (width != 2 || (header && (first().cells().size() > 1 || first().isComment()))) {
            return false;
        }
        List<Line> body = rowsFrom(header ? start + 1 : start);
        return body.stream()
                        .allMatch(line -> !line.quotesName()
                                && line.cell(0).matches("-?[0-9]+")
                                && line.cell(1).matches("[0-9]*"))
                && (header
                        || start > 0
                        || body.stream().anyMatch(line -> line.cell(1).matches("0[0-9]+")));
    }

    /** How the lines after these are to be read. */
    TextRun rest(DelimitedText dialect) {
        return new TextRun(
                dialect, hints.totalsRow(), first(), header, Math.max(width, reach()), reach(), shape.numeric());
    }

    /** The most cells that a row may have. */
    private int reach() {
        return header ? names(first()).size() : width;
    }

    static void requireWithin(Line line, int reach, boolean header) {
        if (line.reach() > reach) {
            String norm = header ? "the header has" : "most lines have";
            throw new InputException(
                    "%s has %s, but %s %d", line.place(), Text.count(line.reach(), "cell"), norm, reach);
        }
    }

    /** @param isWhole false if these are only the first lines of their source, so that no notice may count rows */
    Sheet sheet(Sheet.Style style, boolean isWhole) {
        RowNames rowNames = header ? rowNames(first()) : RowNames.NO;
        if (rowNames == RowNames.PERHAPS) {
            throw new InputException(
                    "%s has one cell less than the rows below it. Give --header if it names their columns, after row names as R"
                            + " writes them, or --no-header if it is a title",
                    first().place());
        }
        List<String> notices = new ArrayList<>();
        if (start > 0) {
            notices.add("skipped " + Text.count(start, "line") + " of title above " + first().place());
        }
        int top = header ? start + 1 : start;
        List<Line> rows = rowsFrom(top);
        if (isWhole && top + rows.size() < lines.size()) {
            notices.add("skipped " + Text.count((long) lines.size() - top - rows.size(), "comment line")
                    + " among the points");
        }
        List<Line> body =
                DoubtfulRows.withoutTotals(rows, isWhole, hints.totalsRow(), isWhole ? notices : new ArrayList<>());
        List<String> names = header ? names(first()) : List.of();
        if (hints.header() == null
                && names.stream().distinct().count() < names.size()
                && !body.isEmpty()
                && new FirstLine(body.get(0), body.subList(1, body.size()), shape).aloneHasNoDecimals()) {
            throw new InputException(
                    "%s may be a second line of the header, whose names repeat. Remove it, or give --header to read it as a point",
                    body.get(0).place());
        }
        int columns = Math.max(width, names.size());
        Sheet.requireSize(body.size(), columns, (long) body.size() * columns);
        int reach = reach();
        body.forEach(line -> requireWithin(line, reach, header));
        boolean keyed = rowNames == RowNames.YES
                || ((names.isEmpty() || names.get(0).isEmpty())
                        && body.stream()
                                .allMatch(line ->
                                        line.quotesName() && line.cell(0).matches("[0-9]+(\\.[0-9]+)?")));
        IntFunction<Column.Type> type = j -> j == 0 && keyed ? Column.Type.KEY : Column.Type.TEXT;
        return new Sheet(Line.columns(body, columns, names, type), Lists.map(body, Line::place), style, notices);
    }

    private List<String> names(Line line) {
        List<String> names = new ArrayList<>(line.cells());
        names.set(0, names.get(0).replaceFirst("^# ", ""));
        if (names.size() > width && names.get(0).equals("#")) {
            names.remove(0);
        }
        if (rowNames(line) != RowNames.NO) {
            names.add(0, "");
        }
        return names;
    }

    private RowNames rowNames(Line line) {
        if (line.cells().size() != width - 1
                || line.filled() != width - 1
                || line.isComment()
                || shape.hasValue(line)
                || Boolean.FALSE.equals(hints.header())) {
            return RowNames.NO;
        }
        List<Line> data = Lists.filter(lines, shape::hasValue);
        if (data.stream().allMatch(row -> row.reach() < width)) {
            return RowNames.NO;
        }
        if (hints.header() != null || data.stream().allMatch(Line::quotesName)) {
            return RowNames.YES;
        }
        if (!shape.numeric().contains(0)) {
            return width > 2 ? RowNames.YES : RowNames.NO;
        }
        List<String> names = Line.cells(data, 0);
        if (!names.stream().allMatch(name -> name.matches("[0-9]{1,18}"))
                || names.stream().distinct().count() < names.size()) {
            return RowNames.NO;
        }
        int from = names.get(0).equals("0") ? 0 : 1;
        return width > 2 && IntStream.range(0, names.size()).allMatch(i -> Long.parseLong(names.get(i)) == from + i)
                ? RowNames.YES
                : RowNames.PERHAPS;
    }

    /** Whether a line has a word over every column of numbers, but for an index in front. */
    private boolean namesAll(Line line) {
        long unnamed = line.cells().stream().takeWhile(String::isEmpty).count();
        return rowNames(line) != RowNames.NO
                || (!shape.hasValue(line)
                        && line.filled() + unnamed >= Math.min(2, width)
                        && shape.numeric().stream().allMatch(j -> !line.cell(j).isEmpty() || j < unnamed)
                        && (line.filled() > 1 || line.reach() >= width)
                        && !line.cells().stream().allMatch(Cells::isMissing));
    }

    private boolean isTitle(int index) {
        Line line = lines.get(index);
        if (line.isComment() && lines.get(index + 1).isComment()) {
            return true;
        }
        boolean headerFollows = lines.subList(index + 1, lines.size()).stream()
                .takeWhile(later -> !shape.hasValue(later))
                .anyMatch(later -> !later.isComment() && namesAll(later));
        if (line.isComment()) {
            // NumPy writes a header as a comment. Octave's "# columns: 2" is a setting, and names nothing.
            return headerFollows
                    || !namesAll(line)
                    || names(line).size() != width
                    || names(line).get(0).matches("(?s).*:(\\s.*)?")
                    || names(line).stream().anyMatch(Cells::isNumber);
        }
        if (shape.hasValue(line)) {
            return headerFollows && !shape.fits(line);
        }
        if (line.cells().stream().allMatch(Cells::isMissing)) {
            return false;
        }
        if (headerFollows) {
            return width == 1 || line.cells().size() != width || !namesAll(line);
        }
        return !namesAll(line)
                && (line.filled() == 1
                        || (Boolean.FALSE.equals(hints.header()) && line.cells().size() < width));
    }
}
