package shatter.model;

import java.util.List;
import shatter.number.Rational;

/** A class whose label is the sign of a weighted sum of fixed features, so that linear programming decides it. */
public sealed interface Lifted extends Model permits PolynomialThreshold, Ball {
    List<Rational> features(List<Rational> point);

    /** The witness whose outputs have the signs of these weights' sums. */
    Witness witness(List<Rational> weights);

    /** Whether the last weight must be negative. If not, negating the weights gives the complement of a labeling. */
    default boolean isOriented() {
        return false;
    }
}
