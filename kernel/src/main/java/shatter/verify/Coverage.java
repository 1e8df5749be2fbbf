package shatter.verify;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.space.LabelPattern;
import shatter.space.Scope;

/** Which labelings some entries cover, and whether any is covered twice. */
public final class Coverage {
    /** Up to this many points, a bit per labeling is kept. Past it, the patterns themselves. */
    private static final int MAX_DENSE = 26;

    private static final int MAX_WORDS = 1 << 26;
    private static final long STEPS_PER_LABEL = 64;

    private final Scope scope;
    private final int points;
    private final int words;
    private final BitSet seen = new BitSet();

    /** Per pattern: its line, the words of its fixed positions, the words of its labels. */
    private long[] stored = new long[0];

    private int count;
    private BigInteger missing;
    private Optional<String> overlap = Optional.empty();

    public Coverage(Scope scope) {
        this.scope = scope;
        this.points = scope.labels();
        this.words = (points + 63) / 64;
        this.missing = scope.count();
    }

    public void add(long line, LabelPattern labelings) {
        missing = missing.subtract(scope.countOf(labelings));
        if (points > MAX_DENSE) {
            store(line, labelings);
        } else if (overlap.isEmpty() && !mark(labelings.text())) {
            overlap = Optional.of("line " + line + ": labeling " + labelings + " overlaps an earlier entry");
        }
    }

    /** @throws ClaimFailure if two entries of this file overlap */
    public void requireApart(String source) {
        overlap().ifPresent(where -> {
            throw new ClaimFailure(source + ", " + where);
        });
    }

    /** Meaningful only if there is no overlap. */
    public BigInteger missing() {
        return missing;
    }

    private void store(long line, LabelPattern pattern) {
        int at = count++ * (2 * words + 1);
        if (at + 2L * words >= stored.length) {
            if (stored.length >= MAX_WORDS) {
                throw new InputException("too many entries to test for overlaps; the limit here is %,d", count - 1);
            }
            stored = Arrays.copyOf(stored, Math.min(MAX_WORDS, 2 * stored.length) + 2 * words + 1);
        }
        stored[at] = line;
        for (int i = 0; i < points; i++) {
            stored[at + 1 + i / 64] |= (pattern.isFixed(i) ? 1L : 0) << i % 64;
            stored[at + 1 + words + i / 64] |= (pattern.isPositive(i) ? 1L : 0) << i % 64;
        }
    }

    /** Returns false if one of its labelings was marked before. */
    private boolean mark(String text) {
        int labels = Integer.parseInt(text.replace('*', '0'), 2);
        int free = Integer.parseInt(text.replace('1', '0').replace('*', '1'), 2);
        int choice = 0;
        do {
            if (seen.get(labels | choice)) {
                return false;
            }
            seen.set(labels | choice);
            choice = (choice - free) & free;
        } while (choice != 0);
        return true;
    }

    /** Where two entries share a labeling, if any do. Call it after the last. It splits those stored by a label until they are apart. */
    public Optional<String> overlap() {
        long steps = STEPS_PER_LABEL * points * count + 100_000_000;
        Deque<int[]> pending = new ArrayDeque<>();
        pending.push(IntStream.range(0, count).map(i -> i * (2 * words + 1)).toArray());
        while (!pending.isEmpty()) {
            int[] group = pending.pop();
            if (group.length < 2) {
                continue;
            }
            int position = separating(group);
            if (position < 0) {
                return Optional.of(
                        "line " + stored[group[1]] + ": the entry overlaps that of line " + stored[group[0]]);
            }
            steps -= (long) group.length * words;
            if (steps < 0) {
                throw new InputException("the patterns are too tangled to test for overlaps; list them as a tree");
            }
            for (long side = 0; side < 2; side++) {
                long label = side;
                pending.push(Arrays.stream(group)
                        .filter(at -> bit(at + 1, position) == 0 || bit(at + 1 + words, position) == label)
                        .toArray());
            }
        }
        return overlap;
    }

    /** A position where both labels occur, if possible one without stars; -1 if there is none. */
    private int separating(int[] group) {
        int fallback = -1;
        for (int w = 0; w < words; w++) {
            long fixed = -1;
            long ones = 0;
            long zeros = 0;
            for (int at : group) {
                fixed &= stored[at + 1 + w];
                ones |= stored[at + 1 + words + w];
                zeros |= stored[at + 1 + w] & ~stored[at + 1 + words + w];
            }
            if ((ones & zeros & fixed) != 0) {
                return 64 * w + Long.numberOfTrailingZeros(ones & zeros & fixed);
            }
            if ((ones & zeros) != 0) {
                fallback = 64 * w + Long.numberOfTrailingZeros(ones & zeros);
            }
        }
        return fallback;
    }

    private long bit(int at, int position) {
        return stored[at + position / 64] >>> position % 64 & 1;
    }
}
