package shatter.input.sheet;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.space.LazyList;

/**
 * The columns of a source, each with one entry for every row.
 *
 * @param hasHeader whether the source names its own columns, which those that {@link #with} adds do not change
 * @param notices what the user should know about the reading
 * @param doubts why some columns, by their positions, may be no coordinates; each completes a sentence that starts with one
 */
public record Sheet(
        List<Column> columns,
        List<Place> rows,
        boolean hasHeader,
        Style style,
        List<String> notices,
        Map<Integer, String> doubts)
        implements Rows {
    public static final int MAX_ROWS = 100_000;
    public static final int MAX_COLUMNS = 16_000;
    /** Room for two million coordinates, with ids and labels beside them. */
    public static final int MAX_CELLS = 2_100_000;

    /** What the kind of source says about its cells and columns. */
    public enum Style {
        /** Text in which only the cells themselves can tell the decimal mark. */
        WRITTEN,
        /** The same with semicolons, as from spreadsheets that may group thousands with points. */
        EUROPEAN,
        /** The same with tabs, which spreadsheets write everywhere. */
        TABBED,
        /** A format whose decimal mark is the point. */
        TYPED,
        /** Typed arrays that were saved side by side, and need not belong together. */
        ARRAYS;

        public boolean isWritten() {
            return this != TYPED && this != ARRAYS;
        }
    }

    /**
     * Where a row is in its source.
     *
     * @param file its path within a folder, or empty
     */
    public record Place(String unit, long number, String file) implements Serializable {
        static Place line(long number, String file) {
            return new Place("line", number, file);
        }

        public static Place row(long number, String file) {
            return new Place("row", number, file);
        }

        @Override
        public String toString() {
            return unit + " " + number + (file.isEmpty() ? "" : " (in " + Text.printable(file) + ")");
        }
    }

    Sheet(List<Column> columns, List<Place> rows, Style style, List<String> notices) {
        this(columns, rows, columns.stream().anyMatch(column -> column.name().given()), style, notices, Map.of());
    }

    /** Why the source itself suggests that the column is no coordinate. */
    @SuppressWarnings("ReferenceEquality")
    public Optional<String> doubtOf(Column column) {
        return doubts.entrySet().stream()
                .filter(doubt -> columns.get(doubt.getKey()) == column)
                .map(Map.Entry::getValue)
                .findFirst();
    }

    /** The rows of a table, which have no numbers. */
    public static List<Place> someRows(int count) {
        return Collections.nCopies(count, Place.row(0, ""));
    }

    /** Some rows of a source that has no lines, numbered from 1. */
    static List<Place> numberedRows(int[] positions) {
        return new LazyList<>(positions.length, i -> Place.row(positions[i] + 1L, ""));
    }

    public static void requireSize(long rows, long columns, long cells) {
        requireSize(rows, MAX_ROWS, columns, cells, MAX_CELLS);
    }

    public static void requireSize(long rows, int maxRows, long columns, long cells, int maxCells) {
        if (rows > maxRows || columns > MAX_COLUMNS || cells > maxCells) {
            String which = rows > maxRows ? "rows" : columns > MAX_COLUMNS ? "columns" : "cells";
            throw new InputException(
                    "the limits are %,d rows, %,d columns and %,d cells, and this has more %s",
                    maxRows, MAX_COLUMNS, maxCells, which);
        }
    }

    @Override
    public long count() {
        return rows.size();
    }

    @Override
    public Sheet take(int[] positions, long maxValues) {
        List<Column> some = Lists.map(columns, column -> only(column, positions));
        return positions.length == size()
                ? this
                : new Sheet(some, only(rows, positions), hasHeader, style, notices, doubts);
    }

    @Override
    public Sheet preview() {
        return this;
    }

    private static Column only(Column column, int[] positions) {
        if (column instanceof Column.Plain plain) {
            return new Column.Plain(plain.name(), plain.type(), () -> only(plain.cells(), positions));
        }
        if (column instanceof Column.Vector vector) {
            return new Column.Vector(vector.name(), vector.type(), () -> only(vector.rows(), positions));
        }
        return column instanceof Column.Struct struct
                ? new Column.Struct(struct.name(), Lists.map(struct.fields(), field -> only(field, positions)))
                : column;
    }

    private static <T> List<T> only(List<T> entries, int[] positions) {
        return new LazyList<>(positions.length, i -> entries.get(positions[i]));
    }

    /** As a {@link Run} of one batch. */
    public void read(Consumer<Run.Batch> listener) {
        listener.accept(new Run.Batch(columns, rows, List.of()));
    }

    /** The same rows, with these columns and notices after its own. */
    public Sheet with(List<Column> moreColumns, List<String> moreNotices) {
        List<Column> all = Lists.concat(columns, moreColumns);
        return new Sheet(all, rows, hasHeader, style, Lists.concat(notices, moreNotices), doubts);
    }
}
