package shatter.solve;

import shatter.check.linear.Dense;

/**
 * Independent vectors as orthonormal axes times a {@link Triangle}, kept up as vectors come and go. It has no axes beyond their
 * span, so a few vectors cost little however long they are.
 */
public final class ThinQr {
    /** A vector with less than this share of its length outside the span counts as inside. */
    private static final double TOLERANCE = 0x1p-48;

    private final double[][] axes;
    private final Triangle triangle = new Triangle();

    /** @param most how many vectors it may come to hold */
    public ThinQr(int most) {
        axes = new double[most][];
    }

    public int size() {
        return triangle.size();
    }

    /** Not a copy. */
    public double[] axis(int index) {
        return axes[index];
    }

    public void clear() {
        triangle.clear();
    }

    /** Takes the vector's part in the span out of it, and adds that part's coordinates on the axes to the first of these. */
    public void project(double[] vector, double[] onAxes) {
        double[] parts = new double[size()];
        for (int k = 0; k < parts.length; k++) {
            parts[k] = -Dense.dot(axes[k], vector);
            onAxes[k] -= parts[k];
        }
        Dense.addCombination(vector, parts, axes, 0, parts.length, 0, vector.length);
    }

    /** Adds a vector, unless it lies in the span. It is overwritten, and becomes the new axis. */
    public boolean add(double[] vector) {
        double[] column = new double[size()];
        double whole = Dense.length(vector);
        double left = whole;
        // After much cancellation, what is left leans towards the span. Another pass rights it.
        for (double before = Double.POSITIVE_INFINITY; left < before / 32 && left > TOLERANCE * whole; ) {
            before = left;
            project(vector, column);
            left = Dense.length(vector);
        }
        if (size() == axes.length || !(left > TOLERANCE * whole)) {
            return false;
        }
        Dense.scale(vector, 1 / left);
        axes[size()] = vector;
        triangle.add(column, left);
        return true;
    }

    /** Drops a vector, and turns some coordinates along with the axes. The axis that is no longer needed is then the one past the last. */
    public void remove(int index, double[] onAxes) {
        for (Triangle.Rotation rotation : triangle.remove(index)) {
            rotation.turn(onAxes);
            rotation.turn(axes, 0, axes[0].length);
        }
    }

    /** The combination of the first so many vectors that is this combination of as many axes. */
    public double[] solve(double[] onAxes, int count) {
        return triangle.solve(onAxes, count);
    }
}
