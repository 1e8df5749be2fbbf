package shatter.fact;

import java.util.Locale;
import shatter.verify.Counts;

/** What a claim rests on. */
public enum Evidence {
    /** The checker confirmed all of it. */
    CHECKED,
    /** Some of it is a solver's word. */
    SOLVER;

    public static Evidence of(Counts counts) {
        return counts.unchecked().signum() > 0 ? SOLVER : CHECKED;
    }

    /** That of a claim which needs both. */
    public Evidence and(Evidence other) {
        return this == CHECKED ? other : this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
