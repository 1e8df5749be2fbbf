package shatter.certificate;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shatter.Internal;
import shatter.Text;
import shatter.model.Ball;
import shatter.model.Boxes;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;

/** The {@code witness} object: names for the numbers that a {@link Witness} lists in its model's order. */
@Internal
public final class WitnessJson {
    /** Limit on terms times variables of a formula, which is held as a flag for each. */
    private static final long MAX_FLAGS = 1_000_000;

    private WitnessJson() {}

    static Witness read(Problem problem, Json json) {
        Model model = problem.model();
        int n = problem.dimension();
        List<Rational> flat = new ArrayList<>();
        if (model instanceof RecurrentNet net) {
            readNet(net, json, flat);
        } else if (model instanceof RbfNetwork) {
            flat.add(json.get("width_squared").number());
            flat.add(json.get("bias").number());
            for (Json unit : json.get("units").list(Function.identity())) {
                flat.addAll(unit.get("center").list(n, Json::number));
                flat.add(unit.get("weight").number());
                flat.add(unit.get("log_scale").number());
            }
        } else if (model instanceof MonomialSum) {
            flat.add(json.get("bias").number());
            for (Json term : json.get("terms").list(Function.identity())) {
                flat.add(term.get("coefficient").number());
                flat.addAll(term.get("exponents").list(n, Json::number));
            }
        } else if (model instanceof PolynomialThreshold) {
            flat.addAll(json.get("weights").list((int) model.weights(n), Json::number));
        } else if (model instanceof Ball) {
            flat.addAll(json.get("center").list(n, Json::number));
            flat.add(json.get("radius_squared").number());
        } else if (model instanceof Boxes boxes && boxes.onLine()) {
            json.get("intervals").list(ends -> ends.list(2, Json::number)).forEach(flat::addAll);
        } else if (model instanceof Boxes) {
            flat.addAll(json.get("low").list(n, Json::number));
            flat.addAll(json.get("high").list(n, Json::number));
        } else {
            readFormula(json.get("terms"), n, flat);
        }
        return new Witness(flat);
    }

    private static void readNet(RecurrentNet net, Json json, List<Rational> flat) {
        int count = net.units().size();
        List<Json> weights = json.get("weights").list(count, Function.identity());
        List<Rational> biases = json.get("biases").list(count, Json::number);
        List<Rational> initial = json.get("initial").list(count, Json::number);
        for (int i = 0; i < count; i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            flat.addAll(weights.get(i).list(unit.weightCount(), Json::number));
            addIfFree(flat, unit.bias(), biases.get(i), () -> "unit " + Text.quote(unit.name()) + " has no bias");
            addIfFree(
                    flat, unit.initial(), initial.get(i), () -> "unit " + Text.quote(unit.name()) + " must start at 0");
        }
        Rational cut = json.has("cut") ? json.get("cut").number() : Rational.ZERO;
        addIfFree(flat, net.hasCut(), cut, () -> "the architecture has no cut");
    }

    private static void addIfFree(List<Rational> flat, boolean free, Rational value, Supplier<String> violation) {
        if (free) {
            flat.add(value);
        } else if (value.signum() != 0) {
            throw new OutsideClass(violation.get());
        }
    }

    private static void readFormula(Json json, int variables, List<Rational> flat) {
        for (Json term : json.list(Function.identity())) {
            if (flat.size() + (long) variables > MAX_FLAGS) {
                throw json.fault("is too large: the limit on terms times variables is " + MAX_FLAGS);
            }
            int first = flat.size();
            flat.addAll(Collections.nCopies(variables, Rational.ZERO));
            for (int variable : term.list(Json::count)) {
                if (variable >= variables) {
                    throw term.fault("names variable " + variable + ", but there are " + variables + ", from 0");
                }
                flat.set(first + variable, Rational.ONE);
            }
        }
    }

    /** For a witness of a length that the model can lay out. */
    public static JsonObject write(Problem problem, Witness witness) {
        Model model = problem.model();
        int n = problem.dimension();
        List<Rational> flat = witness.parameters();
        if (model instanceof RecurrentNet net) {
            return writeNet(net, flat);
        }
        if (model instanceof RbfNetwork) {
            return JsonObject.of("width_squared", flat.get(0))
                    .put("bias", flat.get(1))
                    .put(
                            "units",
                            groups(
                                    flat,
                                    2,
                                    n + 2,
                                    unit -> JsonObject.of("center", unit.subList(0, n))
                                            .put("weight", unit.get(n))
                                            .put("log_scale", unit.get(n + 1))));
        }
        if (model instanceof MonomialSum) {
            return JsonObject.of("bias", flat.get(0))
                    .put(
                            "terms",
                            groups(
                                    flat,
                                    1,
                                    n + 1,
                                    term -> JsonObject.of("coefficient", term.get(0))
                                            .put("exponents", term.subList(1, n + 1))));
        }
        if (model instanceof PolynomialThreshold) {
            return JsonObject.of("weights", flat);
        }
        if (model instanceof Ball) {
            return JsonObject.of("center", flat.subList(0, n)).put("radius_squared", flat.get(n));
        }
        if (model instanceof Boxes boxes) {
            List<String> ends = flat.stream().map(Rational::toDecimalString).toList();
            return boxes.onLine()
                    ? JsonObject.of(
                            "intervals",
                            IntStream.range(0, ends.size() / 2)
                                    .mapToObj(i -> ends.subList(2 * i, 2 * i + 2))
                                    .toList())
                    : JsonObject.of("low", ends.subList(0, n)).put("high", ends.subList(n, 2 * n));
        }
        return JsonObject.of(
                "terms",
                groups(
                        flat,
                        0,
                        n,
                        term -> IntStream.range(0, n)
                                .filter(j -> term.get(j).signum() != 0)
                                .boxed()
                                .toList()));
    }

    private static JsonObject writeNet(RecurrentNet net, List<Rational> flat) {
        List<List<Rational>> weights = new ArrayList<>();
        List<Rational> biases = new ArrayList<>();
        List<Rational> initial = new ArrayList<>();
        for (int i = 0; i < net.units().size(); i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            weights.add(flat.subList(net.weightSlot(i, 0), net.weightSlot(i, unit.weightCount())));
            biases.add(unit.bias() ? flat.get(net.biasSlot(i)) : Rational.ZERO);
            initial.add(unit.initial() ? flat.get(net.initialSlot(i)) : Rational.ZERO);
        }
        JsonObject json =
                JsonObject.of("weights", weights).put("biases", biases).put("initial", initial);
        return net.hasCut() ? json.put("cut", flat.get(net.cutSlot())) : json;
    }

    private static <T> List<T> groups(List<Rational> flat, int first, int size, Function<List<Rational>, T> write) {
        List<T> groups = new ArrayList<>();
        for (int slot = first; slot + size <= flat.size(); slot += size) {
            groups.add(write.apply(flat.subList(slot, slot + size)));
        }
        return groups;
    }
}
