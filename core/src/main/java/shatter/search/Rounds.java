package shatter.search;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;

/**
 * The one loop of all distributed work. It sizes each {@link Round} of a {@link Computation}, sends its tasks, shows its progress,
 * and has it saved every few seconds, at its end, and when the workers fail or are stopped. No worker is asked for anything until
 * there is a task for it.
 */
public final class Rounds {
    private static final double SAVE_SECONDS = 10;
    private static final int MOST_ITEMS = 64;

    /** Code that can be sent to another machine, and takes what all tasks share. */
    public interface Work<S, T, R> extends BiFunction<S, T, R>, Serializable {}

    private final Workers workers;
    private final OptionalInt partitions;
    private final DoubleSupplier clock;
    private final double longestTask;

    /** How many computations are under way, one inside another. */
    private int running;

    private boolean cutShort;

    /** @param partitions the tasks in a round, if the user chose */
    public Rounds(Workers workers, OptionalInt partitions) {
        this(workers, partitions, new Stopwatch()::seconds, Double.POSITIVE_INFINITY);
    }

    /** With a clock of seconds, and a limit on those of a task. At zero, each task does the least that it can. */
    public Rounds(Workers workers, OptionalInt partitions, DoubleSupplier clock, double longestTask) {
        this.workers = workers;
        this.partitions = partitions;
        this.clock = clock;
        this.longestTask = longestTask;
    }

    /** On threads of this process. With one slot, on the caller's own. */
    public static Rounds local(int slots) {
        return new Rounds(new LocalWorkers(slots), OptionalInt.empty());
    }

    /** How many tasks can run at once, as things stand. */
    public int slots() {
        return workers.slots();
    }

    public void run(Computation computation) {
        run(computation, Double.POSITIVE_INFINITY);
    }

    /** Runs rounds until it is done, or until one ends after so many seconds. */
    public void run(Computation computation, double limit) {
        double start = clock.getAsDouble();
        double nextSave = SAVE_SECONDS / 4;
        running++;
        try {
            for (double elapsed = 0; !computation.isDone().getAsBoolean(); ) {
                if (elapsed > nextSave) {
                    computation.save().run();
                    nextSave = clock.getAsDouble() - start + SAVE_SECONDS;
                }
                computation
                        .advance()
                        .accept(next(computation.wish().apply(elapsed), elapsed, Math.max(0, limit - elapsed)));
                elapsed = clock.getAsDouble() - start;
                if (elapsed >= limit) {
                    break;
                }
            }
        } catch (RuntimeException e) {
            // After any other fault, a merge may be half done.
            if (cutShort) {
                computation.save().run();
            }
            throw e;
        } finally {
            running--;
            workers.clearStatus();
        }
        computation.save().run();
    }

    private Round next(Round.Wish wish, double elapsed, double timeLeft) {
        boolean here = wish.kind() == Round.Wish.Kind.SMALL && partitions.isEmpty();
        return Round.next(wish, here ? 1 : slots(), !here && workers.canGrow(), partitions, elapsed, timeLeft)
                .atMost(longestTask);
    }

    /** As {@link Workers#map}. */
    public <S, T, R> List<R> map(S value, List<T> tasks, Work<S, T, R> work, Supplier<String> status) {
        cutShort = true;
        List<R> results = workers.map(value, tasks, work, status);
        cutShort = false;
        if (running == 0) {
            workers.clearStatus();
        }
        return results;
    }

    /** The result of a job whose tasks cannot be dealt, because their data has placed them: the partitions of a table. */
    public <R> R runPlaced(Supplier<R> job, Supplier<String> status) {
        try {
            return workers.await(job, status);
        } finally {
            workers.clearStatus();
        }
    }

    /** Runs a task for each item, in their order, and few enough at a time for the driver to hold their results. */
    public <S, T, R> void each(
            S value,
            List<T> items,
            Work<S, T, R> work,
            BiConsumer<T, R> merge,
            Supplier<String> status,
            Runnable save) {
        Iterator<T> left = items.iterator();
        Consumer<Round> advance = round -> {
            List<T> tasks = new ArrayList<>();
            while (left.hasNext() && tasks.size() < Math.min(MOST_ITEMS, round.tasksInWaves(4))) {
                tasks.add(left.next());
            }
            Iterator<R> results = map(value, tasks, work, status).iterator();
            tasks.forEach(task -> merge.accept(task, results.next()));
        };
        run(new Computation(() -> !left.hasNext(), elapsed -> Round.Wish.UNTIMED, advance, save));
    }
}
