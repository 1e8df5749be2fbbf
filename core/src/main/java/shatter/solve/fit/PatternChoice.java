package shatter.solve.fit;

import org.jspecify.annotations.Nullable;

/**
 * Chooses a half-space pattern for each hidden unit, so that some output gate gives one labeling.
 *
 * <p>All units but the last cut the points into cells. An output gate is monotone in the last unit or in its complement, so
 * some pattern must agree with the labeling on every cell that has both labels. One look-up tells whether any does.
 */
final class PatternChoice {
    private static final long[] WITH_BIT = {
        0xaaaaaaaaaaaaaaaaL,
        0xccccccccccccccccL,
        0xf0f0f0f0f0f0f0f0L,
        0xff00ff00ff00ff00L,
        0xffff0000ffff0000L,
        0xffffffff00000000L
    };

    /** The pattern of each unit. The caller may set the first ones. */
    final int[] units;

    private final HalfspacePatterns patterns;
    private final OutputGates gates;
    private final int labels;

    /** The sets of points on which some pattern agrees with the labeling. */
    private long @Nullable [] agreeable;

    /** After success, the truth table of the output unit. */
    int gate = -1;

    PatternChoice(HalfspacePatterns patterns, OutputGates gates, int hidden, int labels) {
        this.patterns = patterns;
        this.gates = gates;
        this.labels = labels;
        this.units = new int[hidden];
    }

    /** Whether the units after the first {@code fixed} can be chosen. */
    boolean complete(int fixed) {
        return complete(fixed, 0);
    }

    private boolean complete(int fixed, int from) {
        if (fixed == units.length - 1) {
            int mixed = 0;
            for (int cell = 0; cell < 1 << fixed; cell++) {
                mixed |= ifMixed(cell(cell, fixed));
            }
            return finish(mixed);
        }
        if (fixed == units.length - 2) {
            return completeLastTwo(from);
        }
        for (int index = from; index < patterns.halves.length; index++) {
            units[fixed] = patterns.halves[index];
            if (complete(fixed + 1, index)) {
                return true;
            }
        }
        return false;
    }

    /** The hot loop, written out for the four cells that two units make at most. */
    private boolean completeLastTwo(int from) {
        int fixed = units.length - 2;
        int a = cell(0, fixed);
        int b = fixed > 0 ? cell(1, fixed) : 0;
        int c = fixed > 1 ? cell(2, fixed) : 0;
        int d = fixed > 1 ? cell(3, fixed) : 0;
        long[] sets = agreeable();
        int[] halves = patterns.halves;
        for (int index = from; index < halves.length; index++) {
            int half = halves[index];
            int mixed = split(a, half) | split(b, half) | split(c, half) | split(d, half);
            if ((sets[mixed >> 6] >>> mixed & 1) != 0) {
                units[fixed] = half;
                if (finish(mixed)) {
                    return true;
                }
            }
        }
        return false;
    }

    private int split(int cell, int half) {
        return ifMixed(cell & half) | ifMixed(cell & ~half);
    }

    /** The cell if it has both labels, and otherwise nothing. A branch here would be guessed wrong half the time. */
    private int ifMixed(int cell) {
        return cell & ((-(cell & labels) & -(cell & ~labels)) >> 31);
    }

    /** The points on which the first units give the bits of a number. */
    private int cell(int bits, int count) {
        int cell = patterns.all;
        for (int unit = 0; unit < count; unit++) {
            cell &= (bits >> unit & 1) != 0 ? units[unit] : ~units[unit];
        }
        return cell;
    }

    private boolean finish(int mixed) {
        int last = units.length - 1;
        for (int half : patterns.halves) {
            int differing = (half ^ labels) & mixed;
            if (differing != 0 && differing != mixed) {
                continue;
            }
            units[last] = half;
            int ones = 0;
            int zeros = 0;
            for (int bits = 0; bits < 1 << units.length; bits++) {
                int cell = cell(bits, units.length);
                ones |= (cell & labels) != 0 ? 1 << bits : 0;
                zeros |= (cell & ~labels) != 0 ? 1 << bits : 0;
            }
            gate = gates.separating(ones, zeros);
            if (gate >= 0) {
                return true;
            }
        }
        return false;
    }

    private long[] agreeable() {
        if (agreeable != null) {
            return agreeable;
        }
        long[] sets = new long[(patterns.all >> 6) + 1];
        for (int half : patterns.halves) {
            int differing = half ^ labels;
            sets[differing >> 6] |= 1L << differing;
            sets[(differing ^ patterns.all) >> 6] |= 1L << (differing ^ patterns.all);
        }
        // With each set come its subsets: first within words, and then across them.
        for (int word = 0; word < sets.length; word++) {
            long bits = sets[word];
            for (int point = 0; point < WITH_BIT.length; point++) {
                bits |= (bits & WITH_BIT[point]) >>> (1 << point);
            }
            sets[word] = bits;
        }
        for (int step = 1; step < sets.length; step *= 2) {
            for (int word = step; word < sets.length; word = (word + 1) | step) {
                sets[word ^ step] |= sets[word];
            }
        }
        agreeable = sets;
        return sets;
    }
}
