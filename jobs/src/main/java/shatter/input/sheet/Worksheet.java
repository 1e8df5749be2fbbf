package shatter.input.sheet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.SheetGrid.Row;
import shatter.space.LazyList;

/** One sheet of a workbook: which of its rows are points, and which of its columns are in doubt. */
final class Worksheet {
    /** Titles, a header and totals do not count towards the limits, and are told apart only later. */
    private static final int SPARE_ROWS = 40;

    private static final Pattern DATE = Pattern.compile("|[0-9]{4}-[0-9]{2}-[0-9]{2}(T.*)?|[0-9]{2}(:[0-9.]+){2}Z?");
    /** Rows count from 1 and columns from 0. The ends are included. */
    private record Table(int top, int bottom, int left, int right, boolean header, int totals) {
        boolean spans(int column) {
            return column >= left && column <= right;
        }
    }

    private final Workbook book;
    private final String name;
    private final String part;
    private final List<Row> rows = new ArrayList<>();
    private final List<String> notices = new ArrayList<>();
    private int width;

    Worksheet(Workbook book, String name, String part) {
        this.book = book;
        this.name = Text.quote(name);
        this.part = part;
    }

    /** It keeps no row, so a sheet that is not read may be past the limits. */
    boolean holdsValues() {
        AtomicBoolean found = new AtomicBoolean();
        SheetGrid.read(
                book,
                part,
                row -> found.set(found.get() || !row.unsaved().isEmpty() || Layout.holdsValues(row.line())));
        return found.get();
    }

    Sheet read(Hints hints) {
        BitSet hiddenColumns = SheetGrid.read(book, part, this::add);
        List<Table> tables = tables();
        dropTotals(tables, hints.totalsRow());
        dropIfSaid(
                Row::hidden,
                hints.hiddenRows() == null ? null : !hints.hiddenRows(),
                "hidden or filtered out",
                "is hidden or filtered out. --hidden-rows read takes such rows as points, and --hidden-rows skip leaves them out");
        boolean headed = hints.header() == null && !tables.isEmpty() && startsWithHeader(tables.get(0));
        List<Line> lines = rows.stream()
                .map(Row::line)
                .filter(line -> line.reach() > 0)
                .map(line -> new Line(line.place(), new LazyList<>(width, line::cell)))
                .toList();
        if (lines.stream().noneMatch(Layout::holdsValues)) {
            throw rows.stream().anyMatch(row -> !row.unsaved().isEmpty())
                    ? new InputException("its formulas have no saved values; open it in a spreadsheet and save it")
                    : new InputException("no cell of the sheet %s holds a number", name);
        }
        Sheet laid = new Layout(lines, headed ? hints.withHeader() : hints).sheet(Sheet.Style.WRITTEN, true);
        keepPointsAndHeader(laid);
        List<Column> columns = Lists.of(
                laid.columns().size(), j -> judged((Column.Plain) laid.columns().get(j), j));
        Map<Integer, String> doubts = new HashMap<>();
        for (int j = 0; j < width; j++) {
            if (hiddenColumns.get(j)) {
                doubts.put(j, "is hidden in the workbook");
            } else if (tables.size() > 1 && !tables.get(0).spans(j)) {
                doubts.put(j, "lies outside the first of the sheet's " + tables.size() + " tables");
            }
        }
        return new Sheet(
                columns, laid.rows(), laid.hasHeader(), laid.style(), Lists.concat(laid.notices(), notices), doubts);
    }

    private void add(Row row) {
        width = Math.max(width, row.cells().size());
        long surely = (long) rows.size() - SPARE_ROWS;
        Sheet.requireSize(surely, width, surely * width);
        rows.add(row);
    }

    /** What was taken for the header may be a point whose formulas have no values. */
    private void keepPointsAndHeader(Sheet laid) {
        BitSet kept = new BitSet();
        laid.rows().forEach(place -> kept.set((int) place.number()));
        rows.stream()
                .mapToInt(Row::number)
                .takeWhile(number -> !kept.get(number))
                .max()
                .ifPresent(kept::set);
        rows.removeIf(row -> !kept.get(row.number()));
    }

