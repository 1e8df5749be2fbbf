package shatter.theory;

import java.util.BitSet;
import java.util.stream.IntStream;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/** Finds one architecture inside another, whose other weights, biases, initial states and cut can then be 0. */
final class Subnets {
    private Subnets() {}

    /** Whether the large net, on points of its length, shatters as many as the small one does on its own. */
    static boolean isAtMost(Wiring small, Wiring large) {
        return small.net().repeat() == large.net().repeat()
                && lengthens(small, large.length() - small.length())
                && liesIn(small, large);
    }

    /**
     * Zeros in front change nothing for a net that they leave at rest. One threshold maps its two states in the same way on three
     * equal inputs as on one, so it takes two more steps. No rule is known for other nets.
     */
    private static boolean lengthens(Wiring wiring, long more) {
        boolean rests = wiring.net().units().stream()
                .allMatch(unit -> !unit.bias() && !unit.initial() && NetBounds.SIGN_KEEPING.contains(unit.gate()));
        return more == 0
                || (more > 0 && wiring.net().repeat() == 1 && (rests || (wiring.isOneThreshold() && more % 2 == 0)));
    }

    /** It tries one match: output to output, and the other units and the inputs in their order. A spare quotient could fail. */
    private static boolean liesIn(Wiring small, Wiring large) {
        if (small.units() > large.units()
                || small.net().inputs().size() > large.net().inputs().size()
                || (small.net().hasCut() && !large.net().hasCut())
                || !large.hasOnly(Gate::isWeighted)) {
            return false;
        }
        return IntStream.range(0, small.units()).allMatch(index -> {
            RecurrentNet.Unit unit = small.unit(index);
            RecurrentNet.Unit host = large.unit(image(index, small, large));
            BitSet sources = large.sources(image(index, small, large));
            return unit.gate().equals(host.gate())
                    && (host.bias() || !unit.bias())
                    && (host.initial() || !unit.initial())
                    && small.sources(index).stream().allMatch(source -> sources.get(image(source, small, large)));
        });
    }

    private static int image(int source, Wiring small, Wiring large) {
        if (source >= small.units()) {
            return source - small.units() + large.units();
        }
        if (source == small.net().output()) {
            return large.net().output();
        }
        int others = source - (source > small.net().output() ? 1 : 0);
        return others + (others >= large.net().output() ? 1 : 0);
    }
}
