package shatter.space;

import java.io.Serializable;
import shatter.InputException;
import shatter.Internal;

/**
 * A list of labelings drawn independently and uniformly. Any draw can be regenerated alone. Stored results depend on
 * these very bits, so the generator (SplitMix64) is spelled out here and must not change.
 */
@Internal
public record Sample(long size, long seed) implements Serializable {
    public static final long MAX_SIZE = 1_000_000_000_000_000L;

    private static final long GAMMA = 0x9e3779b97f4a7c15L;

    public Sample {
        if (size < 1 || size > MAX_SIZE) {
            throw new InputException("--sample must be from 1 to %,d, not %d", MAX_SIZE, size);
        }
    }

    public Labeling draw(long index, int points) {
        long[] words = new long[(points + 63) / 64];
        for (int w = 0; w < words.length; w++) {
            words[w] = mix(mix(seed) + (index * words.length + w + 1) * GAMMA);
        }
        return Labeling.of(points, i -> (words[i / 64] >>> (i % 64) & 1) != 0);
    }

    private static long mix(long state) {
        long z = (state ^ state >>> 30) * 0xbf58476d1ce4e5b9L;
        z = (z ^ z >>> 27) * 0x94d049bb133111ebL;
        return z ^ z >>> 31;
    }
}
