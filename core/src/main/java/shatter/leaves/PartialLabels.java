package shatter.leaves;

/** Labels for some of the points. A label that is set stays as it is. Sets of points are laid out as by {@link Prefix#word}. */
public final class PartialLabels {
    private final int points;
    private final long[] known;
    private final long[] labels;

    public PartialLabels(int points) {
        this(points, new long[(points + 63) / 64], new long[(points + 63) / 64]);
    }

    private PartialLabels(int points, long[] known, long[] labels) {
        this.points = points;
        this.known = known;
        this.labels = labels;
    }

    public PartialLabels copy() {
        return new PartialLabels(points, known.clone(), labels.clone());
    }

    public boolean has(int point) {
        return point >= 0 && point < points && (known[point >> 6] >>> point & 1) != 0;
    }

    public boolean get(int point) {
        return (labels[point >> 6] >>> point & 1) != 0;
    }

    /** The labels of 64 points, with 0 for those that have none. */
    public long word(int index) {
        return labels[index];
    }

    public void set(int point, boolean label) {
        set(point >> 6, 1L << point, label);
    }

    public void setAll(long[] set, boolean label) {
        for (int w = 0; w < set.length; w++) {
            set(w, set[w], label);
        }
    }

    private void set(int word, long bits, boolean label) {
        labels[word] |= label ? bits & ~known[word] : 0;
        known[word] |= bits;
    }

    /** The first point from this one on that has no label, or else the number of points. */
    public int nextOpen(int from) {
        for (int w = from >> 6; w < known.length; w++) {
            long open = ~known[w] & (w == from >> 6 ? -1L << from : -1);
            if (open != 0) {
                return Math.min(points, 64 * w + Long.numberOfTrailingZeros(open));
            }
        }
        return points;
    }
}
