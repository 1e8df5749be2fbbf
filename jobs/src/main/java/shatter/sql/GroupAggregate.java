package shatter.sql;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A {@link SqlFunction} as Spark's planner sees it. Tasks gather a group's rows, and the one that ends up with all of them
 * solves it. Spark expects a case class, so the four arguments of the constructor are its product and its identity.
 */
public final class GroupAggregate extends TypedImperativeAggregate<GroupRows> implements Scala212Node, Serializable {
    private static final long serialVersionUID = 1;

    /** How a call reads a row, and answers for a group. */
    interface Gathering {
        void read(InternalRow input, GroupRows group);

        Row answer(GroupRows group);
    }

    private final Question question;
    /** Just the {@link RowArgument}. */
    private final Seq<Expression> children;

    private final int mutableOffset;
    private final int inputOffset;

    private transient @Nullable Gathering call;

    /** Public since Spark copies nodes by reflection. */
    public GroupAggregate(
            Question question, scala.collection.Seq<Expression> children, int mutableOffset, int inputOffset) {
        this.question = question;
        this.children = children.toList();
        this.mutableOffset = mutableOffset;
        this.inputOffset = inputOffset;
    }

    /** Refuses bad arguments while the query is analysed, before any task runs. */
    static GroupAggregate checked(SqlFunction function, scala.collection.Seq<Expression> given) {
        return BadInput.guard(function, () -> {
            List<Expression> arguments = RowArgument.list(given);
            Question question = Question.of(function, arguments);
            int first = function.takesClass() ? 1 : 0;
            Expression row = RowArgument.of(function.columns(), arguments.subList(first, arguments.size()));
            GroupAggregate aggregate = new GroupAggregate(question, RowArgument.sequence(List.of(row)), 0, 0);
            var unused = aggregate.call();
            return aggregate;
        });
    }

    private Expression row() {
        return RowArgument.list(children).get(0);
    }

    private Gathering call() {
        if (call == null) {
            call = question.about(row());
        }
        return call;
    }

    @Override
    public GroupRows createAggregationBuffer() {
        return new GroupRows(question.function().maxPoints());
    }

    @Override
    public GroupRows update(GroupRows group, InternalRow row) {
        return BadInput.guard(question.function(), () -> {
            call().read(row, group);
            return group;
        });
    }

    @Override
    public GroupRows merge(GroupRows group, GroupRows other) {
        return BadInput.guard(question.function(), () -> group.addAll(other));
    }

    /** Null for no rows, as with other aggregates. */
    @Override
    public @Nullable Object eval(GroupRows group) {
        Row answer = group.size() == 0 ? null : BadInput.guard(question.function(), () -> call().answer(group));
        return CatalystTypeConverters.createToCatalystConverter(dataType()).apply(answer);
    }

    @Override
    public byte[] serialize(GroupRows group) {
        return group.toBytes();
    }

    @Override
    public GroupRows deserialize(byte[] bytes) {
        return GroupRows.fromBytes(bytes, question.function().maxPoints());
    }

    @Override
    public String prettyName() {
        return question.function().toString();
    }

    @Override
    public String sql(boolean distinct) {
        return question.text(distinct, RowArgument.text(row()));
    }

    @Override
    public DataType dataType() {
        return question.function().fields();
    }

    @Override
    public boolean nullable() {
        return true;
    }

    @Override
    public Seq<Expression> children() {
        return children;
    }

    @Override
    public Expression withNewChildrenInternal(IndexedSeq<Expression> others) {
        return new GroupAggregate(question, others, mutableOffset, inputOffset);
    }

    @Override
    public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> others) {
        return new GroupAggregate(question, others, mutableOffset, inputOffset);
    }

    @Override
    public int mutableAggBufferOffset() {
        return mutableOffset;
    }

    @Override
    public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
        return new GroupAggregate(question, children, offset, inputOffset);
    }

    @Override
    public int inputAggBufferOffset() {
        return inputOffset;
    }

    @Override
    public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
        return new GroupAggregate(question, children, mutableOffset, offset);
    }

    private List<Object> product() {
        return List.of(question, children, mutableOffset, inputOffset);
    }

    @Override
    public int productArity() {
        return product().size();
    }

    @Override
    public Object productElement(int index) {
        return product().get(index);
    }

    @Override
    public boolean canEqual(Object other) {
        return other instanceof GroupAggregate;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupAggregate that && product().equals(that.product());
    }

    @Override
    public int hashCode() {
        return product().hashCode();
    }
}
