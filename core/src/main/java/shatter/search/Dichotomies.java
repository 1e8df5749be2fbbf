package shatter.search;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.leaves.Branch;
import shatter.leaves.Sample;
import shatter.space.LabelPattern;
import shatter.space.Labeling;
import shatter.space.Scope;

/**
 * Labelings whose margins are wanted. Both labels occur in each. A labeling has the margin of its complement, so of many only
 * those that start with 0 are listed.
 *
 * @param sampled whether they were drawn at random, without repeats, and are not all that the scope has
 */
public record Dichotomies(List<Labeling> labelings, boolean sampled) {
    public static final int MAX = 10_000;

    /** Unless a sample is asked for, up to so many are all taken. */
    private static final int FEW = 2_000;

    private static final int DEFAULT_SAMPLE = 100;
    private static final long MAX_LABELS = 100_000_000;

    public static Dichotomies one(Labeling labeling) {
        if (!isMixed(labeling)) {
            throw new InputException(
                    "every point has label %s, and a margin needs both labels", labeling.get(0) ? 1 : 0);
        }
        return new Dichotomies(List.of(labeling), false);
    }

    /** @param sample how many, or null for all of a few and a sample of many */
    public static Dichotomies of(Scope scope, @Nullable Integer sample, long seed) {
        int labels = scope.labels();
        if (labels < 2) {
            throw new InputException("there is only one %s, and a margin needs two", scope.noun());
        }
        BigInteger all = scope.count().shiftRight(1).subtract(scope.balanced() ? BigInteger.ZERO : BigInteger.ONE);
        if (all.compareTo(BigInteger.valueOf(sample == null ? FEW : sample)) <= 0) {
            return new Dichotomies(
                    LongStream.range(1, 1L << (labels - 1))
                            .mapToObj(index -> Labeling.at(index, labels))
                            .filter(labeling -> Branch.of(labeling).reaches(scope))
                            .toList(),
                    false);
        }
        int size = sample == null ? DEFAULT_SAMPLE : sample;
        if ((long) size * labels > MAX_LABELS) {
            throw new InputException("with %,d labels, --sample can be %,d at most", labels, MAX_LABELS / labels);
        }
        Sample draws = new Sample(size, seed).within(scope);
        return new Dichotomies(
                LongStream.iterate(0, index -> index + 1)
                        .mapToObj(index -> draws.draw(index, labels))
                        .filter(Dichotomies::isMixed)
                        .map(drawn -> drawn.get(0)
                                ? new Labeling(
                                        LabelPattern.of(drawn).complement().text())
                                : drawn)
                        .distinct()
                        .limit(size)
                        .toList(),
                true);
    }

    private static boolean isMixed(Labeling labeling) {
        return labeling.text().contains("0") && labeling.text().contains("1");
    }
}
