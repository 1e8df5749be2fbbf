package shatter.certificate;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.model.Ball;
import shatter.model.Boxes;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.PolynomialThreshold;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.number.Rational;

/** The {@code model} object. An unknown key is refused, since it might narrow the class. */
@Internal
public final class ModelJson {
    private static final List<String> KINDS = List.of(
            "recurrent-net",
            "rbf",
            "higher-order-neuron",
            "product-unit",
            "polynomial",
            "monotone-dnf",
            "ball",
            "box",
            "intervals");

    private ModelJson() {}

    public static Model read(Json json) {
        String kind = json.get("kind").text();
        switch (kind) {
            case "recurrent-net" -> {
                json.allowOnly("kind", "inputs", "units", "output", "cut", "repeat");
                return new RecurrentNet(
                        json.get("inputs").list(Json::text),
                        json.get("units").list(ModelJson::unit),
                        json.get("output").text(),
                        json.flag("cut", false),
                        json.has("repeat") ? json.get("repeat").count() : 1);
            }
            case "rbf" -> {
                json.allowOnly("kind", "units", "bias", "positive_centers");
                return new RbfNetwork(
                        json.get("units").count(), json.flag("bias", true), json.flag("positive_centers", false));
            }
            case "higher-order-neuron", "product-unit" -> {
                json.allowOnly("kind", "terms", "bias", "degree");
                return new MonomialSum(
                        json.get("terms").count(),
                        json.flag("bias", true),
                        kind.equals("higher-order-neuron"),
                        json.has("degree") ? Optional.of(json.get("degree").bigCount()) : Optional.empty());
            }
            case "polynomial" -> {
                json.allowOnly("kind", "degree", "bias");
                return new PolynomialThreshold(json.get("degree").count(), json.flag("bias", true));
            }
            case "monotone-dnf" -> {
                json.allowOnly("kind", "terms", "width");
                return new MonotoneDnf(
                        json.get("terms").count(),
                        json.has("width") ? OptionalInt.of(json.get("width").count()) : OptionalInt.empty());
            }
            case "ball", "box" -> {
                json.allowOnly("kind");
                return kind.equals("ball") ? new Ball() : Boxes.BOX;
            }
            case "intervals" -> {
                json.allowOnly("kind", "count");
                return Boxes.intervals(json.get("count").count());
            }
            default ->
                throw new InputException("unknown model kind %s. %s", Text.quote(kind), Text.suggest(kind, KINDS));
        }
    }

    private static RecurrentNet.Unit unit(Json element) {
        String name = element.get("name").text();
        Json json = new Json(element.node(), "unit " + Text.quote(name));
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
            List<Gate.Polynomial> pieces = unit.get("pieces").list(ModelJson::polynomial);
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

    public static JsonObject write(Model model) {
        if (model instanceof RecurrentNet net) {
            return JsonObject.of("kind", "recurrent-net")
                    .put("inputs", net.inputs())
                    .put("units", net.units().stream().map(ModelJson::write).toList())
                    .put("output", net.units().get(net.output()).name())
                    .putIf(net.hasCut(), "cut", true)
                    .putIf(net.repeat() > 1, "repeat", net.repeat());
        }
        if (model instanceof RbfNetwork rbf) {
            return JsonObject.of("kind", "rbf")
                    .put("units", rbf.units())
                    .putIf(!rbf.bias(), "bias", false)
                    .putIf(rbf.positiveCenters(), "positive_centers", true);
        }
        if (model instanceof MonomialSum sum) {
            return JsonObject.of("kind", sum.natural() ? "higher-order-neuron" : "product-unit")
                    .put("terms", sum.terms())
                    .putIf(!sum.bias(), "bias", false)
                    .putIf(sum.degree().isPresent(), "degree", sum.degree().orElse(null));
        }
        if (model instanceof PolynomialThreshold polynomial) {
            return JsonObject.of("kind", "polynomial")
                    .put("degree", polynomial.degree())
                    .put("bias", polynomial.bias());
        }
        if (model instanceof Ball) {
            return JsonObject.of("kind", "ball");
        }
        if (model instanceof Boxes boxes) {
            return JsonObject.of("kind", boxes.onLine() ? "intervals" : "box")
                    .putIf(boxes.onLine(), "count", boxes.count());
        }
        MonotoneDnf dnf = (MonotoneDnf) model;
        return JsonObject.of("kind", "monotone-dnf")
                .put("terms", dnf.terms())
                .putIf(dnf.width().isPresent(), "width", dnf.width().orElse(0));
    }

    private static JsonObject write(RecurrentNet.Unit unit) {
        JsonObject json = JsonObject.of("name", unit.name());
        if (unit.gate() instanceof Gate.Polynomial polynomial) {
            json.put("gate", "polynomial").put("coefficients", polynomial.coefficients());
        } else if (unit.gate() instanceof Gate.Piecewise piecewise) {
            json.put("gate", "piecewise")
                    .put("breaks", piecewise.breaks())
                    .put(
                            "pieces",
                            piecewise.pieces().stream()
                                    .map(Gate.Polynomial::coefficients)
                                    .toList());
        } else {
            json.put("gate", unit.gate().toString());
        }
        return json.put("from", unit.from()).putIf(unit.bias(), "bias", true).putIf(unit.initial(), "initial", true);
    }
}
