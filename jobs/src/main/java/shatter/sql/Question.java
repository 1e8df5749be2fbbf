package shatter.sql;

import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import shatter.InputException;
import shatter.Text;
import shatter.search.Budget;

/** A function with its constant arguments: what is asked of every group. */
record Question(SqlFunction function, String modelClass, int effort) implements Serializable {
    private static final String ONE_ARRAY = "; several columns of features go into one argument, as in array(x, y)";

    /** @throws InputException if the number of arguments, the class's text or the effort does not suit the function */
    static Question of(SqlFunction function, List<Expression> arguments) {
        boolean hasClass = function.takesClass();
        int columns = function.columns().size();
        // One without a class may have the class's one option after its columns.
        boolean exact = !hasClass
                && arguments.size() > columns
                && arguments.get(columns).foldable()
                && Call.EXACT.equals(String.valueOf(arguments.get(columns).eval(null)));
        int needed = columns + (hasClass || exact ? 1 : 0);
        if (arguments.size() != needed && arguments.size() != needed + 1) {
            throw new InputException(
                    "it is called as %s, not with %s%s",
                    function.signature(),
                    Text.count(arguments.size(), "argument"),
                    arguments.size() > needed ? ONE_ARRAY : "");
        }
        return new Question(
                function,
                hasClass ? classText(arguments.get(0)) : exact ? Call.EXACT : "",
                arguments.size() > needed ? effort(arguments.get(needed)) : Budget.DEFAULT.effort());
    }

    private static String classText(Expression argument) {
        Object text = argument.foldable() && argument.dataType() instanceof StringType ? argument.eval(null) : null;
        if (text == null) {
            throw new InputException(
                    "the class must be a constant string, such as 'halfspace' or 'polynomial degree=2'");
        }
        return text.toString();
    }

    private static int effort(Expression argument) {
        boolean whole = List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType)
                .contains(argument.dataType());
        long effort =
                whole && argument.foldable() && argument.eval(null) instanceof Number given ? given.longValue() : 0;
        if (effort < 1 || effort > Budget.MAX_EFFORT) {
            throw new InputException(
                    "the effort must be a constant whole number from 1 to %,d%s",
                    Budget.MAX_EFFORT, argument.foldable() ? "" : ONE_ARRAY);
        }
        return (int) effort;
    }

    /** @throws InputException if the class or a column's type does not suit */
    GroupAggregate.Gathering about(Expression row) {
        return function.takesClass() ? new Call(this, row) : new SeparationCall(row, !modelClass.isEmpty(), effort);
    }

    Budget budget() {
        return new Budget(effort, Budget.DEFAULT.seed(), Budget.DEFAULT.bits());
    }

    /** The call, as Spark names a column that has no alias. */
    String text(boolean distinct, String columns) {
        return function + "(" + (distinct ? "DISTINCT " : "")
                + (function.takesClass()
                        ? modelClass + ", " + columns
                        : modelClass.isEmpty() ? columns : columns + ", " + modelClass)
                + (effort == Budget.DEFAULT.effort() ? "" : ", " + effort) + ")";
    }
}
