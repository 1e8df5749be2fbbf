package shatter.input.sheet;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import shatter.Lists;

/** Text with a whole vector in each cell, as pandas saves a list, an array or a tuple, and PostgreSQL an array. */
public final class VectorCells {
    /** Without its comma and space, (5) is an accountant's negative number. */
    private static final Pattern VECTOR = Pattern.compile("(?s)\\[([^\\[\\]]*+)]|\\{([^{}]*+)}|\\((?=[^,]*+, )(.*)\\)");

    /** NumPy 2 prints each number of a list as np.float64(0.5). */
    private static final Pattern WRAPPED = Pattern.compile("np\\.(?:float|u?int)[0-9]+\\((.*)\\)");

    private static final Pattern SEPARATOR = Pattern.compile("\\s*,\\s*|\\s+");
    private static final String ELLIPSIS = "...";

    private static final Pattern TWO_NUMBERS =
            Pattern.compile(".\\s*+(?:np\\.\\w+\\()?[-+]?[.0-9n][^,\\s]*+[,\\s]++[-+.0-9n]");

    private VectorCells() {}

    /** Whether the cell starts as a list of two numbers or more. R's console numbers its lines with [1]. */
    static boolean isVector(String cell) {
        return TWO_NUMBERS.matcher(cell).lookingAt() && VECTOR.matcher(cell).matches();
    }

    /** A vector column if every cell that is there is a list of numbers, and otherwise the column itself. */
    public static Column read(Column.Plain column) {
        List<@Nullable List<String>> rows = new ArrayList<>();
        long count = 0;
        for (String cell : column.cells()) {
            if (Cells.isMissing(cell)) {
                rows.add(null);
                continue;
            }
            if (!VECTOR.matcher(cell).matches()) {
                return column;
            }
            String inside = cell.substring(1, cell.length() - 1).strip();
            List<String> entries = Lists.map(List.of(SEPARATOR.split(inside)), VectorCells::unwrapped);
            if (!entries.stream()
                    .allMatch(each -> Cells.isNumber(each, '.') || Cells.isMissing(each) || each.equals(ELLIPSIS))) {
                return column;
            }
            count += entries.size();
            if (entries.contains(ELLIPSIS)) {
                return new Column.Unreadable(
                        column.name(), "holds vectors that were cut short with ... when they were saved");
            }
            if (count > Sheet.MAX_CELLS) {
                return Column.Unreadable.oversized(column.name(), Sheet.MAX_CELLS);
            }
            rows.add(entries);
        }
        return column.cells().stream().anyMatch(VectorCells::isVector)
                ? new Column.Vector(column.name(), Column.Type.WRITTEN_NUMBER, () -> rows)
                : column;
    }

    private static String unwrapped(String entry) {
        Matcher wrapped = WRAPPED.matcher(entry);
        return wrapped.matches() ? wrapped.group(1) : entry;
    }
}
