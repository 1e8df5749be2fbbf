package shatter.search.separation;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shatter.catalog.FloatFormat;
import shatter.fact.separation.Observation;

/** Labeled rows in parts, which are read again for each pass, and only where they are. */
public interface Table {
    /** After factors are coded, and with the intercept. */
    int MAX_COLUMNS = 1500;

    /** @param format of a number, if its source declares a narrow one */
    record Field(String name, boolean isFactor, @Nullable FloatFormat format) implements Serializable {}

    /** Hears of the rows of one part. */
    interface Sink {
        void add(Observation row);

        /** Something that the reader wants counted, such as a row that it has skipped. */
        default void note(String remark) {}
    }

    /** What a pass makes of one part. It may run on any machine, and more than once. */
    interface Scan<R> extends Serializable {
        R over(Consumer<Sink> part);
    }

    List<Field> fields();

    /**
     * Hands over one result for each part, in the order of the parts.
     *
     * @param bytes about the size of one result, so that the driver need never hold too many
     */
    <R> void pass(Scan<R> scan, long bytes, Consumer<R> merge);
}
