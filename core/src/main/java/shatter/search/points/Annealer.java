package shatter.search.points;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import shatter.solve.fit.Domain;
import shatter.solve.fit.LatticePoints;

/**
 * Moves one point at a time, so as to leave fewer labelings missing. A move that loses some is sometimes kept too.
 *
 * <p>Most labelings are never in danger. So a stride of several moves is judged by the watched labelings alone, which are those
 * that are missing or have been lately. Only then are the others reviewed. If too many of those turn out lost, the whole stride is
 * taken back, and they are watched from then on.
 */
final class Annealer {
    /** A move is kept if the missing labelings, plus one, grow by at most the factor U^-TEMPERATURE for a uniform U. */
    private static final double TEMPERATURE = 0.15;

    private static final double SMALLEST_STEP = 0.004;
    private static final double LARGEST_STEP = 0.6;
    private static final int AFRESH_ONE_IN = 20;
    private static final int LEAST_WATCHED = 128;

    /** After a stride has failed, this many more losses are looked for, to be watched. */
    private static final int LESSONS = 8;

    private static final int LONGEST_STRIDE = 4096;

    private final FitTable table;
    private final Domain domain;
    private final RandomGenerator random;

    /** It includes every missing place. The latest to be lost come last. */
    private final Set<Integer> watched = new LinkedHashSet<>();

    private double strideLength = 2;

    /** So far. */
    long moves;

    /** @param table all counted */
    Annealer(FitTable table, Domain domain, int[] watched, RandomGenerator random) {
        this.table = table;
        this.domain = domain;
        this.random = random;
        Arrays.stream(watched).forEach(this.watched::add);
        IntStream.range(0, table.places()).filter(table::isMissing).forEach(this.watched::add);
    }

    int[] watched() {
        return watched.stream().mapToInt(Integer::intValue).toArray();
    }

    /**
     * The table is whole afterwards, whenever it is told to stop.
     *
     * @param best a stride ends early if it seems to leave fewer missing
     */
    void stride(int best, BooleanSupplier stop) {
        FitTable.Mark start = table.mark();
        int[] order = watched();
        int moved = 0;
        for (int tried = 0; tried < strideLength && table.missing() >= Math.max(1, best); tried++) {
            if (stop.getAsBoolean()) {
                table.undo(start);
                return;
            }
            int point = random.nextInt(table.lattice().size());
            moved |= move(point, order, stop) ? 1 << point : 0;
        }
        if (moved == 0 || reviewTheRest(moved, start, order, stop)) {
            strideLength = Math.min(LONGEST_STRIDE, 1.25 * strideLength);
        } else {
            table.undo(start);
            strideLength = Math.max(1, strideLength / 1.5);
        }
        table.commit();
        int room = LEAST_WATCHED + 4 * table.missing();
        for (Iterator<Integer> oldest = watched.iterator(); watched.size() > room && oldest.hasNext(); ) {
            if (!table.isMissing(oldest.next())) {
                oldest.remove();
            }
        }
    }

    private int allowed() {
        return (int) Math.min(
                table.places(), (table.missing() + 1) * StrictMath.pow(1 - random.nextDouble(), -TEMPERATURE) - 1);
    }

    /** Whether the move was kept. The watched are reviewed in a random order, and a hopeless move is dropped early. */
    private boolean move(int point, int[] order, BooleanSupplier stop) {
        moves++;
        FitTable.Mark before = table.mark();
        int allowed = allowed();
        if (!table.moveTo(table.lattice().with(point, proposal(point)))) {
            return true;
        }
        int untriedMissing = before.missing();
        int changes = 0;
        for (int k = 0; k < order.length; k++) {
            int other = random.nextInt(k, order.length);
            int place = order[other];
            order[other] = order[k];
            order[k] = place;
            boolean wasMissing = table.isMissing(place);
            if (!review(place, 1 << point, before)) {
                continue;
            }
            untriedMissing -= wasMissing ? 1 : 0;
            changes += wasMissing == table.isMissing(place) ? 0 : 1;
            double hope = Math.min(untriedMissing, 1.5 * Math.sqrt(changes));
            if (table.missing() - hope > allowed || stop.getAsBoolean()) {
                table.undo(before);
                return false;
            }
        }
        if (table.missing() > allowed) {
            table.undo(before);
            return false;
        }
        return true;
    }

    /** As the table does. A place that is lost becomes the latest of the watched. */
    private boolean review(int place, int moved, FitTable.Mark since) {
        int missing = table.missing();
        boolean sought = table.review(place, moved, since);
        if (table.missing() > missing) {
            watched.remove(place);
            watched.add(place);
        }
        return sought;
    }

    private boolean reviewTheRest(int moved, FitTable.Mark start, int[] reviewed, BooleanSupplier stop) {
        int allowed = Math.max(start.missing(), allowed());
        BitSet done = new BitSet(table.places());
        Arrays.stream(reviewed).forEach(done::set);
        for (int place = done.nextClearBit(0); place < table.places(); place = done.nextClearBit(place + 1)) {
            if (review(place, moved, start) && (table.missing() > allowed + LESSONS || stop.getAsBoolean())) {
                return false;
            }
        }
        return table.missing() <= allowed;
    }

    private int[] proposal(int point) {
        LatticePoints lattice = table.lattice();
        if (random.nextInt(AFRESH_ONE_IN) == 0) {
            return Lattices.anyPlace(lattice, domain, random);
        }
        int[] place = lattice.point(point);
        double least = Math.max(SMALLEST_STEP, 1.0 / lattice.radius());
        double scale = least * StrictMath.pow(Math.max(1, LARGEST_STEP / least), random.nextDouble());
        // In many dimensions, as for sequences, a step along all axes at once seldom helps.
        int only = place.length > 3 && random.nextBoolean() ? random.nextInt(place.length) : -1;
        for (int axis = 0; axis < place.length; axis++) {
            if (only < 0 || axis == only) {
                double step = random.nextGaussian() * (only < 0 ? scale : Math.sqrt(scale));
                place[axis] = domain.moved(place[axis], step, lattice.radius());
            }
        }
        return place;
    }
}
