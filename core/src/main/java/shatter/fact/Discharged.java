package shatter.fact;

import java.io.Serializable;

/**
 * Some obligations of one {@link FamilyClaim} that the checker has met: points, or after them links of chains. It can leave an
 * executor.
 */
public final class Discharged implements Serializable {
    private static final long serialVersionUID = 1;

    private final String claim;
    private final int first;
    private final int end;

    Discharged(String claim, int first, int end) {
        this.claim = claim;
        this.first = first;
        this.end = end;
    }

    /** One that was stored and is read back. This is the one way in for bare numbers, and only the store may use it. */
    public static Discharged restore(String claim, int first, int end) {
        return new Discharged(claim, first, end);
    }

    /** A hash of the problem and the entry. */
    public String claim() {
        return claim;
    }

    public int first() {
        return first;
    }

    public int end() {
        return end;
    }
}
