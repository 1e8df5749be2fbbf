package shatter.input;

import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Internal;

/**
 * How to read a file of points. What is null, or empty, is worked out from the file.
 *
 * @param labels the column that holds labels, which is then no coordinate
 */
@Internal
public record PointOptions(
        List<String> columns,
        @Nullable String id,
        @Nullable String labels,
        boolean skipIncomplete,
        @Nullable Character delimiter,
        @Nullable Character decimal,
        @Nullable Boolean header) {
    public static final PointOptions NONE = new PointOptions(List.of(), null, null, false, null, null, null);
}
