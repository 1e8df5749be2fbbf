package shatter.spark;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.store.Snapshot;
import shatter.store.TableFile;
import shatter.store.format.ResultTable;

/**
 * One table of a {@link Snapshot}, for Spark SQL. The rows of the files that the snapshot copied come from the driver, and
 * executors read the other files themselves.
 */
final class TableView {
    private final Snapshot snapshot;
    private final ResultTable<?> table;
    private final StructType schema;
    private final List<Row> copiedRows = new ArrayList<>();
    private final List<String> otherFiles = new ArrayList<>();

    TableView(Snapshot snapshot, ResultTable<?> table) {
        this.snapshot = snapshot;
        this.table = table;
        this.schema = new ParquetToSparkSchemaConverter(new SQLConf()).convert(table.schema());
        snapshot.folder().run("read", () -> {
            for (TableFile<?> file : snapshot.parts(table)) {
                if (snapshot.isCopied(file)) {
                    snapshot.read(file, row -> copiedRows.add(struct(row.cells(), schema)));
                } else {
                    // Spark takes a path for a glob.
                    otherFiles.add(file.path().toString().replaceAll("[\\\\{}\\[\\]*?]", "\\\\$0"));
                }
            }
        });
    }

    private static Row struct(Map<?, ?> cells, StructType type) {
        return RowFactory.create(Arrays.stream(type.fields())
                .map(field -> value(cells.get(field.name()), field.dataType()))
                .toArray());
    }

    private static @Nullable Object value(@Nullable Object cell, DataType type) {
        if (cell instanceof Map<?, ?> cells && type instanceof StructType struct) {
            return struct(cells, struct);
        }
        if (cell instanceof List<?> items && type instanceof ArrayType array) {
            return items.stream().map(item -> value(item, array.elementType())).toList();
        }
        return cell instanceof BigInteger count ? new BigDecimal(count) : cell;
    }

    void register(SparkSession spark) {
        Dataset<Row> rows = spark.createDataFrame(copiedRows, schema);
        if (!otherFiles.isEmpty()) {
            Dataset<Row> read = spark.read().schema(schema).parquet(otherFiles.toArray(String[]::new));
            for (Map.Entry<String, Object> earlier : table.earlierValues().entrySet()) {
                read = read.withColumn(
                        earlier.getKey(),
                        functions.coalesce(functions.col(earlier.getKey()), functions.lit(earlier.getValue())));
            }
            rows = read.union(rows);
        }
        if (!table.isSingleFile() && !snapshot.forgetting().isEmpty()) {
            rows = rows.where(functions.not(
                    functions.col("instance").isin(snapshot.forgetting().toArray())));
        }
        // A view over a projection cannot be inserted into.
        rows.selectExpr("*").createOrReplaceTempView(table.toString());
    }
}
