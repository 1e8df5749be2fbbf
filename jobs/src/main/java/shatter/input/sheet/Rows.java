package shatter.input.sheet;

import java.util.Optional;
import java.util.stream.IntStream;
import shatter.InputException;

/** A source that knows how many rows it has, and gives any of them as a sheet. A column is read when a cell of it is first asked for. */
public interface Rows {
    /** Enough to show what the columns are. */
    int PREVIEW = 128;

    long count();

    /** The count, for those who take rows by their positions. */
    default int size() {
        if (count() > Integer.MAX_VALUE) {
            throw new InputException("it has more than %,d rows, which is the limit", Integer.MAX_VALUE);
        }
        return (int) count();
    }

    /**
     * @param positions ascending, from 0
     * @param maxValues a column of lists with more values than this in these rows is not read
     */
    Sheet take(int[] positions, long maxValues);

    default Sheet first(int most, long maxValues) {
        return take(IntStream.range(0, (int) Math.min(most, count())).toArray(), maxValues);
    }

    /** Some rows that cost little to read. */
    default Sheet preview() {
        return first(PREVIEW, Sheet.MAX_CELLS);
    }

    /** The column that the source itself groups its rows by. */
    default Optional<String> groupedBy() {
        return Optional.empty();
    }
}
