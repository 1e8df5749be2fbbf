package shatter.fact.separation;

import java.io.Serializable;
import java.util.HexFormat;

/**
 * How many rows a table has, and the sum of their hashes. It depends on no order and no partitions, and a row counts as often as it is
 * there. It tells that a table has changed. No proof rests on it, since {@link SeparationRule} looks at every row.
 */
public record Digest(long rows, long sum) implements Serializable {
    public static final Digest EMPTY = new Digest(0, 0);

    public Digest plus(Digest other) {
        return new Digest(rows + other.rows, sum + other.sum);
    }

    public Digest plus(Observation row) {
        return new Digest(rows + 1, sum + row.hash());
    }

    public String hex() {
        return HexFormat.of().toHexDigits(sum);
    }
}
