package shatter.catalog;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.RecurrentNet;

/** Fully connected feedforward nets. */
@AutoService(ClassDefinition.class)
public final class MlpClass extends NetClass {
    public MlpClass() {
        super(
                "mlp",
                "a few threshold or relu units: decided exactly; others: searched, or on an SMT solver's word",
                Parameter.of("hidden", "units in each hidden layer, such as 2 or 3x2", MlpClass::layers),
                Parameter.activation("of the hidden units"));
    }

    private static String layers(String text) {
        if (!text.matches("[1-9][0-9]{0,2}(x[1-9][0-9]{0,2}){0,15}")) {
            throw new InputException(
                    "hidden must be layer sizes from 1 to 999, such as 2 or 3x2, not %s", Text.quote(text));
        }
        return text;
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return feedforward(arguments.text("hidden"), Gate.activation(arguments.text("activation")), dimension);
    }

    /** Fully connected layers with biases. The output unit is a threshold after thresholds, and otherwise linear. */
    private static RecurrentNet feedforward(String hidden, Gate gate, int dimension) {
        List<String> inputs = Lists.of(dimension, j -> "u" + (j + 1));
        List<RecurrentNet.Unit> units = new ArrayList<>();
        List<String> below = inputs;
        String[] layers = hidden.split("x", -1);
        for (int layer = 0; layer < layers.length; layer++) {
            String prefix = "h" + (layer + 1) + ".";
            List<String> names = Lists.of(Integer.parseInt(layers[layer]), i -> prefix + (i + 1));
            for (String name : names) {
                units.add(new RecurrentNet.Unit(name, gate, below, true, false));
            }
            below = List.copyOf(names);
        }
        units.add(new RecurrentNet.Unit("o", gate == Gate.Simple.THRESHOLD ? gate : Gate.LINEAR, below, true, false));
        return new RecurrentNet(inputs, units, "o", false, layers.length + 1);
    }
}
