package shatter.solve.numeric;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import shatter.Lazy;
import shatter.Lists;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.WitnessSearch;
import shatter.space.Points;

/**
 * {@link Descent} from the ancestor's parameters, and then from random ones, which depend on the seed and the prefix alone. This
 * class knows nothing of a model but its outputs. A subclass may know better starts, and other things to try.
 */
public class Restarts implements Solver, WitnessSearch {
    private static final int STARTS = 40;

    final SolverContext context;

    /** Where descent starts for the level below. Most of those that were found elsewhere are never asked for. */
    private final Map<Integer, Supplier<double[]>> byLevel = new HashMap<>();

    private final Lazy<List<Tape>> tapes = new Lazy<>(this::tapes);

    public Restarts(SolverContext context) {
        this.context = context;
    }

    static Random random(long seed, Prefix prefix) {
        long state = seed;
        for (int point = 0; point < prefix.depth(); point++) {
            state = state * 0x9e3779b97f4a7c15L + (prefix.get(point) ? 2 : 1);
        }
        return new Random(state ^ (state >>> 29));
    }

    double[] start(Random random) {
        long weights = context.problem().model().weights(context.points().dimension());
        return DoubleStream.generate(random::nextGaussian).limit(weights).toArray();
    }

    /** Whether the model may have thresholds, which descent must smooth. */
    boolean hasJumps() {
        return true;
    }

    /** What descent gives a margin at a point. */
    Tape.Step output(Algebra<Tape.Step> algebra, List<Tape.Step> parameters, List<Rational> point) {
        return context.problem()
                .model()
                .outputs(algebra, parameters, new Points(List.of(point)))
                .get(0);
    }

    Witness witness(double[] fit) {
        return Rounding.witness(fit);
    }

    private List<Tape> tapes() {
        int count = start(new Random(0)).length;
        return Lists.map(
                context.points().rows(),
                point -> new Tape(count, 0, (algebra, parameters, none) -> output(algebra, parameters, point)));
    }

    @Override
    public final Proposal propose(Prefix prefix, int level) {
        byLevel.remove(level);
        return full(prefix, level).<Proposal>map(Fit::new).orElse(GAVE_UP);
    }

    /** No descent is quick. */
    @Override
    public Optional<Witness> quick(Prefix prefix, int level) {
        byLevel.remove(level);
        return Optional.empty();
    }

    @Override
    public Optional<Witness> full(Prefix prefix, int level) {
        return descend(prefix, level, random(context.seed(), prefix));
    }

    @Override
    public void remember(int level, Witness witness) {
        byLevel.put(level, () -> Rounding.approximate(witness.parameters()));
    }

    final Optional<Witness> descend(Prefix prefix, int level, Random random) {
        Supplier<double[]> warm = byLevel.get(level - 1);
        Optional<Witness> found = Optional.empty();
        for (int attempt = 0; attempt < STARTS * context.effort() && found.isEmpty(); attempt++) {
            double[] fit = attempt == 0 && warm != null ? warm.get() : start(random);
            for (double sharpness : hasJumps() ? List.of(2.0, 16.0, 256.0) : List.of(1.0)) {
                fit = fit == null || fit.length == 0 ? fit : new Descent(tapes.get(), prefix, sharpness).from(fit);
            }
            found = fit == null ? found : accepted(prefix, level, fit);
        }
        return found;
    }

    /** The shortest form of the fit that the checker accepts. The fit is then the start for the level below. */
    final Optional<Witness> accepted(Prefix prefix, int level, double[] fit) {
        Optional<Witness> found = Rounding.shortest(context, prefix, bits -> witness(Rounding.rounded(fit, bits)));
        found.ifPresent(witness -> byLevel.put(level, () -> fit));
        return found;
    }
}
