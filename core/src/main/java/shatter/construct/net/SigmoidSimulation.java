package shatter.construct.net;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * The step from Koiran and Sontag's Theorem 7 to Theorem 5. A threshold becomes a steep sigmoid, and a linear gate one
 * that is kept on its nearly straight part. Each old value is an affine function of the new unit's state, which is
 * substituted wherever it is read.
 *
 * @param epsilon how far linear units' arguments are scaled down
 * @param gain how far a threshold unit's argument is scaled up, by its name
 * @param startsAnywhere the threshold units whose first value does not matter
 */
public record SigmoidSimulation(
        Gate sigmoid, Rational epsilon, Function<String, Rational> gain, Predicate<String> startsAnywhere) {
    /** The old value is scale * state + offset. */
    private record Affine(Rational scale, Rational offset) {
        static final Affine SAME = new Affine(Rational.ONE, Rational.ZERO);

        Rational state(Rational value) {
            return value.subtract(offset).divide(scale);
        }
    }

    public NetBuilder apply(NetBuilder net) {
        Map<String, Affine> codes = new HashMap<>();
        net.units.forEach(unit -> codes.put(unit.name, code(unit.gate)));
        NetBuilder result = new NetBuilder(net.inputs, net.output);
        for (NetBuilder.Unit unit : net.units) {
            Rational factor = unit.gate == Gate.LINEAR ? epsilon : gain.apply(unit.name);
            NetBuilder.Unit copy = result.unit(unit.name, sigmoid);
            List<Value> offsets = new ArrayList<>();
            Optional.ofNullable(unit.bias).ifPresent(offsets::add);
            for (int k = 0; k < unit.sources.size(); k++) {
                Affine source = codes.getOrDefault(unit.sources.get(k), Affine.SAME);
                Value weight = unit.weights.get(k);
                copy.from(unit.sources.get(k), weight.scaled(source.scale().multiply(factor), Rational.ZERO));
                offsets.add(weight.scaled(source.offset(), Rational.ZERO));
            }
            Value bias = Value.sum(offsets);
            if (unit.bias != null || !bias.isFixed() || bias.fixed().signum() != 0) {
                copy.bias(bias.scaled(factor, Rational.ZERO));
            }
            Affine own = code(unit.gate);
            if (unit.initial != null) {
                copy.initial(unit.initial.scaled(Rational.ONE.divide(own.scale()), own.state(Rational.ZERO)));
            } else if (own.offset().signum() != 0 && !startsAnywhere.test(unit.name)) {
                copy.initial(own.state(Rational.ZERO));
            }
        }
        return sigmoid == Gate.Simple.LOGISTIC ? result.cut(Rational.HALF) : result;
    }

    private Affine code(Gate gate) {
        Rational inverse = Rational.ONE.divide(epsilon);
        if (gate == Gate.LINEAR) {
            return sigmoid == Gate.Simple.LOGISTIC
                    ? new Affine(inverse.multiply(4), inverse.multiply(-2))
                    : new Affine(inverse, Rational.ZERO);
        }
        return sigmoid == Gate.Simple.TANH ? new Affine(Rational.HALF, Rational.HALF) : Affine.SAME;
    }
}
