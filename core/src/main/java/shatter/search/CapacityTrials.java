package shatter.search;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.leaves.Branch;
import shatter.leaves.Sample;
import shatter.model.Problem;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.tally.Trial;
import shatter.verify.Counts;

/**
 * The trials of a capacity curve. A trial puts the points, or the groups, in a random order and gives them random labels. Its
 * first s are then a uniform labeling of a uniform subset of size s, so one trial serves every size, and a bisection settles them
 * all. A solver that goes on from its last witness takes them in order instead. A trial depends on the seed and its number alone, whatever sizes are asked for.
 * Trials share nothing, so they are independent.
 *
 * @param balanced whether the labels alternate, from a random first one. The order is random, so each prefix is then a uniform
 *     balanced labeling of a uniform subset.
 */
public record CapacityTrials(Problem pool, boolean balanced, Budget budget) {

    /** The first so many points or groups of a trial. */
    Problem subset(long trial, int size) {
        long seed =
                new Sample(1, ~budget.seed()).draw(trial, Long.SIZE).toNumber().longValue();
        Problem some = pool.on(new Random(seed)
                .ints(0, pool.labels())
                .distinct()
                .limit(size)
                .boxed()
                .toList());
        if (some.model().linear().isPresent() || some.model().margin().isPresent()) {
            return some;
        }
        // The other classes ask for an exact coordinate again and again, which a row of doubles would make anew each
        // time.
        Points exact = new Points(Lists.map(some.points().rows(), List::copyOf));
        return new Problem(some.model(), exact, some.groups(), false);
    }

    Labeling labeling(long trial, int size) {
        Labeling random = new Sample(1, budget.seed()).draw(trial, SearchJob.MAX_POINTS);
        return Labeling.of(size, i -> balanced ? random.get(0) == (i % 2 == 0) : random.get(i));
    }

    /** Throws an {@link InputException} if the class's solver cannot take subsets of this size. */
    public void requireRoom(int size) {
        if (size > pool.labels()) {
            throw new InputException(
                    "there is no subset of size %,d among %s",
                    size, Text.count(pool.labels(), pool.scope().noun()));
        }
        SearchJob.requireFew(size, pool.groups() != null);
        new Decider(subset(0, size), budget).solver().requireRoom();
    }

    /**
     * The outcome of one trial at each size.
     *
     * @param sizes ascending
     */
    public List<Counts> run(long number, List<Integer> sizes) {
        if (sizes.size() > 1 && !pool.model().isHereditary()) {
            // With a tail, more points may have a larger margin, so each size is a question of its own.
            return sizes.stream().map(size -> run(number, List.of(size)).get(0)).toList();
        }
        int largest = sizes.get(sizes.size() - 1);
        Problem problem = subset(number, largest);
        Labeling labeling = labeling(number, largest);
        Trial trial = new Trial(problem, labeling);
        Decider decider = new Decider(problem, budget);
        decider.solver().requireRoom();
        Set<Integer> tried = new HashSet<>();
        IntFunction<Counts> decided = index -> {
            int size = sizes.get(index);
            if (trial.at(size).undecided().signum() > 0 && tried.add(size)) {
                Branch prefix = Branch.of(labeling);
                prefix.turn(size - 1, labeling.get(size - 1));
                Optional.ofNullable(decider.solve(prefix, 0)).ifPresent(trial::add);
            }
            return trial.at(size);
        };
        IntPredicate impossible = index -> decided.apply(index).impossible().signum() > 0;
        IntPredicate unrealized = index -> decided.apply(index).realized().signum() == 0;
        int lost = decider.solver().goesOn()
                ? IntStream.range(0, sizes.size())
                        .filter(unrealized)
                        .findFirst()
                        .orElse(sizes.size())
                : first(0, sizes.size(), unrealized);
        // A solver that gave up on some labels may still refute more of them.
        if (lost < sizes.size() && !impossible.test(lost) && impossible.test(sizes.size() - 1)) {
            first(lost + 1, sizes.size() - 1, impossible);
        }
        return sizes.stream().map(trial::at).toList();
    }

    /** By bisection, the first index from which on the test holds, or else the end. */
    private static int first(int from, int end, IntPredicate test) {
        int low = from;
        for (int high = end; low < high; ) {
            int middle = (low + high) >>> 1;
            if (test.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
