package shatter.theory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import shatter.bound.Bound;
import shatter.bound.CountBound;
import shatter.bound.Logs;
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

    /** Limit on weights times steps, which keeps the lengths of counts within a long. */
    private static final double MAX_COUNTED = 1e13;

    private NetBounds() {}

    /**
     * @param length the steps of a point, repeats aside
     * @param bits whether every coordinate is 0 or 1
     */
    public static List<Bound> of(RecurrentNet net, long length, boolean bits) {
        Wiring wiring = new Wiring(net, length);
        List<Bound> bounds = new ArrayList<>(new PlainNets(wiring).upper());
        counts(net, length, bits).forEach(count -> count.bound().ifPresent(bounds::add));
        bounds.addAll(ofPaper(NetSize.of(net, wiring.steps(), bits)));
        return bounds;
    }

    static List<CountBound> counts(RecurrentNet net, long length, boolean bits) {
        Wiring wiring = new Wiring(net, length);
        if ((double) wiring.steps() * net.parameterCount() > MAX_COUNTED) {
            return List.of();
        }
        List<CountBound> counts = new ArrayList<>();
        wiring.circuit()
                .flatMap(circuit -> LayerCount.of(wiring, circuit, bits))
                .ifPresent(counts::add);
        if (wiring.hasOnly(Gate.THRESHOLD::equals)) {
            return counts.isEmpty() ? List.of(TableCount.of(wiring, bits)) : counts;
        }
        if (wiring.hasOnly(gate -> PieceCount.breaks(gate).isPresent())) {
            counts.add(PieceCount.of(wiring));
        }
        return counts;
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
            PieceCount.ofSteps(tests, parameters, size.length()).bound().ifPresent(bounds::add);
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
            BigInteger most = Rational.of(n + 1)
                    .multiply(w)
                    .add(Rational.of(n + 2 * extra))
                    .floor();
            bounds.add(Bound.of(
                    most, PAPER + "8", size.freeStates() ? "3n + (n + 1)w, for real initial states" : "n + (n + 1)w"));
        }
        // The count of the first step is not in the paper.
        bounds.replaceAll(bound -> size.freeStates() ? bound.on(Bound.Basis.ARGUED) : bound);
        bounds.add(Bound.order(PAPER + "1.1", "O(kw log kw)"));
        return bounds;
    }

    /** D = 2 d^k + d^(k-1) + ... + d, which is k + 1 for d = 1 and else (2d - 1)/(d - 1) d^k - d/(d - 1). */
    private static Bound polynomial(NetSize size, int d) {
        Real degree = Rational.of(size.length() + 1);
        if (d > 1) {
            Real power = Logs.REALS.power(Rational.of(d), Rational.of(size.length()));
            degree = Logs.REALS.add(
                    Logs.REALS.multiply(Rational.of(2L * d - 1, d - 1L), power), Rational.of(-d, d - 1L));
        }
        Real log = Logs.REALS.sum(List.of(Rational.of(3), Logs.LOG_E, Logs.log(degree)));
        return Bound.of(
                Logs.floor(Logs.times(2 * size.weights(), log)),
                PAPER + "3",
                "2w log(8e D), where D = 2d^k + d^(k-1) + ... + d and d = " + d);
    }
}
