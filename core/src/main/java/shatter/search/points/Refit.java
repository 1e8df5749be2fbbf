package shatter.search.points;

import java.io.Serializable;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.LatticePoints;
import shatter.space.Labeling;

/**
 * Finds the fits of given points again. It counts steps and has a fixed seed, so it finds the same on any machine.
 *
 * @param known labelings that need no fit
 * @param mostEffort what a labeling may get at last, after lesser efforts have failed
 */
public record Refit(SearchSpace searchSpace, LatticePoints lattice, Set<Integer> known, int mostEffort)
        implements Serializable {
    public Position run() {
        return run(() -> false);
    }

    Position run(BooleanSupplier stop) {
        return table(stop).pack(new int[0]);
    }

    private FitTable table(BooleanSupplier stop) {
        Fitter fitter = searchSpace.fitter();
        FitTable table = new FitTable(fitter, lattice, new SplittableRandom(0));
        table.fill(Integer.MAX_VALUE, stop);
        boolean mirrored = fitter.complement().isPresent();
        for (int effort = 2; effort <= mostEffort && table.isCounted(); effort *= 2) {
            for (int place = 0; place < table.places() && !stop.getAsBoolean(); place++) {
                boolean wanted = !known.contains(place) || (mirrored && !known.contains(place ^ lattice.all()));
                if (table.isMissing(place) && wanted) {
                    table.insist(place, effort);
                }
            }
        }
        return table;
    }

    /** The labelings that {@link #run} finds no fit for. */
    public Set<Integer> missing() {
        FitTable table = table(() -> false);
        return Set.copyOf(Lists.where(lattice.all() + 1, labels -> table.fit(labels) == null));
    }

    /** A labeling as a search has it. */
    public static int bits(Labeling labeling) {
        return IntStream.range(0, labeling.size())
                .map(point -> labeling.get(point) ? 1 << point : 0)
                .sum();
    }
}
