package shatter.catalog;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.MonomialSurface;
import shatter.solve.numeric.MonomialSearch;

/** What sums of monomials share, whether their exponents are natural or real. */
abstract class MonomialClass extends ClassDefinition {
    MonomialClass(String name, String method, Parameter... parameters) {
        super(MonomialSum.class, name, method, parameters);
    }

    @Override
    Solver solver(Model model, SolverContext context) {
        return new MonomialSearch((MonomialSum) model, context);
    }

    @Override
    List<Bound> claims(Model model, int n) {
        MonomialSum sum = (MonomialSum) model;
        long k = sum.terms();
        if (!sum.bias() || k == 0) {
            return List.of();
        }
        if (!sum.natural()) {
            return List.of(Bound.claimed(n * k + 1, "Schmitt Theorem 4", "product-unit n=" + n + " k=" + k));
        }
        BigInteger plenty = BigInteger.valueOf(Long.MAX_VALUE - 1);
        return NeuronClass.claims(
                n, k, sum.degree().map(limit -> limit.min(plenty).longValue()).orElse(Long.MAX_VALUE));
    }

    @Override
    Optional<Fitter> fitter(Model model, int dimension, int effort) {
        return MonomialSurface.of((MonomialSum) model, dimension, effort);
    }
}
