package shatter.theory;

import java.util.Arrays;
import java.util.Optional;
import shatter.bound.Bound;
import shatter.leaves.PartialLabels;
import shatter.leaves.Slabs;
import shatter.model.Intervals;
import shatter.space.Points;

/** Unions of intervals. */
record IntervalTheory(Intervals model) implements OrderTheory {
    /**
     * Once the runs of ones use up all intervals, another label within a run of equal labels would start one more. So would a
     * one beyond a zero that is outermost.
     */
    @Override
    public Optional<Implication> implication(Points points) {
        Slabs slabs = new Slabs(points);
        return Optional.of((labels, chosen) -> {
            int ones = 0;
            for (int point : chosen) {
                ones += labels.get(point) ? 1 : 0;
            }
            return ones < model.count() ? chosen : fillRuns(slabs, labels, chosen);
        });
    }

    private int[] fillRuns(Slabs slabs, PartialLabels labels, int[] chosen) {
        // The rank in the high half, and the point in the low.
        long[] sorted = new long[chosen.length];
        Arrays.setAll(sorted, k -> (long) slabs.ranks().at(chosen[k], 0) << 32 | chosen[k]);
        Arrays.sort(sorted);
        // The first and the last point of each run.
        int[] ends = new int[2 * sorted.length];
        int size = 0;
        int runs = 0;
        for (long each : sorted) {
            int point = (int) each;
            if (size == 0 || labels.get(point) != labels.get(ends[size - 1])) {
                ends[size] = point;
                size += 2;
                runs += labels.get(point) ? 1 : 0;
            }
            ends[size - 1] = point;
        }
        if (runs < model.count()) {
            return chosen;
        }
        for (int k = 0; k < size; k += 2) {
            boolean one = labels.get(ends[k]);
            long[] run = slabs.all();
            slabs.narrow(
                    run,
                    0,
                    k == 0 && !one ? 0 : slabs.ranks().at(ends[k], 0),
                    k == size - 2 && !one ? slabs.top() : slabs.ranks().at(ends[k + 1], 0));
            labels.setAll(run, one);
        }
        return Arrays.copyOf(ends, size);
    }

    @Override
    public Optional<Bound> exactDimension(int dimension) {
        return Optional.of(Bound.of(2L * model.count(), "the number of faces", "2k"));
    }
}
