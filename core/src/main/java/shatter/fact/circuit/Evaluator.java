package shatter.fact.circuit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import shatter.Lists;
import shatter.number.Arithmetic;
import shatter.number.Rational;
import shatter.number.Sign;

/** Runs a circuit in one arithmetic. What a block exports is remembered per row while that takes little memory. */
final class Evaluator<T> {
    private static final int MAX_REMEMBERED = 1 << 18;

    private final UnfoldedModel circuit;
    private final List<Rows> blocks;
    private final Arithmetic<T> arithmetic;
    private final List<T> values = new ArrayList<>();

    /** Per block, by the very list that its {@link Rows} remember. */
    private final List<Map<List<Rational>, List<T>>> exportsByRow;

    private int remembered;
    private boolean hasFixedValues;

    Evaluator(UnfoldedModel circuit, List<Rows> blocks, Arithmetic<T> arithmetic) {
        this.circuit = circuit;
        this.blocks = blocks;
        this.exportsByRow = Lists.map(blocks, rows -> new IdentityHashMap<>());
        this.arithmetic = arithmetic;
    }

    /** Sets a block's exports to their values on one row. */
    void load(int block, List<Rational> row) {
        set(block, exports(block, row));
    }

    /** Sets a block's exports to values that stand for several rows. */
    void set(int block, List<T> exports) {
        List<Node> nodes = circuit.parts().get(block).exports();
        for (int i = 0; i < nodes.size(); i++) {
            values.set(nodes.get(i).id, exports.get(i));
        }
    }

    /** For each export of a block, a value that contains its value on every row. */
    List<T> hull(int block) {
        Rows rows = blocks.get(block);
        List<List<T>> byRow = Lists.of(rows.count(), index -> exports(block, rows.at(index)));
        return Lists.of(
                byRow.get(0).size(),
                i -> byRow.stream()
                        .map(row -> row.get(i))
                        .reduce(arithmetic::hull)
                        .orElseThrow());
    }

    /** Computes shared nodes, operands first, from the exports that are set. */
    void run(List<Node> nodes) {
        prepare();
        compute(nodes);
    }

    Sign sign(int point) {
        return arithmetic.sign(value(circuit.outputs().get(point)));
    }

    private List<T> exports(int block, List<Rational> row) {
        List<T> exports = exportsByRow.get(block).get(row);
        if (exports != null) {
            return exports;
        }
        prepare();
        UnfoldedModel.Part part = circuit.parts().get(block);
        for (Node node : part.nodes()) {
            values.set(
                    node.id,
                    node.is(Node.Kind.PARAMETER)
                            ? arithmetic.constant(row.get(node.operation.index()))
                            : node.operation.apply(arithmetic, this::value));
        }
        exports = Lists.map(part.exports(), this::value);
        if (blocks.get(block).count() > 0 && remembered < MAX_REMEMBERED) {
            remembered += exports.size() + 1;
            exportsByRow.get(block).put(row, exports);
        }
        return exports;
    }

    private void prepare() {
        if (!hasFixedValues) {
            values.clear();
            values.addAll(Collections.nCopies(circuit.size(), arithmetic.constant(Rational.ZERO)));
            compute(circuit.fixed());
            hasFixedValues = true;
        }
    }

    private void compute(List<Node> nodes) {
        for (Node node : nodes) {
            values.set(node.id, node.operation.apply(arithmetic, this::value));
        }
    }

    private T value(Node node) {
        return values.get(node.id);
    }
}
