package shatter.tally;

import java.math.BigInteger;
import java.util.Locale;
import shatter.Internal;

/** What an instance's counts amount to: the first of these that applies. */
@Internal
public enum Verdict {
    UNFINISHED,
    CONSTRUCTION_FAILS,
    NOT_SHATTERED,
    INCONCLUSIVE,
    /** Never a proof. */
    SAMPLE_PASSED,
    SHATTERED;

    public static Verdict of(Counts counts, BigInteger labelings, boolean sample) {
        if (!counts.total().equals(labelings)) {
            return UNFINISHED;
        }
        if (counts.rejected().signum() > 0) {
            return CONSTRUCTION_FAILS;
        }
        if (counts.impossible().signum() > 0) {
            return NOT_SHATTERED;
        }
        if (counts.undecided().signum() > 0) {
            return INCONCLUSIVE;
        }
        return sample ? SAMPLE_PASSED : SHATTERED;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
