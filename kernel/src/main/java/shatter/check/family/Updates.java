package shatter.check.family;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Activations;
import shatter.model.RecurrentNet;
import shatter.number.Algebra;
import shatter.number.Rational;

/**
 * Updates a net's units as {@link RecurrentNet#update} does, for values that are costly to compute and cheap to compare. It keeps
 * the last state of each unit, the last multiple of each source, and for each unit the last sum of the terms whose weights depend
 * on labels. That sum is where the tables of all other rows cancel, and it changes only with the row that a point selects.
 *
 * <p>Soundness: a result is used again only for operands that equal those from which it was computed.
 */
final class Updates<V> implements RecurrentNet.Update<V> {
    /** Some operands, and the result for them unless one has changed since it was computed. */
    private static final class Last<V> {
        private final List<V> operands = new ArrayList<>(2);
        private @Nullable V result;

        void set(int place, V operand) {
            if (place == operands.size()) {
                operands.add(operand);
                return;
            }
            V earlier = operands.set(place, operand);
            if (result != null && !Objects.equals(earlier, operand)) {
                result = null;
            }
        }
    }

    private final RecurrentNet net;
    private final Algebra<V> algebra;
    private final List<V> parameters;
    private final V zero;
    private final boolean[] varies;
    private final List<Last<V>> states;
    private final List<Last<V>> subtotals;
    private final List<Last<V>> multiples;

    /** @param varying the slots of the weights whose terms are summed apart */
    Updates(RecurrentNet net, Algebra<V> algebra, List<V> parameters, Set<Integer> varying) {
        this.net = net;
        this.algebra = algebra;
        this.parameters = parameters;
        this.zero = algebra.constant(Rational.ZERO);
        this.varies = new boolean[parameters.size()];
        varying.forEach(slot -> varies[slot] = true);
        this.states = Lists.of(net.units().size(), unit -> new Last<>());
        this.subtotals = Lists.of(net.units().size(), unit -> new Last<>());
        this.multiples = Lists.of(net.units().size() + net.inputs().size(), source -> new Last<>());
    }

    @Override
    public V state(int unit, IntFunction<V> now) {
        RecurrentNet.Unit declared = net.units().get(unit);
        if (!declared.gate().isWeighted()) {
            return net.update(algebra, parameters, unit, now);
        }
        Last<V> last = states.get(unit);
        for (int k = 0; k < declared.weightCount(); k++) {
            last.set(k, now.apply(net.source(unit, k)));
        }
        if (last.result == null) {
            last.result = Activations.apply(algebra, declared.gate(), argument(unit, now));
        }
        return last.result;
    }

    /** What the gate of a weighted unit acts on. */
    V argument(int unit, IntFunction<V> now) {
        RecurrentNet.Unit declared = net.units().get(unit);
        List<V> terms = new ArrayList<>(declared.weightCount() + 1);
        Last<V> subtotal = subtotals.get(unit);
        int varying = 0;
        for (int k = 0; k < declared.weightCount(); k++) {
            if (varies[net.weightSlot(unit, k)]) {
                subtotal.set(varying++, term(unit, k, now));
            } else {
                terms.add(term(unit, k, now));
            }
        }
        if (varying > 0) {
            subtotal.result = subtotal.result == null ? algebra.sum(subtotal.operands) : subtotal.result;
            terms.add(subtotal.result);
        }
        if (declared.bias()) {
            terms.add(parameters.get(net.biasSlot(unit)));
        }
        return algebra.sum(terms);
    }

    /** A source of a weighted unit, times its weight. */
    @SuppressWarnings("ReferenceEquality") // A shortcut: any other zero is multiplied like any number.
    V term(int unit, int connection, IntFunction<V> now) {
        int source = net.source(unit, connection);
        V value = now.apply(source);
        if (value == zero) {
            return zero;
        }
        V weight = parameters.get(net.weightSlot(unit, connection));
        Last<V> last = multiples.get(source);
        last.set(0, value);
        last.set(1, weight);
        if (last.result == null) {
            last.result = algebra.multiply(weight, value);
        }
        return last.result;
    }
}
