package shatter.theory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.LongFunction;
import shatter.bound.Bound;
import shatter.bound.Logs;
import shatter.bound.Overcount;
import shatter.model.Feedforward;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.number.Real;

/**
 * Upper bounds for nets: Koiran and Sontag's, which go by a few sizes, and counts of labelings that follow the
 * architecture. A number is given only where a proof supplies its constant.
 */
public final class NetBounds {
    /** Gates that never fall. Such a gate exceeds a level just where its sum exceeds another, or else nowhere or always. */
    static final Set<Gate> RISING = Set.of(
            Gate.LINEAR,
            Gate.THRESHOLD,
            Gate.SATURATED,
            Gate.Simple.RELU,
            Gate.Simple.LOGISTIC,
            Gate.Simple.TANH,
            Gate.Simple.SOFTPLUS);

    /** Gates that are positive just where their sum is, and 0 at 0. */
    public static final Set<Gate> SIGN_KEEPING =
            Set.of(Gate.LINEAR, Gate.THRESHOLD, Gate.SATURATED, Gate.Simple.RELU, Gate.Simple.TANH);

    private static final String PAPER = "Koiran-Sontag Theorem ";

    private static final String WARREN = "the product of (11 d m / w)^w, for m polynomials of degree d in w weights";

    /** Limit on weights times steps, which keeps the lengths of counts within a long. */
    private static final double MAX_COUNTED = 1e13;

    /** A bound on the labelings of any s points, as a function of s. */
    record Count(LongFunction<Overcount> labelings, String source, String formula) {
        Optional<Bound> bound() {
            return Overcount.largestSize(labelings).stream()
                    .mapToObj(size -> Bound.argued(size, source, "the largest s with 2^s <= " + formula))
                    .findFirst();
        }
    }

    private NetBounds() {}

    /**
     * @param length the steps of a point, repeats aside
     * @param bits whether every coordinate is 0 or 1
     */
    public static List<Bound> of(RecurrentNet net, long length, boolean bits) {
        List<Bound> bounds = new ArrayList<>();
        circuit(net, length).flatMap(NetBounds::chain).ifPresent(bounds::add);
        bounds.addAll(new PlainNets(net, length).upper());
        counts(net, length, bits).forEach(count -> count.bound().ifPresent(bounds::add));
        bounds.addAll(ofPaper(NetSize.of(net, length * net.repeat(), bits)));
        return bounds;
    }

    static Optional<Feedforward> circuit(RecurrentNet net, long length) {
        return length == 1 ? Feedforward.of(net, net.inputs().size()) : Optional.empty();
    }

    /** If each unit but the first reads just one other, the output only rises, or only falls, with the first one's sum. */
    private static Optional<Bound> chain(Feedforward circuit) {
        List<RecurrentNet.Unit> units =
                circuit.order().stream().map(circuit.net().units()::get).toList();
        return units.stream().allMatch(unit -> RISING.contains(unit.gate()))
                        && units.stream().skip(1).allMatch(unit -> unit.weightCount() == 1)
                ? Optional.of(Bound.argued(
                        units.get(0).weightCount() + 1L, "Radon's theorem", "d + 1, as its labels are a half-space's"))
                : Optional.empty();
    }

    static List<Count> counts(RecurrentNet net, long length, boolean bits) {
        long steps = length * net.repeat();
        if ((double) steps * net.parameterCount() > MAX_COUNTED) {
            return List.of();
        }
        Optional<Feedforward> circuit = circuit(net, length);
        List<Gate> gates = net.units().stream().map(RecurrentNet.Unit::gate).toList();
        List<Count> counts = new ArrayList<>();
        circuit.flatMap(layers -> LayerCount.of(layers, bits))
                .ifPresent(count -> counts.add(
                        new Count(count, "Cover's count by layers", "the product of the layers' sets of patterns")));
        if (gates.stream().allMatch(Gate.THRESHOLD::equals)) {
            if (counts.isEmpty()) {
                counts.add(new Count(
                        new TableCount(net, length, bits),
                        "Cover's count by units",
                        "the product of the units' patterns on all that they can be shown"));
            }
        } else if (gates.stream().allMatch(gate -> PieceCount.breaks(gate).isPresent())) {
            counts.add(new Count(
                    circuit.map(PieceCount::ofLayers).orElseGet(() -> PieceCount.ofSteps(net, steps)),
                    "Warren's count by " + (circuit.isPresent() ? "layers" : "steps"),
                    WARREN));
        }
        return counts;
    }

    /** What a unit reads, each source once, numbered as by {@link RecurrentNet#source}. */
    static BitSet sources(RecurrentNet net, int unit) {
        BitSet sources = new BitSet();
        for (int k = 0; k < net.units().get(unit).weightCount(); k++) {
            sources.set(net.source(unit, k));
        }
        return sources;
    }

