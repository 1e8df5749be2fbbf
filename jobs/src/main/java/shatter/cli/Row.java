package shatter.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import shatter.json.JsonObject;
import shatter.spark.Durations;

/** One line of an answer, both as the cells of a table and as the keys of {@code --json}. */
record Row(Map<String, @Nullable Object> cells, JsonObject json) {
    Row(JsonObject json) {
        this(new LinkedHashMap<>(), json);
    }

    /** It starts with a title, under this heading. */
    Row(String heading, String title) {
        this(JsonObject.of("title", title));
        cells.put(heading, title);
    }

    Row cell(String heading, @Nullable Object value) {
        cells.put(heading, value);
        return this;
    }

    Row cellIf(boolean present, String heading, @Nullable Object value) {
        return present ? cell(heading, value) : this;
    }

    Row key(String key, @Nullable Object value) {
        json.put(key, value);
        return this;
    }

    Row both(String heading, String key, @Nullable Object value) {
        return cell(heading, value).key(key, value);
    }

    Row both(String name, @Nullable Object value) {
        return both(name, name, value);
    }

    /** What a dry run guessed. */
    Row time(OptionalDouble seconds) {
        return both("on one core", "time_on_one_core", Durations.order(seconds));
    }

    /** Prints a table, and after an empty line any notes on it. */
    static void print(PrintWriter out, List<Row> rows, List<String> notes) {
        if (!rows.isEmpty()) {
            table(rows).print(out);
            out.print(notes.isEmpty() ? "" : "\n");
        }
        notes.forEach(out::println);
    }

    /** It has each heading that any of the rows has. */
    static TextTable table(List<Row> rows) {
        List<String> headings = rows.stream()
                .flatMap(row -> row.cells.keySet().stream())
                .distinct()
                .toList();
        TextTable table = new TextTable(headings);
        rows.forEach(row -> table.add(headings.stream().map(row.cells::get).toArray()));
        return table;
    }
}
