package shatter.spark;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.DoubleConsumer;
import shatter.search.RecipeJob;
import shatter.search.Stopwatch;
import shatter.search.TimeProbe;

/** Guesses the time of each of a command's plans by rehearsing it here, within a few seconds for them all. */
public final class DryRun {
    private static final double SECONDS_IN_ALL = 10;
    private static final double LONGEST = 2;
    private static final double SHORTEST = 0.05;
    /** For setting up, and for the labeling in hand. */
    private static final double GRACE = 8;

    private static final double WORTH_PROVING = 600;

    private final Stopwatch clock = new Stopwatch();
    private int plansLeft;

    public DryRun(int plans) {
        plansLeft = plans;
    }

    /** What to tell someone whose plan will take this long on one core, if there is a quicker way. */
    public static Optional<String> advice(Plan plan, OptionalDouble seconds) {
        return plan.job instanceof RecipeJob && plan.labelings().areAll() && seconds.orElse(0) > WORTH_PROVING
                ? Optional.of("prove covers all labelings at once")
                : Optional.empty();
    }

    /** On one core. Empty if the time for rehearsals is used up, or this one failed or settled nothing in time. */
    public OptionalDouble seconds(Plan plan) {
        return seconds((patience, guesses) -> {
            // A count by orbits does not walk the tree that a rehearsal would time.
            if (plan.checkedSymmetry().isEmpty()) {
                TimeProbe.run(plan.job, patience, guesses);
            }
        });
    }

    /** The same for any {@link TimeProbe}. */
    public OptionalDouble seconds(BiConsumer<Double, DoubleConsumer> rehearsal) {
        double left = SECONDS_IN_ALL - clock.seconds();
        if (left <= 0) {
            return OptionalDouble.empty();
        }
        double patience = Math.max(SHORTEST, Math.min(LONGEST, left / Math.max(1, plansLeft--)));
        AtomicReference<OptionalDouble> latest = new AtomicReference<>(OptionalDouble.empty());
        return CompletableFuture.runAsync(
                        () -> rehearsal.accept(patience, guess -> latest.set(OptionalDouble.of(guess))),
                        Background::start)
                .orTimeout((long) (1000 * (patience + GRACE)), TimeUnit.MILLISECONDS)
                .handle((done, failure) -> latest.get())
                .join();
    }
}
