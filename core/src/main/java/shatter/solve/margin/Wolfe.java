package shatter.solve.margin;

import java.util.Arrays;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Dense;
import shatter.solve.Interrupts;

/**
 * Wolfe's active-set method for the nearest points of two hulls, with caps on the shares. The rows in the {@link Factor} are
 * free, and the others keep their shares. It moves to the best shares for the free rows, lets go of any that meets a bound on the
 * way, and then frees a few rows that pull hardest. The distance only falls. Its tolerances only guide it.
 *
 * <p>The difference of the means is kept in coordinates and changed by each step, so that every step also mends the rounding
 * errors of the last. Where there are many more rows than columns, only those near the boundary are watched between full looks.
 */
final class Wolfe {
    private static final int ENTERING = 8;

    /** A row that pulls less than this part of the squared distance changes the margin by about as little. */
    private static final double WEAK = 1e-10;

    /** Beside the radius, a length that is rounding noise. */
    private static final double NOISE = 0x1p-50;

    /** Steps without a new row, which only mend rounding errors. */
    private static final int MENDS = 2;

    /** After so many steps in a row that bring the means no closer, it is going round in rounding errors. */
    private static final int IDLE = 16;

    private final double[][] rows;
    private final double radius;
    private final Factor free;
    private final double @Nullable [][] gram;
    private final Sides sides;
    private final double[] shares;
    private final boolean[] isFree;
    private final double[] sums;
    private final double[] pulls;

    /** For each side, the mean sum of its free rows. At their best shares, all of them have it. */
    private final double[] levels = new double[2];

    private double[] direction = {};

    /** @param gram the rows' inner products, if they are at hand */
    Wolfe(double[][] rows, double radius, Factor free, double @Nullable [][] gram, Sides sides) {
        this.rows = rows;
        this.radius = radius;
        this.free = free;
        this.gram = gram;
        this.sides = sides;
        shares = new double[rows.length];
        isFree = new boolean[rows.length];
        sums = new double[rows.length];
        pulls = new double[rows.length];
        free.clear();
    }

    /** Starts from the rows that the difference of the plain means puts worst. */
    void start() {
        double[] even = new double[rows.length];
        Arrays.setAll(even, i -> sides.signs[i] == 0 ? 0 : 1.0 / sides.members[sides.of(i)].length);
        double[] apart = sides.difference(rows, even);
        Arrays.setAll(pulls, i -> sides.signs[i] == 0 ? 0 : -sides.signs[i] * Dense.dot(rows[i], apart));
        for (int side = 0; side < 2; side++) {
            int[] worst = strongest(sides.members[side], (int) Math.ceil(1 / sides.caps[side]));
            for (int k = 0; k < worst.length; k++) {
                shares[worst[k]] = Math.max(0, Math.min(sides.caps[side], 1 - k * sides.caps[side]));
            }
            enter(worst[worst.length - 1]);
        }
    }

    /** Starts from shares that are within their bounds, and nearly add up. Those farthest from a bound are freed first. */
    void start(double[] guess) {
        System.arraycopy(guess, 0, shares, 0, shares.length);
        Arrays.setAll(pulls, i -> Math.min(shares[i], sides.caps[sides.of(i)] - shares[i]));
        int[] inside = IntStream.range(0, rows.length).filter(i -> pulls[i] > 0).toArray();
        free.fill(strongest(inside, inside.length), sides::of, gram);
        for (int k = 0; k < free.size(); k++) {
            isFree[free.row(k)] = true;
        }
        for (int side = 0; side < 2; side++) {
            if (free.count(side) == 0) {
                enter(strongest(sides.members[side], 1)[0]);
            }
            addUp(side);
        }
    }

    /** Makes a side's shares add up, by scaling them or, where caps forbid that, by changing as few as can be. */
    private void addUp(int side) {
        double total = total(side);
        double lack = 1 - total;
        for (int row : sides.caps[side] == 1 ? sides.members[side] : strongest(sides.members[side], rows.length)) {
            double share = sides.caps[side] == 1 ? shares[row] / total : bounded(row, shares[row] + lack);
            lack -= share - shares[row];
            shares[row] = share;
            if (sides.caps[side] < 1 && Math.abs(lack) < NOISE) {
                return;
            }
        }
    }

    /** Goes on until the goal is met, or it can do no better. */
    void finish(Predicate<Candidate> goal) {
        direction = sides.difference(rows, shares);
        int[] all =
                IntStream.range(0, rows.length).filter(i -> sides.signs[i] != 0).toArray();
        int few = 2 * direction.length + 64;
        int[] watched = all;
        int mends = 0;
        int idle = 0;
        double least = Double.POSITIVE_INFINITY;
        sumFree();
        for (long steps = 100 + 4L * all.length; steps >= 0; steps--) {
            Interrupts.check();
            descend();
            double length = Dense.length(direction);
            double weak = length * (WEAK * length + NOISE * radius);
            idle = length < least ? 0 : idle + 1;
            least = Math.min(least, length);
            boolean moves = steps > 0 && idle < IDLE && length < 2 * least && length > NOISE * radius;
            if (moves && watched.length < all.length) {
                look(watched);
                if (freeSome(watched, weak)) {
                    continue;
                }
            }
            look(all);
            if (goal.test(sides.candidate(direction, sums, shares, direction)) || !moves) {
                return;
            }
            watched = all.length > 2 * few ? strongest(all, few) : all;
            if (!freeSome(watched, weak) && (Dense.largest(slope()) <= weak || ++mends > MENDS)) {
                return;
            }
        }
    }

