package shatter.solve.numeric;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import shatter.model.Witness;
import shatter.proof.Fit;
import shatter.solve.Workbench;
import shatter.space.Prefix;

/** {@link Descent} from the ancestor's parameters, and then from random ones. */
final class Restarts implements NumericSolver.Attempt {
    private static final int STARTS = 40;

    /** A checked witness, and the parameters that it was rounded from. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    record Found(Witness witness, double[] parameters) {}

    private final Workbench bench;
    private final Function<Random, double[]> starts;
    private final Descent descent;
    private final Map<Integer, double[]> byLevel = new HashMap<>();

    /** @param jumps whether the model has thresholds, which descent must smooth */
    Restarts(Workbench bench, Function<Random, double[]> starts, boolean jumps) {
        this.bench = bench;
        this.starts = starts;
        this.descent = new Descent(bench.problem(), starts.apply(new Random(0)).length, jumps);
    }

    @Override
    public void leave(int level) {
        byLevel.remove(level);
    }

    @Override
    public Optional<Witness> find(Prefix prefix, int level, Random random) {
        Optional<Found> found = from(Optional.ofNullable(byLevel.get(level - 1)), prefix, random);
        found.ifPresent(fit -> byLevel.put(level, fit.parameters()));
        return found.map(Found::witness);
    }

    Optional<Found> from(Optional<double[]> warm, Prefix prefix, Random random) {
        for (int attempt = 0; attempt < STARTS * bench.effort(); attempt++) {
            double[] start = attempt == 0 && warm.isPresent() ? warm.get() : starts.apply(random);
            double[] found =
                    start.length == 0 ? start : descent.from(start, prefix).orElse(null);
            if (found == null) {
                continue;
            }
            for (int bits : Rounding.BITS) {
                Witness witness = Rounding.witness(
                        Arrays.stream(found).map(x -> Rounding.rounded(x, bits)).toArray());
                if (bench.checker().realize(prefix, new Fit(witness)) != null) {
                    return Optional.of(new Found(witness, found));
                }
            }
        }
        return Optional.empty();
    }
}
