package shatter.theory;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/**
 * A net on points of one length, and what its units read.
 *
 * @param length the steps of a point, repeats aside
 */
record Wiring(RecurrentNet net, long length) {
    static Wiring of(RecurrentNet net, int dimension) {
        return new Wiring(net, dimension / net.inputs().size());
    }

    long steps() {
        return length * net.repeat();
    }

    Optional<Feedforward> circuit() {
        return length == 1 ? Feedforward.of(net, net.inputs().size()) : Optional.empty();
    }

    int units() {
        return net.units().size();
    }

    RecurrentNet.Unit unit(int index) {
        return net.units().get(index);
    }

    RecurrentNet.Unit output() {
        return unit(net.output());
    }

    /** What a unit reads through weights, each source once, numbered as by {@link RecurrentNet#source}. */
    BitSet sources(int index) {
        BitSet sources = new BitSet();
        for (int k = 0; k < unit(index).weightCount(); k++) {
            sources.set(net.source(index, k));
        }
        return sources;
    }

    IntStream unitsRead(int index) {
        return sources(index).get(0, units()).stream();
    }

    long inputsRead(int index) {
        return sources(index).cardinality() - unitsRead(index).count();
    }

    boolean readsInitialState(int index) {
        return unitsRead(index).anyMatch(source -> unit(source).initial());
    }

    boolean hasOnly(Predicate<Gate> gates) {
        return net.units().stream().map(RecurrentNet.Unit::gate).allMatch(gates);
    }

    /** Whether it is one threshold on one input, and starts at 0. */
    boolean isOneThreshold() {
        return units() == 1 && net.inputs().size() == 1 && output().gate() == Gate.THRESHOLD && !output().initial();
    }
}
