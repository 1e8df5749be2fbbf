package shatter.check;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.model.Refutation;
import shatter.space.Prefix;

/**
 * Refutations that were checked, kept so that each can settle other prefixes with the same labels on its few points.
 * They are filed under their last point, the most recently useful first.
 */
final class Lemmas {
    private static final int CAPACITY = 128;
    /** Limit on the words of all shelves together, which keeps them near 32 MB. */
    private static final int MAX_WORDS = 1 << 22;

    private static final class Shelf {
        /** Per lemma and word: the mask of its points, then their labels. */
        final long[] patterns;

        final Refutation[] refutations;
        final int stride;
        int size;

        Shelf(int words, int capacity) {
            stride = 2 * words;
            patterns = new long[capacity * stride];
            refutations = new Refutation[capacity];
        }

        void swap(int a, int b) {
            for (int w = 0; w < stride; w++) {
                long word = patterns[a * stride + w];
                patterns[a * stride + w] = patterns[b * stride + w];
                patterns[b * stride + w] = word;
            }
            Refutation refutation = refutations[a];
            refutations[a] = refutations[b];
            refutations[b] = refutation;
        }
    }

    private final @Nullable Shelf[] shelves;
    private final boolean mirrored;
    private final int capacity;

    /** @param mirrored whether a refutation holds for the complement of its labels too */
    Lemmas(int points, boolean mirrored) {
        this.shelves = new Shelf[2 * points];
        this.mirrored = mirrored;
        this.capacity = Math.max(1, Math.min(CAPACITY, MAX_WORDS / (2 * points) / (points / 64 + 1)));
    }

    /** A refutation of the prefix, if one is known. */
    @Nullable
    Refutation recall(Prefix prefix) {
        int last = prefix.depth() - 1;
        boolean label = prefix.get(last);
        Shelf shelf = shelves[2 * last + (label && !mirrored ? 1 : 0)];
        if (shelf == null) {
            return null;
        }
        long flip = label && mirrored ? -1 : 0;
        long first = prefix.word(0) ^ flip;
        long[] patterns = shelf.patterns;
        int stride = shelf.stride;
        for (int i = 0, at = 0; i < shelf.size; i++, at += stride) {
            if ((first & patterns[at]) == patterns[at + 1] && matchesLaterWords(prefix, flip, patterns, at, stride)) {
                Refutation found = shelf.refutations[i];
                if (i > 0) {
                    shelf.swap(i, i / 2);
                }
                return found;
            }
        }
        return null;
    }

    private static boolean matchesLaterWords(Prefix prefix, long flip, long[] patterns, int at, int stride) {
        for (int w = 2; w < stride; w += 2) {
            if (((prefix.word(w >> 1) ^ flip) & patterns[at + w]) != patterns[at + w + 1]) {
                return false;
            }
        }
        return true;
    }

    /** Files a refutation that was checked against this prefix. On a full shelf it displaces the last. */
    void learn(Prefix prefix, Refutation refutation) {
        List<Integer> points = refutation.points();
        int last = Collections.max(points);
        boolean label = prefix.get(last);
        int index = 2 * last + (label && !mirrored ? 1 : 0);
        Shelf shelf = shelves[index];
        if (shelf == null) {
            shelf = new Shelf(last / 64 + 1, capacity);
            shelves[index] = shelf;
        }
        shelf.size = Math.min(shelf.size + 1, capacity);
        int place = shelf.size - 1;
        Arrays.fill(shelf.patterns, place * shelf.stride, shelf.size * shelf.stride, 0);
        for (int point : points) {
            int at = place * shelf.stride + 2 * (point >> 6);
            shelf.patterns[at] |= 1L << point;
            shelf.patterns[at + 1] |= prefix.get(point) != (label && mirrored) ? 1L << point : 0;
        }
        shelf.refutations[place] = refutation;
        for (; place > 0; place /= 2) {
            shelf.swap(place, place / 2);
        }
    }
}
