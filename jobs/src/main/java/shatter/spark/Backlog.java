package shatter.spark;

import java.math.BigInteger;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.check.Outcome;
import shatter.leaves.Range;
import shatter.search.Forecast;
import shatter.search.RecipeJob;
import shatter.store.InstanceResult;

/**
 * What is left of one instance, and where to cut it. Its guess at the cost needs no survey, and is only good enough for
 * ordering instances and sizing tasks. What the user is told comes from its {@link Forecast}.
 */
final class Backlog {
    /** A guess at the seconds that a labeling takes, before any has been timed. */
    private static final double PRIOR = 1e-6;

    final int index;
    final Plan plan;
    final Spec spec;
    final InstanceResult result;
    final Forecast forecast;
    private List<BigInteger> marks;
    private boolean surveyed;
    /** Whether its construction has thrown, so that it is dealt no more. */
    boolean abandoned;

    Backlog(int index, Plan plan, InstanceResult result) {
        this.index = index;
        this.plan = plan;
        this.spec = Spec.of(plan.registration);
        this.result = result;
        this.forecast = new Forecast(plan.job);
        this.marks = List.of(BigInteger.ZERO, result.labelings().leaves().end());
    }

    /** Whether it has outlasted a task, or surely will. A search may be over at once, whatever its size. */
    boolean isLong() {
        return result.counts().total().signum() > 0
                || (plan.job instanceof RecipeJob && result.labelings().count().bitLength() > 20);
    }

    /** The share of the whole work that is left. */
    double shareLeft() {
        if (!surveyed && result.counts().total().signum() > 0 && !result.gaps().isEmpty()) {
            surveyed = true;
            marks = plan.job.marks();
        }
        return result.gaps().stream().mapToDouble(this::share).sum();
    }

    /** In seconds of one core. */
    double costLeft() {
        double left = shareLeft();
        if (result.seconds() == 0) {
            return plan.job instanceof RecipeJob
                    ? PRIOR * result.labelings().count().doubleValue()
                    : 0;
        }
        return result.seconds() * left / Math.max(1e-18, shareDone());
    }

    /** Summed over what is covered, since one less the rest would round to zero on a huge instance. */
    private double shareDone() {
        double done = 0;
        BigInteger from = BigInteger.ZERO;
        for (Range gap : result.gaps()) {
            done += share(new Range(from, gap.first()));
            from = gap.end();
        }
        return done + share(new Range(from, result.labelings().leaves().end()));
    }

    double share(Range range) {
        if (range.isEmpty()) {
            return 0;
        }
        int first = stretch(range.first());
        int last = stretch(range.end().subtract(BigInteger.ONE));
        double stretches = first == last
                ? part(range.first(), range.end(), first)
                : part(range.first(), marks.get(first + 1), first)
                        + (last - first - 1)
                        + part(marks.get(last), range.end(), last);
        return stretches / (marks.size() - 1);
    }

    /** The number of the last mark at or before a leaf. */
    private int stretch(BigInteger leaf) {
        int found = Collections.binarySearch(marks, leaf);
        return found >= 0 ? found : -found - 2;
    }

    private double part(BigInteger from, BigInteger to, int stretch) {
        BigInteger whole = marks.get(stretch + 1).subtract(marks.get(stretch));
        int excess = Math.max(0, whole.bitLength() - 512);
        return to.subtract(from).shiftRight(excess).doubleValue()
                / whole.shiftRight(excess).doubleValue();
    }

    /** Where to halve a range: at the middle mark, or else at the start of a large subtree near its middle. */
    Optional<BigInteger> middle(Range range) {
        int first = stretch(range.first());
        int last = stretch(range.end().subtract(BigInteger.ONE));
        if (first < last) {
            return Optional.of(marks.get((first + last + 1) / 2));
        }
        int height = Math.max(plan.job.grain().bitLength() - 1, range.size().bitLength() - 3);
        BigInteger middle =
                range.first().add(range.end()).shiftRight(height + 1).shiftLeft(height);
        return Optional.of(middle).filter(leaf -> leaf.compareTo(range.first()) > 0);
    }

    /** How many more entries of an outcome the certificates table takes. */
    long room(Outcome outcome) {
        return Math.max(
                0, plan.registration.request().keep().limit(plan.problem().labels()) - result.kept(outcome));
    }

    /** As {@link #room}, with one more where an example of a failure is still wanted. */
    Map<Outcome, Long> wanted() {
        Map<Outcome, Long> wanted = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
            wanted.put(outcome, Math.max(room(outcome), result.lacksExampleOf(outcome) ? 1 : 0));
        }
        return wanted;
    }
}
