package shatter.number;

/** What is certain about a value's sign. */
public enum Sign {
    NEGATIVE,
    ZERO,
    POSITIVE,
    UNKNOWN;

    /** The sign shared by all numbers between two bounds, given the bounds or their signs. */
    static Sign between(double low, double high) {
        if (low > 0) {
            return POSITIVE;
        }
        if (high < 0) {
            return NEGATIVE;
        }
        return low == 0 && high == 0 ? ZERO : UNKNOWN;
    }
}
