package shatter.input.sheet;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import shatter.InputException;
import shatter.Lists;

/** Tells a header from a point, or asks. */
record FirstLine(Line line, List<Line> rest, RowShape shape) {
    /** From this many columns on, whole numbers that count them from 1 may be a header, whatever is below. */
    private static final int LONG_COUNT = 5;

    boolean isHeader() {
        if (!shape.hasValue(line)) {
            // A name with nothing but NA beside it is a point.
            return !line.cells().stream().allMatch(Cells::isMissing)
                    && !(shape.fits(line) && numbers(line).stream().noneMatch(String::isEmpty));
        }
        // Without names, pandas numbers its columns, and leaves the cell above its index empty.
        List<String> afterIndex = line.cells().subList(1, line.cells().size());
        if (line.cell(0).isEmpty()
                && (counts(afterIndex, 0) || counts(afterIndex, 1))
                && all(0, cell -> cell.matches("[0-9]+"))) {
            return true;
        }
        doubt().ifPresent(why -> {
            throw new InputException(
                    "%s may be a header or a point: %s. Give --header or --no-header", line.place(), why);
        });
        return false;
    }

    private Optional<String> doubt() {
        List<String> cells = numbers(line);
        Predicate<Line> years = row -> numbers(row).stream().allMatch(cell -> cell.matches("(19|20)[0-9]{2}"));
        if (rest.isEmpty()) {
            return Optional.empty();
        }
        if (years.test(line) && rest.stream().noneMatch(years)) {
            return Optional.of("it may be a header of years");
        }
        if (mayNumberColumns(cells)) {
            return Optional.of(
                    "it counts " + cells.get(0) + ", " + cells.get(1) + ", ... as a header of column numbers does");
        }
        if (aloneHasNoDecimals()) {
            return Optional.of("it alone has no decimals");
        }
        if (cells.equals(List.of("0")) && shape.width() == 1 && !rise(rest)) {
            return Optional.of("pandas writes 0 above a single column");
        }
        if (line.cell(0).isEmpty() && line.filled() == shape.width() - 1 && all(0, cell -> cell.matches("[0-9]+"))) {
            return Optional.of("its first cell is empty, as above pandas' index");
        }
        if (line.place().file().isEmpty()
                && line.cells().equals(List.of(String.valueOf(rest.size()), String.valueOf(shape.width())))) {
            return Optional.of("it gives the size of the matrix below it");
        }
        return cells.stream()
                        .anyMatch(cell -> !shape.isValue().test(cell)
                                && !Cells.isMissing(cell)
                                && rest.stream().allMatch(row -> !row.cells().contains(cell)))
                ? Optional.of("it has both words and numbers above columns of numbers")
                : Optional.empty();
    }

    /** pandas numbers columns from 0, and other programs from 1. Among the corners of a square, 0,1 is one more. */
    private boolean mayNumberColumns(List<String> cells) {
        if (cells.size() < 2) {
            return false;
        }
        if (counts(cells, 0)) {
            return cells.size() > 2
                    || rest.stream().anyMatch(row -> numbers(row).equals(cells))
                    || !shape.numeric().stream().allMatch(j -> all(j, cell -> cell.matches("[01]")));
        }
        return counts(line.cells(), 1)
                && (cells.size() >= LONG_COUNT
                        || (cells.size() > 2 && fractionalColumns() > 0)
                        || shape.numeric().stream()
                                .anyMatch(j -> all(j, shape.isValue().negate())));
    }

    private List<String> numbers(Line row) {
        return Lists.map(shape.numeric(), row::cell);
    }

    private static boolean counts(List<String> cells, int from) {
        return !cells.isEmpty() && cells.equals(Lists.of(cells.size(), j -> String.valueOf(from + j)));
    }

    /** Whether it has distinct whole numbers above decimals, as a header of column numbers, wavelengths or times does. */
    boolean aloneHasNoDecimals() {
        List<String> cells = numbers(line);
        return rest.size() > 1
                && (cells.size() > 1 || cells.equals(List.of("0")))
                && Set.copyOf(cells).size() == cells.size()
                && cells.stream().allMatch(cell -> cell.matches("[0-9]+"))
                && fractionalColumns() == cells.size();
    }

    /** Whether their first cells go up from 0, as typed points on a line do. */
    private static boolean rise(List<Line> rows) {
        double last = 0;
        for (Line row : rows) {
            if (!Cells.isPlain(row.cell(0)) || Floats.parse(row.cell(0)) <= last) {
                return false;
            }
            last = Floats.parse(row.cell(0));
        }
        return true;
    }

    private long fractionalColumns() {
        return shape.numeric().stream()
                .filter(j -> all(j, cell -> cell.contains(".") || cell.contains(",")))
                .count();
    }

    /** Whether the cells below the line, in this column, are all of a kind. */
    private boolean all(int column, Predicate<String> kind) {
        return rest.stream().allMatch(row -> kind.test(row.cell(column)));
    }
}
