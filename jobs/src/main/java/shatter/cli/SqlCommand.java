package shatter.cli;

import static java.util.Objects.requireNonNullElse;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.PrintWriter;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.json.JsonObject;
import shatter.spark.Query;
import shatter.sql.Shatter;
import shatter.store.Folder;

@Command(
        description = "Run Spark SQL on the result tables, or with Shatter's functions on your own.",
        footer = {
            "",
            "Tables: success, summary, dimensions, capacity, margins, records, chunks, certificates,",
            "points, instances, orbits, order_types, proof_progress.",
            "Aggregates: shatter_decide(class, features, label), shatter_count(class, features)",
            "and shatter_separation(features, label)."
        })
final class SqlCommand extends Subcommand {
    private static final int PAGE = 1000;

    enum Format {
        TABLE,
        CSV,
        JSON
    }

    @Parameters(index = "0", paramLabel = "QUERY")
    private String query = "";

    @Option(names = "--format", paramLabel = "table|csv|json", description = "How to print the rows (default: table).")
    private Format format = Format.TABLE;

    @Mixin
    private ResultsOption results;

    @Option(names = "--json", description = "Short for --format json.")
    void json(boolean chosen) {
        format = chosen ? Format.JSON : format;
    }

    @Override
    int run() {
        if (query.isBlank()) {
            throw new InputException("the query is empty");
        }
        Folder folder = session.folder(results.location);
        if (Shatter.mayBeCalledIn(query)) {
            session.cluster.expectTables();
        } else {
            folder.requireResults();
        }
        session.begin(folder);
        HeldOutput.print(
                session, out -> Query.run(session.cluster, folder, query, (fields, rows) -> print(out, fields, rows)));
        return Exit.FINISHED;
    }

    private void print(PrintWriter out, List<Query.Field> fields, Iterator<List<@Nullable String>> rows) {
        List<String> names = Lists.map(fields, Query.Field::name);
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .bufferSize(0)
                .build(out);
        if (format == Format.CSV) {
            csv.writeRecord(Lists.map(names, name -> inert(Query.Kind.TEXT, name)));
        }
        do {
            TextTable page = new TextTable(names);
            for (int row = 0; row < PAGE && rows.hasNext(); row++) {
                List<@Nullable String> cells = rows.next();
                switch (format) {
                    case TABLE -> page.add(Lists.of(cells.size(), i -> requireNonNullElse(cells.get(i), "NULL")));
                    case CSV ->
                        csv.writeRecord(
                                Lists.of(cells.size(), i -> inert(fields.get(i).kind(), cells.get(i))));
                    case JSON ->
                        out.println("{"
                                + String.join(",", Lists.of(cells.size(), i -> member(fields.get(i), cells.get(i))))
                                + "}");
                }
            }
            if (format == Format.TABLE) {
                page.print(out);
            }
            session.requireReader();
        } while (rows.hasNext());
    }

    /** A spreadsheet would run text that starts like a formula, so such text gets a leading apostrophe. */
    private static String inert(Query.Kind kind, @Nullable String cell) {
        String text = requireNonNullElse(cell, "");
        boolean runs = text.matches("(?s)[=+@\t\r-].*") && !text.matches("-[0-9./]+(\\*2\\^-?[0-9]+)?");
        return kind == Query.Kind.TEXT && runs ? "'" + text : text;
    }

    private static String member(Query.Field field, @Nullable String cell) {
        boolean plain = field.kind() == Query.Kind.JSON
                || (field.kind() == Query.Kind.NUMBER && String.valueOf(cell).matches("-?[0-9].*"));
        return JsonObject.text(field.name()) + ":" + (plain ? cell : JsonObject.text(cell));
    }
}
