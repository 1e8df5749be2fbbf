package shatter.leaves;

import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.space.Labeling;
import shatter.space.Scope;

/**
 * A list of labelings drawn independently and uniformly. Any draw can be regenerated alone. Stored results depend on
 * these very bits, so the generator (SplitMix64) is spelled out here and must not change.
 *
 * @param balanced whether a draw is repeated until it is balanced, which leaves all balanced labelings equally likely
 */
public record Sample(long size, long seed, boolean balanced) implements Labelings {
    public static final long MAX_SIZE = 1_000_000_000_000_000L;

    private static final long GAMMA = 0x9e3779b97f4a7c15L;

    public Sample {
        if (size < 1 || size > MAX_SIZE) {
            throw new InputException("--sample must be from 1 to %,d, not %d", MAX_SIZE, size);
        }
    }

    public Sample(long size, long seed) {
        this(size, seed, false);
    }

    /** The same number of draws, from the labelings of a scope. */
    public Sample within(Scope scope) {
        return new Sample(size, seed, scope.balanced());
    }

    public Labeling draw(long index, int points) {
        return branch(index, points).toLabeling();
    }

    private Branch branch(long index, int points) {
        if (!balanced) {
            return branch(seed, index, points);
        }
        Scope scope = new Scope(points, false, true);
        long own = mix(mix(seed) + (index + 1) * GAMMA);
        for (long attempt = 0; ; attempt++) {
            Branch drawn = branch(own, attempt, points);
            if (drawn.reaches(scope)) {
                return drawn;
            }
        }
    }

    private static Branch branch(long seed, long index, int points) {
        long[] words = new long[(points + 63) / 64];
        for (int w = 0; w < words.length; w++) {
            words[w] = mix(mix(seed) + (index * words.length + w + 1) * GAMMA);
        }
        return new Branch(words, points);
    }

    private static long mix(long state) {
        long z = (state ^ state >>> 30) * 0xbf58476d1ce4e5b9L;
        z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
        return z ^ z >>> 31;
    }

    @Override
    public BigInteger count() {
        return BigInteger.valueOf(size);
    }

    @Override
    public Optional<Scope> exhausted() {
        return Optional.empty();
    }

    @Override
    public boolean belongTo(Scope scope) {
        return balanced == scope.balanced();
    }

    @Override
    public Cursor cursor(BigInteger leaf, int points, int bins) {
        return new DrawCursor(this, leaf.longValueExact(), points, bins);
    }

    static final class DrawCursor extends Cursor {
        private final Sample sample;
        private final int points;
        private final long[] draws;
        private long index;
        private @Nullable Prefix labels;

        DrawCursor(Sample sample, long index, int points, int bins) {
            this.sample = sample;
            this.index = index;
            this.points = points;
            this.draws = new long[bins];
        }

        @Override
        public Prefix labels() {
            if (labels == null) {
                labels = sample.branch(index, points);
            }
            return labels;
        }

        @Override
        public BigInteger leaf() {
            return BigInteger.valueOf(index);
        }

        @Override
        public void pass(int depth, int bin) {
            draws[bin]++;
            index++;
            labels = null;
        }

        @Override
        public BigInteger passed(int bin) {
            return BigInteger.valueOf(draws[bin]);
        }
    }
}
