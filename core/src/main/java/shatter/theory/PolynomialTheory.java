package shatter.theory;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.UnaryOperator;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.bound.Counting;
import shatter.model.PolynomialThreshold;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Points;

/** Half-spaces and polynomials are the signs of a vector space of functions. */
record PolynomialTheory(PolynomialThreshold model) implements Theory {
    /** No sum is zero under a witness, so the negated weights give every point the other label. */
    @Override
    public Optional<UnaryOperator<Witness>> complement(Points points) {
        return Optional.of(witness -> new Witness(Lists.map(witness.parameters(), Rational::negate)));
    }

    @Override
    public Optional<Bound> exactDimension(int dimension) {
        long monomials = model.weights(dimension);
        return monomials == Long.MAX_VALUE
                ? Optional.empty()
                : Optional.of(
                        Bound.of(monomials, "the dimension of the space of polynomials", "the number of monomials"));
    }

    @Override
    public Optional<BigInteger> coverBound(int points, int dimension) {
        return Optional.of(Counting.cover(points, model.weights(dimension)));
    }
}
