package shatter.search;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.function.BooleanSupplier;
import shatter.Lists;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.theory.Theory;

/**
 * A guess at how many realizable labelings some ranges of a search's tree hold. No result depends on it.
 *
 * <p>It follows a crowd of live prefixes down the tree. Whenever they have multiplied past the crowd's width, an evenly
 * spaced sample of them goes on, and each then stands for those that were dropped. So the guess is right on average, and
 * costs about as much as walking that many paths. One path at a time would be right on average too, but in a deep tree
 * nearly every path is far off.
 */
final class TreeSizeEstimate {
    private TreeSizeEstimate() {}

    /**
     * Takes over the job's solver until it returns.
     *
     * @param stop ends it on the way. The rest of the growth is then taken from the class's bound.
     */
    static double of(SearchJob job, List<Range> ranges, int width, long seed, BooleanSupplier stop) {
        Problem problem = job.problem();
        Random random = new Random(seed);
        List<Range> crowd = ranges;
        double weight = job.labelings().areMirrored() ? 2 : 1;
        int step = 1;
        for (int depth = 0; depth < problem.labels() && !crowd.isEmpty(); ) {
            int horizon = Math.min(problem.labels(), depth + step);
            List<Range> live = job.live(crowd, horizon, stop).orElse(null);
            if (live == null) {
                return weight * crowd.size() * growth(problem, Math.max(1, depth));
            }
            // The step is kept at what about doubles the crowd. Each step starts from the root, so few are best.
            double gain = (double) live.size() / crowd.size();
            step = gain > 3 ? (step + 1) / 2 : gain < 1.5 ? Math.min(2 * step, 1 + horizon / 3) : step;
            depth = horizon;
            crowd = thinned(live, width, random);
            weight *= crowd.isEmpty() ? 1 : (double) live.size() / crowd.size();
        }
        return weight * crowd.size();
    }

    /** The factor by which the bound on the labelings grows, from some of the points to all. */
    private static double growth(Problem problem, int from) {
        BigInteger all = Theory.labelingBound(problem, problem.labels()).value().orElseThrow();
        return all.shiftLeft(10)
                        .divide(Theory.labelingBound(problem, from).value().orElseThrow())
                        .doubleValue()
                / 1024;
    }

    private static List<Range> thinned(List<Range> live, int width, Random random) {
        if (live.size() <= width) {
            return live;
        }
        double offset = random.nextDouble();
        return Lists.of(width, i -> live.get((int) ((i + offset) * live.size() / width)));
    }
}
