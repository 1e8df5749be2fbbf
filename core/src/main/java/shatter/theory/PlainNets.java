package shatter.theory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/** The bounds that a net has because it is, or holds, something simpler. docs/bounds.md has each argument in full. */
final class PlainNets {
    static final String LINEAR = "the half-spaces that a linear net gives";

    /** With a cut, such a gate compares its sum with any number. */
    private static final Set<Gate> ALWAYS_RISING =
            Set.of(Gate.LINEAR, Gate.Simple.LOGISTIC, Gate.Simple.TANH, Gate.Simple.SOFTPLUS);

    private final Wiring wiring;
    private final RecurrentNet net;
    private final RecurrentNet.Unit output;

    PlainNets(Wiring wiring) {
        this.wiring = wiring;
        net = wiring.net();
        output = wiring.output();
    }

    List<Bound> upper() {
        return Stream.of(
                        wiring.circuit().flatMap(this::chain),
                        oneStep(),
                        linear(),
                        thresholdsOnLine(),
                        relusOnLine(),
                        twoSteps(),
                        LinearState.upper(wiring))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Each sets the weights that it does not need to 0, at which a quotient could fail. */
    List<Bound> lower() {
        return wiring.hasOnly(Gate::isWeighted)
                ? Stream.of(halfSpace(), extent().flatMap(PlainNets::firstLayer), LinearState.lower(wiring))
                        .flatMap(Optional::stream)
                        .toList()
                : List.of();
    }

    /** If each unit but the first reads just one other, the output only rises, or only falls, with the first one's sum. */
    private Optional<Bound> chain(Feedforward circuit) {
        List<RecurrentNet.Unit> order = Lists.map(circuit.order(), wiring::unit);
        return order.stream().allMatch(PlainNets::rises)
                        && order.stream().skip(1).allMatch(each -> each.weightCount() == 1)
                ? Optional.of(Bound.argued(
                        order.get(0).weightCount() + 1L, "Radon's theorem", "d + 1, as its labels are a half-space's"))
                : Optional.empty();
    }

    /** In a run of one step, the output sees only the inputs and the initial states. */
    private Optional<Bound> oneStep() {
        boolean constant = output.bias() || net.hasCut() || wiring.readsInitialState(net.output());
        Bound bound = halfSpaces(wiring.inputsRead(net.output()), constant, "the one unit that acts in one step");
        return wiring.steps() == 1 && rises(output) ? Optional.of(bound) : Optional.empty();
    }

    /** If only linear units lead to the output, its sum is an affine function of the point. */
    private Optional<Bound> linear() {
        BitSet feeding = wiring.sources(net.output());
        for (BitSet open = feeding.get(0, wiring.units()); !open.isEmpty(); ) {
            int index = open.nextSetBit(0);
            if (wiring.unit(index).gate() != Gate.LINEAR) {
                return Optional.empty();
            }
            BitSet more = wiring.sources(index);
            more.andNot(feeding);
            feeding.or(more);
            open.or(more.get(0, wiring.units()));
            open.clear(index);
        }
        BitSet inner = feeding.get(0, wiring.units());
        boolean constant = output.bias()
                || net.hasCut()
                || inner.stream().mapToObj(wiring::unit).anyMatch(unit -> unit.bias() || unit.initial());
        long coordinates = wiring.length() * (feeding.cardinality() - inner.cardinality());
        return rises(output) ? Optional.of(halfSpaces(coordinates, constant, LINEAR)) : Optional.empty();
    }

    static Bound halfSpaces(long coordinates, boolean constant, String source) {
        return Bound.argued(
                coordinates + (constant ? 1 : 0),
                source,
                (constant ? "d + 1" : "d") + ", for the d coordinates that it reads");
    }

    /** If only k thresholds see the one input, and nothing else, each changes once along the line. So the label changes k times. */
    private Optional<Bound> thresholdsOnLine() {
        return onLine().map(circuit -> circuit.order().stream()
                        .filter(index -> wiring.inputsRead(index) > 0)
                        .toList())
                .filter(first -> first.stream().allMatch(index -> isFirst(index, Gate.THRESHOLD)))
                .map(first -> Bound.argued(first.size() + 1L, "the changes of sign on a line", "k + 1"));
    }

    /**
     * A sum of k ReLUs has k + 1 linear pieces, and passes a level at most once on each. To pass it on all, the slopes must
     * alternate. With one or two units, some slope is 0 or the middle one is the sum of the others.
     */
    private Optional<Bound> relusOnLine() {
        BitSet hidden = wiring.sources(net.output());
        return onLine().filter(circuit -> rises(output)
                        && hidden.stream()
                                .allMatch(index -> index < wiring.units() && isFirst(index, Gate.Simple.RELU)))
                .map(circuit -> relus(hidden.cardinality()));
    }

    private static Bound relus(long k) {
        return Bound.argued(k + (k < 3 ? 1 : 2), "the changes of sign on a line", k < 3 ? "k + 1" : "k + 2");
    }

    /** The labels of four sequences depend only on the order of their eight numbers. A test tries every order. */
    private Optional<Bound> twoSteps() {
        return wiring.steps() == 2 && wiring.isOneThreshold()
                ? Optional.of(Bound.argued(3, "the orders of eight numbers", "3, as four points lack a labeling"))
                : Optional.empty();
    }

    /** One unit takes the side of a hyperplane, and a shortest path hands its sign to the output by the last step. */
    private Optional<Bound> halfSpace() {
        if (!showsSign()) {
            return Optional.empty();
        }
        boolean shifted = (net.hasCut() && ALWAYS_RISING.contains(output.gate()))
                || (wiring.steps() == 1 && wiring.readsInitialState(net.output()));
        List<Bound> bounds = new ArrayList<>();
        BitSet seen = new BitSet();
        BitSet level = new BitSet();
        level.set(net.output());
        for (long distance = 0; distance < wiring.steps() && !level.isEmpty(); distance++) {
            seen.or(level);
            BitSet next = new BitSet();
            for (int index : level.stream().toArray()) {
                boolean constant = wiring.unit(index).bias() || (distance == 0 && shifted);
                bounds.add(halfSpaces(wiring.inputsRead(index), constant, "the half-spaces of one unit"));
                wiring.unitsRead(index)
                        .filter(source -> NetBounds.SIGN_KEEPING.contains(
                                wiring.unit(source).gate()))
                        .forEach(next::set);
            }
            next.andNot(seen);
            level = next;
        }
        return Bound.greatest(bounds)
                .filter(bound -> bound.value().orElseThrow().signum() > 0);
    }

    /**
     * On the curve (t, t^2, ..., t^n), a unit's sum can change sign at any n places. So each unit in turn, with a weight above all
     * before it, makes the next n changes of label. On a line, a third ReLU that faces the other way makes one more.
     */
    private static Optional<Bound> firstLayer(Extent layers) {
        long h = layers.units().get(0);
        if (layers.inputs() == 1
                && Extent.net(Gate.Simple.RELU, 1, layers.units()).isAtMost(layers)) {
            return Optional.of(relus(h));
        }
        return Stream.of(Gate.THRESHOLD, Gate.Simple.RELU)
                .filter(gate ->
                        Extent.net(gate, layers.inputs(), layers.units()).isAtMost(layers))
                .map(gate -> Bound.argued(
                        h * layers.inputs() + 1, "the moment curve", "hn + 1, for h units in the first layer"))
                .findFirst();
    }

    /** Present if the net is fully connected layers with biases and one hidden gate, under an output that can show a sign. */
    Optional<Extent> extent() {
        if (wiring.circuit().isEmpty() || !showsSign() || !output.bias()) {
            return Optional.empty();
        }
        BitSet inputs = new BitSet();
        inputs.set(wiring.units(), wiring.units() + net.inputs().size());
        List<Integer> widths = new ArrayList<>();
        Gate gate = null;
        for (BitSet layer = wiring.sources(net.output()); !layer.equals(inputs); ) {
            if (layer.isEmpty() || layer.length() > wiring.units()) {
                return Optional.empty();
            }
            BitSet below = wiring.sources(layer.nextSetBit(0));
            for (int index : layer.stream().toArray()) {
                gate = gate == null ? wiring.unit(index).gate() : gate;
                if (!wiring.unit(index).gate().equals(gate)
                        || !wiring.unit(index).bias()
                        || !wiring.sources(index).equals(below)) {
                    return Optional.empty();
                }
            }
            widths.add(0, layer.cardinality());
            layer = below;
        }
        return Optional.ofNullable(gate).map(hidden -> Extent.net(hidden, inputs.cardinality(), widths));
    }

    /** Whether the label can be that the output's sum is positive. */
    private boolean showsSign() {
        return NetBounds.SIGN_KEEPING.contains(output.gate())
                || (net.hasCut() && ALWAYS_RISING.contains(output.gate()));
    }

    private static boolean rises(RecurrentNet.Unit unit) {
        return NetBounds.RISING.contains(unit.gate());
    }

    private Optional<Feedforward> onLine() {
        return wiring.circuit().filter(circuit -> net.inputs().size() == 1);
    }

    private boolean isFirst(int index, Gate gate) {
        return wiring.unit(index).gate() == gate
                && wiring.unitsRead(index).findAny().isEmpty();
    }
}
