package shatter.cli;

import java.util.List;
import java.util.function.Supplier;
import shatter.search.Rounds;
import shatter.search.Serialized;
import shatter.search.Workers;

/** Two threads in place of Spark, whose start is half of a small command. Whatever an executor would get or give crosses as bytes. */
final class Threads implements Workers {
    @Override
    public int slots() {
        return 2;
    }

    @Override
    public <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status) {
        S shared = sent(value);
        Rounds.Work<S, T, R> received = sent(work);
        return tasks.parallelStream()
                .map(task -> sent(received.apply(shared, sent(task))))
                .toList();
    }

    private static <T> T sent(T value) {
        return new Serialized<>(value).open();
    }
}
