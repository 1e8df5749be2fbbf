package shatter.search;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import shatter.leaves.Range;
import shatter.verify.Counts;

/** Guesses the order of a job's time from a moment of running it. Nothing that it settles is kept. */
public final class TimeProbe {
    private static final int SPELLS = 4;
    private static final int WIDTH = 256;

    private TimeProbe() {}

    /** This thread's own time, which a busy machine does not stretch. */
    private static double coreSeconds() {
        return ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() / 1e9;
    }

    /**
     * @param patience the seconds to work. Setting up, or one hard labeling, can overrun it by any amount.
     * @param guesses hears each guess, better than the one before, in seconds of one core
     */
    public static void run(Job job, double patience, DoubleConsumer guesses) {
        double spell = patience / (SPELLS + 1);
        job.prepare();
        Forecast forecast = new Forecast(job);
        Range left = job.labelings().leaves();
        Counts counts = Counts.NONE;
        double seconds = 0;
        forecast.observe(counts, List.of(left), seconds);
        for (int i = 0; i < SPELLS; i++) {
            double before = coreSeconds();
            Chunk chunk = job.run(left, new Recorder(job.problem(), Map.of(), (long) (spell * 1e9), Long.MAX_VALUE));
            left = new Range(chunk.range().end(), left.end());
            counts = counts.plus(chunk.counts());
            seconds += coreSeconds() - before;
            if (left.isEmpty()) {
                guesses.accept(seconds);
                return;
            }
            forecast.observe(counts, List.of(left), seconds);
            if (i == 0) {
                forecast.survey(() -> job, WIDTH, Stopwatch.after(spell));
            }
            if (forecast.secondsLeft().isPresent()) {
                guesses.accept(seconds + forecast.secondsLeft().getAsDouble());
            }
        }
    }

    /**
     * The same for a capacity curve of so many trials. It runs at least one.
     *
     * @param sizes none if pilots are to find them, whose time then stands for that of every trial
     */
    public static void run(
            CapacityTrials trials, List<Integer> sizes, long sample, double patience, DoubleConsumer guesses) {
        List<Integer> tried = sizes.isEmpty()
                ? CapacitySearch.ladder(trials.pool(), CapacitySearch.firstReach(trials.pool()))
                : sizes;
        long all = sample + (sizes.isEmpty() ? CapacitySearch.PILOTS : 0);
        BooleanSupplier enough = Stopwatch.after(patience);
        double start = coreSeconds();
        for (long done = 0; done < all && (done == 0 || !enough.getAsBoolean()); ) {
            var unused = trials.run(done++, tried);
            guesses.accept((coreSeconds() - start) / done * all);
        }
    }
}
