package shatter.solve.numeric;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import shatter.Lazy;
import shatter.leaves.Prefix;
import shatter.model.Regions;
import shatter.model.Witness;
import shatter.solve.SolverContext;
import shatter.solve.WitnessSearch;

/**
 * Runs {@link Adam} from the ancestor's witness and from random starts, and rounds what it finds until the checker accepts
 * it. Budgets are in steps, and the random numbers depend on the seed and the prefix alone.
 */
public final class Trainer implements WitnessSearch {
    private static final int WARM_STEPS = 100;
    private static final int QUICK_STEPS = 250;

    /** The steps of each run, for one unit of effort. Long runs pay near capacity. */
    private static final List<Integer> RUNS = List.of(500, 500, 500, 1000, 1000, 1000, 2000, 2000, 4000);

    /** No run starts once steps times points times weights have come to this, for one unit of effort. */
    private static final double MAX_WORK = 5e10;

    private final SolverContext context;
    private final Lazy<Trainee> trainee;

    /** Gives fresh weights to start from, for the level below. */
    private final Map<Integer, Supplier<double[][]>> byLevel = new HashMap<>();

    /** @param source asked once, when there is first something to train */
    Trainer(SolverContext context, Supplier<Trainee> source) {
        this.context = context;
        this.trainee = new Lazy<>(source);
    }

    public static Trainer of(Regions regions, SolverContext context) {
        return new Trainer(context, () -> new RegionTrainee(context.points(), regions.count(), regions.isUnion()));
    }

    /** A short run from the ancestor's witness, if there is one, and a few from random starts. */
    @Override
    public Optional<Witness> quick(Prefix prefix, int level) {
        byLevel.remove(level);
        Optional<Witness> found = Optional.ofNullable(byLevel.get(level - 1))
                .flatMap(ancestor -> run(Adam.SETTINGS.get(0), ancestor.get(), prefix, level, WARM_STEPS));
        Random random = random(prefix, 1);
        for (Adam adam : Adam.SETTINGS) {
            found = found.or(() -> run(adam, trainee.get().start(prefix.depth(), random), prefix, level, QUICK_STEPS));
        }
        return found;
    }

    @Override
    public Optional<Witness> full(Prefix prefix, int level) {
        Random random = random(prefix, 2);
        long weights = context.problem().model().weights(context.points().dimension());
        double stepsLeft = MAX_WORK * context.effort() / prefix.depth() / weights;
        for (int run = 0; run < RUNS.size() * context.effort() && stepsLeft > 0; run++) {
            int steps = RUNS.get(run % RUNS.size());
            stepsLeft -= steps;
            Adam adam = Adam.SETTINGS.get((run + run / RUNS.size()) % Adam.SETTINGS.size());
            Optional<Witness> found = run(adam, trainee.get().start(prefix.depth(), random), prefix, level, steps);
            if (found.isPresent()) {
                return found;
            }
        }
        return Optional.empty();
    }

    @Override
    public void remember(int level, Witness witness) {
        byLevel.put(level, () -> trainee.get().weights(witness));
    }

    private Random random(Prefix prefix, int stage) {
        return Restarts.random(context.seed() + stage * 0x632be59bd9b4e019L, prefix);
    }

    private Optional<Witness> run(Adam adam, double[][] weights, Prefix prefix, int level, int steps) {
        if (!adam.fit(trainee.get(), weights, prefix, steps)) {
            return Optional.empty();
        }
        Optional<Witness> found =
                Rounding.shortest(context, prefix, bits -> trainee.get().witness(weights, bits));
        if (found.isPresent()) {
            byLevel.put(level, () -> Arrays.stream(weights).map(double[]::clone).toArray(double[][]::new));
        }
        return found;
    }
}
