package shatter.spark;

import java.util.List;
import shatter.Internal;
import shatter.search.Workers;

/** Spark's executors, as the workers of a search. */
@Internal
public record SparkWorkers(Cluster cluster, Progress progress) implements Workers {
    @Override
    public int slots() {
        return cluster.slots();
    }

    @Override
    public <T> Workers.Shared<T> share(T value) {
        return cluster.share(value);
    }

    @Override
    public <T, R> List<R> map(List<T> tasks, Work<T, R> work, String status) {
        return cluster.map(tasks, work::apply, () -> progress.offer(() -> status));
    }
}
