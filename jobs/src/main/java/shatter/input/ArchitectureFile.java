package shatter.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import shatter.InputException;
import shatter.Lists;
import shatter.json.Json;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/** A recurrent architecture in JSON: a certificate's {@code model} object, or Koiran and Sontag's incidence matrices. */
public final class ArchitectureFile {
    private ArchitectureFile() {}

    public static RecurrentNet read(InputFile file) {
        String text = file.text();
        return file.within("", () -> parse(text));
    }

    public static RecurrentNet parse(String text) {
        Json json = Json.parse(text);
        if (json.has("alpha") || json.has("beta")) {
            return fromMatrices(json);
        }
        if (!json.has("kind") && !json.has("model")) {
            throw new InputException(
                    "an architecture has either \"kind\":\"recurrent-net\", or the matrices alpha and beta");
        }
        return RecurrentNet.read(json.find("model").orElse(json));
    }

    /** Unit i is x(i), input j is u(j), and the output is x1, as in the paper. */
    private static RecurrentNet fromMatrices(Json json) {
        json.allowOnly("alpha", "beta", "xi", "activations", "bias", "cut", "repeat");
        List<Json> alpha = json.get("alpha").items();
        int n = alpha.size();
        if (n == 0) {
            throw new InputException("alpha has no rows, so there are no units");
        }
        List<Json> beta = json.get("beta").list(n, Function.identity());
        List<String> inputs = Lists.of(beta.get(0).items().size(), j -> "u" + (j + 1));
        List<String> sources = Lists.concat(Lists.of(n, j -> "x" + (j + 1)), inputs);
        List<Boolean> xi = json.get("xi", flags -> bits(flags, n), Collections.nCopies(n, false));
        List<Boolean> bias = json.get("bias", flags -> bits(flags, n), Collections.nCopies(n, false));
        Json activations = json.get("activations");
        List<Json> gates = activations.value() instanceof String
                ? Collections.nCopies(n, activations)
                : activations.list(n, Function.identity());
        List<RecurrentNet.Unit> units = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            String name = sources.get(i);
            try {
                List<Boolean> wired = Lists.concat(bits(alpha.get(i), n), bits(beta.get(i), inputs.size()));
                List<String> from = Lists.map(Lists.where(wired.size(), wired::get), sources::get);
                Gate gate = Gate.activation(gates.get(i).text());
                units.add(new RecurrentNet.Unit(name, gate, from, bias.get(i), xi.get(i)));
            } catch (InputException e) {
                throw new InputException("unit '%s': %s", name, e.getMessage());
            }
        }
        return new RecurrentNet(inputs, units, "x1", json.flag("cut", false), json.get("repeat", Json::count, 1));
    }

    private static List<Boolean> bits(Json json, int size) {
        return json.list(size, entry -> {
            if (!(entry.value() instanceof Number bit) || !bit.toString().matches("[01](\\.0)?")) {
                throw entry.fault("must be the number 0 or 1: it says whether a weight exists, not what it is");
            }
            return bit.intValue() == 1;
        });
    }
}
