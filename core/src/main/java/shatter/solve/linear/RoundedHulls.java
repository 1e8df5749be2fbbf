package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.proof.Proposal;
import shatter.solve.margin.Candidate;
import shatter.solve.margin.HullSolver;

/**
 * Asks a {@link HullSolver} for the nearest points of the two labels' hulls, and stops it once they are clearly farther apart than
 * the rounding, or within it in every column. That is much the quickest way with many features, but it can miss both. It
 * works on orthonormal combinations of the columns that stand above the noise, so that correlated ones are no harder.
 */
final class RoundedHulls {
    /** How often the checker may refuse what one labeling's search finds. */
    private static final int TRIES = 3;

    /** Gives a proposal that the checker accepts for the labeling of this index, or null. */
    interface Attempt extends BiFunction<Integer, double[], @Nullable Proposal> {}

    private final RoundedRows data;
    private final double[] mean;
    private final Orthogonal orthogonal;
    private final HullSolver hulls;

    /** @param data whose first feature is the constant */
    RoundedHulls(RoundedRows data) {
        this.data = data;
        mean = new double[data.width() - 1];
        int size = data.rows.length;
        double[][] columns = Arrays.copyOfRange(Dense.transposed(data.rows, data.width()), 1, data.width());
        for (int j = 0; j < mean.length; j++) {
            double[] column = columns[j];
            double centre = Arrays.stream(column).sum() / size;
            Arrays.setAll(column, i -> column[i] - centre);
            mean[j] = centre;
        }
        orthogonal = data.aboveNoise(columns);
        double[][] rows = orthogonal.taken.isEmpty() ? new double[size][1] : orthogonal.rows(size);
        hulls = new HullSolver(rows, true);
    }

    /** For each labeling, what an attempt gave, or null. */
    List<@Nullable Proposal> solve(List<int[]> labelings, Attempt withWeights, Attempt withShares) {
        @Nullable Proposal[] found = new Proposal[labelings.size()];
        int[] tries = new int[found.length];
        hulls.solve(labelings, 0, (k, candidate) -> {
            double[] weights = candidate.low() > 0 ? weights(candidate) : null;
            if (weights != null
                    && candidate.low()
                            > Dense.dot(
                                    data.radii,
                                    Arrays.stream(weights).map(Math::abs).toArray())) {
                found[k] = withWeights.apply(k, weights);
            } else if (meet(candidate)) {
                found[k] = withShares.apply(k, candidate.shares());
            } else {
                return false;
            }
            return found[k] != null || ++tries[k] == TRIES;
        });
        return Arrays.asList(found);
    }

    /** No column is longer than twice the root of the number of rows, which bounds what a difference on the axes means for it. */
    private boolean meet(Candidate candidate) {
        return Dense.length(candidate.difference()) * Math.sqrt(data.rows.length) < data.finest;
    }

    private double[] weights(Candidate candidate) {
        double[] direction = orthogonal.onAllColumns(candidate.direction(), mean.length);
        double[] weights = new double[data.width()];
        weights[0] = (candidate.bias() - Dense.dot(direction, mean)) / data.rows[0][0];
        System.arraycopy(direction, 0, weights, 1, mean.length);
        return weights;
    }
}