    /** For every net with at most these units, weights and steps. Free initial states need not be among the weights. */
    public static List<Bound> of(NetSize size) {
        List<Bound> bounds = new ArrayList<>(ofPaper(size));
        long parameters = size.weights() + (size.freeStates() ? size.units() : 0);
        List<OptionalInt> breaks = size.gates().stream().map(PieceCount::breaks).toList();
        if (size.gates().equals(Set.of(Gate.LINEAR))) {
            bounds.add(PlainNets.halfSpaces(size.length() * size.inputs(), size.freeStates(), PlainNets.LINEAR));
        } else if (!size.gates().equals(Set.of(Gate.THRESHOLD))
                && breaks.stream().allMatch(OptionalInt::isPresent)
                && (double) size.length() * parameters <= MAX_COUNTED) {
            long tests = size.units()
                    * breaks.stream().mapToInt(OptionalInt::getAsInt).max().orElse(0);
            new Count(PieceCount.ofSteps(tests, parameters, size.length()), "Warren's count by steps", WARREN)
                    .bound()
                    .ifPresent(bounds::add);
        }
        return bounds;
    }

    private static List<Bound> ofPaper(NetSize size) {
        if (size.gates().equals(Set.of(Gate.THRESHOLD))) {
            return threshold(size);
        }
        if (size.gates().stream().allMatch(gate -> gate == Gate.Simple.LINEAR || gate instanceof Gate.Polynomial)) {
            int degree = size.gates().stream()
                    .mapToInt(gate -> gate instanceof Gate.Polynomial p ? p.degree() : 1)
                    .max()
                    .orElse(1);
            return List.of(polynomial(size, Math.max(1, degree)));
        }
        if (size.gates().equals(Set.of(Gate.Simple.LOGISTIC))) {
            return List.of(Bound.order(PAPER + "1.3", "O(k^2 w^4)"));
        }
        Set<Gate> piecewise = Set.of(Gate.LINEAR, Gate.THRESHOLD, Gate.Simple.RELU);
        boolean covered =
                size.gates().stream().allMatch(gate -> piecewise.contains(gate) || !(gate instanceof Gate.Simple));
        return covered ? List.of(Bound.order(PAPER + "1.2", "O(k w^2)")) : List.of();
    }

    /**
     * The proofs count two values for each initial state. Where states are real, the first step is counted apart: each
     * unit then thresholds the m inputs alone, which it can do in at most 2 s^m ways.
     */
    private static List<Bound> threshold(NetSize size) {
        long n = size.units();
        long w = size.weights();
        long extra = size.freeStates() ? n : 0;
        Real fixed = Logs.REALS.add(
                Rational.of(n).multiply(w + 1).add(Rational.of(extra)),
                Logs.times(w, Logs.log(Rational.of(size.length()))));
        // From above, s = floor(f(s)) falls to the largest s with s <= f(s), as f rises ever more slowly.
        BigInteger s = BigInteger.ONE.shiftLeft(200);
        for (BigInteger before = null; !s.equals(before); ) {
            before = s;
            s = Logs.floor(Logs.REALS.add(fixed, Logs.times(w + extra * size.inputs(), Logs.log(Rational.of(s)))));
        }
        List<Bound> bounds = new ArrayList<>();
        bounds.add(Bound.of(
                s,
                PAPER + "2",
                "the largest s with 2^s <= 2^n (2^n k s)^w"
                        + (size.freeStates() ? " (2 s^m)^n, for real initial states" : "")));
        if (size.booleanInputs() && size.inputs() == 1) {
            bounds.add(Bound.of(
                    Rational.of(n + 1)
                            .multiply(w)
                            .add(Rational.of(n + 2 * extra))
                            .floor(),
                    PAPER + "8",
                    size.freeStates() ? "3n + (n + 1)w, for real initial states" : "n + (n + 1)w"));
        }
        // The count of the first step is not in the paper.
        bounds.replaceAll(bound -> size.freeStates() ? bound.on(Bound.Basis.ARGUED) : bound);
        bounds.add(Bound.order(PAPER + "1.1", "O(kw log kw)"));
        return bounds;
    }

    /** D = 2 d^k + d^(k-1) + ... + d, which is k + 1 for d = 1 and else (2d - 1)/(d - 1) d^k - d/(d - 1). */
    private static Bound polynomial(NetSize size, int d) {
        Real degree = d == 1
                ? Rational.of(size.length() + 1)
                : Logs.REALS.add(
                        Logs.REALS.multiply(
                                Rational.of(2L * d - 1, d - 1L),
                                Logs.REALS.power(Rational.of(d), Rational.of(size.length()))),
                        Rational.of(-d, d - 1L));
        Real log = Logs.REALS.sum(
                List.of(Rational.of(3), Logs.LOG_E, Logs.REALS.multiply(Logs.REALS.log(degree), Logs.LOG_E)));
        return Bound.of(
                Logs.floor(Logs.times(2 * size.weights(), log)),
                PAPER + "3",
                "2w log(8e D), where D = 2d^k + d^(k-1) + ... + d and d = " + d);
    }
}
