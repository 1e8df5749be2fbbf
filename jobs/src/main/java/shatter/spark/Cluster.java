package shatter.spark;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.search.Rounds;
import shatter.search.Serialized;
import shatter.search.Workers;

/** Spark, started when it is first needed. Only calls that Spark 3.5 and 4 have in common are made. */
public final class Cluster implements Workers, AutoCloseable {
    /** Spark itself failed. The message is shown to the user as it is. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        Failure(String message, Throwable cause) {
            super(message, cause);
        }
    }

    private static final int POLL_MILLIS = 200;

    /** A JVM has one Spark at a time, so each is started, and stopped if it was never used, on this one thread. */
    private static final ExecutorService STARTER = Executors.newSingleThreadExecutor(Background::thread);

    /** Watches an executor's JVM, from its first task on. */
    private static final class ExecutorWatch {
        /** Spark reads this status as "out of memory". */
        static final Watchdog WATCHDOG = Watchdog.start("shatter: this executor is out of memory", 52);
    }

    private record Sent<S>(S value, Broadcast<Serialized<S>> broadcast) {}

    private final Interruption interruption;
    private final Progress progress;
    private @Nullable JavaSparkContext context;
    private @Nullable Future<JavaSparkContext> starting;
    private @Nullable BorrowedSpark borrowed;
    private @Nullable Sent<?> lastSent;
    private boolean readsTables;
    private boolean required;
    private Runnable beforeTasks = () -> {};

    public Cluster(Interruption interruption, Progress progress) {
        this.progress = progress;
        this.interruption = interruption;
    }

    public static boolean isLocal() {
        return System.getProperty("spark.master", "local").matches("local(\\[.*)?");
    }

    /** Uses a Spark that is already running, and leaves it as it was. */
    public void borrow(BorrowedSpark spark) {
        borrowed = spark;
        context = new JavaSparkContext(spark.context());
    }

    /** Says that the command will read the user's tables. The catalog is chosen when Spark starts. */
    public void expectTables() {
        readsTables = true;
    }

    /**
     * Starts a local Spark in the background, so that the store can be opened meanwhile. A cluster is not asked for
     * anything until there is work for it.
     */
    public void warmUp() {
        if (context == null && (isLocal() || required)) {
            var unused = starting();
        }
    }

    /** Has Spark started and waited for, even if the command turns out not to need it. */
    public void require() {
        required = true;
    }

    private Future<JavaSparkContext> starting() {
        if (starting == null) {
            boolean tables = readsTables;
            starting = STARTER.submit(() -> new JavaSparkContext(SiteSettings.adapt(new SparkConf(), tables)));
        }
        return starting;
    }

    private JavaSparkContext context() {
        if (context == null) {
            context = await(starting(), "Spark could not start", () -> {});
        }
        return context;
    }

    public boolean wasUsed() {
        return context != null;
    }

    public SparkSession session() {
        return borrowed != null
                ? borrowed.session()
                : SparkSession.builder().sparkContext(context().sc()).getOrCreate();
    }

    @Override
    public int slots() {
        return Math.max(1, context().defaultParallelism() / context().getConf().getInt("spark.task.cpus", 1));
    }

    @Override
    public boolean canGrow() {
        return !isLocal() && context().getConf().getBoolean("spark.dynamicAllocation.enabled", false);
    }

    /** A value that is used round after round is sent once. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"}) // It was made for this very object.
    private <S> Broadcast<Serialized<S>> share(S value) {
        if (lastSent == null || lastSent.value != value) {
            lastSent = new Sent<>(value, context().broadcast(new Serialized<>(value)));
        }
        return ((Sent<S>) lastSent).broadcast;
    }

    public void beforeFirstTask(Runnable action) {
        beforeTasks = action;
    }

    @Override
    public void clearStatus() {
        progress.clear();
    }

    @Override
    public <S, T, R> List<R> map(S value, List<T> tasks, Rounds.Work<S, T, R> work, Supplier<String> status) {
        JavaSparkContext spark = context();
        if (spark.sc().isStopped()) {
            throw failure(
                    "Spark has stopped",
                    new IllegalStateException("its master could not be reached, or ended the application"));
        }
        beforeTasks.run();
        beforeTasks = () -> {};
        progress.offer(status);
        boolean remote = !spark.isLocal();
        // The watchdog ends an executor, which on a borrowed Spark is not ours to end.
        boolean watched = remote && borrowed == null;
        Broadcast<Serialized<S>> shared = share(value);
        JavaFutureAction<List<Serialized<R>>> results = spark.parallelize(
                        Lists.map(tasks, Serialized::new), tasks.size())
                .map(task -> withinMemory(() -> work.apply(shared.value().open(), task.open()), remote, watched))
                .collectAsync();
        return Lists.map(await(results, "Spark failed", () -> progress.offer(status)), Serialized::open);
    }

    /** A new thread inherits this one's session and job group. */
    @Override
    public <R> R await(Supplier<R> job, Supplier<String> status) {
        progress.offer(status);
        return await(
                CompletableFuture.supplyAsync(job, Background::start), "Spark failed", () -> progress.offer(status));
    }

    /** Spark would end an executor whose task runs out of memory, and say little of why. */
    private static <R> Serialized<R> withinMemory(Supplier<R> work, boolean remote, boolean watched) {
        if (watched) {
            var unused = ExecutorWatch.WATCHDOG;
        }
        try {
            return new Serialized<>(work.get());
        } catch (OutOfMemoryError e) {
            throw new IllegalStateException(
                    "a task ran out of memory; raise " + (remote ? "--executor-memory" : "--driver-memory"));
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

    /** Does not wait for a Spark that nothing has asked for. */
    @Override
    public void close() {
        if (interruption.isRequested() || borrowed != null) {
            return;
        }
        Future<JavaSparkContext> started = starting;
        if (context != null || required) {
            try {
                context().stop();
            } catch (Failure e) {
                // It never started, and whoever needed it has said so.
            }
        } else if (started != null) {
            var unused = STARTER.submit(() -> {
                started.get().stop();
                return null;
            });
        }
    }
}
