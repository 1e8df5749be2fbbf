package shatter.solve.order;

import java.util.Arrays;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.leaves.Prefix;
import shatter.leaves.Ranks;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.space.Points;

/** The bounding box of the ones is the only box worth trying. */
public final class BoxSolver extends OrderSolver {
    private final Points points;
    private final Ranks ranks;

    public BoxSolver(Points points) {
        this.points = points;
        this.ranks = new Ranks(points);
    }

    @Override
    Proposal among(Prefix prefix, int[] chosen) {
        int n = points.dimension();
        // The ones that are lowest on each axis, then those that are highest.
        int[] ends = new int[2 * n];
        Arrays.fill(ends, -1);
        for (int i : chosen) {
            for (int j = 0; j < n && prefix.get(i); j++) {
                ends[j] = ends[j] < 0 || ranks.at(i, j) < ranks.at(ends[j], j) ? i : ends[j];
                ends[n + j] = ends[n + j] < 0 || ranks.at(i, j) > ranks.at(ends[n + j], j) ? i : ends[n + j];
            }
        }
        if (ends[0] < 0) {
            return new Fit(new Witness(Lists.of(2 * n, j -> j < n ? Rational.ONE : Rational.ZERO)));
        }
        for (int k = chosen.length - 1; k >= 0; k--) {
            int i = chosen[k];
            if (!prefix.get(i) && isInside(i, ends)) {
                return new Refutation.Obstacle(IntStream.concat(Arrays.stream(ends), IntStream.of(i))
                        .distinct()
                        .boxed()
                        .toList());
            }
        }
        return new Fit(new Witness(Lists.of(2 * n, j -> points.get(ends[j]).get(j % n))));
    }

    private boolean isInside(int point, int[] ends) {
        int n = ends.length / 2;
        for (int j = 0; j < n; j++) {
            if (ranks.at(point, j) < ranks.at(ends[j], j) || ranks.at(point, j) > ranks.at(ends[n + j], j)) {
                return false;
            }
        }
        return true;
    }
}
