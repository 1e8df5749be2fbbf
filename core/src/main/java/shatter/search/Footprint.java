package shatter.search;

import java.util.List;
import java.util.function.Supplier;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Rational;

/** About how many bytes a {@link Decider} holds, for asking a {@link HeapRoom}. */
public final class Footprint {
    /** Measured on doubles of 17 digits: the exact number, its whole multiple, and its copies in doubles. */
    private static final long BYTES_PER_NUMBER = 250;

    /** The least that a feature takes: its exact value and two doubles, and two big integers unless it is short. */
    private static final long LEAST_BYTES = 52;

    private static final long DIGITS_BYTES = 128;

    private Footprint() {}

    /** A polynomial's features can be a thousand times the points. They are judged by those of one point. */
    static void requireRoom(Problem problem) {
        problem.model().lifted().ifPresent(model -> {
            List<Rational> features = model.features(problem.points().get(problem.size() / 2));
            long row = features.stream()
                    .mapToLong(x -> LEAST_BYTES + (x.fits(Short.SIZE) ? 0 : DIGITS_BYTES))
                    .sum();
            HeapRoom.require(row * problem.size(), "so many points times monomials");
        });
    }

    /** Does work on so many of a problem's points, once this machine has room for it. */
    static <T> T solving(Problem problem, int points, Supplier<T> work) {
        return HeapRoom.OF_THIS_JVM.using(ofSolving(problem.model(), points, problem.dimension()), work);
    }

    public static long ofSolving(Problem problem) {
        return ofSolving(problem.model(), problem.size(), problem.dimension());
    }

    public static long ofSolving(Model model, int points, int dimension) {
        long numbers = model.linear().isPresent() ? model.weights(dimension) : dimension;
        return BYTES_PER_NUMBER * numbers * points;
    }
}
