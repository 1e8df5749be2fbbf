package shatter.solve.fit;

import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.model.Witness;

/**
 * Looks for fits of one class, quickly and with no proof. A fit is some doubles that only its fitter can read, and nobody
 * changes one that has been returned. A labeling is a bit mask, with point i's label in bit i. For one thread at a time.
 */
public interface Fitter {
    Domain domain();

    /** What turns any fit into one for the complement of its labeling, if there is such a thing. */
    default Optional<UnaryOperator<double[]>> complement() {
        return Optional.empty();
    }

    /** Whether it finds nearly all fits again at little cost, after the points were mapped elsewhere. */
    default boolean refitsEasily() {
        return false;
    }

    Placed at(LatticePoints lattice);

    /**
     * What a search for a fit may draw on.
     *
     * @param fits number 0 is the labeling's own earlier fit, if it has one, and the others are of labelings one label away
     */
    record Leads(IntFunction<double @Nullable []> fits, RandomGenerator random) {}

    /** The fitter on given points. */
    interface Placed {
        /** Whether the fit gives these labels, if it is known to do so outside the set of points {@code doubtful}. */
        boolean gives(double[] fit, int labels, int doubtful);

        /** @param effort multiplies the budget of steps */
        double @Nullable [] find(int labels, Leads leads, int effort);

        /** For a labeling that was not found on the points as they were {@code before} a move. */
        default double @Nullable [] findAgain(int labels, Leads leads, Placed before) {
            return find(labels, leads, 1);
        }

        /** Whether it is plain that the same fits give the same labelings on both. */
        default boolean isLike(Placed other) {
            return false;
        }

        /** Exact forms of a fit for {@link LatticePoints#exact}, shortest first, for the checker to try. */
        Stream<Witness> witnesses(double[] fit, int labels);
    }
}
