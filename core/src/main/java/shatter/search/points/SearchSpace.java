package shatter.search.points;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.catalog.ClassDefinition;
import shatter.construct.Integers;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.solve.fit.Fitter;
import shatter.theory.Subject;
import shatter.theory.Theory;

/**
 * A class, and the dimension in which a shattered set is sought, in a form that can go to an executor.
 *
 * @param modelText the {@code model} object of a certificate
 * @param effort multiplies the budget of each search for a fit
 */
public record SearchSpace(String modelText, int dimension, int effort) implements Serializable {
    public static final int MAX_POINTS = 20;

    /** Limit on labelings times weights, since a search holds a fit for each labeling. */
    static final long MAX_NUMBERS = 1 << 23;

    public static SearchSpace of(Model model, int dimension) {
        return new SearchSpace(model.json().toString(), dimension, 1);
    }

    public SearchSpace withEffort(int times) {
        return new SearchSpace(modelText, dimension, times);
    }

    public Model model() {
        return ModelForm.parse(modelText);
    }

    public Subject subject() {
        return new Subject(model(), dimension);
    }

    Fitter fitter() {
        return ClassDefinition.fitterFor(model(), dimension, effort);
    }

    /** The least of the theorems that hold among all points of the dimension. */
    public Optional<Bound> upperBound() {
        return Bound.least(Theory.of(model()).upperBounds(dimension));
    }

    /** Whether a set of this size meets that bound. */
    public boolean isExact(int size) {
        return upperBound().flatMap(Bound::value).equals(Optional.of(BigInteger.valueOf(size)));
    }

    /** The size past which the fits would not go into memory. */
    public int mostPoints() {
        long labelings = MAX_NUMBERS / Math.max(1, model().weights(dimension));
        return Math.max(1, Math.min(MAX_POINTS, Integers.floorLog2(labelings)));
    }
}
