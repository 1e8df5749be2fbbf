package shatter.input.sheet;

import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** Some rows of a source too large for one sheet, which are read where they are, a batch at a time. */
public interface Run extends Serializable {
    /** The rows in one batch. */
    int BATCH = 1024;

    /**
     * @param columns as they stand in the source's first sheet, but perhaps without their names and types
     * @param skipped what each line was that is no row, such as "comment line"
     */
    record Batch(List<Column> columns, List<Sheet.Place> rows, List<String> skipped) {}

    /** A stretch of a file, which any machine that sees the file can read. */
    record Piece(long bytes, Run rows) implements Serializable {}

    /** A batch can be read until its listener returns. */
    void read(Consumer<Batch> listener);
}
