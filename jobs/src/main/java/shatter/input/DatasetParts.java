package shatter.input;

import java.io.Serializable;
import java.util.List;
import java.util.Set;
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
        return request.titled(() -> {
            List<Row> first = SparkPoints.blaming(() -> data.takeAsList(LabeledTable.HEAD_ROWS));
            Sheet head = head(data.schema(), SparkRows.internal(data.schema(), first));
            boolean isWhole = first.size() < LabeledTable.HEAD_ROWS;
            return new LabeledTable(
                    head,
                    isWhole,
                    request,
                    reading -> SparkPoints.blaming(() -> parts(data, reading.needed(), rounds)));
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
        RDD<InternalRow> rows = read.queryExecution().toRdd();
        return new LabeledTable.Parts(rows.getNumPartitions(), (pass, from, to, status) -> {
            Task task = new Task(read.schema(), Serialized.write(pass));
            RDD<byte[]> results = rows.mapPartitions(task, false, ClassTag$.MODULE$.apply(byte[].class));
            RDD<byte[]> some = PartitionPruningRDD.create(results, new Among(from, to));
            byte[][] outcomes = SparkPoints.blaming(() -> rounds.runPlaced(() -> (byte[][]) some.collect(), status));
            return Lists.map(List.of(outcomes), outcome -> (LabeledTable.Outcome) Serialized.read(outcome));
        });
    }

    /** Whether a partition is among those from one up to another. Spark sends it along with the tasks. */
    private static final class Among extends AbstractFunction1<Object, Object> implements Serializable {
        private static final long serialVersionUID = 1;

        private final int from;
        private final int to;

        Among(int from, int to) {
            this.from = from;
            this.to = to;
        }

        @Override
        public Object apply(Object partition) {
            return (int) partition >= from && (int) partition < to;
        }
    }

    /** It extends a class of Scala's, since the interface differs between its versions. */
    private static final class Task extends AbstractFunction1<Iterator<InternalRow>, Iterator<byte[]>>
            implements Serializable {
        private static final long serialVersionUID = 1;

        private final StructType schema;
        private final byte[] pass;

        Task(StructType schema, byte[] pass) {
            this.schema = schema;
            this.pass = pass;
        }

        @Override
        @SuppressWarnings("deprecation") // Scala 2.12 has no other converters.
        public Iterator<byte[]> apply(Iterator<InternalRow> part) {
            Run rows = listener -> SparkRows.read(schema, JavaConverters.asJavaIterator(part), listener);
            return Iterator$.MODULE$.single(Serialized.write(((LabeledTable.Pass) Serialized.read(pass)).over(rows)));
        }
    }
}
