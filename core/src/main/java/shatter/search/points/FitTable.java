package shatter.search.points;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.model.Witness;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.LatticePoints;

/**
 * A fit for each labeling of some points, where one is known. When the points move, only the fits that break are sought again,
 * and a move can be taken back. If the fitter has complements, the table has only the labelings that give the last point 0.
 */
final class FitTable {
    private final Fitter fitter;
    private final @Nullable UnaryOperator<double[]> complement;
    private RandomGenerator random;
    private final double[] @Nullable [] fits;

    /** Here a fit is only a lead, and null means that nothing has been tried. Elsewhere null means missing. */
    private final BitSet unsure = new BitSet();

    private final List<Change> log = new ArrayList<>();

    private LatticePoints lattice;
    private Fitter.Placed placed;
    private int missing;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Change(int place, double @Nullable [] fit) {}

    /** A moment that the table can go back to. */
    record Mark(int changes, LatticePoints lattice, Fitter.Placed placed, int missing) {}

    FitTable(Fitter fitter, LatticePoints lattice, RandomGenerator random) {
        this.fitter = fitter;
        this.complement = fitter.complement().orElse(null);
        this.random = random;
        this.lattice = lattice;
        this.placed = fitter.at(lattice);
        fits = new double[1 << (lattice.size() - (complement == null ? 0 : 1))][];
        unsure.set(0, fits.length);
    }

    static FitTable unpack(Fitter fitter, Position position, RandomGenerator random) {
        FitTable table = new FitTable(fitter, position.lattice(), random);
        table.unsure.and(position.unsure());
        for (int place = 0; place < table.fits.length; place++) {
            table.fits[place] = position.fits()[place];
            table.missing += table.isMissing(place) ? 1 : 0;
        }
        return table;
    }

    Position pack(int[] watched) {
        int count = complement == null ? missing : 2 * missing;
        return new Position(
                lattice, fits.clone(), (BitSet) unsure.clone(), watched, isCounted() ? count : Integer.MAX_VALUE);
    }

    /** A table for other points, whose leads are these fits. The points that both have should be near each other. */
    FitTable carriedTo(LatticePoints others) {
        FitTable table = new FitTable(fitter, others, random);
        for (int place = 0; place < table.fits.length; place++) {
            table.fits[place] = fit(place & lattice.all());
        }
        return table;
    }

    LatticePoints lattice() {
        return lattice;
    }

    int places() {
        return fits.length;
    }

    /** Among the places of the table. */
    int missing() {
        return missing;
    }

    boolean isCounted() {
        return unsure.isEmpty();
    }

    boolean isMissing(int place) {
        return fits[place] == null && !unsure.get(place);
    }

    /** For any labeling, whether or not it has a place. */
    double @Nullable [] fit(int labels) {
        if (labels < fits.length) {
            return fits[labels];
        }
        double[] other = fits[labels ^ lattice.all()];
        return other == null ? null : requireNonNull(complement).apply(other);
    }

    Stream<Witness> witnesses(int labels) {
        return Stream.ofNullable(fit(labels)).flatMap(fit -> placed.witnesses(fit, labels));
    }

    /** Seeks the fits that have not been tried, until all are, or too many are missing, or it is told to stop. */
    void fill(int allowed, BooleanSupplier stop) {
        // An odd stride visits every place, and gives a fair sample early.
        int stride = (int) (0.618 * fits.length) | 1;
        for (int k = 0; k < fits.length && missing <= allowed; k++) {
            int place = (k * stride) & (fits.length - 1);
            if (unsure.get(place)) {
                if (stop.getAsBoolean()) {
                    return;
                }
                double[] lead = fits[place];
                if (lead == null || !placed.gives(lead, place, lattice.all())) {
                    fits[place] = placed.find(place, leads(place), 1);
                }
                missing += fits[place] == null ? 1 : 0;
                unsure.clear(place);
            }
        }
    }

    /** Seeks a missing fit with more effort. Its random numbers do not depend on which other places were insisted on. */
    void insist(int place, int effort) {
        random = new SplittableRandom((long) effort << 32 | place);
        fits[place] = placed.find(place, leads(place), effort);
        missing -= fits[place] == null ? 0 : 1;
    }

    /** How many of some labelings of these points and one more have no fit. It stops once they are more than allowed. */
    int missingWith(LatticePoints more, int[] labelings, int allowed, BooleanSupplier stop) {
        Fitter.Placed there = fitter.at(more);
        int count = 0;
        for (int k = 0; k < labelings.length && count <= allowed && !stop.getAsBoolean(); k++) {
            int known = labelings[k] & lattice.all();
            double[] lead = fit(known);
            boolean found = (lead != null && there.gives(lead, labelings[k], more.all()))
                    || there.find(labelings[k], leads(known), 1) != null;
            count += found ? 0 : 1;
        }
        return count;
    }

    Mark mark() {
        return new Mark(log.size(), lattice, placed, missing);
    }

    void undo(Mark mark) {
        while (log.size() > mark.changes) {
            Change change = log.remove(log.size() - 1);
            fits[change.place] = change.fit;
        }
        lattice = mark.lattice;
        placed = mark.placed;
        missing = mark.missing;
    }

    /** Gives up all marks. */
    void commit() {
        log.clear();
    }

    /** Moves the points and leaves the fits as they are. Returns whether any may need {@link #review}. */
    boolean moveTo(LatticePoints others) {
        Fitter.Placed before = placed;
        lattice = others;
        placed = fitter.at(others);
        return !placed.isLike(before);
    }

    /** Brings a place up to date, which was so at the mark, and returns whether a fit was sought. Only the points {@code moved} differ since then. */
    boolean review(int place, int moved, Mark since) {
        double[] old = fits[place];
        if (old != null && placed.gives(old, place, moved)) {
            return false;
        }
        double[] found =
                old == null ? placed.findAgain(place, leads(place), since.placed) : placed.find(place, leads(place), 1);
        if (old != null || found != null) {
            log.add(new Change(place, old));
            fits[place] = found;
            missing += (found == null ? 1 : 0) - (old == null ? 1 : 0);
        }
        return true;
    }

    private Fitter.Leads leads(int labels) {
        return new Fitter.Leads(number -> number == 0 && fit(labels) != null ? fit(labels) : neighbour(labels), random);
    }

    private double @Nullable [] neighbour(int labels) {
        double[] lead = null;
        for (int tries = 0; lead == null && tries < lattice.size(); tries++) {
            lead = fit(labels ^ (1 << random.nextInt(lattice.size())));
        }
        return lead;
    }
}
