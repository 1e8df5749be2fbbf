package shatter.leaves;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.number.Binomial;
import shatter.space.Scope;

/**
 * Every labeling of a scope, as the leaves of a binary tree. A leaf's number is its labels read as a binary number. Where only
 * balanced labelings are in question, the other leaves keep their numbers and stand for no labeling.
 *
 * @param areMirrored whether only the leaves that start with 0 are numbered, and each stands for its complement too. The
 *     complement of a balanced labeling is balanced.
 */
public record AllLabelings(Scope scope, boolean areMirrored) implements Labelings {
    public AllLabelings(int points, boolean areMirrored) {
        this(Scope.all(points), areMirrored);
    }

    @Override
    public BigInteger count() {
        return scope.count();
    }

    @Override
    public BigInteger countIn(Range leaves) {
        return withMirrorImages(countBefore(leaves.end()).subtract(countBefore(leaves.first())));
    }

    /**
     * How many labelings in question come before the one with this number. One that does shares its first labels, and then has a
     * 0 for one of its ones.
     */
    private BigInteger countBefore(BigInteger number) {
        int labels = scope.labels();
        if (!scope.balanced() || number.bitLength() > labels) {
            return number.min(scope.count());
        }
        BigInteger before = BigInteger.ZERO;
        for (int wanted = labels / 2; wanted <= (labels + 1) / 2; wanted++) {
            int missing = wanted;
            // Always the ways to place the missing ones among the labels that are left.
            BigInteger ways = Binomial.of(labels, wanted);
            for (int left = labels; left > 0; left--) {
                BigInteger withOne = ways.multiply(BigInteger.valueOf(missing)).divide(BigInteger.valueOf(left));
                if (number.testBit(left - 1)) {
                    before = before.add(ways.subtract(withOne));
                    ways = withOne;
                    missing--;
                } else {
                    ways = ways.subtract(withOne);
                }
            }
        }
        return before;
    }

    private BigInteger withMirrorImages(BigInteger labelings) {
        return areMirrored ? labelings.shiftLeft(1) : labelings;
    }

    @Override
    public Range leaves() {
        return new Range(BigInteger.ZERO, BigInteger.ONE.shiftLeft(scope.labels() - (areMirrored ? 1 : 0)));
    }

    @Override
    public Optional<Scope> exhausted() {
        return Optional.of(scope);
    }

    @Override
    public Cursor cursor(BigInteger leaf, int size, int bins) {
        if (size != scope.labels()) {
            throw new IllegalArgumentException("these are labelings of " + scope.labels() + " points, not " + size);
        }
        Cursor tree = new TreeCursor(this, leaf, bins);
        return scope.balanced() ? new BalancedCursor(this, tree, bins) : tree;
    }

    /** Bins every leaf that it passes, balanced or not. */
    static final class TreeCursor extends Cursor {
        private static final int PAST_THE_END = Integer.MAX_VALUE;

        private final AllLabelings tree;
        private final int points;
        private final Branch labels;

        /** Per bin and depth: how many subtrees were passed. */
        private final long[][] subtrees;

        /**
         * Per bin: the leaves that were passed beside a path, as digits to the base 2^32, the highest first, without carries.
         * A digit stands for 32 points, and the last is filled up with points that do not exist.
         */
        private final long[][] beside;
        /** The least depth at which the leaf is the first of its subtree: its later labels are all 0. */
        private int start;

        TreeCursor(AllLabelings tree, BigInteger leaf, int bins) {
            this.tree = tree;
            points = tree.scope.labels();
            labels = new Branch(points);
            subtrees = new long[bins][points + 1];
            beside = new long[bins][(points + 63) / 64 * 2];
            moveTo(leaf);
        }

        private void moveTo(BigInteger leaf) {
            for (int point = 0; point < points; point++) {
                labels.turn(point, leaf.testBit(points - 1 - point));
            }
            start = leaf.bitLength() > points ? PAST_THE_END : leaf.signum() == 0 ? 0 : points - leaf.getLowestSetBit();
        }

        @Override
        public Prefix labels() {
            return labels;
        }

        @Override
        public BigInteger leaf() {
            return start == PAST_THE_END ? BigInteger.ONE.shiftLeft(points) : labels.firstLeaf(points);
        }

        @Override
        public void pass(int depth, int bin) {
            if (depth < start) {
                throw new IllegalStateException("leaf " + leaf() + " starts no subtree at depth " + depth);
            }
            subtrees[bin][depth]++;
            int carried = labels.increment(depth);
            start = carried < 0 ? PAST_THE_END : carried + 1;
        }

