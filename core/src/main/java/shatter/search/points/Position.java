package shatter.search.points;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.solve.fit.LatticePoints;
import shatter.space.Points;

/**
 * Some points, and what a search knows of their labelings, to travel between the driver and the executors. Nobody changes its parts.
 *
 * @param fits by their places in a {@link FitTable}
 * @param unsure the places whose fits have not been tried on these points
 * @param watched the places of the labelings that have been hard to keep, the latest to fail last
 * @param missing how many of all labelings have no fit, or {@link Integer#MAX_VALUE} if that is not known yet. Some of them may
 *     have one that was not found.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Position(LatticePoints lattice, double[] @Nullable [] fits, BitSet unsure, int[] watched, int missing)
        implements Serializable {
    /** More points first, and then fewer labelings missing. */
    static final Comparator<Position> BEST_FIRST =
            Comparator.comparingInt((Position position) -> -position.size()).thenComparingInt(Position::missing);

    public int size() {
        return lattice.size();
    }

    public Points points() {
        return lattice.exact();
    }

    public List<List<Integer>> coordinates() {
        return Lists.of(size(), point -> Lists.of(lattice.dimension(), axis -> lattice.get(point, axis)));
    }

    /** The same with only the watched fits, if all of them are more numbers than may travel. The rest are easy to find again. */
    Position within(long room) {
        if (Arrays.stream(fits)
                        .mapToLong(fit -> fit == null ? 0 : fit.length + 1)
                        .sum()
                <= room) {
            return this;
        }
        double[] @Nullable [] kept = new double[fits.length][];
        BitSet dropped = new BitSet();
        dropped.set(0, fits.length);
        for (int place : watched) {
            kept[place] = fits[place];
            dropped.set(place, unsure.get(place));
        }
        return new Position(lattice, kept, dropped, watched, missing);
    }
}
