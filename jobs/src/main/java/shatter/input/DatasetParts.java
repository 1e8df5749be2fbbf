package shatter.input;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.rdd.PartitionPruningRDD;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.StructType;
import scala.collection.Iterator;
import scala.collection.Iterator$;
import scala.collection.JavaConverters;
import scala.reflect.ClassTag$;
import scala.runtime.AbstractFunction1;
import shatter.Lists;
import shatter.input.sheet.Run;
import shatter.input.sheet.Sheet;
import shatter.input.sheet.SparkRows;
import shatter.search.Rounds;
import shatter.search.Serialized;

/** The partitions of a table or a query. It is planned once, and each pass runs that plan again, so nothing is cached. */
public final class DatasetParts {
    private DatasetParts() {}

    public static LabeledTable open(Dataset<Row> data, LabeledTable.Request request, Rounds rounds) {
        List<Row> first = request.titled(() -> SparkPoints.blaming(() -> data.takeAsList(LabeledTable.HEAD_ROWS)));
        boolean isWhole = first.size() < LabeledTable.HEAD_ROWS;
        return request.titled(() -> {
            Sheet head = head(data.schema(), SparkRows.internal(data.schema(), first));
            return new LabeledTable(head, isWhole, request, reading -> parts(data, reading.needed(), rounds));
        });
    }

    /** Some rows that a task has, and whose columns the request names. */
    public static LabeledTable atHand(StructType schema, List<InternalRow> rows, LabeledTable.Request request) {
        Run all = listener -> SparkRows.read(schema, rows.iterator(), listener);
        return LabeledTable.atHand(head(schema, rows.subList(0, 1)), false, request, all);
    }

    private static Sheet head(StructType schema, List<InternalRow> first) {
        return SparkRows.read(schema, first.iterator(), Sheet.someRows(first.size()));
    }

    private static LabeledTable.Parts parts(Dataset<Row> data, Set<Integer> needed, Rounds rounds) {
        Dataset<Row> renamed = RowOrder.renamed(data);
        String[] names = renamed.columns();
        Dataset<Row> read = renamed.select(IntStream.range(0, names.length)
                .mapToObj(j -> needed.contains(j) ? functions.col(names[j]) : functions.lit(false))
                .toArray(Column[]::new));
        StructType schema = read.schema();
        RDD<InternalRow> rows = SparkPoints.blaming(() -> read.queryExecution().toRdd());
        return new LabeledTable.Parts(SparkPoints.blaming(rows::getNumPartitions), (pass, from, to, status) -> {
            byte[] sent = Serialized.write(pass);
            Sent<Iterator<InternalRow>, Iterator<byte[]>> task = new Sent<>(part -> over(sent, schema, part));
            RDD<byte[]> all = rows.mapPartitions(task, false, ClassTag$.MODULE$.apply(byte[].class));
            RDD<byte[]> some = PartitionPruningRDD.create(all, new Sent<>(k -> (int) k >= from && (int) k < to));
            byte[][] outcomes = SparkPoints.blaming(() -> rounds.runPlaced(() -> (byte[][]) some.collect(), status));
            return Lists.map(List.of(outcomes), outcome -> (LabeledTable.Outcome) Serialized.read(outcome));
        });
    }

    @SuppressWarnings("deprecation") // Scala 2.12 has no other converters.
    private static Iterator<byte[]> over(byte[] pass, StructType schema, Iterator<InternalRow> part) {
        Run rows = listener -> SparkRows.read(schema, JavaConverters.asJavaIterator(part), listener);
        return Iterator$.MODULE$.single(Serialized.write(((LabeledTable.Pass) Serialized.read(pass)).over(rows)));
    }

    /** A function that Spark sends along with the tasks. It extends a class of Scala's, since the interface differs between its versions. */
    private static final class Sent<T, R> extends AbstractFunction1<T, R> implements Serializable {
        private static final long serialVersionUID = 1;

        interface Code<T, R> extends Function<T, R>, Serializable {}

        private final Code<T, R> code;

        Sent(Code<T, R> code) {
            this.code = code;
        }

        @Override
        public R apply(T argument) {
            return code.apply(argument);
        }
    }
}
