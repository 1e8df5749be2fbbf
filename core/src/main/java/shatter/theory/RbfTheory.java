package shatter.theory;

import java.util.List;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.model.RbfNetwork;

/**
 * Gaussian units of one width. Whether the centres must be positive makes no difference to the dimension: a shattered set can be
 * moved, with its finitely many witnesses, until they are.
 */
record RbfTheory(RbfNetwork model) implements Theory {
    /**
     * On a line, the derivative of the sum is a Gaussian times k exponentials with linear factors. By Rolle's theorem that has at
     * most 2k - 1 zeros, so the label changes at most 2k times. One unit's labels are the signs of a|x|^2 + b.x + c.
     */
    @Override
    public List<Bound> upperBounds(int dimension) {
        if (dimension == 1) {
            return List.of(Bound.argued(2L * model.units() + 1, "the changes of sign on a line", "2k + 1"));
        }
        return model.units() == 1
                ? List.of(Bound.argued(dimension + 2L, "the equation of a sphere", "n + 2"))
                : List.of();
    }

    /** Narrow units give any union of k balls, and its complement. So each shatters a simplex, and the bias one far point. */
    @Override
    public List<Bound> lowerBounds(int dimension) {
        return model.bias()
                ? List.of(Bound.argued((dimension + 1L) * model.units() + 1, "a simplex for each unit", "(n + 1)k + 1"))
                : List.of();
    }

    @Override
    public Optional<Extent> extent(int dimension) {
        return Optional.of(Extent.of(Extent.Series.RBF, dimension, model.units()))
                .filter(extent -> model.bias());
    }
}
