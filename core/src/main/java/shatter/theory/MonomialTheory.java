package shatter.theory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import shatter.bound.Bound;
import shatter.bound.Logs;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.number.Real;

/** Higher-order neurons and product units. */
record MonomialTheory(MonomialSum model) implements Theory {
    /** Schmitt's formula needs a term. With none, the class is the constants: both labels with a bias, and else only 1. */
    @Override
    public List<Bound> upperBounds(int dimension) {
        if (model.terms() == 0) {
            return List.of(Bound.of(model.bias() ? 1 : 0, "the number of constant functions", "1 with a bias, else 0"));
        }
        List<Bound> bounds = new ArrayList<>();
        if (dimension == 1) {
            bounds.add(onLine(model.terms()));
        }
        monomials(dimension)
                .ifPresent(count ->
                        bounds.add(Bound.argued(count, "the dimension of the space of polynomials", "C(n + d, d)")));
        model.degree().ifPresent(d -> {
            Real log = Logs.log(Rational.of(d.max(BigInteger.ONE)).multiply(9));
            bounds.add(Bound.of(
                    Logs.floor(Logs.times(2L * dimension * model.terms(), log)), "Schmitt, section 1", "2nk log(9d)"));
        });
        if (model.natural()) {
            bounds.add(Bound.order("Karpinski-Macintyre, quoted by Schmitt", "O(n^2 k^4)"));
        }
        return bounds;
    }

    /**
     * A small rise of the bias keeps the labels, and makes the sum nonzero at 0 and on the points. By Descartes' rule, which holds
     * for real exponents too, its sign then changes at most k times on each side of 0. Product units have only one side.
     */
    private Bound onLine(long k) {
        return Bound.argued(
                (model.natural() ? 2 * k : k) + 1,
                "the changes of sign on a line",
                model.natural() ? "2k + 1" : "k + 1");
    }

    /**
     * The bias and any k other monomials span a space of k + 1 dimensions. On a line, term i can lead at some x and -x, far beyond
     * those of the terms before it, where its sign and the exponent 2i - 1 or 2i give any two labels.
     */
    @Override
    public List<Bound> lowerBounds(int dimension) {
        if (!model.bias()) {
            return List.of();
        }
        List<Bound> bounds = new ArrayList<>(List.of(Bound.argued(
                Math.min(model.terms() + 1L, monomials(dimension).orElse(Long.MAX_VALUE)),
                "a space of polynomials",
                "k + 1, or all C(n + d, d) monomials")));
        if (model.natural() && 2L * model.terms() <= degree()) {
            bounds.add(onLine(model.terms()));
        }
        return Bound.greatest(bounds).stream().toList();
    }

    @Override
    public Optional<Extent> extent(int dimension) {
        Extent.Series series = model.natural() ? Extent.Series.NEURON : Extent.Series.PRODUCT_UNITS;
        boolean limitFits = model.degree().isEmpty() || degree() < Integer.MAX_VALUE;
        return Optional.of(Extent.of(series, dimension, model.terms()).withDegree(degree()))
                .filter(extent -> model.bias() && limitFits);
    }

    /** A limit that does not fit an int is given as less than it is. */
    private long degree() {
        return model.degree()
                .map(limit -> limit.min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue())
                .orElse(Extent.ANY_DEGREE);
    }

    /** How many there are within the degree, unless that is far more than any class has terms. */
    private OptionalLong monomials(int dimension) {
        long more = Math.max(dimension, degree());
        long count = 1;
        for (long i = 1; i <= Math.min(dimension, degree()); i++) {
            if (count > Integer.MAX_VALUE || more >= Integer.MAX_VALUE) {
                return OptionalLong.empty();
            }
            count = count * (more + i) / i;
        }
        return OptionalLong.of(count);
    }
}
