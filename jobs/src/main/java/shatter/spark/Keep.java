package shatter.spark;

import java.util.Locale;
import shatter.Internal;
import shatter.store.row.InstanceRow;

/** Which entries go into the certificates table. */
@Internal
public enum Keep {
    SOME,
    ALL,
    NONE;

    private static final int SMALL_POINTS = 12;
    private static final int OF_EACH_OUTCOME = 32;

    /** Whether a stored instance was asked to keep any entries. */
    public static boolean isAny(InstanceRow instance) {
        return !instance.keep().equals(NONE.toString());
    }

    /** The most entries of each outcome. */
    long limit(int points) {
        return switch (this) {
            case SOME -> points <= SMALL_POINTS ? 1 << SMALL_POINTS : OF_EACH_OUTCOME;
            case ALL -> Long.MAX_VALUE;
            case NONE -> 0;
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
