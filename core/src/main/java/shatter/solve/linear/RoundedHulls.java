package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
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
        double[][] columns = new double[mean.length][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < mean.length; j++) {
                columns[j][i] = data.rows[i][j + 1];
                mean[j] += columns[j][i] / size;
            }
        }
        for (int j = 0; j < mean.length; j++) {
            for (int i = 0; i < size; i++) {
                columns[j][i] -= mean[j];
            }
        }
        orthogonal = data.aboveNoise(columns);
        double[][] rows = new double[size][Math.max(1, orthogonal.axes.size())];
        for (int k = 0; k < orthogonal.axes.size(); k++) {
            double[] axis = orthogonal.axes.get(k);
            for (int i = 0; i < size; i++) {
                rows[i][k] = axis[i];
            }
        }
        hulls = new HullSolver(rows, true);
    }

    /** For each labeling, what an attempt gave, or null. */
    List<@Nullable Proposal> solve(List<int[]> labelings, Attempt withWeights, Attempt withShares) {
        int[] mixed = IntStream.range(0, labelings.size())
                .filter(k -> IntStream.of(1, -1)
                        .allMatch(sign -> IntStream.of(labelings.get(k)).anyMatch(each -> each == sign)))
                .toArray();
        @Nullable Proposal[] found = new Proposal[labelings.size()];
        int[] tries = new int[found.length];
        hulls.solve(Arrays.stream(mixed).mapToObj(labelings::get).toList(), 0, new HullSolver.Goal() {
            @Override
            public boolean isMet(int index, Candidate candidate) {
                int k = mixed[index];
                double[] weights = candidate.low() > 0 ? weights(candidate) : null;
                if (weights != null && candidate.low() > Dense.dot(data.radii, sizes(weights))) {
                    found[k] = withWeights.apply(k, weights);
                } else if (meet(candidate)) {
                    found[k] = withShares.apply(k, candidate.shares());
                } else {
                    return false;
                }
                return found[k] != null || ++tries[k] == TRIES;
            }

            @Override
            public boolean isEager() {
                return true;
            }
        });
        return Arrays.asList(found);
    }

    /** No column is longer than twice the root of the number of rows, which bounds what a difference on the axes means for it. */
    private boolean meet(Candidate candidate) {
        return Math.sqrt(Dense.dot(candidate.difference(), candidate.difference()) * data.rows.length) < data.finest;
    }

    private double[] weights(Candidate candidate) {
        double[] direction = orthogonal.onAllColumns(candidate.direction(), mean.length);
        double[] weights = new double[data.width()];
        weights[0] = (candidate.bias() - Dense.dot(direction, mean)) / data.rows[0][0];
        System.arraycopy(direction, 0, weights, 1, mean.length);
        return weights;
    }

    private static double[] sizes(double[] weights) {
        return Arrays.stream(weights).map(Math::abs).toArray();
    }
}
