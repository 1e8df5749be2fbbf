package shatter.search;

import java.io.Serializable;
import java.util.List;
import java.util.function.Supplier;
import shatter.Lists;

/** Whoever runs tasks side by side for {@link Rounds}. With Spark they are the executors. */
public interface Workers {

    /** What makes a value on any machine, where the value itself cannot be sent. */
    interface Shared<T> extends Supplier<T>, Serializable {}

    /** How many tasks can run at once, as things stand. */
    int slots();

    /** Whether tasks that have to wait bring more workers. */
    default boolean canGrow() {
        return false;
    }

    /**
     * The results, in the order of the tasks. Each counts once, however often its task ran.
     *
     * @param value what all of them need, which each machine fetches once
     * @param status what to tell the user meanwhile
     */
    <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status);

    /** Waits for a job that starts its own tasks. */
    default <R> R await(Supplier<R> job, Supplier<String> status) {
        return job.get();
    }

    default void clearStatus() {}

    /** The items dealt in turn to at most this many hands, none empty. */
    static <T> List<List<T>> deal(List<T> items, int most) {
        return Lists.of(
                Math.min(most, items.size()),
                hand -> Lists.of((items.size() - hand - 1) / most + 1, turn -> items.get(hand + turn * most)));
    }

    /** At most this many consecutive parts of nearly equal length, none empty, each fit to be a task. */
    static <T> List<List<T>> cut(List<T> items, int most) {
        int parts = Math.min(most, items.size());
        long size = items.size();
        return Lists.of(
                parts,
                part -> List.copyOf(items.subList((int) (part * size / parts), (int) ((part + 1) * size / parts))));
    }
}
