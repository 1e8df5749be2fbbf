package shatter.search;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.hipparchus.util.CombinatoricsUtils;
import shatter.fact.Ceiling;
import shatter.model.Problem;
import shatter.number.Binomial;
import shatter.tally.GrowthTally;
import shatter.tally.GrowthValue;
import shatter.tally.Ledger;

/** The growth function on given points: the most labelings that any subset of a size has. */
public final class Growth {
    private static final long LABELINGS = 3_000_000;
    private static final int SUBSETS = 20_000;
    private static final int DRAWS = 30;
    /** About how many labelings of a quick solver cost as much as one of a slow one. */
    private static final int SLOW = 1000;

    private Growth() {}

    /**
     * The value, if the budget and the time settle it: all subsets were counted, or one reached a bound.
     *
     * @param ceiling on the problem's dimension, if one is known
     */
    public static Optional<GrowthValue> at(
            Problem problem, int size, Optional<Ceiling> ceiling, Budget budget, double seconds) {
        GrowthTally tally = new GrowthTally(problem, size, ceiling);
        long left = LABELINGS * budget.effort();
        if (tally.bound().compareTo(BigInteger.valueOf(16 * left)) > 0) {
            return Optional.empty();
        }
        boolean all =
                Binomial.of(problem.labels(), size).compareTo(BigInteger.valueOf((long) SUBSETS * budget.effort()))
                        <= 0;
        Recorder clock =
                new Recorder(problem, Map.of(), (long) Math.min(seconds * 1e9, Long.MAX_VALUE / 2.0), Long.MAX_VALUE);
        Iterator<int[]> subsets =
                all ? CombinatoricsUtils.combinationsIterator(problem.labels(), size) : drawn(problem.labels(), size);
        while (left > 0 && subsets.hasNext() && tally.value().isEmpty()) {
            List<Integer> subset = Arrays.stream(subsets.next()).boxed().toList();
            SearchJob job = new SearchJob(problem.on(subset), null, budget);
            Ledger ledger = new Ledger(job.question(), job.labelings().leaves());
            job.settle(ledger, clock);
            if (!tally.add(subset, ledger)) {
                break;
            }
            left -= ledger.segment().counts().realized().longValueExact() * (job.isQuick() ? 1 : SLOW);
        }
        return tally.value();
    }

    private static Iterator<int[]> drawn(int points, int size) {
        Random random = new Random(size);
        return Stream.generate(() ->
                        random.ints(0, points).distinct().limit(size).sorted().toArray())
                .limit(DRAWS)
                .iterator();
    }
}
