package shatter.store.row;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.store.format.Digests;

/**
 * An entry of a proof by order types, with the survivors that it was the first to find.
 *
 * @param run that of its row of dimensions
 * @param enumeration a hash of the run, of what it keeps and of the code
 * @param points the size of its survivors
 * @param parents how many types of one point less it grew
 * @param types the codes of those survivors
 * @param entry its line in a certificate file, or null if that is not kept
 * @param digest a hash of the row and of the digest before it
 */
public record OrderTypeRow(
        String run,
        String enumeration,
        long step,
        int points,
        int parents,
        List<String> types,
        double seconds,
        @Nullable String entry,
        String digest)
        implements Link<OrderTypeRow> {
    private static final int SMALL_LEVEL = 1000;

    /** Whether a value of {@code keep} keeps the trees of a level with so many types. */
    public static boolean keepsTrees(String keep, int level) {
        return keep.equals("all") || (keep.equals("some") && level <= SMALL_LEVEL);
    }

    @Override
    public OrderTypeRow after(String previous) {
        String text = Stream.of(previous, run, enumeration, step, points, parents, types, seconds, entry)
                .map(String::valueOf)
                .collect(Collectors.joining("\n"));
        return new OrderTypeRow(run, enumeration, step, points, parents, types, seconds, entry, Digests.of(text));
    }
}
