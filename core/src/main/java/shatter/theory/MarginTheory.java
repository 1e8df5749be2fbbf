package shatter.theory;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import shatter.bound.Bound;
import shatter.model.MarginHalfspace;
import shatter.model.PolynomialThreshold;
import shatter.model.Witness;
import shatter.space.Points;

/** What has a margin is separable, so the bounds on half-spaces hold. With a tail it need not be, and none does. */
record MarginTheory(MarginHalfspace model) implements Theory {
    private static final Theory PLAIN = new PolynomialTheory(new PolynomialThreshold(1, true));

    /** The definition treats the two labels alike. */
    @Override
    public Optional<UnaryOperator<Witness>> complement(Points points) {
        return PLAIN.complement(points);
    }

    @Override
    public List<Bound> upperBounds(int dimension) {
        return model.isHereditary() ? PLAIN.upperBounds(dimension) : List.of();
    }

    @Override
    public Optional<BigInteger> coverBound(int points, int dimension) {
        return PLAIN.coverBound(points, dimension).filter(bound -> model.isHereditary());
    }
}
