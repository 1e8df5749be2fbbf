package shatter.search;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.model.Problem;
import shatter.verify.Counts;

/** Shares {@link CapacityTrials} among the workers, and finds the sizes at which they are worth running. */
public final class CapacitySearch {
    static final int PILOTS = 12;
    /** Pilot trials have numbers of their own, so that choosing the sizes biases no count. */
    private static final long FIRST_PILOT = 1L << 50;

    private static final double TASK_SECONDS = 2;
    private static final int MOST_STEPS = 16;
    /** The curve is shown for this many standard deviations on either side of the mean size at which a trial fails. */
    private static final double REACH = 3;

    /**
     * What some trials add up to.
     *
     * @param counts one for each size
     * @param seconds summed over tasks
     */
    public record Sums(List<Counts> counts, double seconds) implements Serializable {
        public static Sums none(int sizes) {
            return new Sums(Collections.nCopies(sizes, Counts.NONE), 0);
        }

        public Sums plus(Sums other) {
            return new Sums(
                    Lists.of(counts.size(), i -> counts.get(i).plus(other.counts.get(i))), seconds + other.seconds);
        }

        public long trials() {
            return counts.get(0).total().longValueExact();
        }
    }

    /** @param refusal why a subset was past a solver's limits, which no retry would mend */
    private record Done(Sums sums, @Nullable String refusal) implements Serializable {}

    /** Every so many trials, from one number up to another. */
    private record Task(List<Integer> sizes, boolean balanced, Budget budget, long first, long end, int stride)
            implements Serializable {
        Done run(Problem pool) {
            long points = (long) sizes.get(sizes.size() - 1) * pool.size() / pool.labels();
            return Footprint.solving(pool, (int) points, () -> run(new CapacityTrials(pool, balanced, budget)));
        }

        private Done run(CapacityTrials trials) {
            Sums sums = Sums.none(sizes.size());
            try {
                for (long trial = first; trial < end; trial += stride) {
                    Stopwatch clock = new Stopwatch();
                    List<Counts> outcomes = trials.run(trial, sizes);
                    sums = sums.plus(new Sums(outcomes, clock.seconds()));
                }
                return new Done(sums, null);
            } catch (InputException e) {
                return new Done(sums, e.getMessage());
            }
        }
    }

    /** Words for how many trials are done, and for the seconds that the rest take at the rate of the last round. */
    public interface Status {
        String after(long trials, OptionalDouble secondsLeft);
    }

    private final Rounds rounds;
    private final CapacityTrials trials;
    private final PortableProblem pool;

    public CapacitySearch(Rounds rounds, CapacityTrials trials) {
        this.rounds = rounds;
        this.trials = trials;
        this.pool = PortableProblem.compact(trials.pool());
    }

    /** The largest size that the first pilots try. A class seldom fits random labels on many more points than it has weights. */
    public static int firstReach(Problem pool) {
        return (int) Math.min(
                limit(pool),
                12 + 3 * Math.min(SearchJob.MAX_POINTS, pool.model().weights(pool.dimension())));
    }

    /** The largest size that a trial can have. */
    public static int limit(Problem pool) {
        return Math.min(pool.labels(), SearchJob.MAX_POINTS);
    }

    /** Adds trials, in the order of their numbers, to some that were stored, until there are so many. */
    public void complete(List<Integer> sizes, Sums stored, long count, Status status, Consumer<Sums> save) {
        new Trials(sizes, 0, stored).run(count, status, save);
    }

    /** The trials from some number on, as far as they have come. */
    private final class Trials {
        private final List<Integer> sizes;
        private final long first;
        private Sums sums;
        private OptionalDouble secondsLeft = OptionalDouble.empty();

        Trials(List<Integer> sizes, long first, Sums sums) {
            this.sizes = sizes;
            this.first = first;
            this.sums = sums;
        }

