package shatter.sql;

import java.util.function.Supplier;
import org.apache.spark.SparkThrowable;
import shatter.InputException;

/**
 * Bad input to a function, in the form that Spark's clients show as one line. PySpark knows the superclass, and the SQL state
 * blames the query and not the cluster.
 */
final class BadInput extends IllegalArgumentException implements SparkThrowable {
    private static final long serialVersionUID = 1;

    private BadInput(String message) {
        super(message);
    }

    static <T> T guard(SqlFunction function, Supplier<T> work) {
        try {
            return work.get();
        } catch (InputException e) {
            throw new BadInput(function + ": " + e.getMessage());
        }
    }

    @Override
    public String getCondition() {
        return "SHATTER_BAD_INPUT";
    }

    /** Spark 3.5 asks this in place of the condition. */
    @Override
    @SuppressWarnings("deprecation")
    public String getErrorClass() {
        return getCondition();
    }

    @Override
    public String getSqlState() {
        return "22023";
    }
}
