package shatter.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import shatter.Lists;
import shatter.number.Rational;

/**
 * A net with one hidden layer of a few threshold units, or of a few ReLU units, fully connected and with every bias. Write
 * u(j) for the sum that hidden unit j gets. The label grows with the weighted sum z of the hidden states, and on finitely
 * many points the output's bias can put the step anywhere between two values of z. So the labelings are those of c + z > 0,
 * and c + z need never be zero. Negating c and z then gives the complement.
 *
 * <p><b>Thresholds.</b> Lowering the hidden biases a little changes no state and leaves no u(j) at zero. Negating a u(j) then
 * flips its state, so the output can be a threshold gate with no negative weight, and the units can be sorted by weight. If
 * the gate ignores a unit, make that unit always 1 and AND it with the gate, which is still a threshold gate. A constant is an
 * AND of constant units. So there is a case for each {@link ThresholdGate}.
 *
 * <p><b>ReLU.</b> An output weight's size can move into u(j), so the first p weights are 1 and the rest -1, with a case for
 * each p. A sum of ReLUs is the greatest sum of u(j) over a subset. So c + z is the greatest over sets S of positive units,
 * of the least over sets T of negative ones, of c + u(S) - u(T); and the two may be swapped. That is form S + T.
 */
public record ShallowNet(RecurrentNet net, List<Integer> hidden, boolean isRelu) {

    /** A point must be one step of input, fed long enough to reach the output. Initial states are forgotten by then. */
    public static Optional<ShallowNet> of(RecurrentNet net, int dimension) {
        List<Integer> hidden = Lists.where(net.units().size(), unit -> unit != net.output());
        if (hidden.isEmpty()
                || hidden.size() > ThresholdGate.MAX_INPUTS
                || dimension != net.inputs().size()
                || net.repeat() < 2) {
            return Optional.empty();
        }
        List<RecurrentNet.Unit> layer = Lists.map(hidden, net.units()::get);
        RecurrentNet.Unit output = net.units().get(net.output());
        Gate gate = layer.get(0).gate();
        boolean shallow = (gate == Gate.Simple.THRESHOLD || gate == Gate.Simple.RELU)
                && layer.stream().allMatch(unit -> unit.gate() == gate && unit.bias() && reads(unit, net.inputs()))
                && reads(output, Lists.map(layer, RecurrentNet.Unit::name))
                && (output.gate() == Gate.Simple.THRESHOLD
                        ? output.bias()
                        : output.gate() == Gate.Simple.LINEAR && (output.bias() || net.hasCut()));
        return shallow ? Optional.of(new ShallowNet(net, hidden, gate == Gate.Simple.RELU)) : Optional.empty();
    }

    /** Each once, in any order. */
    private static boolean reads(RecurrentNet.Unit unit, List<String> names) {
        return unit.from().size() == names.size() && new HashSet<>(unit.from()).containsAll(names);
    }

    Cases cases() {
        List<Cases.Case> all = isRelu
                ? Lists.of(hidden.size() + 1, this::withPositive)
                : Lists.map(ThresholdGate.all(hidden.size()), this::withOutput);
        return new Cases(hidden.size(), new PolynomialThreshold(1, true), true, all);
    }

    private Cases.Case withOutput(ThresholdGate gate) {
        return new Cases.Case(
                Cases.eachUnit(hidden.size()),
                gate.deciding(true),
                gate.deciding(false),
                unknowns -> witness(unknowns, gate.weights(), Rational.of(1 - 2L * gate.threshold(), 2)));
    }

    private Cases.Case withPositive(int count) {
        List<Integer> signs = Lists.of(hidden.size(), j -> j < count ? 1 : -1);
        List<Cases.Form> forms = Lists.of(
                1 << signs.size(),
                set -> new Cases.Form(true, Lists.of(signs.size(), j -> (set >> j & 1) * signs.get(j))));
        long positive = (1L << count) - 1;
        return new Cases.Case(
                forms,
                agreeingOn(positive, forms.size()),
                agreeingOn(~positive, forms.size()),
                unknowns -> witness(unknowns, signs, unknowns.get(unknowns.size() - 1)));
    }

    /** For each subset of some units, in rising order, the forms that have just that subset of them. */
    private static List<Long> agreeingOn(long units, int forms) {
        return LongStream.range(0, forms)
                .filter(chosen -> (chosen & units) == chosen)
                .mapToObj(chosen -> LongStream.range(0, forms)
                        .filter(form -> (form & units) == chosen)
                        .map(form -> 1L << form)
                        .sum())
                .toList();
    }

    private Witness witness(List<Rational> unknowns, List<Integer> outputWeights, Rational constant) {
        List<Rational> parameters = new ArrayList<>(Collections.nCopies(net.parameterCount(), Rational.ZERO));
        int inputs = net.inputs().size();
        for (int j = 0; j < hidden.size(); j++) {
            int unit = hidden.get(j);
            int first = j * (inputs + 1);
            parameters.set(net.biasSlot(unit), unknowns.get(first));
            for (int k = 0; k < inputs; k++) {
                int input = net.source(unit, k) - net.units().size();
                parameters.set(net.weightSlot(unit, k), unknowns.get(first + 1 + input));
            }
            parameters.set(
                    net.weightSlot(net.output(), j),
                    Rational.of(outputWeights.get(hidden.indexOf(net.source(net.output(), j)))));
        }
        return withConstant(parameters, constant);
    }

    /** The witness with these weights whose label is 1 where c + z is positive. */
    public Witness withConstant(List<Rational> parameters, Rational constant) {
        boolean biased = net.units().get(net.output()).bias();
        if (net.hasCut()) {
            parameters.set(net.cutSlot(), biased ? Rational.ZERO : constant.negate());
        }
        if (biased) {
            parameters.set(net.biasSlot(net.output()), constant);
        }
        return new Witness(parameters);
    }
}
