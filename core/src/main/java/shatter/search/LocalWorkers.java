package shatter.search;

import java.util.List;
import java.util.function.Supplier;

/** Threads of this process, as the workers of a command that starts no Spark. With one slot, the caller's own. */
public record LocalWorkers(int slots) implements Workers {

    @Override
    public <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status) {
        return (slots > 1 ? tasks.parallelStream() : tasks.stream())
                .map(task -> work.apply(value, task))
                .toList();
    }
}
