package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shatter.check.linear.Dense;
import shatter.solve.Interrupts;
import shatter.solve.ThinQr;

/**
 * Looks for the nearest points of two sets: the convex hull of the signed rows, and the box that the radii span around zero. If they
 * meet, the rows' shares refute the labels. If not, the way from one to the other is a witness that survives the rounding. For
 * exact rows the box is zero itself.
 *
 * <p>It is least squares with bounds, by an active set. The unknowns are a share for each row and a point of the box, and one more
 * equation asks that the shares add up to 1. Rows come in while that helps much, which nearly always settles the labels. Only then
 * does the box's point leave zero. The free unknowns' columns are kept in a {@link ThinQr}, so a step costs the square of the
 * dimension. Its tolerances only guide it.
 */
final class BoxDistance {
    enum Status {
        SEPARATED,
        /** The sets seem to meet. */
        STUCK,
        LOST
    }

    /** Only signs matter, so a row with this part of the free rows' sum is left alone. */
    private static final double ENOUGH = 0x1p-6;

    /** Exact features count this much more, so that little is left of them by the time the others are within their radii. */
    private static final double EXACT_WEIGHT = 64;

    /** What sums of doubles may be off by, which is kept clear of on both sides of a radius. */
    private static final double NOISE = 0x1p-44;

    private final double[][] rows;
    private final double[] radii;
    private final double finest;
    private final int points;
    private final int width;
    private final double[] scales;
    private final double[][] columns;

    /** A little less than the radii. */
    private final double[] box;

    /** The rows' shares, and then the coordinates of the box's point. */
    private final double[] values;

    private final boolean[] isFree;
    private final List<Integer> free = new ArrayList<>();
    private final ThinQr span;

    /** What the equations leave over: its part outside the free unknowns' span, and its coordinates within. */
    private final double[] outside;

    private final double[] inside;
    private final double[] weights;
    private final double[] sums;

    private int[] signs = {};
    private boolean separated;
    private double lastProjected;
    private double leftOfExact;
    private int stepsLeft;

    /** For exact rows of about length 1. */
    BoxDistance(double[][] rows) {
        this(rows, new double[rows[0].length], 0x1p-35);
    }

    /** @param finest the size from which what is left of an exact feature matters */
    BoxDistance(double[][] rows, double[] radii, double finest) {
        this.rows = rows;
        this.radii = radii;
        this.finest = finest;
        points = rows.length;
        width = radii.length;
        scales = Arrays.stream(radii)
                .map(radius -> radius == 0 ? EXACT_WEIGHT : 1)
                .toArray();
        box = Arrays.stream(radii)
                .map(radius -> Math.max(0, radius * (1 - 0x1p-24) - 2 * NOISE))
                .toArray();
        columns = Dense.transposed(rows, width);
        values = new double[points + width];
        isFree = new boolean[values.length];
        span = new ThinQr(width + 1);
        outside = new double[width + 1];
        inside = new double[width + 1];
        weights = new double[width];
        sums = new double[points];
    }

    /**
     * @param wanted for each row 1 or -1, or 0 if it is not in question
     * @param goOn whether to start from the last call's shares, if that separated some of these rows
     */
    Status solve(int[] wanted, boolean goOn) {
        if (!goOn
                || !separated
                || IntStream.range(0, points).anyMatch(row -> signs[row] != 0 && signs[row] != wanted[row])) {
            reset();
        }
        signs = wanted;
        leftOfExact = finest / 4;
        stepsLeft = 200 + 60 * width;
        return search();
    }

    private void reset() {
        Arrays.fill(values, 0);
        Arrays.fill(isFree, false);
        Arrays.fill(outside, 0);
        Arrays.fill(inside, 0);
        free.clear();
        span.clear();
        outside[width] = 1;
        lastProjected = 1;
    }

    /** Goes on until the labels seem settled. If they were stuck and the checker refused that, another call looks more closely. */
    Status search() {
        separated = false;
        while (stepsLeft-- > 0) {
            Interrupts.check();
            if (seemsToMeet()) {
                leftOfExact /= 256;
                return Status.STUCK;
            }
            int entering = mostHelpful();
            if (separated) {
                return Status.SEPARATED;
            }
            if (entering < 0 || !enter(entering)) {
                return Status.LOST;
            }
            descend();
        }
        return Status.LOST;
    }

