package shatter.spark;

import java.util.Locale;
import shatter.store.row.InstanceRow;

/** Which entries go into the certificates table. */
public enum Keep {
    SOME,
    ALL,
    NONE;

    /** The most entries of each outcome. */
    public long limit(int points) {
        return InstanceRow.mostKept(toString(), points);
    }

    /** This, or what a stored instance was asked to keep, if that is more. */
    public Keep orMore(String stored) {
        Keep theirs = valueOf(stored.toUpperCase(Locale.ROOT));
        return theirs == ALL || this == NONE ? theirs : this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
