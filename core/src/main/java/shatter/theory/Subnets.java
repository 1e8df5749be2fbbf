package shatter.theory;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import shatter.model.RecurrentNet;

/** Finds one architecture inside another, whose other weights, biases, initial states and cut can then be 0. */
final class Subnets {
    private Subnets() {}

    /** Whether the large net, on points of its length, shatters as many as the small one does on its own. */
    static boolean isAtMost(RecurrentNet small, long length, RecurrentNet large, long largeLength) {
        return small.repeat() == large.repeat() && lengthens(small, largeLength - length) && liesIn(small, large);
    }

    /**
     * Zeros in front change nothing for a net that they leave at rest. One threshold maps its two states in the same way on three
     * equal inputs as on one, so it takes two more steps. No rule is known for other nets.
     */
    private static boolean lengthens(RecurrentNet net, long more) {
        boolean rests = net.units().stream()
                .allMatch(unit -> !unit.bias() && !unit.initial() && NetBounds.SIGN_KEEPING.contains(unit.gate()));
        boolean cycles = PlainNets.isOneThreshold(net) && !net.units().get(0).initial();
        return more == 0 || (more > 0 && net.repeat() == 1 && (rests || (cycles && more % 2 == 0)));
    }

    /** It tries one match: output to output, and the other units and the inputs in their order. A spare quotient could fail. */
    private static boolean liesIn(RecurrentNet small, RecurrentNet large) {
        int units = small.units().size();
        if (units > large.units().size()
                || small.inputs().size() > large.inputs().size()
                || (small.hasCut() && !large.hasCut())
                || !large.units().stream().allMatch(unit -> unit.gate().isWeighted())) {
            return false;
        }
        int[] image = new int[units + small.inputs().size()];
        Arrays.setAll(image, source -> source - units + large.units().size());
        List<Integer> from = outputFirst(small);
        List<Integer> to = outputFirst(large);
        IntStream.range(0, units).forEach(i -> image[from.get(i)] = to.get(i));
        return IntStream.range(0, units).allMatch(index -> {
            RecurrentNet.Unit unit = small.units().get(index);
            RecurrentNet.Unit host = large.units().get(image[index]);
            BitSet sources = NetBounds.sources(large, image[index]);
            return unit.gate().equals(host.gate())
                    && (host.bias() || !unit.bias())
                    && (host.initial() || !unit.initial())
                    && NetBounds.sources(small, index).stream().allMatch(source -> sources.get(image[source]));
        });
    }

    private static List<Integer> outputFirst(RecurrentNet net) {
        return IntStream.concat(
                        IntStream.of(net.output()),
                        IntStream.range(0, net.units().size()).filter(index -> index != net.output()))
                .boxed()
                .toList();
    }
}
