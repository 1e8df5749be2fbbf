package shatter.input.sheet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import shatter.Lists;

/**
 * What the rows of data among some lines look like.
 *
 * @param isValue what marks a line as data: a number, a list of them or, in a file without any, True or False
 * @param width the number of cells in most of them
 * @param numeric the columns that hold values
 */
record RowShape(Predicate<String> isValue, int width, List<Integer> numeric) {
    /** @param lines of which one at least {@link Layout#holdsValues holds a value} */
    static RowShape of(List<Line> lines) {
        Predicate<String> isValue = lines.stream().anyMatch(Line::hasNumber) ? Line::holdsNumbers : Cells::isTruth;
        Stream<Line> data = lines.stream().filter(line -> hasValue(line, isValue));
        Map<Integer, List<Line>> byWidth = new LinkedHashMap<>();
        data.forEach(line -> byWidth.computeIfAbsent(line.cells().size(), width -> new ArrayList<>())
                .add(line));
        List<Line> full = Collections.max(byWidth.values(), Comparator.comparingInt(List::size));
        int width = full.get(0).cells().size();
        int first = width > 1 && Cells.areNames(Line.cells(full, 0)) ? 1 : 0;
        return new RowShape(
                isValue,
                width,
                Lists.where(
                        width, j -> j >= first && Line.cells(full, j).stream().anyMatch(isValue)));
    }

    private static boolean hasValue(Line line, Predicate<String> isValue) {
        return !line.isComment() && line.cells().stream().anyMatch(isValue);
    }

    boolean hasValue(Line line) {
        return hasValue(line, isValue);
    }

    /** Whether no word stands where values belong. */
    boolean fits(Line line) {
        return numeric.stream().map(line::cell).allMatch(isValue.or(Cells::isMissing));
    }

    /** Whether it could be a point, if it is no comment. */
    boolean isRow(Line line) {
        return line.reach() <= width
                && fits(line)
                && numeric.stream().map(line::cell).anyMatch(isValue);
    }
}
