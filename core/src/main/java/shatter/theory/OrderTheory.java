package shatter.theory;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import shatter.leaves.Ranks;
import shatter.leaves.Slabs;
import shatter.number.Rational;
import shatter.space.Points;

/** Classes that see only the order of the coordinates, so that whole numbers can stand in for them. */
sealed interface OrderTheory extends Theory permits BoxTheory, IntervalTheory {

    @Override
    default Optional<QuickLabels> quickLabels(Points points) {
        Slabs slabs = new Slabs(points);
        Ranks ranks = slabs.ranks();
        int n = points.dimension();
        return Optional.of(witness -> {
            List<Rational> corners = witness.parameters();
            long[] labels = new long[(points.size() + 63) / 64];
            for (int slot = 0; slot < corners.size(); slot += 2 * n) {
                long[] inside = slabs.all();
                for (int j = 0; j < n; j++) {
                    slabs.narrow(inside, j, ranks.of(j, corners.get(slot + j)), ranks.of(j, corners.get(slot + n + j)));
                }
                Arrays.setAll(labels, w -> labels[w] | inside[w]);
            }
            return labels;
        });
    }
}
