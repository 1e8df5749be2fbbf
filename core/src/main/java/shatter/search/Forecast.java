package shatter.search;

import java.math.BigInteger;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import shatter.leaves.Range;
import shatter.verify.Counts;

/**
 * How much of a job is left, and how long that will take. No result depends on it.
 *
 * <p>The unit of work is a labeling that has to be visited. For a recipe or a sample that is each one. A search visits
 * only those that it realizes, and how many are left has to be guessed: where a good share of the leaves is realized, from
 * that share, and else by a {@link TreeSizeEstimate} of the gaps. A survey's error is a share of what was left when it was made, so
 * a new one is due whenever a third of that has been done.
 */
public final class Forecast {
    /** Before this share is done, what has been seen may not be typical, and the time is only a rough guess. */
    private static final double KNOWN_FROM = 0.1;

    private static final double DENSE = 1.0 / 8;

    /**
     * @param done when it began
     * @param left what all surveys so far say was left then
     * @param variance of that, up to a factor that is common to all
     */
    private record Survey(double done, int width, double left, double variance) {}

    private final Job job;
    private final Pace pace = new Pace();
    private volatile Counts counts = Counts.NONE;
    private volatile List<Range> gaps = List.of();
    private volatile @Nullable Survey last;

    public Forecast(Job job) {
        this.job = job;
    }

    /** @param seconds the time of one core that has gone into these counts */
    public void observe(Counts settled, List<Range> left, double seconds) {
        counts = settled;
        gaps = List.copyOf(left);
        pace.observe(seconds, done());
    }

    /** Whether the work is counted in realized labelings, and not in all. */
    public boolean countsRealized() {
        return job instanceof SearchJob && !job.labelings().isSample();
    }

    public double done() {
        return (countsRealized() ? counts.realized() : counts.total()).doubleValue();
    }

    /** The work that one core does in a second. */
    public OptionalDouble pace() {
        return pace.perSecond();
    }

    private boolean isDense() {
        return done() >= DENSE * counts.total().doubleValue();
    }

    private OptionalDouble left() {
        if (done() == 0) {
            return OptionalDouble.empty();
        }
        if (isDense()) {
            BigInteger unsettled = job.labelings().count().subtract(counts.total());
            return OptionalDouble.of(
                    unsettled.doubleValue() * (done() / counts.total().doubleValue()));
        }
        Survey survey = last;
        return survey == null
                ? OptionalDouble.empty()
                : OptionalDouble.of(Math.max(survey.left / 4, survey.left - (done() - survey.done)));
    }

    /**
     * Surveys the gaps, if that would now improve the forecast. One other thread may do so while the figures come in.
     *
     * @param own gives a job like this one, that nothing else uses meanwhile
     * @param widest a limit on its width
     */
    public void survey(Supplier<Job> own, int widest, BooleanSupplier stop) {
        if (!(job instanceof SearchJob search) || isDense()) {
            return;
        }
        List<Range> ranges = gaps;
        double done = done();
        Survey earlier = last;
        // A wider survey is more exact. These widths keep all of a run's surveys to about a fiftieth of its work.
        double scale = Math.min(done, left().orElse(done));
        // A survey meets every point on each of its paths, while the search skips those whose labels are forced.
        int least = Math.max(32, Math.min(512, 65_536 / job.problem().size()));
        int wanted = search.isQuick()
                ? (int) Math.max(least, Math.min(8192, scale / 16_384))
                : (int) Math.max(8, Math.min(512, scale / 1024));
        if (earlier != null && wanted < 2 * earlier.width && done - earlier.done <= earlier.left / 3) {
            return;
        }
        int width = Math.min(widest, Math.max(wanted, 2 * ranges.size()));
        double left = TreeSizeEstimate.of((SearchJob) own.get(), ranges, width, Double.hashCode(done), stop);
        double variance = left * left / width;
        // Surveys are independent, so each is averaged with what the earlier ones imply, the more exact counting for
        // more.
        if (earlier != null && Double.isFinite(variance + earlier.variance) && variance > 0) {
            double implied = Math.max(0, earlier.left - (done - earlier.done));
            double trust = earlier.variance / (variance + earlier.variance);
            left = trust * left + (1 - trust) * implied;
            variance *= trust;
        }
        last = new Survey(done, width, left, variance);
    }

    /** The share of the work that is done, once that is enough for {@link #secondsLeft} to be relied on. */
    public OptionalDouble knownShare() {
        return left().stream()
                .map(left -> done() / (done() + left))
                .filter(share -> share >= KNOWN_FROM)
                .findAny();
    }

    /** On one core. */
    public OptionalDouble secondsLeft() {
        return left().stream()
                .flatMap(left -> pace().stream().map(perSecond -> left / perSecond))
                .findAny();
    }
}
