package shatter.theory;

import java.util.Arrays;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.leaves.PartialLabels;
import shatter.leaves.Ranks;
import shatter.leaves.Slabs;
import shatter.model.Box;
import shatter.space.Points;

/** One box. */
record BoxTheory(Box model) implements OrderTheory {
    /** The ones' bounding box is all ones. A point is a zero if the bounding box of it and the ones holds a zero. */
    @Override
    public Optional<Implication> implication(Points points) {
        Slabs slabs = new Slabs(points);
        int n = points.dimension();
        return Optional.of((labels, chosen) -> fill(slabs, n, labels, chosen));
    }

    private static int[] fill(Slabs slabs, int n, PartialLabels labels, int[] chosen) {
        Ranks ranks = slabs.ranks();
        int[] low = new int[n];
        int[] high = new int[n];
        Arrays.fill(low, slabs.top());
        for (int point : chosen) {
            for (int j = 0; j < n && labels.get(point); j++) {
                low[j] = Math.min(low[j], ranks.at(point, j));
                high[j] = Math.max(high[j], ranks.at(point, j));
            }
        }
        long[] ones = slabs.all();
        for (int j = 0; j < n; j++) {
            slabs.narrow(ones, j, low[j], high[j]);
        }
        labels.setAll(ones, true);
        long[] zeros = new long[ones.length];
        int[] telling = new int[chosen.length];
        int first = chosen.length;
        // The later zeros lie nearer, and often make earlier ones needless.
        for (int k = chosen.length - 1; k >= 0; k--) {
            int point = chosen[k];
            boolean tells = false;
            if (labels.get(point)) {
                for (int j = 0; j < n; j++) {
                    tells |= ranks.at(point, j) == low[j] || ranks.at(point, j) == high[j];
                }
            } else if ((zeros[point >> 6] >>> point & 1) == 0) {
                tells = true;
                long[] beyond = slabs.all();
                for (int j = 0; j < n; j++) {
                    int rank = ranks.at(point, j);
                    slabs.narrow(beyond, j, rank > high[j] ? rank : 0, rank < low[j] ? rank : slabs.top());
                }
                for (int w = 0; w < zeros.length; w++) {
                    zeros[w] |= beyond[w];
                }
            }
            if (tells) {
                telling[--first] = point;
            }
        }
        labels.setAll(zeros, false);
        return Arrays.copyOfRange(telling, first, chosen.length);
    }

    @Override
    public Optional<Bound> exactDimension(int dimension) {
        return Optional.of(Bound.of(2L * dimension, "the number of faces", "2n"));
    }
}
