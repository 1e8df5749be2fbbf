package shatter.sql;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.functions;
import shatter.InputException;
import shatter.PublicApi;
import shatter.search.Budget;

/**
 * The SQL functions as operations on Datasets. The session needs no extension. A bad class or a column of the wrong type throws
 * an {@link IllegalArgumentException} at once, and a bad row fails the action that meets it.
 */
@PublicApi
public final class Shatter {
    private static final String ANSWER = "_shatter";

    private final String modelClass;
    private final int effort;

    private Shatter(String modelClass, int effort) {
        this.modelClass = modelClass;
        this.effort = effort;
    }

    /** @param modelClass as on the command line, such as {@code polynomial degree=2} */
    public static Shatter forClass(String modelClass) {
        return new Shatter(modelClass, Budget.DEFAULT.effort());
    }

    /** The same class, with this many times the default budget of steps. */
    public Shatter withEffort(int effort) {
        return new Shatter(modelClass, effort);
    }

    /** A row for each group, with the grouping columns and then the fields of {@code shatter_decide}. */
    public Dataset<Row> decide(Dataset<?> data, String features, String label, String... groupBy) {
        return perGroup(SqlFunction.DECIDE, data, groupBy, features, label);
    }

    /** As {@link #decide}, with each group's certificate in a last column. */
    public Dataset<Row> certify(Dataset<?> data, String features, String label, String... groupBy) {
        return perGroup(SqlFunction.CERTIFY, data, groupBy, features, label);
    }

    /** A row for each group, with the grouping columns and then the fields of {@code shatter_count}. */
    public Dataset<Row> count(Dataset<?> data, String features, String... groupBy) {
        return perGroup(SqlFunction.COUNT, data, groupBy, features);
    }

    /**
     * One row with the fields of {@code shatter_separation} for the whole of a table of any height, and then its {@code certificate}. It
     * runs its passes at once. The class must be {@code halfspace}, or {@code halfspace --exact}.
     *
     * @param columns of numbers, of arrays or ML vectors, or of strings, which are factors
     */
    public Dataset<Row> separation(Dataset<?> data, String label, String... columns) {
        return BadInput.guard(SqlFunction.SEPARATION, () -> {
            if (!modelClass.strip().matches("halfspace(\\s+" + Call.EXACT + ")?") || columns.length == 0) {
                throw new InputException("it needs the class halfspace, and at least one column beside the label");
            }
            Budget budget = new Budget(effort, Budget.DEFAULT.seed(), Budget.DEFAULT.bits());
            return SeparationFunction.ofDataset(
                    data, label, List.of(columns), modelClass.contains(Call.EXACT), budget.effort());
        });
    }

    /** Internal. Whether a query may call one of the functions. */
    public static boolean mayBeCalledIn(String query) {
        return Arrays.stream(SqlFunction.values())
                .map(SqlFunction::toString)
                .anyMatch(query.toLowerCase(Locale.ROOT)::contains);
    }

    /** Adds the SQL functions to a session that was started without {@link Extensions}. */
    public static void register(SparkSession spark) {
        // Versions of Spark qualify a function's name differently, and their extensions know how.
        SparkSessionExtensions extensions = new SparkSessionExtensions();
        new Extensions().apply(extensions);
        extensions.registerFunctions(spark.sessionState().functionRegistry());
    }

    private Dataset<Row> perGroup(SqlFunction function, Dataset<?> data, String[] groupBy, String... columns) {
        List<Column> arguments = new ArrayList<>(List.of(lit(modelClass)));
        Arrays.stream(columns).map(functions::col).forEach(arguments::add);
        arguments.add(lit(effort));
        Column answer = call_function(function.toString(), arguments.toArray(Column[]::new));
        register(data.sparkSession());
        return data.groupBy(Arrays.stream(groupBy).map(functions::col).toArray(Column[]::new))
                .agg(answer.as(ANSWER), new Column[0])
                .select(col("*"), col(ANSWER + ".*"))
                .drop(ANSWER);
    }
}