    /** Works out how hard these rows pull. */
    private void look(int[] watched) {
        sumFree();
        setLevels();
        for (int row : watched) {
            sums[row] = isFree[row] ? sums[row] : Dense.dot(rows[row], direction);
            double inward = sides.signs[row] * (levels[sides.of(row)] - sums[row]);
            pulls[row] = isFree[row]
                    ? 0
                    : shares[row] == 0 ? inward : shares[row] == sides.caps[sides.of(row)] ? -inward : Math.abs(inward);
        }
    }

    private void sumFree() {
        for (int k = 0; k < free.size(); k++) {
            sums[free.row(k)] = Dense.dot(rows[free.row(k)], direction);
        }
    }

    private void setLevels() {
        Arrays.fill(levels, 0);
        for (int k = 0; k < free.size(); k++) {
            int side = sides.of(free.row(k));
            levels[side] += sums[free.row(k)] / free.count(side);
        }
    }

    /** Each free row's sum, less the mean of its side's. */
    private double[] slope() {
        setLevels();
        double[] slope = new double[free.size()];
        Arrays.setAll(slope, k -> sums[free.row(k)] - levels[sides.of(free.row(k))]);
        return slope;
    }

    private boolean freeSome(int[] watched, double weak) {
        int before = free.size();
        int[] pulling = Arrays.stream(watched).filter(row -> pulls[row] > weak).toArray();
        for (int row : strongest(pulling, Math.min(ENTERING, 1 + direction.length / 8))) {
            enter(row);
        }
        return free.size() > before;
    }

    private boolean enter(int row) {
        isFree[row] = free.add(row, sides.of(row), gram);
        return isFree[row];
    }

    /** So many of these rows, those that pull hardest first. Their pulls as floats and their positions sort as one long. */
    private int[] strongest(int[] among, int count) {
        double scale = Arrays.stream(among)
                .mapToDouble(row -> Math.abs(pulls[row]))
                .max()
                .orElse(1);
        long[] keys = new long[among.length];
        for (int k = 0; k < keys.length; k++) {
            int bits = Float.floatToIntBits((float) (-pulls[among[k]] / scale));
            keys[k] = (long) (bits < 0 ? bits ^ Integer.MAX_VALUE : bits) << Integer.SIZE | among[k];
        }
        Arrays.sort(keys);
        int[] first = new int[Math.min(count, keys.length)];
        Arrays.setAll(first, k -> (int) keys[k]);
        return first;
    }

    /** Moves to the best shares for the free rows, and lets go of each that meets a bound on the way. */
    private void descend() {
        free.setSlope(slope());
        double[] gains = {total(0) - 1, 1 - total(1)};
        // The changes are summed by themselves, since they can be far smaller than a share's last digit.
        double[] moved = new double[free.size()];
        while (true) {
            double[] turned = free.bestChange(gains);
            double[] change = free.back(turned);
            double part = 1;
            int leaving = -1;
            for (int k = 0; k < change.length; k++) {
                int row = free.row(k);
                double growth = sides.signs[row] * change[k];
                double cap = sides.caps[sides.of(row)];
                double room = growth < 0 ? shares[row] : cap < 1 ? cap - shares[row] : Double.POSITIVE_INFINITY;
                // The last free row of a side is held by the side's sum.
                if (room < part * Math.abs(growth) && free.count(sides.of(row)) > 1) {
                    part = room / Math.abs(growth);
                    leaving = k;
                }
            }
            for (int k = 0; k < change.length; k++) {
                int row = free.row(k);
                shares[row] = bounded(row, shares[row] + part * sides.signs[row] * change[k]);
                moved[k] += part * change[k];
            }
            if (leaving < 0) {
                free.addTo(direction, moved);
                return;
            }
            int row = free.row(leaving);
            shares[row] = sides.signs[row] * change[leaving] < 0 ? 0 : sides.caps[sides.of(row)];
            isFree[row] = false;
            Dense.add(direction, moved[leaving], rows[row], 0, direction.length);
            System.arraycopy(moved, leaving + 1, moved, leaving, change.length - leaving - 1);
            Dense.scale(gains, 1 - part);
            free.advance(turned, part);
            free.remove(leaving);
        }
    }

    private double bounded(int row, double share) {
        return share > 0 ? Math.min(sides.caps[sides.of(row)], share) : 0;
    }

    private double total(int side) {
        return Arrays.stream(sides.members[side])
                .mapToDouble(row -> shares[row])
                .sum();
    }
}
