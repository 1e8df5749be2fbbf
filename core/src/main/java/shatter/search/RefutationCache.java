package shatter.search;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.fact.Lemma;
import shatter.leaves.Prefix;

/**
 * Refutations that were checked, kept so that each can settle other prefixes with the same labels on its few points.
 * They are filed under their last point, the most recently useful first. The ledger confirms each match.
 */
final class RefutationCache {
    private static final int CAPACITY = 128;
    /** Limit on the words of all shelves together, which keeps them near 32 MB. */
    private static final int MAX_WORDS = 1 << 22;

    private static final class Shelf {
        /** Per lemma and word: the mask of its points, then their labels. */
        final long[] patterns;

        final Lemma[] lemmas;
        /** Where the lemmas are, the most recently useful first. */
        final int[] places;

        final int stride;
        int size;

        Shelf(int words, int capacity) {
            stride = 2 * words;
            patterns = new long[capacity * stride];
            lemmas = new Lemma[capacity];
            places = IntStream.range(0, capacity).toArray();
        }

        /** Moves the lemma at this rank to the front, and returns its place. */
        int promote(int rank) {
            int place = places[rank];
            System.arraycopy(places, 0, places, 1, rank);
            places[0] = place;
            return place;
        }
    }

    private final @Nullable Shelf[] shelves;
    private final boolean mirrored;
    private final int capacity;
    private final long[] words;

    /** @param mirrored whether a refutation holds for the complement of its labels too */
    RefutationCache(int points, boolean mirrored) {
        this.shelves = new Shelf[2 * points];
        this.mirrored = mirrored;
        this.words = new long[points / 64 + 1];
        this.capacity = Math.max(1, Math.min(CAPACITY, MAX_WORDS / (2 * points) / (points / 64 + 1)));
    }

    /** A refutation of the prefix, if one is known. */
    @Nullable
    Lemma recall(Prefix prefix) {
        int last = prefix.depth() - 1;
        boolean label = prefix.get(last);
        Shelf shelf = shelves[2 * last + (label && !mirrored ? 1 : 0)];
        if (shelf == null) {
            return null;
        }
        long flip = label && mirrored ? -1 : 0;
        long[] patterns = shelf.patterns;
        int stride = shelf.stride;
        for (int w = 0; 2 * w < stride; w++) {
            words[w] = prefix.word(w) ^ flip;
        }
        long first = words[0];
        for (int rank = 0; rank < shelf.size; rank++) {
            int at = shelf.places[rank] * stride;
            // One branch for all the words: whether a single word matches is too hard to predict.
            long differing = (first & patterns[at]) ^ patterns[at + 1];
            differing |= stride == 2 ? 0 : differingLater(patterns, at, stride);
            if (differing == 0) {
                return shelf.lemmas[rank == 0 ? shelf.places[0] : shelf.promote(rank)];
            }
        }
        return null;
    }

    /** Files a refutation of this prefix. On a full shelf it displaces the last. */
    void learn(Prefix prefix, Lemma lemma) {
        int last = 0;
        for (int k = 0; k < lemma.size(); k++) {
            last = Math.max(last, lemma.point(k));
        }
        boolean label = prefix.get(last);
        int index = 2 * last + (label && !mirrored ? 1 : 0);
        Shelf shelf = shelves[index];
        if (shelf == null) {
            shelf = new Shelf(last / 64 + 1, capacity);
            shelves[index] = shelf;
        }
        shelf.size = Math.min(shelf.size + 1, capacity);
        int place = shelf.promote(shelf.size - 1);
        Arrays.fill(shelf.patterns, place * shelf.stride, (place + 1) * shelf.stride, 0);
        for (int k = 0; k < lemma.size(); k++) {
            int point = lemma.point(k);
            int at = place * shelf.stride + 2 * (point >> 6);
            shelf.patterns[at] |= 1L << point;
            shelf.patterns[at + 1] |= prefix.get(point) != (label && mirrored) ? 1L << point : 0;
        }
        shelf.lemmas[place] = lemma;
    }

    private long differingLater(long[] patterns, int at, int stride) {
        long differing = 0;
        for (int w = 2; w < stride; w += 2) {
            differing |= (words[w >> 1] & patterns[at + w]) ^ patterns[at + w + 1];
        }
        return differing;
    }
}