        @Override
        public void passLabelings(long first, long[] byBin) {
            if (tree.areMirrored || !leaf().equals(BigInteger.valueOf(first))) {
                throw new IllegalStateException("leaf " + leaf() + " is not just labeling " + first);
            }
            BigInteger end = BigInteger.valueOf(first + Arrays.stream(byBin).sum());
            if (end.compareTo(tree.count()) > 0) {
                throw new IllegalStateException("there are not " + end + " labelings");
            }
            for (int bin = 0; bin < byBin.length; bin++) {
                subtrees[bin][points] += byBin[bin];
            }
            moveTo(end);
        }

        @Override
        public void passBeside(Prefix path, int shared, int bin) {
            int turn = labels.firstDifference(path, path.depth());
            if (start == PAST_THE_END || turn < shared || turn == path.depth()) {
                return;
            }
            // The run ends before the path's first leaf if that is ahead, and else with the last leaf that shares
            // enough.
            boolean ahead = path.get(turn);
            for (int w = shared >> 6; 64 * w < points; w++) {
                long from = labels.word(w);
                long to = ahead
                        ? path.word(w) & Prefix.firstBits(path.depth(), w)
                        : from | (Prefix.firstBits(points, w) & ~Prefix.firstBits(shared, w));
                // Reversed, the first point is the highest bit.
                long high = Long.reverse(to);
                long low = Long.reverse(from);
                beside[bin][2 * w] = Math.addExact(beside[bin][2 * w], (high >>> 32) - (low >>> 32));
                beside[bin][2 * w + 1] =
                        Math.addExact(beside[bin][2 * w + 1], (high & 0xffffffffL) - (low & 0xffffffffL));
                labels.setWord(w, to);
                start = ahead && to != 0 ? 64 * w + 64 - Long.numberOfLeadingZeros(to) : start;
            }
            if (!ahead) {
                start = points;
                pass(points, bin);
            }
        }

        @Override
        public BigInteger passed(int bin) {
            BigInteger leaves = BigInteger.ZERO;
            for (long digit : beside[bin]) {
                leaves = leaves.shiftLeft(32).add(BigInteger.valueOf(digit));
            }
            leaves = leaves.shiftRight(32 * beside[bin].length - points);
            for (int depth = 0; depth <= points; depth++) {
                if (subtrees[bin][depth] != 0) {
                    leaves = leaves.add(BigInteger.valueOf(subtrees[bin][depth]).shiftLeft(points - depth));
                }
            }
            return tree.withMirrorImages(leaves);
        }
    }

    /**
     * Moves as the whole tree's cursor does, which refuses any wrong move, and bins only the balanced labelings that it passes.
     *
     * <p>The size of a large region is slow to work out, and nearly all such regions go to one bin. So the first bin to get one
     * is not added up. Every labeling passed went to just one bin, so that bin holds those passed less those in the others.
     */
    static final class BalancedCursor extends Cursor {
        private static final int NONE = -1;

        private final AllLabelings labelings;
        private final Cursor tree;
        private final BigInteger first;
        private final BigInteger[] added;
        private int rest = NONE;

        BalancedCursor(AllLabelings labelings, Cursor tree, int bins) {
            this.labelings = labelings;
            this.tree = tree;
            this.first = tree.leaf();
            this.added = new BigInteger[bins];
            Arrays.fill(added, BigInteger.ZERO);
        }

        @Override
        public Prefix labels() {
            return tree.labels();
        }

        @Override
        public BigInteger leaf() {
            return tree.leaf();
        }

        @Override
        public void pass(int depth, int bin) {
            Scope scope = labelings.scope;
            BigInteger size =
                    bin == rest ? BigInteger.ZERO : scope.completions(labels().ones(depth), scope.labels() - depth);
            tree.pass(depth, bin);
            added[bin] = added[bin].add(labelings.withMirrorImages(size));
            rest = rest == NONE && size.compareTo(BigInteger.ONE) > 0 ? bin : rest;
        }

        @Override
        public void passBeside(Prefix path, int shared, int bin) {
            rest = rest == NONE ? bin : rest;
            BigInteger from = bin == rest ? null : leaf();
            tree.passBeside(path, shared, bin);
            if (from != null) {
                added[bin] = added[bin].add(labelings.countIn(new Range(from, leaf())));
            }
        }

        @Override
        public BigInteger passed(int bin) {
            return bin != rest
                    ? added[bin]
                    : IntStream.range(0, added.length)
                            .filter(other -> other != rest)
                            .mapToObj(other -> added[other])
                            .reduce(labelings.countIn(new Range(first, leaf())), BigInteger::subtract);
        }
    }
}
