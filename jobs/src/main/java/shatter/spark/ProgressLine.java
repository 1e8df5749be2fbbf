package shatter.spark;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CompletableFuture;
import shatter.search.Forecast;
import shatter.search.Pace;
import shatter.search.Stopwatch;

/** The progress line of a run. It is about the instance that has taken longest, whose tree it surveys in the background. */
final class ProgressLine implements AutoCloseable {
    /** A run that is over by then shows no progress, and needs no survey. */
    private static final double FIRST_SURVEY = 3;
    /** Until then the code is cold, and its rate can be a hundredth of what it will be. */
    private static final double WARM_UP = 8;
    /** The figures are those of the last round's end. If the next is overdue, time has passed but work may not have. */
    private static final double LONGEST_SILENCE = 8;

    /** A survey shares the cores with the run, so the next waits this many times as long as it took. */
    private static final double REST = 8;

    private final List<Backlog> all;
    private final Stopwatch clock = new Stopwatch();
    /** The executors' seconds for each of the clock's: the cores at work, less whatever Spark and the store take. */
    private final Pace cores = new Pace();

    private List<Backlog> open;
    private double lastRound;
    private volatile double nextSurvey = FIRST_SURVEY;
    private volatile boolean closed;

    ProgressLine(List<Backlog> all, List<Backlog> open) {
        this.all = all;
        this.open = open;
        observe();
    }

    void afterRound(List<Backlog> stillOpen) {
        open = stillOpen;
        lastRound = clock.seconds();
        observe();
        if (lastRound > nextSurvey) {
            longest().ifPresent(this::survey);
        }
    }

    private void observe() {
        cores.observe(
                lastRound,
                all.stream().mapToDouble(backlog -> backlog.result.seconds()).sum());
        for (Backlog backlog : open) {
            backlog.forecast.observe(backlog.result.counts(), backlog.result.gaps(), backlog.result.seconds());
        }
    }

    private Optional<Backlog> longest() {
        return open.stream()
                .filter(backlog -> backlog.forecast.done() > 0)
                .max(Comparator.comparingDouble(backlog -> backlog.result.seconds()));
    }

    /** A survey that fails is not made again. The run will meet the same fault, or else do without a forecast. */
    private void survey(Backlog backlog) {
        nextSurvey = Double.POSITIVE_INFINITY;
        Runnable survey = () -> {
            Stopwatch taken = new Stopwatch();
            backlog.forecast.survey(backlog.spec::job, Integer.MAX_VALUE, () -> closed);
            nextSurvey = clock.seconds() + REST * taken.seconds();
        };
        var unused = CompletableFuture.runAsync(survey, Background::start);
    }

    String line() {
        String instances =
                all.size() == 1 ? "" : (all.size() - open.size()) + " of " + all.size() + " instances done; ";
        return instances + longest().map(this::line).orElse("waiting for results from the executors");
    }

    private String line(Backlog backlog) {
        Forecast forecast = backlog.forecast;
        boolean telling = lastRound > WARM_UP || forecast.knownShare().isPresent();
        double since = Math.min(LONGEST_SILENCE, clock.seconds() - lastRound);
        String figures = describe(forecast, telling ? cores.perSecond() : OptionalDouble.empty(), since);
        Optional<String> advice = telling ? DryRun.advice(backlog.plan, forecast.secondsLeft()) : Optional.empty();
        return backlog.result.title() + ": " + figures
                + advice.map(text -> "; " + text).orElse("");
    }

    /** @param since the seconds that have passed since the forecast's last figures */
    static String describe(Forecast forecast, OptionalDouble cores, double since) {
        String unit = forecast.countsRealized() ? "realized" : "labelings";
        String count = String.format(Locale.ROOT, "%,.0f %s", forecast.done(), unit);
        if (cores.isEmpty() || forecast.pace().isEmpty()) {
            return count + ", time left not known yet";
        }
        String rate = rate(forecast.pace().getAsDouble() * cores.getAsDouble());
        if (forecast.secondsLeft().isEmpty()) {
            return count + " at " + rate + ", time left not known yet";
        }
        double left = forecast.secondsLeft().getAsDouble() / cores.getAsDouble() - since;
        return forecast.knownShare().isEmpty()
                ? count + " at " + rate + ", time left not known yet (a rough guess: " + Durations.order(left) + ")"
                : String.format(
                        Locale.ROOT,
                        "%d%%, %s at %s, %s left",
                        (int) (100 * forecast.knownShare().getAsDouble()),
                        count,
                        rate,
                        Durations.about(left));
    }

    /** In a unit of time that has at least one. */
    private static String rate(double perSecond) {
        if (perSecond >= 1) {
            return String.format(Locale.ROOT, "%,.0f a second", perSecond);
        }
        return perSecond * 60 >= 1
                ? String.format(Locale.ROOT, "%.0f a minute", perSecond * 60)
                : "one in " + Durations.about(1 / perSecond);
    }

    @Override
    public void close() {
        closed = true;
    }
}
