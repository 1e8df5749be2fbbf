package shatter.check.family;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import shatter.Text;
import shatter.check.Reading;
import shatter.model.RecurrentNet;
import shatter.number.Arithmetic;
import shatter.space.Positions;

/**
 * Says where the run of a net on one point lost track of its values. From the output it follows the loosest term backwards, as
 * long as that is loose enough to be the cause. So it passes over doubtful states that the output does not depend on. No verdict
 * rests on it.
 *
 * @param form the form of a value of the run
 * @param bits the precision. A term that is sharp to half of it has only been rounded.
 */
record Blame<V, T>(
        RecurrentNet net, Updates<V> updates, Arithmetic<T> arithmetic, Function<V, Form<T>> form, int bits) {
    /** @param argument what the gate acted on */
    record Place<T>(String text, Form<T> argument) {}

    /** @param replaced by time and unit, the states that are given and not computed */
    Place<T> in(List<List<V>> run, Map<Integer, Map<Integer, V>> replaced) {
        int unit = net.output();
        int time = run.size() - 1;
        for (int source; (source = cause(unit, run.get(time), run.get(time - 1))) >= 0; unit = source, time--) {
            if (time == 1 || replaced.getOrDefault(time - 1, Map.of()).containsKey(source)) {
                break;
            }
        }
        RecurrentNet.Unit blamed = net.units().get(unit);
        Form<T> state = form.apply(run.get(time).get(unit));
        Form<T> argument =
                blamed.gate().isWeighted() ? form.apply(updates.argument(unit, run.get(time - 1)::get)) : state;
        T range = argument.range(arithmetic);
        if (state.tables().size() == 1) {
            Form.Table<T> split = state.tables().get(0);
            int row = Collections.max(
                    Positions.upTo(split.entries.size()), Comparator.comparingDouble(r -> looseness(state, split, r)));
            range = argument.byRow(arithmetic, split.block).apply(row);
        }
        String what = (blamed.gate().isWeighted() ? "weighted sum" : "state") + " of unit " + Text.quote(blamed.name());
        return new Place<>(
                "at step %d, the %s has the range %s, which is too wide"
                        .formatted(time, what, describe(arithmetic, range)),
                argument);
    }

    /** The unit whose looseness explains that of this one, or -1. */
    private int cause(int unit, List<V> after, List<V> before) {
        RecurrentNet.Unit declared = net.units().get(unit);
        IntFunction<V> term = k ->
                declared.gate().isWeighted() ? updates.term(unit, k, before::get) : before.get(net.source(unit, k));
        int cause = -1;
        double loosest = looseness(form.apply(after.get(unit)))
                - StrictMath.log(2.0 * declared.from().size()) / StrictMath.log(2);
        loosest = Math.max(loosest, -bits / 2.0);
        for (int k = 0; k < declared.from().size(); k++) {
            double looseness = looseness(form.apply(term.apply(k)));
            if (net.source(unit, k) < net.units().size() && looseness > loosest) {
                cause = net.source(unit, k);
                loosest = looseness;
            }
        }
        return cause;
    }

    /** About the logarithm of the width that is left when all labels are known. */
    private double looseness(Form<T> value) {
        double most = arithmetic.logWidth(value.rest());
        for (Form.Table<T> table : value.tables()) {
            for (int row = 0; row < table.entries.size(); row++) {
                most = Math.max(most, looseness(value, table, row));
            }
        }
        return most;
    }

    /** A row whose branch is exact has lost nothing yet. */
    private double looseness(Form<T> value, Form.Table<T> table, int row) {
        Branches<T> branches = value.branches();
        return branches != null && looseness(branches.rows().get(row)) == Double.NEGATIVE_INFINITY
                ? Double.NEGATIVE_INFINITY
                : arithmetic.logWidth(table.entries.get(row));
    }

    static <T> String describe(Arithmetic<T> arithmetic, T range) {
        return arithmetic.ends(range).stream().map(Reading::describe).toList().toString();
    }
}
