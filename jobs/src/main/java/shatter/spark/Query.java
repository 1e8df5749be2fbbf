package shatter.spark;

import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.QueryFault;
import shatter.sql.Shatter;
import shatter.store.Folder;
import shatter.store.Snapshot;
import shatter.store.StaleSnapshotException;
import shatter.store.format.Format;
import shatter.store.format.ResultTable;

/** Spark SQL over the result tables, and with Shatter's functions over the user's own. */
public final class Query {
    /** What a column's text is in JSON: a string, or already a value. */
    public enum Kind {
        TEXT,
        NUMBER,
        JSON
    }

    public record Field(String name, Kind kind) {}

    /** Is given the columns, and the rows as they come. */
    public interface Sink extends BiConsumer<List<Field>, Iterator<List<@Nullable String>>> {}

    private Query() {}

    /** @throws StaleSnapshotException if a run removed rows that the query was to read. What the sink has heard is then void. */
    public static void run(Cluster cluster, Folder folder, String sql, Sink sink) {
        boolean solves = Shatter.mayBeCalledIn(sql);
        boolean stored = folder.holdsResults();
        List<ResultTable<?>> named = Format.TABLES.stream()
                .filter(table ->
                        stored && sql.toLowerCase(Locale.ROOT).matches("(?s).*\\b(" + table + "|show|identifier)\\b.*"))
                .toList();
        Snapshot snapshot = Snapshot.of(folder, named);
        List<TableView> views =
                named.stream().map(table -> new TableView(snapshot, table)).toList();
        SparkSession spark = cluster.session();
        spark.conf().set("spark.sql.ansi.enabled", true);
        spark.conf().set("spark.sql.variable.substitute", false);
        spark.conf().set("spark.sql.files.ignoreMissingFiles", false);
        spark.conf().set("spark.sql.files.ignoreCorruptFiles", false);
        spark.conf().set("spark.sql.session.timeZone", "UTC");
        // The files are named one by one, and a job to look them up would take longer than the driver does.
        spark.conf().set("spark.sql.sources.parallelPartitionDiscovery.threshold", Integer.MAX_VALUE);
        // Certificates unpack to some thirty times their size, and the driver holds one partition's rows at a time.
        spark.conf().set("spark.sql.files.maxPartitionBytes", 4L << 20);
        if (solves) {
            Shatter.register(spark);
            // Spark would join small partitions, though a few kilobytes of points may take minutes to solve.
            spark.conf().set("spark.sql.adaptive.coalescePartitions.enabled", false);
        } else if (!sql.toLowerCase(Locale.ROOT).matches("(?s).*(certificates|chunks).*")) {
            // On the small tables, generating code takes longer than the query.
            spark.conf().set("spark.sql.codegen.wholeStage", false);
            spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        }
        try {
            views.forEach(view -> view.register(spark));

            Dataset<Row> result = Statement.run(spark, sql);
            // Rows are fetched one partition at a time, which would leave all cores idle but one.
            print(solves ? result.localCheckpoint() : result, sink);
        } catch (InputException e) {
            throw e;
        } catch (Exception e) {
            snapshot.requireUnchanged();
            throw explain(e, folder);
        }
        snapshot.requireUnchanged();
    }

    private static void print(Dataset<Row> result, Sink sink) {
        StructField[] fields = result.schema().fields();
        List<Field> described = Lists.map(List.of(fields), field -> new Field(field.name(), kind(field.dataType())));
        Column[] cells = IntStream.range(0, fields.length)
                .mapToObj(i -> described.get(i).kind() == Kind.JSON
                                && !fields[i].dataType().equals(DataTypes.BooleanType)
                        ? functions.to_json(functions.col("c" + i))
                        : functions.col("c" + i).cast("string"))
                .toArray(Column[]::new);
        Iterator<Row> rows = result.toDF(
                        IntStream.range(0, fields.length).mapToObj(i -> "c" + i).toArray(String[]::new))
                .select(cells)
                .toLocalIterator();
        // The first partition runs before anything is printed, so that a failing query prints no header.
        var unused = rows.hasNext();
        Stream<Row> all = StreamSupport.stream(Spliterators.spliteratorUnknownSize(rows, Spliterator.ORDERED), false);
        sink.accept(
                described,
                all.map(row -> Lists.of(fields.length, row::getString)).iterator());
    }

    private static Kind kind(DataType type) {
        if (type instanceof ArrayType
                || type instanceof MapType
                || type instanceof StructType
                || type.equals(DataTypes.BooleanType)) {
            return Kind.JSON;
        }
        return type instanceof org.apache.spark.sql.types.NumericType ? Kind.NUMBER : Kind.TEXT;
    }

    private static RuntimeException explain(Exception failure, Folder folder) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UncheckedIOException closed) {
                return closed;
            }
            if (cause instanceof FileNotFoundException
                    || String.valueOf(cause.getMessage()).contains("FILE_NOT_EXIST")) {
                return new Cluster.Failure(
                        "an executor cannot find the files of " + folder
                                + ". Every executor must see that folder at the same path",
                        failure);
            }
        }
        return QueryFault.in(failure)
                .<RuntimeException>map(fault -> new InputException("the query failed: %s", fault))
                .orElseGet(() -> new Cluster.Failure("Spark failed: " + Text.rootCause(failure), failure));
    }
}