    /**
     * Libraries that write workbooks compute no formula. They save no value for it, or save 0 and ask for a calculation when
     * the workbook is opened.
     */
    private Column judged(Column.Plain own, int j) {
        List<Row> computed = Lists.filter(rows, row -> row.formulas().get(j));
        boolean blank = book.awaitsCalculation
                && computed.stream().allMatch(row -> row.line().cell(j).matches("0?|FALSE"));
        for (Row row : computed) {
            if (blank || row.unsaved().get(j)) {
                return new Column.Unreadable(
                        own.name(),
                        "has a formula in row " + row.number()
                                + " that was never computed; open the workbook in a spreadsheet, recalculate and save it");
            }
        }
        return own.cells().stream().allMatch(DATE.asMatchPredicate()) ? own.as(Column.Type.OTHER) : own;
    }

    private List<Table> tables() {
        List<Table> tables = new ArrayList<>();
        for (String table : book.related(part, "table")) {
            book.walk(table, element -> {
                if (element.parent().isEmpty()) {
                    String[] ends = element.get("ref").split(":", 2);
                    String end = ends[ends.length - 1];
                    tables.add(new Table(
                            SheetGrid.rowOf(ends[0]),
                            SheetGrid.rowOf(end),
                            SheetGrid.columnOf(ends[0]),
                            SheetGrid.columnOf(end),
                            element.number("headerRowCount", 1) > 0,
                            element.number("totalsRowCount", 0)));
                }
            });
        }
        return tables;
    }

    /** Whether the table's header is the sheet's, since no number stands above it. What does stand there is a title. */
    private boolean startsWithHeader(Table table) {
        Predicate<Row> isAbove = row -> row.number() < table.top();
        if (!table.header() || rows.stream().filter(isAbove).map(Row::line).anyMatch(Layout::holdsValues)) {
            return false;
        }
        drop(isAbove, "above the table");
        return true;
    }

    /** A table says which row holds its totals. Elsewhere a formula can only suggest it. */
    private void dropTotals(List<Table> tables, @Nullable Boolean said) {
        if (Boolean.FALSE.equals(said)) {
            return;
        }
        drop(row -> tables.stream().anyMatch(table -> isTotals(row, table)), "marked as a table's totals");
        dropIfSaid(
                Row::summary,
                said,
                "with formulas that sum up the others",
                "has a formula that sums up its column. --totals-row leaves such rows out, and --no-totals-row reads them as points");
    }

    /** A row that goes on beside the table may be another table's point. */
    private static boolean isTotals(Row row, Table table) {
        if (row.number() > table.bottom() || row.number() <= table.bottom() - table.totals()) {
            return false;
        }
        if (IntStream.range(0, row.cells().size())
                .anyMatch(j -> !table.spans(j) && Cells.isNumber(row.line().cell(j)))) {
            throw new InputException(
                    "row %d holds a table's totals, and other numbers beside them; give the table a sheet of its own",
                    row.number());
        }
        return true;
    }

    /** @param drops null if the user has not said, and then any such row is a question */
    private void dropIfSaid(Predicate<Row> which, @Nullable Boolean drops, String why, String question) {
        for (Row row : rows) {
            if (drops == null && which.test(row)) {
                throw new InputException("row %d %s", row.number(), question);
            }
        }
        drop(which.and(row -> Boolean.TRUE.equals(drops)), why);
    }

    private void drop(Predicate<Row> which, String why) {
        List<Row> some = Lists.filter(rows, which);
        if (rows.removeIf(which)) {
            String more = some.size() > 1 ? " and " + (some.size() - 1) + " more, " : ", ";
            notices.add("left out row " + some.get(0).number() + more + why);
        }
    }
}
