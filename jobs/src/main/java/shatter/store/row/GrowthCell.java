package shatter.store.row;

import java.math.BigInteger;
import org.jspecify.annotations.Nullable;
import shatter.fact.Evidence;

/** The most labelings that the class realizes on a subset of this size, beside Sauer's and Cover's bounds. */
public record GrowthCell(
        int size,
        BigInteger labelings,
        @Nullable BigInteger sauer,
        @Nullable BigInteger cover,
        @Added(earlier = "solver") Evidence evidence) {}
