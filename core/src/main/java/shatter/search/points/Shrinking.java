package shatter.search.points;

import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import shatter.search.Stopwatch;
import shatter.solve.fit.Domain;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.LatticePoints;

/**
 * Makes the coordinates of a shattered set small: it rounds them to a coarser lattice, and anneals there until nothing is missing
 * again. A failure makes the next try less bold.
 */
record Shrinking(SearchSpace searchSpace, Position shattered, long seed, double seconds) {
    private static final int MOVES = 400;
    private static final int FAILURES = 60;

    Position run() {
        BooleanSupplier late = Stopwatch.after(seconds);
        Fitter fitter = searchSpace.fitter();
        Domain domain = fitter.domain();
        RandomGenerator random = new SplittableRandom(seed);
        FitTable best = FitTable.unpack(fitter, shattered, random);
        Position smallest = shattered;
        LatticePoints coarsest = Lattices.coarsest(best.lattice());
        double factor = 0.1;
        for (int failures = 0; failures < FAILURES && smallest.lattice().largest() > 1 && !late.getAsBoolean(); ) {
            LatticePoints lattice = best.lattice();
            int largest = lattice.largest();
            int aim = (int) Math.max(1, Math.min(largest - 1, largest * factor));
            LatticePoints next = coarsest.largest() < largest && failures == 0
                    ? coarsest
                    : random.nextInt(4) < (fitter.refitsEasily() ? 3 : Math.min(1, failures))
                            ? Lattices.spread(lattice, aim, domain, random)
                            : Lattices.rounded(
                                    lattice, (int) Math.max(1, (long) aim * lattice.radius() / largest), domain);
            FitTable table = best.carriedTo(next);
            table.fill(8 + table.places() / 256, late);
            int[] watched = smallest.watched();
            if (table.isCounted() && table.missing() > 0) {
                Annealer annealer = new Annealer(table, domain, watched, random);
                while (table.missing() > 0 && annealer.moves < MOVES * (1L + failures) && !late.getAsBoolean()) {
                    annealer.stride(0, late);
                }
                watched = annealer.watched();
            }
            if (table.isCounted() && table.missing() == 0 && table.lattice().largest() < largest) {
                best = table;
                smallest = table.pack(watched);
                factor = Math.max(0.25, factor * StrictMath.pow(factor, 0.25));
                failures = 0;
            } else {
                factor = Math.min(0.9, Math.sqrt(factor));
                failures++;
            }
        }
        return smallest;
    }
}
