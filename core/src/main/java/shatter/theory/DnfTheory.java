package shatter.theory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.bound.Logs;
import shatter.model.MonotoneDnf;
import shatter.number.Binomial;
import shatter.number.Interval;
import shatter.number.Rational;
import shatter.number.Real;

/** Monotone formulas, by Schmitt's Corollary 5. */
public record DnfTheory(MonotoneDnf model) implements Theory {
    /** The encoding knows nothing of a width, which only makes "unsatisfiable" rarer. */
    @Override
    public Optional<Oracle> oracle() {
        return Optional.of(Oracle.SAT4J);
    }

    @Override
    public List<Bound> upperBounds(int n) {
        long distinct = n < 31 ? Math.min(model.terms(), 1L << n) : model.terms();
        Real most =
                distinct == 0 ? Rational.ZERO : Logs.REALS.subtract(Rational.of(n * distinct), gapLessOne(distinct));
        List<Bound> bounds = new ArrayList<>();
        bounds.add(Bound.of(Logs.floor(most), "Schmitt Corollary 5", "nk - k log(k/e), with k at most 2^n"));
        if (model.terms() == 1) {
            bounds.add(Bound.of(n, "Schmitt, after Corollary 5", "n"));
        }
        if (n <= 40) {
            bounds.add(Bound.of(
                    Binomial.of(n, n / 2), "Sperner's theorem", "C(n, n/2), as a shattered set is an antichain"));
        }
        return bounds;
    }

    @Override
    public Optional<Extent> extent(int dimension) {
        long width = model.width().isPresent() ? model.width().getAsInt() : Extent.ANY_DEGREE;
        return Optional.of(
                Extent.of(Extent.Series.DNF, dimension, model.terms()).withDegree(width));
    }

    /** Corollary 5: the least whole number above k log(k/e) + 1, by which the neuron's dimension exceeds the DNF's. */
    public static Optional<Bound> gap(int n, int k) {
        return k < 3 || (n < 31 && k > 1L << n)
                ? Optional.empty()
                : Optional.of(Bound.of(
                        ((Interval) gapLessOne(k)).low().floor().add(BigInteger.TWO),
                        "Schmitt Corollary 5",
                        "the neuron's dimension exceeds the DNF's by more than k log(k/e) + 1"));
    }

    private static Real gapLessOne(long k) {
        return Logs.times(k, Logs.REALS.subtract(Logs.log(Rational.of(k)), Logs.LOG_E));
    }
}
