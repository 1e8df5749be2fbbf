package shatter.search.points;

import java.io.Serializable;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.search.Stopwatch;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.LatticePoints;

/**
 * One of the searches that run side by side, for one round. It anneals until no labeling is missing, adds a point, and goes on.
 * When it has got nowhere for long, it drops some points and climbs again.
 */
final class Climber {
    private static final int PLACES_TRIED = 24;
    private static final int LABELINGS_TRIED = 48;
    private static final int PATIENCE = 2000;

    /**
     * Where a search stands between rounds.
     *
     * @param position null before the first point
     * @param ahead points to take, in order, for as long as the search has fewer and has dropped none
     * @param fewest the fewest places missing at this size, since it was reached
     * @param patience the moves left before it drops points, unless it does better
     */
    record Trail(@Nullable Position position, @Nullable LatticePoints ahead, int fewest, long patience)
            implements Serializable {
        static Trail from(@Nullable Position position, @Nullable LatticePoints ahead) {
            return new Trail(position, ahead, Integer.MAX_VALUE, PATIENCE);
        }
    }

    /**
     * @param record the size of the largest set known to be shattered
     * @param toBeat the fewest labelings known to be missing with one point more
     * @param room how many numbers of fits may come back in the trail
     */
    record Task(Trail trail, int record, int toBeat, int goal, long seed, double seconds, long room)
            implements Serializable {}

    /**
     * @param shattered a set larger than the record, with all its fits
     * @param closest the best try at one point more than the record or than that set, if it beats what was known
     * @param setUp the seconds spent in finding fits again
     */
    record Report(
            Trail trail,
            @Nullable Position shattered,
            @Nullable Position closest,
            long moves,
            double seconds,
            double setUp)
            implements Serializable {}

    private final Task task;
    private final Fitter fitter;
    private final RandomGenerator random;
    private final Stopwatch clock = new Stopwatch();
    private FitTable table;
    private int[] watched;
    private @Nullable LatticePoints ahead;
    private int fewest;
    private long patience;
    private long moves;
    private int record;
    private int toBeat;
    private @Nullable Position shattered;
    private @Nullable Position closest;

    Climber(SearchSpace searchSpace, Task task) {
        this.task = task;
        fitter = searchSpace.fitter();
        random = new SplittableRandom(task.seed);
        ahead = task.trail.ahead;
        fewest = task.trail.fewest;
        patience = task.trail.patience;
        record = task.record;
        toBeat = task.toBeat;
        Position position = task.trail.position;
        watched = position == null ? new int[0] : position.watched();
        table = position == null
                ? new FitTable(fitter, firstPoint(searchSpace.dimension()), random)
                : FitTable.unpack(fitter, position, random);
    }

    private LatticePoints firstPoint(int dimension) {
        LatticePoints none = new LatticePoints(fitter.domain().fineRadius(), dimension, new int[0]);
        return ahead == null
                ? none.with(0, Lattices.anyPlace(none, fitter.domain(), random))
                : ahead.only(IntStream.of(0));
    }

    private boolean isLate() {
        return clock.seconds() > task.seconds;
    }

    Report climb() {
        table.fill(Integer.MAX_VALUE, this::isLate);
        double setUp = clock.seconds();
        while (table.isCounted() && record < task.goal) {
            anneal();
            if (table.missing() == 0 && table.lattice().size() > record) {
                shattered = table.pack(watched);
                record = shattered.size();
                closest = null;
                toBeat = Integer.MAX_VALUE;
            }
            if (record >= task.goal || isLate()) {
                break;
            }
            table = table.missing() == 0 ? table.carriedTo(grown()) : new FitTable(fitter, dropped(), random);
            watched = new int[0];
            fewest = Integer.MAX_VALUE;
            table.fill(Integer.MAX_VALUE, this::isLate);
        }
        return new Report(
                new Trail(table.pack(watched).within(task.room), ahead, fewest, patience),
                shattered,
                closest == null ? null : closest.within(task.room),
                moves,
                clock.seconds(),
                setUp);
    }

    private void anneal() {
        Annealer annealer = new Annealer(table, fitter.domain(), watched, random);
        while (table.missing() > 0) {
            if (table.missing() < fewest) {
                fewest = table.missing();
                // Nobody knows how long to wait, so each doubling of the wait gets as much time in all.
                patience = Math.max(
                        patience, (long) PATIENCE << Math.min(12, Long.numberOfTrailingZeros(random.nextLong())));
                noteIfClosest(annealer);
            }
            if (patience <= 0 || isLate()) {
                break;
            }
            long before = annealer.moves;
            annealer.stride(fewest, this::isLate);
            patience -= annealer.moves - before;
        }
        moves += annealer.moves;
        watched = annealer.watched();
    }

    private void noteIfClosest(Annealer annealer) {
        int size = table.lattice().size();
        long labelings = (long) table.missing() * (1 << size) / table.places();
        if (size == record + 1 && labelings < toBeat) {
            closest = table.pack(annealer.watched());
            toBeat = closest.missing();
        }
    }

    /** With one more point: the next of those given, or the best of a few on a sample of the labelings. */
    private LatticePoints grown() {
        LatticePoints lattice = table.lattice();
        if (ahead != null && lattice.size() < ahead.size()) {
            return lattice.with(lattice.size(), ahead.point(lattice.size()));
        }
        int[] sample = random.ints(Math.min(LABELINGS_TRIED, table.places()), 0, 2 << lattice.size())
                .toArray();
        LatticePoints best = null;
        int least = Integer.MAX_VALUE;
        for (int tried = 0; best == null || (tried < PLACES_TRIED && least > 0); tried++) {
            LatticePoints more = lattice.with(lattice.size(), Lattices.anyPlace(lattice, fitter.domain(), random));
            int missing = table.missingWith(more, sample, least - 1, this::isLate);
            if (best == null || (missing < least && !isLate())) {
                best = more;
                least = missing;
            }
        }
        return best;
    }

    /** A random part of the points: often all but one or two, and sometimes just one. */
    private LatticePoints dropped() {
        ahead = null;
        patience = 0;
        LatticePoints lattice = table.lattice();
        int kept = Math.max(1, lattice.size() - 1 - random.nextInt(random.nextBoolean() ? 3 : lattice.size()));
        return lattice.only(random.ints(0, lattice.size()).distinct().limit(kept));
    }
}
