package shatter.theory;

import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import shatter.bound.Bound;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.model.Gate;

/**
 * Bounds for an output unit x that is updated to ax + bu. After k steps it holds b p(a), where p is the polynomial of degree below
 * k whose coefficients are the inputs.
 */
final class LinearState {
    /** Entry r names the bit that flips at each move of a walk through all strings of r bits. No bit flips much more than others. */
    static final List<String> GRAY_CODES = List.of(
            "",
            "0",
            "101",
            "2101210",
            "210130203132023",
            "4240313020142131042014302342410",
            "045413125201034535123454021343125352402013054503045403241213121");

    private LinearState() {}

    /**
     * As a grows, a point's label changes at most k - 1 times, for either sign of b. The labeling of all zeros, for b = 0, cannot
     * fill the gap between two even numbers. A bias, an initial state or a cut adds the same number for every point. Then a
     * labeling is a cut in the order of the p(a), and two points change places at most k - 1 times.
     */
    static Optional<Bound> upper(Wiring wiring) {
        if (!isLoop(wiring) || wiring.sources(wiring.net().output()).cardinality() > 2) {
            return Optional.empty();
        }
        boolean shifted = wiring.output().bias()
                || wiring.output().initial()
                || wiring.net().hasCut();
        long changes = wiring.steps() - 1;
        LongFunction<Overcount> labelings = s -> shifted
                ? Overcount.of(s).times(s - 1).over(2).times(changes).plus(1).times(2 * s)
                : Overcount.of(s).times(changes).plus(1).times(2);
        return new CountBound(
                        labelings, "the roots of polynomials", shifted ? "2s(C(s, 2)(k - 1) + 1)" : "2(s(k - 1) + 1)")
                .bound();
    }

    /**
     * Give each bit of a Gray code the polynomial whose roots are the moves at which it flips, and one more point a constant. Then
     * a picks the labels of the bits, and b those or their complement. Walking a code there and back adds a bit, and doubles the flips.
     */
    static Optional<Bound> lower(Wiring wiring) {
        if (!isLoop(wiring) || wiring.net().repeat() > 1) {
            return Optional.empty();
        }
        int bits = 0;
        while (flips(bits + 1) < wiring.length()) {
            bits++;
        }
        return Optional.of(
                Bound.argued(bits + 1L, "a Gray code", "r + 1, for r bits that each flip fewer than k times"));
    }

    private static long flips(int bits) {
        int listed = Math.min(bits, GRAY_CODES.size() - 1);
        long[] counts = new long[listed];
        long most = 0;
        for (char bit : GRAY_CODES.get(listed).toCharArray()) {
            most = Math.max(most, ++counts[bit - '0']);
        }
        return most << (bits - listed);
    }

    /** Whether the output is linear, and reads itself and an input. */
    private static boolean isLoop(Wiring wiring) {
        int output = wiring.net().output();
        return wiring.output().gate() == Gate.LINEAR
                && wiring.sources(output).get(output)
                && wiring.inputsRead(output) > 0;
    }
}
