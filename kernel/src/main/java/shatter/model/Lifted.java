package shatter.model;

import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.number.Rational;
import shatter.space.Points;

/** A class whose label is the sign of a weighted sum of fixed features, so that linear programming decides it. */
public sealed interface Lifted extends Model permits PolynomialThreshold, Ball {
    List<Rational> features(List<Rational> point);

    /** The features in doubles, each off by at most 2^-52 of its size, if they can be had without exact numbers. */
    default Optional<double[]> quickFeatures(List<Rational> point) {
        return Optional.empty();
    }

    /** The witness whose outputs have the signs of these weights' sums. */
    Witness witness(List<Rational> weights);

    /** Whether the last weight must be negative. If not, negating the weights gives the complement of a labeling. */
    default boolean isOriented() {
        return false;
    }

    /** The features of each point and, if the class is oriented, one more row that is positive when the last weight is negative. */
    default List<List<Rational>> rows(Points points) {
        List<List<Rational>> rows = Lists.map(points.rows(), this::features);
        int last = rows.get(0).size() - 1;
        return isOriented()
                ? Lists.concat(rows, List.of(Lists.of(last + 1, j -> Rational.of(j == last ? -1 : 0))))
                : rows;
    }

    /**
     * Features that bound the class on given points: it shatters no more of them than the rank of these features there.
     * For signs of weighted sums they are the features themselves, by Radon's argument.
     */
    default List<Rational> radonFeatures(List<Rational> point) {
        return unoriented().features(point);
    }

    /** The class whose features are the {@link #radonFeatures}, with no demand on any weight. */
    default Lifted unoriented() {
        return this;
    }

    @Override
    default Optional<Lifted> lifted() {
        return Optional.of(this);
    }
}