    /** Works out the weights and whether they separate. It gives the unknown to free next, or -1. */
    private int mostHelpful() {
        for (int j = 0; j < width; j++) {
            weights[j] = -outside[j] * scales[j];
        }
        Dense.combine(sums, weights, columns, 0, width);
        int worst = -1;
        double least = Double.POSITIVE_INFINITY;
        double leastOfFree = Double.POSITIVE_INFINITY;
        for (int row = 0; row < points; row++) {
            double sum = signs[row] == 0 ? Double.POSITIVE_INFINITY : signs[row] * sums[row];
            if (isFree[row]) {
                leastOfFree = Math.min(leastOfFree, sum);
            } else if (sum < least) {
                least = sum;
                worst = row;
            }
        }
        // At the nearest points, no row's sum is below this.
        double level = outside[width];
        double lowest = Math.min(least, leastOfFree);
        separated = lowest > ENOUGH * level && lowest > reach();
        int entering = least < level * 7 / 8 ? worst : promisingSide();
        return entering < 0 && least < level ? worst : entering;
    }

    private boolean seemsToMeet() {
        double total = 1 - outside[width];
        for (int j = 0; j < width; j++) {
            double allowed = radii[j] == 0 ? leftOfExact : (box[j] + radii[j]) / 2 * total;
            if (!(Math.abs(values[points + j] - outside[j]) <= allowed)) {
                return false;
            }
        }
        return total > 0.5;
    }

    /** How far rounding can move a sum under the present weights. */
    private double reach() {
        double reach = 0;
        for (int j = 0; j < width; j++) {
            reach += Math.abs(weights[j]) * (radii[j] * (1 + 0x1p-24) + (width + 4) * 0x1p-51);
        }
        return reach;
    }

    /** The coordinate of the box's point that gains most by moving, or -1. */
    private int promisingSide() {
        int best = -1;
        double most = 0;
        for (int j = 0; j < width; j++) {
            double gain = Math.abs(weights[j]) * (box[j] - Math.signum(weights[j]) * values[points + j]);
            if (gain > most && !isFree[points + j]) {
                most = gain;
                best = points + j;
            }
        }
        return best;
    }

    private boolean enter(int unknown) {
        double[] column = new double[width + 1];
        if (unknown < points) {
            for (int j = 0; j < width; j++) {
                column[j] = signs[unknown] * scales[j] * rows[unknown][j];
            }
            column[width] = 1;
        } else {
            column[unknown - points] = -1;
        }
        if (!span.add(column)) {
            return false;
        }
        inside[free.size()] = Dense.dot(column, outside);
        Dense.add(outside, -inside[free.size()], column, 0, outside.length);
        free.add(unknown);
        isFree[unknown] = true;
        // Old rounding errors would swamp what is left, and give it a part within the span.
        if (Dense.largest(outside) < lastProjected / 4) {
            span.project(outside, inside);
            lastProjected = Dense.largest(outside);
        }
        return true;
    }

    /** Moves the free unknowns to their least squares, and lets go of each that meets a bound on the way. */
    private void descend() {
        while (true) {
            double[] moves = span.solve(inside, free.size());
            double part = 1;
            int leaving = -1;
            for (int k = 0; k < moves.length; k++) {
                double room = Math.abs(bound(free.get(k), moves[k]) - values[free.get(k)]);
                if (room < part * Math.abs(moves[k])) {
                    part = room / Math.abs(moves[k]);
                    leaving = k;
                }
            }
            for (int k = 0; k < moves.length; k++) {
                values[free.get(k)] += part * moves[k];
            }
            Dense.scale(inside, 1 - part);
            if (leaving < 0) {
                return;
            }
            int unknown = free.remove(leaving);
            isFree[unknown] = false;
            values[unknown] = bound(unknown, moves[leaving]);
            span.remove(leaving, inside);
            Dense.add(outside, inside[free.size()], span.axis(free.size()), 0, outside.length);
            inside[free.size()] = 0;
        }
    }

    private double bound(int unknown, double move) {
        return unknown >= points ? Math.copySign(box[unknown - points], move) : move < 0 ? 0 : Double.POSITIVE_INFINITY;
    }

    /** After {@link Status#SEPARATED}: one for each column. */
    double[] weights() {
        return weights.clone();
    }

    /** For each row, its share in the hull's point. */
    double[] shares() {
        return Arrays.copyOf(values, points);
    }
}
