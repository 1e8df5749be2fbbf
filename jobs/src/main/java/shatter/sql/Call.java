package shatter.sql;

import java.math.BigDecimal;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import scala.Function1;
import shatter.InputException;
import shatter.Text;
import shatter.catalog.ModelClass;
import shatter.construct.Arguments;
import shatter.input.ArchitectureFile;
import shatter.input.Sweep;
import shatter.input.sheet.Cells;
import shatter.input.sheet.SparkRows;
import shatter.model.RecurrentNet;
import shatter.search.Budget;

/** A function with arguments that are known to suit it: how to read a row, and what to ask of a group. */
final class Call {
    private static final String ONE_ARRAY = "; several columns of features go into one argument, as in array(x, y)";

    /** A column's values as {@link SparkRows} reads them for {@code --table}, so that both see the same points. */
    private record Input(Expression column, DataType type, Function1<Object, Object> external) {
        static Input of(Expression column) {
            DataType type =
                    column.dataType() instanceof UserDefinedType<?> custom ? custom.sqlType() : column.dataType();
            return new Input(column, type, CatalystTypeConverters.createToScalaConverter(type));
        }

        List<String> cells(InternalRow row, String what) {
            Object value = column.eval(row);
            if (value == null) {
                throw new InputException("a row has null for its %s; leave such rows out with WHERE or FILTER", what);
            }
            return SparkRows.point(external.apply(value));
        }
    }

    private final SqlFunction function;
    private final ModelClass kind;
    private final Arguments parameters;
    private final @Nullable RecurrentNet architecture;
    private final Budget budget;
    private final Input features;
    private final @Nullable Input label;

    /** @throws InputException if the arguments do not suit the function */
    Call(SqlFunction function, List<Expression> arguments) {
        int needed = function.takesLabel() ? 3 : 2;
        if (arguments.size() != needed && arguments.size() != needed + 1) {
            throw new InputException(
                    "it is called as %s, not with %s%s",
                    function.signature(),
                    Text.count(arguments.size(), "argument"),
                    arguments.size() > needed ? ONE_ARRAY : "");
        }
        this.function = function;
        String text = classText(arguments.get(0));
        int brace = text.indexOf('{');
        List<String> words =
                List.of((brace < 0 ? text : text.substring(0, brace)).strip().split("\\s+", -1));
        kind = ModelClass.find(words.get(0));
        parameters = kind.arguments(Sweep.single(words.subList(1, words.size())));
        architecture = brace < 0 ? null : ArchitectureFile.parse(text.substring(brace));
        if (architecture == null && kind.needsArchitecture()) {
            throw new InputException("%s needs its architecture, as JSON after its name", kind);
        }
        budget = arguments.size() > needed ? budget(arguments.get(needed)) : Budget.DEFAULT;
        features = Input.of(arguments.get(1));
        if (!SparkRows.isPoint(features.type)) {
            throw new InputException(
                    "the features must be an array of numbers, an ML vector or one number, not %s",
                    features.type.simpleString());
        }
        label = function.takesLabel() ? Input.of(arguments.get(2)) : null;
        if (label != null && !SparkRows.isNumber(label.type)) {
            throw new InputException(
                    "the label must be a boolean or a number, not %s; a comparison such as label = 'yes' gives one",
                    label.type.simpleString());
        }
    }

    private static String classText(Expression argument) {
        Object text = argument.foldable() && argument.dataType() instanceof StringType ? argument.eval(null) : null;
        if (text == null) {
            throw new InputException(
                    "the class must be a constant string, such as 'halfspace' or 'polynomial degree=2'");
        }
        return text.toString();
    }

    private static Budget budget(Expression argument) {
        boolean whole = List.of(DataTypes.ByteType, DataTypes.ShortType, DataTypes.IntegerType, DataTypes.LongType)
                .contains(argument.dataType());
        long effort =
                whole && argument.foldable() && argument.eval(null) instanceof Number given ? given.longValue() : 0;
        if (effort < 1 || effort > Budget.MAX_EFFORT) {
            throw new InputException(
                    "the effort must be a constant whole number from 1 to %,d%s",
                    Budget.MAX_EFFORT, argument.foldable() ? "" : ONE_ARRAY);
        }
        return new Budget((int) effort, Budget.DEFAULT.seed(), Budget.DEFAULT.bits());
    }

    void read(InternalRow row, GroupRows group) {
        group.add(
                features.cells(row, "features"),
                label == null ? 0 : label(label.cells(row, "label").get(0)));
    }

    private static int label(String cell) {
        if (Cells.isPlain(cell)) {
            BigDecimal value = new BigDecimal(cell);
            if (value.signum() == 0 || value.abs().compareTo(BigDecimal.ONE) == 0) {
                return value.signum();
            }
        }
        throw new InputException("a row has the label %s; labels are booleans, 0 and 1, or -1 and 1", cell);
    }

    Row answer(GroupRows group) {
        GroupRows.Sorted sorted = group.sorted();
        return function.answer(kind.problem(parameters, sorted.points(), architecture), sorted.labeling(), budget);
    }
}
