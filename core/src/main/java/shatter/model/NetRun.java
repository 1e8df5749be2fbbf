package shatter.model;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import shatter.number.Algebra;
import shatter.number.Rational;

/**
 * Runs a net on one point after another. The first point is run in full. After that a unit is updated only at the steps
 * where one of its sources differs from the previous point's run; elsewhere its state must be the same.
 */
final class NetRun<T> {
    private final RecurrentNet net;
    private final Algebra<T> algebra;
    private final List<T> parameters;
    private final int units;
    private final List<List<Integer>> readers = new ArrayList<>();

    /** Per time: the units' states, then the inputs. */
    private final List<List<T>> values = new ArrayList<>();

    private List<Rational> previous = List.of();

    NetRun(RecurrentNet net, Algebra<T> algebra, List<T> parameters) {
        this.net = net;
        this.algebra = algebra;
        this.parameters = parameters;
        this.units = net.units().size();
        List<T> start = new ArrayList<>();
        for (int i = 0; i < units + net.inputs().size(); i++) {
            boolean free = i < units && net.units().get(i).initial();
            start.add(free ? parameters.get(net.initialSlot(i)) : algebra.constant(Rational.ZERO));
            readers.add(new ArrayList<>());
        }
        values.add(start);
        for (int unit = 0; unit < units; unit++) {
            for (int k = 0; k < net.units().get(unit).from().size(); k++) {
                readers.get(net.source(unit, k)).add(unit);
            }
        }
    }

    /** The result is overwritten by the next call. */
    List<List<T>> feed(List<Rational> point) {
        boolean first = previous.isEmpty();
        int width = net.inputs().size();
        BitSet changed = new BitSet();
        BitSet due = new BitSet();
        for (int time = 0; time < net.steps(point.size()); time++) {
            List<T> now = values.get(time);
            for (int input = 0; input < width; input++) {
                int coordinate = (time * width + input) % point.size();
                if (first || !point.get(coordinate).equals(previous.get(coordinate))) {
                    now.set(units + input, algebra.constant(point.get(coordinate)));
                    changed.set(units + input);
                }
            }
            due.clear();
            if (first) {
                values.add(new ArrayList<>(now));
                due.set(0, units);
            } else {
                for (int i = changed.nextSetBit(0); i >= 0; i = changed.nextSetBit(i + 1)) {
                    readers.get(i).forEach(due::set);
                }
            }
            changed.clear();
            for (int unit = due.nextSetBit(0); unit >= 0; unit = due.nextSetBit(unit + 1)) {
                T state = update(unit, now);
                if (!values.get(time + 1).set(unit, state).equals(state)) {
                    changed.set(unit);
                }
            }
        }
        previous = point;
        return values;
    }

    private T update(int index, List<T> now) {
        RecurrentNet.Unit unit = net.units().get(index);
        if (!unit.gate().isWeighted()) {
            T left = now.get(net.source(index, 0));
            T right = now.get(net.source(index, 1));
            return unit.gate() == Gate.Simple.PRODUCT ? algebra.multiply(left, right) : algebra.divide(left, right);
        }
        List<T> terms = new ArrayList<>(unit.from().size() + 1);
        for (int k = 0; k < unit.from().size(); k++) {
            terms.add(algebra.multiply(parameters.get(net.weightSlot(index, k)), now.get(net.source(index, k))));
        }
        if (unit.bias()) {
            terms.add(parameters.get(net.biasSlot(index)));
        }
        return Activations.apply(algebra, unit.gate(), algebra.sum(terms));
    }
}
