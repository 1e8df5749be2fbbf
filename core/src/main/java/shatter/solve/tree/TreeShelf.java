package shatter.solve.tree;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.leaves.Prefix;
import shatter.proof.CaseTree;

/** The trees that were found for one case, oldest first. Each settles that case for every prefix with its labels. */
final class TreeShelf {
    /** Older trees are not looked at, since a new one is then quicker to find. */
    private static final int MAX_SCANNED = 1 << 14;

    private final int words;

    private final List<CaseTree> trees = new ArrayList<>();
    /** Per tree and word: the mask of its points, then their labels. */
    private long[] patterns = {};

    private long size;

    TreeShelf(int points) {
        this.words = (points + 63) / 64;
    }

    long size() {
        return size;
    }

    int count() {
        return trees.size();
    }

    void add(CaseTree tree) {
        int at = 2 * words * trees.size();
        if (at + 2 * words > patterns.length) {
            patterns = Arrays.copyOf(patterns, 2 * (at + 2 * words));
        }
        Arrays.fill(patterns, at, at + 2 * words, 0);
        for (int point : tree.zeros()) {
            patterns[at + 2 * (point >> 6)] |= 1L << point;
        }
        for (int point : tree.ones()) {
            patterns[at + 2 * (point >> 6)] |= 1L << point;
            patterns[at + 2 * (point >> 6) + 1] |= 1L << point;
        }
        trees.add(tree);
        size += tree.size();
    }

    /** Drops the newest trees. */
    void keep(int count) {
        while (trees.size() > count) {
            size -= trees.remove(trees.size() - 1).size();
        }
    }

    void dropOlderHalf() {
        List<CaseTree> newer = List.copyOf(trees.subList((trees.size() + 1) / 2, trees.size()));
        keep(0);
        newer.forEach(this::add);
    }

    /** The newest tree whose labels the prefix has. */
    @Nullable
    CaseTree recall(Prefix prefix) {
        long[] known = new long[words];
        long[] labels = new long[words];
        for (int w = 0; 64 * w < prefix.depth(); w++) {
            known[w] = Prefix.firstBits(prefix.depth(), w);
            labels[w] = prefix.word(w);
        }
        for (int k = trees.size() - 1; k >= Math.max(0, trees.size() - MAX_SCANNED); k--) {
            int w = 0;
            for (int at = 2 * words * k;
                    w < words && (((labels[w] ^ patterns[at + 1]) | ~known[w]) & patterns[at]) == 0;
                    at += 2) {
                w++;
            }
            if (w == words) {
                return trees.get(k);
            }
        }
        return null;
    }
}
