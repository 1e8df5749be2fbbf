package shatter.construct.net;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.model.Gate;
import shatter.number.Rational;
import shatter.proof.Chain;
import shatter.solve.Vectors;

/**
 * The step from Koiran and Sontag's Theorem 9 to Theorem 6. Near a point x0 where neither of its first two derivatives
 * vanishes, differences of the activation give a linear gate from two units and a product from four, with an error of
 * order epsilon squared. Each old value is a linear form in the new units, which is substituted wherever it is read.
 */
public final class SmoothSimulation {
    private final Gate gate;
    private final int bits;
    private final Rational center;
    private final Rational epsilon;
    private final Map<Boolean, Rational> coefficients = new HashMap<>();

    /** The Taylor coefficients at the centre, from the constant up to at least the square. */
    private final List<Rational> taylor;

    /** @param accuracy epsilon is about 2^-accuracy, unless the simulation is exact */
    public SmoothSimulation(Gate gate, int accuracy) {
        this.gate = gate;
        this.bits = 3 * accuracy + 32;
        this.center = gate == Gate.Simple.SOFTPLUS
                ? Rational.ZERO
                : IntStream.rangeClosed(1, 130)
                        .mapToObj(Rational::of)
                        .filter(x -> taylor(x).subList(1, 3).stream().allMatch(c -> c.signum() != 0))
                        .findFirst()
                        .orElseThrow();
        this.taylor = taylor(center);
        Rational least =
                Collections.min(List.of(taylor.get(1).abs(), taylor.get(2).abs()));
        Rational most = Collections.max(Lists.map(taylor.subList(2, taylor.size()), Rational::abs));
        int spread = most.divide(least).floor().bitLength() - 1;
        boolean exact = gate instanceof Gate.Polynomial polynomial && polynomial.degree() == 2;
        this.epsilon = Rational.powerOfTwo(-(exact ? 0L : accuracy) - spread);
    }

    public static boolean supports(Gate gate) {
        return gate instanceof Gate.Polynomial polynomial
                ? polynomial.degree() >= 2 && polynomial.coefficients().stream().allMatch(c -> c.fits(128))
                : gate == Gate.Simple.LOGISTIC || gate == Gate.Simple.TANH || gate == Gate.Simple.SOFTPLUS;
    }

    private List<Rational> taylor(Rational x) {
        if (gate instanceof Gate.Polynomial polynomial) {
            List<Rational> shifted = new ArrayList<>(polynomial.coefficients());
            for (int done = 0; done < shifted.size(); done++) {
                for (int j = shifted.size() - 2; j >= done; j--) {
                    shifted.set(j, shifted.get(j).add(shifted.get(j + 1).multiply(x)));
                }
            }
            return shifted;
        }
        Rational y = Nearby.value(gate, x, bits);
        if (gate == Gate.Simple.SOFTPLUS) {
            return List.of(y, Rational.HALF, Rational.of(1, 8));
        }
        boolean tanh = gate == Gate.Simple.TANH;
        Rational slope = (tanh ? Rational.ONE : y).subtract(y.multiply(y));
        return List.of(y, slope, slope.multiply(tanh ? y.negate() : Rational.HALF.subtract(y)));
    }

    /** For a net of linear and product gates with fixed weights and biases, whose output unit is linear. */
    public NetBuilder apply(NetBuilder net) {
        Map<String, Map<String, Rational>> forms = new HashMap<>();
        net.inputs.forEach(input -> forms.put(input, Map.of(input, Rational.ONE)));
        net.units.forEach(unit -> forms.put(unit.name, form(unit)));
        NetBuilder result =
                new NetBuilder(net.inputs, net.output + (taylor.get(1).signum() > 0 ? "+" : "-"));
        for (NetBuilder.Unit unit : net.units) {
            int first = result.units.size();
            if (unit.gate == Gate.LINEAR) {
                addPair(result, unit, "", Lists.map(unit.weights, Value::fixed), forms);
            } else {
                addPair(result, unit, "", List.of(Rational.ONE, Rational.ONE), forms);
                addPair(result, unit, "'", List.of(Rational.ONE, Rational.ONE.negate()), forms);
            }
            if (unit.initial != null) {
                Rational inverse = Rational.ONE.divide(coefficient(unit));
                NetBuilder.Unit start = result.units.get(first).initial(unit.initial.scaled(inverse, Rational.ZERO));
                start.with = new LinkedHashMap<>(form(unit));
                start.with.remove(start.name);
                start.with.replaceAll((name, coefficient) -> coefficient.multiply(inverse));
                unit.stages.forEach(stage -> start.stages.add(
                        new Chain.Stage(stage.point(), stage.time(), Vectors.scale(stage.ends(), inverse))));
            }
        }
        return result.cut(taylor.get(0));
    }

    /** Two units, at the centre plus and minus epsilon times a combination of the old unit's sources. */
    private void addPair(
            NetBuilder result,
            NetBuilder.Unit unit,
            String mark,
            List<Rational> weights,
            Map<String, Map<String, Rational>> forms) {
        for (Rational step : List.of(epsilon, epsilon.negate())) {
            NetBuilder.Unit copy = result.unit(unit.name + mark + (step.signum() > 0 ? "+" : "-"), gate);
            for (int k = 0; k < weights.size(); k++) {
                Rational factor = weights.get(k).multiply(step);
                requireNonNull(forms.get(unit.sources.get(k)))
                        .forEach((source, coefficient) -> copy.from(source, coefficient.multiply(factor)));
            }
            if (unit.bias != null || center.signum() != 0) {
                copy.bias(center.add(
                        unit.bias == null ? Rational.ZERO : unit.bias.fixed().multiply(step)));
            }
        }
    }

    private Map<String, Rational> form(NetBuilder.Unit unit) {
        Rational c = coefficient(unit);
        Map<String, Rational> form = new LinkedHashMap<>();
        form.put(unit.name + "+", c);
        form.put(unit.name + "-", unit.gate == Gate.LINEAR ? c.negate() : c);
        if (unit.gate != Gate.LINEAR) {
            form.put(unit.name + "'+", c.negate());
            form.put(unit.name + "'-", c.negate());
        }
        return form;
    }

    /** Only this factor is rounded, so the units of one gate still cancel exactly. */
    private Rational coefficient(NetBuilder.Unit unit) {
        return coefficients.computeIfAbsent(unit.gate == Gate.LINEAR, this::coefficient);
    }

    private Rational coefficient(boolean linear) {
        Rational inverse = Rational.ONE.divide(taylor.get(linear ? 1 : 2));
        return (gate instanceof Gate.Polynomial ? inverse : inverse.round(bits))
                .divide(linear ? epsilon.multiply(2) : epsilon.pow(2).multiply(8));
    }
}
