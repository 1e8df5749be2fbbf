package shatter.cli;

import java.io.PrintWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.input.PointSet;
import shatter.number.Rational;
import shatter.space.Positions;

/** Rows in aligned columns. A column of numbers is aligned to the right, and null is shown as a dash. */
final class TextTable {
    private static final int WIDEST = 100;

    private final List<List<String>> rows = new ArrayList<>();

    TextTable(List<String> headings) {
        add(headings);
    }

    TextTable(String... headings) {
        this(List.of(headings));
    }

    static TextTable ofPoints(PointSet set, List<Integer> positions) {
        TextTable table = new TextTable("point", "coordinates");
        positions.forEach(
                i -> table.add(set.describe(i), coordinates(set.points().get(i))));
        return table;
    }

    static String coordinates(List<Rational> point) {
        Stream<String> first = point.stream().limit(40).map(x -> Text.shorten(x.toDecimalString(), 28));
        return Text.shorten(first.collect(Collectors.joining(", ")), 64);
    }

    void add(@Nullable Object... cells) {
        add(Arrays.stream(cells)
                .map(cell -> cell instanceof BigInteger number ? Text.number(number) : Objects.toString(cell, "-"))
                .toList());
    }

    void add(List<String> cells) {
        rows.add(Lists.map(cells, Text::printable));
    }

    int size() {
        return rows.size() - 1;
    }

    /** For a table that may have only some of all the rows. The line that counts the others ends with these words. */
    void print(PrintWriter out, int all, String ending) {
        print(out);
        if (all > size()) {
            out.println("and " + (all - size()) + " more" + ending);
        }
    }

    void print(PrintWriter out) {
        List<StringBuilder> lines = Lists.map(rows, row -> new StringBuilder());
        for (int column : Positions.upTo(rows.get(0).size())) {
            List<String> cells = Lists.map(rows, row -> row.get(column));
            int width = cells.stream()
                    .mapToInt(String::length)
                    .filter(length -> length <= WIDEST)
                    .max()
                    .orElse(0);
            boolean right = cells.stream().skip(1).allMatch(cell -> cell.matches("|NULL|-|-?[0-9][0-9,.^eE+-]*"));
            for (int i = 0; i < cells.size(); i++) {
                String padding = " ".repeat(Math.max(0, width - cells.get(i).length()));
                lines.get(i)
                        .append(right ? padding + cells.get(i) : cells.get(i) + padding)
                        .append("  ");
            }
        }
        lines.forEach(line -> out.println(line.toString().stripTrailing()));
    }
}
