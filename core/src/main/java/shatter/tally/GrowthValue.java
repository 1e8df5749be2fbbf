package shatter.tally;

import java.io.Serializable;
import java.math.BigInteger;
import shatter.fact.Evidence;

/** The most labelings that a class realizes on any subset of one size. It is drawn from facts, and can leave an executor. */
public final class GrowthValue implements Serializable {
    private static final long serialVersionUID = 1;

    private final int size;
    private final BigInteger labelings;
    private final Evidence evidence;

    GrowthValue(int size, BigInteger labelings, Evidence evidence) {
        this.size = size;
        this.labelings = labelings;
        this.evidence = evidence;
    }

    public int size() {
        return size;
    }

    public BigInteger labelings() {
        return labelings;
    }

    public Evidence evidence() {
        return evidence;
    }
}
