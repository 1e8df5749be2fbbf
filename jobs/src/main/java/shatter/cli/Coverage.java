package shatter.cli;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.check.Overlaps;
import shatter.space.LabelPattern;

/** Which labelings the entries of a certificate file cover. */
final class Coverage {
    private final Overlaps overlaps;
    private BigInteger missing;
    private @Nullable String overlap;

    Coverage(int points) {
        overlaps = new Overlaps(points);
        missing = BigInteger.ONE.shiftLeft(points);
    }

    void add(long line, LabelPattern labelings) {
        missing = missing.subtract(labelings.count());
        if (overlap == null && !overlaps.add(labelings, line)) {
            overlap = "line " + line + ": labeling " + labelings + " overlaps an earlier entry";
        }
    }

    /** Where two entries share a labeling, if any do. Call it after the last. */
    Optional<String> overlap() {
        List<Long> lines = overlap == null ? overlaps.finish() : List.of();
        return lines.isEmpty()
                ? Optional.ofNullable(overlap)
                : Optional.of("line " + Collections.max(lines) + ": the entry overlaps that of line "
                        + Collections.min(lines));
    }

    /** Meaningful only if there is no overlap. */
    BigInteger missing() {
        return missing;
    }
}
