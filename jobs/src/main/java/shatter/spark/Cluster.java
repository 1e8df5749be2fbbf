package shatter.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import shatter.Internal;
import shatter.Text;

/** Spark, started when it is first needed. Only calls that Spark 3.5 and 4 have in common are made. */
@Internal
public final class Cluster implements AutoCloseable {
    /** Spark itself failed. The message is shown to the user as it is. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private static final int POLL_MILLIS = 200;

    private final Interruption interruption;
    private @Nullable JavaSparkContext context;
    private @Nullable Future<JavaSparkContext> starting;

    public Cluster(Interruption interruption) {
        this.interruption = interruption;
    }

    private static JavaSparkContext create() {
        SparkConf conf = new SparkConf()
                .setIfMissing("spark.master", "local[*]")
                .setIfMissing("spark.ui.showConsoleProgress", "false")
                .setIfMissing("spark.sql.catalogImplementation", "in-memory");
        if (conf.get("spark.app.name", Cluster.class.getName()).startsWith("shatter.")) {
            conf.setAppName("Shatter");
        }
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.ui.enabled", "false")
                    .setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.sql.shuffle.partitions", "2");
        }
        return new JavaSparkContext(conf);
    }

    /** Starts Spark in the background, so that the store can be opened meanwhile. */
    public Future<JavaSparkContext> warmUp() {
        if (starting == null) {
            var task = new java.util.concurrent.FutureTask<>(Cluster::create);
            Thread thread = new Thread(task, "start-spark");
            thread.setDaemon(true);
            thread.start();
            starting = task;
        }
        return starting;
    }

    private JavaSparkContext context() {
        if (context == null) {
            context = await(warmUp(), "Spark could not start", () -> {});
        }
        return context;
    }

    SparkSession session() {
        return SparkSession.builder().sparkContext(context().sc()).getOrCreate();
    }

    /** How many tasks can run at once, as things stand. */
    int slots() {
        return Math.max(1, context().defaultParallelism());
    }

    <T> Broadcast<T> share(T value) {
        return context().broadcast(value);
    }

    /** Runs each task on an executor, and returns the results in order. Spark counts each once, however often it ran. */
    <T, R> List<R> map(List<T> tasks, org.apache.spark.api.java.function.Function<T, R> work, Runnable meanwhile) {
        JavaSparkContext spark = context();
        if (spark.sc().isStopped()) {
            throw failure(
                    "Spark has stopped",
                    new IllegalStateException("its master could not be reached, or ended the application"));
        }
        JavaFutureAction<List<R>> results = spark.parallelize(new ArrayList<>(tasks), tasks.size())
                .map(task -> withinMemory(work, task))
                .collectAsync();
        return await(results, "Spark failed", meanwhile);
    }

    /** Spark ends a JVM in which a task runs out of memory, and in local mode that is the driver's. */
    private static <T, R> R withinMemory(org.apache.spark.api.java.function.Function<T, R> work, T task)
            throws Exception {
        try {
            return work.call(task);
        } catch (OutOfMemoryError e) {
            throw new IllegalStateException(
                    "a task ran out of memory; raise --executor-memory, or in local mode --driver-memory");
        }
    }

    private <T> T await(Future<T> future, String what, Runnable meanwhile) {
        while (!interruption.isRequested()) {
            try {
                return future.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                meanwhile.run();
            } catch (ExecutionException e) {
                throw failure(what, e);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        throw new Interruption.Requested();
    }

    private RuntimeException failure(String what, Throwable cause) {
        return interruption.isRequested()
                ? new Interruption.Requested()
                : new Failure(what + ": " + Text.rootCause(cause), cause);
    }

    @Override
    public void close() {
        if (starting != null && !interruption.isRequested()) {
            try {
                context().stop();
            } catch (Failure e) {
                // It never started, and whoever needed it has said so.
            }
        }
    }
}
