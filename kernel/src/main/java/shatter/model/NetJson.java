package shatter.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Rational;

/** The text form of a {@link RecurrentNet} and of its witnesses. */
final class NetJson {
    static final String KIND = "recurrent-net";

    private NetJson() {}

    static RecurrentNet read(Json json) {
        return new RecurrentNet(
                json.get("inputs").list(Json::text),
                json.get("units").list(NetJson::unit),
                json.get("output").text(),
                json.flag("cut", false),
                json.get("repeat", Json::count, 1));
    }

    private static RecurrentNet.Unit unit(Json element) {
        String name = element.get("name").text();
        Json json = new Json(element.value(), "unit " + Text.quote(name));
        return new RecurrentNet.Unit(
                name,
                gate(json),
                json.get("from").list(Json::text),
                json.flag("bias", false),
                json.flag("initial", false));
    }

    private static Gate gate(Json unit) {
        String name = unit.get("gate").text();
        if (name.equals("polynomial")) {
            unit.allowOnly("name", "gate", "from", "bias", "initial", "coefficients");
            return polynomial(unit.get("coefficients"));
        }
        if (name.equals("piecewise")) {
            unit.allowOnly("name", "gate", "from", "bias", "initial", "breaks", "pieces");
            List<Rational> breaks = unit.get("breaks").list(Json::number);
            List<Gate.Polynomial> pieces = unit.get("pieces").list(NetJson::polynomial);
            return unit.within(() -> new Gate.Piecewise(breaks, pieces));
        }
        List<String> known = new ArrayList<>(List.of("polynomial", "piecewise"));
        for (Gate.Simple gate : Gate.Simple.values()) {
            if (gate.toString().equals(name)) {
                unit.allowOnly("name", "gate", "from", "bias", "initial");
                return gate;
            }
            known.add(gate.toString());
        }
        throw unit.fault("has the unknown gate " + Text.quote(name) + ". " + Text.suggest(name, known));
    }

    private static Gate.Polynomial polynomial(Json json) {
        List<Rational> coefficients = json.list(Json::number);
        return json.within(() -> new Gate.Polynomial(coefficients));
    }

    static JsonObject write(RecurrentNet net) {
        return JsonObject.of("kind", KIND)
                .put("inputs", net.inputs())
                .put("units", Lists.map(net.units(), NetJson::write))
                .put("output", net.units().get(net.output()).name())
                .putIf(net.hasCut(), "cut", true)
                .putIf(net.repeat() > 1, "repeat", net.repeat());
    }

    private static JsonObject write(RecurrentNet.Unit unit) {
        JsonObject json = JsonObject.of("name", unit.name());
        if (unit.gate() instanceof Gate.Polynomial polynomial) {
            json.put("gate", "polynomial").put("coefficients", polynomial.coefficients());
        } else if (unit.gate() instanceof Gate.Piecewise piecewise) {
            json.put("gate", "piecewise")
                    .put("breaks", piecewise.breaks())
                    .put("pieces", Lists.map(piecewise.pieces(), Gate.Polynomial::coefficients));
        } else {
            json.put("gate", unit.gate().toString());
        }
        return json.put("from", unit.from()).putIf(unit.bias(), "bias", true).putIf(unit.initial(), "initial", true);
    }

    static List<Rational> readWitness(RecurrentNet net, Json json) {
        List<Rational> flat = new ArrayList<>();
        int count = net.units().size();
        List<Json> weights = json.get("weights").list(count, item -> item);
        List<Rational> biases = json.get("biases").list(count, Json::number);
        List<Rational> initial = json.get("initial").list(count, Json::number);
        for (int i = 0; i < count; i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            flat.addAll(weights.get(i).list(unit.weightCount(), Json::number));
            addIfFree(flat, unit.bias(), biases.get(i), () -> "unit " + Text.quote(unit.name()) + " has no bias");
            addIfFree(
                    flat, unit.initial(), initial.get(i), () -> "unit " + Text.quote(unit.name()) + " must start at 0");
        }
        addIfFree(
                flat, net.hasCut(), json.get("cut", Json::number, Rational.ZERO), () -> "the architecture has no cut");
        return flat;
    }

    private static void addIfFree(List<Rational> flat, boolean free, Rational value, Supplier<String> violation) {
        if (free) {
            flat.add(value);
        } else if (value.signum() != 0) {
            throw new OutsideClass(violation.get());
        }
    }

    static JsonObject writeWitness(RecurrentNet net, List<Rational> flat) {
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
}