        Sums run(long count, Status status, Consumer<Sums> save) {
            rounds.run(new Computation(
                    () -> sums.trials() >= count,
                    elapsed -> new Round.Wish(
                            Round.Wish.Kind.UNEVEN,
                            TASK_SECONDS,
                            TASK_SECONDS,
                            secondsEach() * (count - sums.trials())),
                    round -> advance(round, count, status),
                    () -> Optional.of(sums).filter(some -> some.trials() > 0).ifPresent(save)));
            return sums;
        }

        private double secondsEach() {
            return sums.seconds() / Math.max(1, sums.trials());
        }

        /** The first trials are slow, and say little of the rate, so rounds grow by steps. */
        private void advance(Round round, long count, Status status) {
            Stopwatch clock = new Stopwatch();
            int tasks = round.tasksInWaves(2);
            long done = sums.trials();
            double fitting = done == 0 ? 0 : Math.min(tasks * round.secondsEach(tasks) / secondsEach(), 32.0 * done);
            long end = Math.min(count, done + Math.max(tasks, (long) fitting));
            List<Done> results = rounds.map(
                    pool,
                    Lists.of(
                            (int) Math.min(end - done, tasks),
                            k -> new Task(
                                    sizes, trials.balanced(), trials.budget(), first + done + k, first + end, tasks)),
                    (known, task) -> task.run(known.problem()),
                    () -> status.after(done, secondsLeft));
            for (Done task : results) {
                if (task.refusal() != null) {
                    throw new InputException("%s", task.refusal());
                }
            }
            sums = results.stream().map(Done::sums).reduce(sums, Sums::plus);
            secondsLeft = OptionalDouble.of(clock.seconds() / (end - done) * (count - end));
        }
    }

    /** Evenly spaced sizes around those at which a few pilot trials stop being realized. */
    public List<Integer> interestingSizes() {
        int limit = limit(trials.pool());
        for (int reach = firstReach(trials.pool()); ; reach = Math.min(limit, 2 * reach)) {
            List<Integer> ladder = ladder(trials.pool(), reach);
            List<Counts> counts = pilots(ladder);
            if (reach == limit || counts.get(counts.size() - 1).realized().signum() == 0) {
                return around(ladder, Lists.map(counts, at -> at.realized().doubleValue() / PILOTS), limit);
            }
        }
    }

    private List<Counts> pilots(List<Integer> ladder) {
        Status status = (done, left) -> String.format(
                Locale.ROOT,
                "looking for the sizes that matter, up to %,d: %d of %d pilot trials",
                ladder.get(ladder.size() - 1),
                done,
                PILOTS);
        return new Trials(ladder, FIRST_PILOT, Sums.none(ladder.size()))
                .run(PILOTS, status, sums -> {})
                .counts();
    }

    /** Sizes that are about 2% apart, or 12% where each takes a call of the solver. */
    static List<Integer> ladder(Problem pool, int top) {
        int parts = pool.model().isHereditary() ? 50 : 8;
        return IntStream.iterate(top, size -> size > 0, size -> size - 1 - size / parts)
                .sorted()
                .boxed()
                .toList();
    }

    /** @param shares of the pilots that were realized at each size of the ladder */
    private static List<Integer> around(List<Integer> ladder, List<Double> shares, int limit) {
        double mean = 0;
        double square = 0;
        for (int i = 0; i < ladder.size(); i++) {
            double endingHere = shares.get(i) - (i + 1 < shares.size() ? shares.get(i + 1) : 0);
            mean += endingHere * ladder.get(i);
            square += endingHere * ladder.get(i) * ladder.get(i);
        }
        // A few pilots can agree by chance, so the spread is never taken for less than that of Cover's curve.
        double margin = 1 + REACH * Math.sqrt(Math.max(mean, square - mean * mean));
        double low = Math.max(1, mean - margin);
        double high = Math.min(limit, mean + margin);
        int step = IntStream.of(1, 2, 5, 10, 20, 25, 50, 100)
                .filter(round -> high - low <= MOST_STEPS * round)
                .findFirst()
                .orElse(200);
        return IntStream.rangeClosed((int) (low / step), (int) Math.ceil(high / step))
                .map(k -> Math.max(1, Math.min(limit, k * step)))
                .distinct()
                .boxed()
                .toList();
    }
}
