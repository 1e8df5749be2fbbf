package shatter.input.sheet;

import java.io.Reader;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;

/**
 * What the first lines of some delimited text have settled, by which all its lines are read. A line that does not fit is an error.
 *
 * @param first the header, or else the first row
 * @param reach the most cells that a row may have
 * @param numeric the columns that hold values
 */
public record TextRun(
        DelimitedText dialect,
        @Nullable Boolean totals,
        Line first,
        boolean hasHeader,
        int columns,
        int reach,
        List<Integer> numeric)
        implements Serializable {
    /**
     * @param text whole lines
     * @param above how many lines of the file come before them
     * @param isLast whether the source ends with them
     */
    public void read(Reader text, String file, long above, boolean isLast, Consumer<Run.Batch> listener) {
        RowShape shape = new RowShape(cell -> Line.holdsNumbers(cell) || Cells.isTruth(cell), columns, numeric);
        boolean isFirstFile = file.equals(first.place().file());
        long top = isFirstFile ? first.place().number() + (hasHeader ? 1 : 0) : 0;
        AtomicBoolean awaitsHeader = new AtomicBoolean(hasHeader && above == 0 && !isFirstFile);
        List<Line> lines = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        dialect.scan(text, Sheet.Place.line(above, file), true, given -> {
            if (given.place().number() < top || given.cells().equals(List.of("\u001a"))) {
                return true;
            }
            if (awaitsHeader.getAndSet(false)) {
                if (!given.cells().equals(first.cells())) {
                    throw new InputException(
                            "its files do not all start with the header that is on %s; %s differs",
                            first.place(), given.place());
                }
                return true;
            }
            Line line = DoubtfulRows.unlessComment(given, shape, dialect.comments());
            if (line.isComment()) {
                skipped.add("comment line");
            } else {
                lines.add(line);
            }
            // The last rows are judged beside those before them, so a batch is kept back.
            if (lines.size() == 2 * Run.BATCH) {
                handOver(lines.subList(0, Run.BATCH), false, skipped, listener);
            }
            return true;
        });
        handOver(lines, isLast, skipped, listener);
    }

    /** It empties both lists. */
    private void handOver(List<Line> lines, boolean areLast, List<String> skipped, Consumer<Run.Batch> listener) {
        List<Line> rows = DoubtfulRows.withoutTotals(lines, areLast, totals, new ArrayList<>());
        skipped.addAll(Collections.nCopies(lines.size() - rows.size(), "totals row"));
        rows.forEach(line -> Layout.requireWithin(line, reach, hasHeader));
        List<Column> cells = Line.columns(rows, columns, List.of(), j -> Column.Type.TEXT);
        listener.accept(new Run.Batch(cells, Lists.map(rows, Line::place), skipped));
        lines.clear();
        skipped.clear();
    }
}
