package shatter.theory;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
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

    private final RecurrentNet net;
    private final long length;
    private final long steps;
    private final int units;
    private final RecurrentNet.Unit output;

    /** @param length the steps of a point, repeats aside */
    PlainNets(RecurrentNet net, long length) {
        this.net = net;
        this.length = length;
        this.steps = length * net.repeat();
        this.units = net.units().size();
        this.output = unit(net.output());
    }

    List<Bound> upper() {
        return Stream.of(
                        oneStep(),
                        linear(),
                        thresholdsOnLine(),
                        relusOnLine(),
                        twoSteps(),
                        LinearState.upper(net, steps))
                .flatMap(Optional::stream)
                .toList();
    }

    /** Each sets the weights that it does not need to 0, at which a quotient could fail. */
    List<Bound> lower() {
        return net.units().stream().allMatch(unit -> unit.gate().isWeighted())
                ? Stream.of(halfSpace(), extent().flatMap(PlainNets::firstLayer), LinearState.lower(net, length))
                        .flatMap(Optional::stream)
                        .toList()
                : List.of();
    }

    /** In a run of one step, the output sees only the inputs and the initial states. */
    private Optional<Bound> oneStep() {
        boolean constant = output.bias() || net.hasCut() || readsInitialState(net.output());
        return steps == 1 && NetBounds.RISING.contains(output.gate())
                ? Optional.of(halfSpaces(inputsRead(net.output()), constant, "the one unit that acts in one step"))
                : Optional.empty();
    }

    /** If only linear units lead to the output, its sum is an affine function of the point. */
    private Optional<Bound> linear() {
        BitSet feeding = NetBounds.sources(net, net.output());
        for (BitSet open = feeding.get(0, units); !open.isEmpty(); ) {
            int index = open.nextSetBit(0);
            if (unit(index).gate() != Gate.LINEAR) {
                return Optional.empty();
            }
            BitSet more = NetBounds.sources(net, index);
            more.andNot(feeding);
            feeding.or(more);
            open.or(more.get(0, units));
            open.clear(index);
        }
        BitSet inner = feeding.get(0, units);
        boolean constant = output.bias()
                || net.hasCut()
                || inner.stream().mapToObj(this::unit).anyMatch(unit -> unit.bias() || unit.initial());
        long coordinates = length * (feeding.cardinality() - inner.cardinality());
        return NetBounds.RISING.contains(output.gate())
                ? Optional.of(halfSpaces(coordinates, constant, LINEAR))
                : Optional.empty();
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
                        .filter(index -> inputsRead(index) > 0)
                        .toList())
                .filter(first -> first.stream().allMatch(index -> isFirst(index, Gate.THRESHOLD)))
                .map(first -> Bound.argued(first.size() + 1L, "the changes of sign on a line", "k + 1"));
    }

    /**
     * A sum of k ReLUs has k + 1 linear pieces, and passes a level at most once on each. To pass it on all, the slopes must
     * alternate. With one or two units, some slope is 0 or the middle one is the sum of the others.
     */
    private Optional<Bound> relusOnLine() {
        BitSet hidden = NetBounds.sources(net, net.output());
        return onLine().filter(circuit -> NetBounds.RISING.contains(output.gate())
                        && hidden.stream().allMatch(index -> index < units && isFirst(index, Gate.Simple.RELU)))
                .map(circuit -> relus(hidden.cardinality()));
    }

    private static Bound relus(long k) {
        return Bound.argued(k + (k < 3 ? 1 : 2), "the changes of sign on a line", k < 3 ? "k + 1" : "k + 2");
    }

    /** The labels of four sequences depend only on the order of their eight numbers. A test tries every order. */
    private Optional<Bound> twoSteps() {
        return steps == 2 && isOneThreshold(net) && !output.initial()
                ? Optional.of(Bound.argued(3, "the orders of eight numbers", "3, as four points lack a labeling"))
                : Optional.empty();
    }

    static boolean isOneThreshold(RecurrentNet net) {
        return net.units().size() == 1
                && net.inputs().size() == 1
                && net.units().get(0).gate() == Gate.THRESHOLD;
    }

    /** One unit takes the side of a hyperplane, and a shortest path hands its sign to the output by the last step. */
    private Optional<Bound> halfSpace() {
        if (!showsSign()) {
            return Optional.empty();
        }
        boolean shifted = (net.hasCut() && ALWAYS_RISING.contains(output.gate()))
                || (steps == 1 && readsInitialState(net.output()));
        List<Bound> bounds = new ArrayList<>();
        BitSet seen = new BitSet();
        BitSet level = new BitSet();
        level.set(net.output());
        for (long distance = 0; distance < steps && !level.isEmpty(); distance++) {
            seen.or(level);
            BitSet next = new BitSet();
            for (int index : level.stream().toArray()) {
                boolean constant = unit(index).bias() || (distance == 0 && shifted);
                bounds.add(halfSpaces(inputsRead(index), constant, "the half-spaces of one unit"));
                unitsRead(index)
                        .filter(source ->
                                NetBounds.SIGN_KEEPING.contains(unit(source).gate()))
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
        if (NetBounds.circuit(net, length).isEmpty() || !showsSign() || !output.bias()) {
            return Optional.empty();
        }
        BitSet inputs = new BitSet();
        inputs.set(units, units + net.inputs().size());
        List<Integer> widths = new ArrayList<>();
        Gate gate = null;
        for (BitSet layer = NetBounds.sources(net, net.output()); !layer.equals(inputs); ) {
            if (layer.isEmpty() || layer.length() > units) {
                return Optional.empty();
            }
            BitSet below = NetBounds.sources(net, layer.nextSetBit(0));
            for (int index : layer.stream().toArray()) {
                gate = gate == null ? unit(index).gate() : gate;
                if (!unit(index).gate().equals(gate)
                        || !unit(index).bias()
                        || !NetBounds.sources(net, index).equals(below)) {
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

    private Optional<Feedforward> onLine() {
        return NetBounds.circuit(net, length).filter(circuit -> net.inputs().size() == 1);
    }

    private boolean isFirst(int index, Gate gate) {
        return unit(index).gate() == gate && unitsRead(index).findAny().isEmpty();
    }

    private boolean readsInitialState(int index) {
        return unitsRead(index).anyMatch(source -> unit(source).initial());
    }

    private IntStream unitsRead(int index) {
        return NetBounds.sources(net, index).get(0, units).stream();
    }

    private long inputsRead(int index) {
        return NetBounds.sources(net, index).stream()
                .filter(source -> source >= units)
                .count();
    }

    private RecurrentNet.Unit unit(int index) {
        return net.units().get(index);
    }
}
