package shatter.sql;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.catalog.ClassDefinition;
import shatter.catalog.FloatFormat;
import shatter.catalog.Radii;
import shatter.construct.Arguments;
import shatter.input.ArchitectureFile;
import shatter.input.Sweep;
import shatter.input.sheet.Cells;
import shatter.input.sheet.SparkRows;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.search.Footprint;
import shatter.search.HeapRoom;
import shatter.space.Points;

/** A question about columns that are known to suit it: how to read a row, and how to answer for a group. */
final class Call implements GroupAggregate.Gathering {
    /** A field's values as {@link SparkRows} reads them for {@code --table}, so that both see the same points. */
    private record Input(int position, String name, DataType type, SparkRows.ListReader reader) {
        static Input of(Expression row, int position) {
            StructField field = ((StructType) row.dataType()).fields()[position];
            DataType type = field.dataType() instanceof UserDefinedType<?> custom ? custom.sqlType() : field.dataType();
            return new Input(position, field.name(), type, SparkRows.point(type));
        }

        List<String> cells(InternalRow row) {
            if (row.isNullAt(position)) {
                throw new InputException("a row has null for its %s; leave such rows out with WHERE or FILTER", name);
            }
            return reader.at(row, position);
        }
    }

    static final String EXACT = "--exact";

    private final Question question;

    /** Whether the class was followed by {@link #EXACT}. */
    private final boolean exact;

    private final ClassDefinition kind;
    private final Arguments parameters;
    private final @Nullable RecurrentNet architecture;
    private final Expression row;
    private final Input features;
    private final boolean areDoubles;
    private final @Nullable Input label;

    /**
     * @param row a {@link RowArgument}
     * @throws InputException if the class or a column's type is not one that the function takes
     */
    Call(Question question, Expression row) {
        this.question = question;
        this.row = row;
        String text = question.modelClass().strip();
        String name = text.split("[\\s{]", 2)[0];
        String rest = text.substring(name.length()).strip();
        kind = ClassDefinition.find(name);
        int brace = kind.textParameter().isPresent() ? -1 : rest.indexOf('{');
        List<String> words = new ArrayList<>(List.of((brace < 0 ? rest : rest.substring(0, brace)).split("\\s+")));
        exact = words.contains(EXACT);
        words.removeAll(List.of(EXACT, ""));
        parameters = kind.arguments(
                kind.textParameter().map(key -> Map.of(key, rest)).orElseGet(() -> Sweep.single(words)));
        architecture = brace < 0 ? null : ArchitectureFile.parse(rest.substring(brace));
        if (architecture == null && kind.needsArchitecture()) {
            throw new InputException("%s needs its architecture, as JSON after its name", kind);
        }
        features = Input.of(row, 0);
        if (!SparkRows.isPoint(features.type)) {
            throw new InputException(
                    "the features must be an array of numbers, an ML vector or one number, not %s",
                    features.type.simpleString());
        }
        areDoubles = SparkRows.holdsDoubles(features.type);
        label = question.function() == SqlFunction.COUNT ? null : Input.of(row, 1);
        if (label != null) {
            requireLabel(label.type);
        }
    }

    static void requireLabel(DataType type) {
        if (!SparkRows.isNumber(type)) {
            throw new InputException(
                    "the label must be a boolean or a number, not %s; a comparison such as label = 'yes' gives one",
                    type.simpleString());
        }
    }

    @Override
    public void read(InternalRow input, GroupRows group) {
        InternalRow fields = (InternalRow) row.eval(input);
        if (fields != null) {
            group.add(
                    features.cells(fields),
                    label == null ? 0 : label(label.cells(fields).get(0)),
                    areDoubles);
        }
    }

    static int label(String cell) {
        if (Cells.isPlain(cell)) {
            BigDecimal value = new BigDecimal(cell);
            if (value.signum() == 0 || value.abs().compareTo(BigDecimal.ONE) == 0) {
                return value.signum();
            }
        }
        throw new InputException("a row has the label %s; labels are booleans, 0 and 1, or -1 and 1", cell);
    }

    /** The groups of an executor's cores take turns if they would not fit in its heap together. */
    @Override
    public Row answer(GroupRows group) {
        Model shape = model(group.dimension());
        // One labeling by a half-space needs few of the numbers as fractions. All else needs each many times.
        boolean keepsDoubles = question.function() == SqlFunction.DECIDE && ClassDefinition.isHalfspace(shape);
        long bytes = Footprint.ofSolving(shape, group.size(), group.dimension());
        return HeapRoom.OF_THIS_JVM.using(bytes, () -> {
            GroupRows.Sorted sorted = group.sorted(areDoubles);
            Points held = keepsDoubles
                    ? sorted.points()
                    : new Points(Lists.map(sorted.points().rows(), List::copyOf));
            List<@Nullable FloatFormat> declared =
                    Collections.nCopies(group.dimension(), SparkRows.format(features.type));
            Points points = Radii.withShortFractions(held, declared);
            Model model = kind.problem(parameters, points, architecture).model();
            if (!exact && ClassDefinition.isHalfspace(model)) {
                model = ClassDefinition.within(model, Radii.of(points, declared));
            }
            Problem problem = new Problem(model, points);
            return question.function() == SqlFunction.COUNT
                    ? Answers.count(problem, question.budget())
                    : Answers.decide(
                            problem, sorted.labeling(), question.budget(), question.function() == SqlFunction.CERTIFY);
        });
    }

    /** Every class takes the point of all ones. */
    private Model model(int dimension) {
        return kind.problem(parameters, Points.of(1, dimension, (i, j) -> Rational.ONE), architecture)
                .model();
    }
}
