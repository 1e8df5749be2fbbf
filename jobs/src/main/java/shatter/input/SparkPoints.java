package shatter.input;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SparkRows;
import shatter.search.Rounds;

/** Points from a table of Spark's catalog, or from a query. {@link RowOrder} fixes their order. */
public record SparkPoints(SparkSession spark, PointReader reader, boolean byPosition) {
    public SparkPoints {
        // A site may have asked Spark to skip what it cannot read, which would drop points in silence.
        spark.conf().set("spark.sql.files.ignoreMissingFiles", false);
        spark.conf().set("spark.sql.files.ignoreCorruptFiles", false);
        // Dates and times then pass through an action unchanged.
        spark.conf().set("spark.sql.datetime.java8API.enabled", true);
    }

    public PointSet table(String name) {
        return read(Provenance.Kind.TABLE, name);
    }

    public PointSet query(String sql) {
        return read(Provenance.Kind.QUERY, sql);
    }

    /**
     * A table or a query whose rows stay on the executors.
     *
     * @param labels the values that mean label 1, as in {@link LabeledTable.Request}
     */
    public LabeledTable labeled(Provenance.Kind kind, String source, @Nullable String labels, Rounds rounds) {
        var request = new LabeledTable.Request(kind, source, title(kind, source), reader.options(), labels);
        return DatasetParts.open(request.titled(() -> blaming(() -> open(kind, source))), request, rounds);
    }

    private static String title(Provenance.Kind kind, String source) {
        return kind == Provenance.Kind.QUERY ? "the query" : "the table " + Text.printable(source);
    }

    private Dataset<Row> open(Provenance.Kind kind, String source) {
        Dataset<Row> data = kind == Provenance.Kind.QUERY ? spark.sql(requireQuery(source)) : spark.table(source);
        reader.progress().accept("reading " + title(kind, source));
        return data;
    }

    /** Spark would run a DROP or an INSERT as soon as it was given one. */
    private String requireQuery(String sql) {
        try {
            String query = sql.strip().replaceFirst(";+$", "");
            var unused = spark.sessionState().sqlParser().parseQuery(query);
            return query;
        } catch (ParseException e) {
            throw new InputException("it must be one SELECT, WITH, VALUES or TABLE: %s", QueryFault.firstLine(e));
        }
    }

    private PointSet read(Provenance.Kind kind, String source) {
        return Wording.titled(title(kind, source), () -> {
            Sheet sheet = blaming(() -> collect(open(kind, source)));
            return new PointColumns(sheet, reader.options(), reader.limit()).read(kind, source, title(kind, source));
        });
    }

    private Sheet collect(Dataset<Row> data) {
        StructType schema = data.schema();
        List<InternalRow> probe = SparkRows.internal(schema, data.takeAsList(1));
        long width = probe.isEmpty() ? 1 : Math.max(1, SparkRows.count(schema, probe.get(0)));
        RowOrder order = RowOrder.of(data, (int) Math.min(Sheet.MAX_ROWS, Sheet.MAX_CELLS / width) + 1, byPosition);
        List<InternalRow> all = SparkRows.internal(schema, order.rows().collectAsList());
        Sheet.requireSize(all.size(), schema.length(), all.size() * width);
        List<Sheet.Place> places = Lists.of(all.size(), i -> Sheet.Place.row(i + 1, ""));
        return SparkRows.read(schema, all.iterator(), places).with(List.of(), order.notices());
    }

    /** Tells the user's mistakes from Spark's failures. */
    static <T> T blaming(Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw e;
        } catch (Exception e) {
            QueryFault.in(e).ifPresent(fault -> {
                throw new InputException("%s", fault);
            });
            IOException unread = new IOException("Spark cannot read the rows: " + Text.rootCause(e));
            unread.addSuppressed(e);
            throw new UncheckedIOException(unread);
        }
    }
}
