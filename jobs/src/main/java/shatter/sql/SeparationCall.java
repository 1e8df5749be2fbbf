package shatter.sql;

import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import shatter.input.DatasetParts;
import shatter.input.LabeledTable;

/** A call of {@link SeparationFunction}. A group keeps its rows as Spark packs them, and is then read as any table is. */
final class SeparationCall implements GroupAggregate.Gathering {
    private final Expression row;
    private final StructType schema;
    private final LabeledTable.Request request;
    private final int effort;

    /** It is compiled, so it is made only where rows come. */
    private @Nullable UnsafeProjection packing;

    /** @param row a {@link RowArgument} */
    SeparationCall(Expression row, boolean exact, int effort) {
        this.row = row;
        this.effort = effort;
        schema = (StructType) row.dataType();
        request = SeparationFunction.request(schema, exact);
    }

    @Override
    public void read(InternalRow input, GroupRows group) {
        InternalRow fields = (InternalRow) row.eval(input);
        if (fields != null) {
            packing = packing == null ? UnsafeProjection.create(schema) : packing;
            group.addPacked(packing.apply(fields).copy().getBytes());
        }
    }

    @Override
    public Row answer(GroupRows group) {
        List<InternalRow> rows = group.packed().stream().map(this::unpacked).toList();
        LabeledTable table = DatasetParts.atHand(schema, rows, request);
        return RowFactory.create(SeparationFunction.values(SeparationFunction.solve(table, effort))
                .toArray());
    }

    private InternalRow unpacked(byte[] bytes) {
        UnsafeRow unpacked = new UnsafeRow(schema.length());
        unpacked.pointTo(bytes, bytes.length);
        return unpacked;
    }
}
