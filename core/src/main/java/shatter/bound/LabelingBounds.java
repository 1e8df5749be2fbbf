package shatter.bound;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.Internal;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;

/** How many labelings of some points a class can realize at most. */
@Internal
public final class LabelingBounds {
    private LabelingBounds() {}

    /** Sauer's lemma, for a class of this VC dimension. */
    public static BigInteger sauer(int points, long dimension) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger binomial = BigInteger.ONE;
        for (int i = 0; i <= Math.min(points, dimension); i++) {
            sum = sum.add(binomial);
            binomial = binomial.multiply(BigInteger.valueOf((long) points - i)).divide(BigInteger.valueOf(i + 1L));
        }
        return sum;
    }

    /** Cover's count, which points in general position attain. For half-spaces and polynomials only. */
    public static Optional<BigInteger> cover(Problem problem, int points) {
        return problem.model() instanceof PolynomialThreshold
                ? Optional.of(sauer(points - 1, problem.model().weights(problem.dimension()) - 1)
                        .shiftLeft(1))
                : Optional.empty();
    }

    /** The least bound known for subsets of this size. */
    public static Bound of(Problem problem, int points) {
        List<Bound> bounds = new ArrayList<>(List.of(Bound.of(BigInteger.ONE.shiftLeft(points), "all of them", "2^s")));
        cover(problem, points)
                .ifPresent(count -> bounds.add(Bound.of(count, "Cover's bound", "2 sum C(s - 1, i) for i < d")));
        Bound.least(UpperBounds.of(problem))
                .flatMap(Bound::value)
                .filter(d -> d.bitLength() < 31)
                .ifPresent(d ->
                        bounds.add(Bound.of(sauer(points, d.longValue()), "Sauer's bound", "sum C(s, i) for i <= d")));
        return Bound.least(bounds).orElseThrow();
    }
}
