package shatter.fact.separation;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a solver proposes about a table. {@link SeparationRule} says what it must satisfy, and what then follows.
 *
 * @param aliases sums of columns that are 0 on every row, but for rounding; the last column of each is aliased
 * @param direction the weights that separate
 * @param borderline whether they are only said to separate some table within rounding of this one; of what follows, only rows are then given
 * @param free a basis of the weights that are 0 on all rows that overlap; the last column of each is free
 * @param rows of the table, which the multipliers refer to; the first may show that {@link SeparationRule#sources} are independent
 * @param overlap multipliers under which rows that overlap cancel
 * @param forced for some columns, multipliers that show their weights to have one sign
 * @param others more weights that separate the same rows, with other signs
 */
public record SeparationProof(
        List<Sum> aliases,
        Sum direction,
        boolean borderline,
        List<Sum> free,
        List<Observation> rows,
        Sum overlap,
        Map<Integer, Sum> forced,
        List<Sum> others)
        implements Serializable {
    public SeparationProof {
        aliases = List.copyOf(aliases);
        free = List.copyOf(free);
        rows = List.copyOf(rows);
        forced = Map.copyOf(forced);
        others = List.copyOf(others);
    }

    public static SeparationProof borderline(List<Sum> aliases, Sum direction, List<Observation> rows) {
        return new SeparationProof(aliases, direction, true, List.of(), rows, Sum.EMPTY, Map.of(), List.of());
    }
}
