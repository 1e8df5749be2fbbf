package shatter.sweep;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Ball;
import shatter.model.Boxes;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.space.Points;

/** The classes that a search can take, by their names on the command line. */
@Internal
public enum ModelClass {
    HALFSPACE("decided exactly", bias()),
    POLYNOMIAL("decided exactly", Parameter.integer("degree", "the highest degree"), bias()),
    BALL("decided exactly; inside is 1"),
    BOX("decided exactly; axis-parallel, inside is 1"),
    INTERVALS("decided exactly; on a line", Parameter.integer("k", "intervals")),
    MONOTONE_DNF("decided, in part on a SAT solver's word", Parameter.integer("k", "terms")),
    MLP(
            "threshold: decided on an SMT solver's word; others: searched",
            Parameter.of("hidden", "units in each hidden layer, such as 2 or 3x2", ModelClass::layers),
            Parameter.activation("of the hidden units")),
    RNN("with --architecture FILE; as for mlp"),
    RBF("searched", Parameter.integer("k", "Gaussian units")),
    HIGHER_ORDER_NEURON("searched", Parameter.integer("k", "monomials")),
    PRODUCT_UNIT("searched; positive inputs", Parameter.integer("k", "units"));

    private static final int MAX_WEIGHTS = 2000;
    private static final int MAX_BITS = 30_000;

    private final String method;

    @SuppressWarnings("ImmutableEnumChecker") // An unmodifiable list of immutable values.
    private final List<Parameter> parameters;

    ModelClass(String method, Parameter... parameters) {
        this.method = method;
        this.parameters = List.of(parameters);
    }

    public static List<String> names() {
        return Arrays.stream(values()).map(ModelClass::toString).toList();
    }

    public static ModelClass find(String name) {
        if (!names().contains(name)) {
            throw new InputException("unknown class %s. %s", Text.quote(name), Text.suggest(name, names()));
        }
        return values()[names().indexOf(name)];
    }

    private static Parameter bias() {
        return Parameter.choice("bias", "false leaves out the constant term", "true", "false");
    }

    private static String layers(String text) {
        if (!text.matches("[1-9][0-9]{0,2}(x[1-9][0-9]{0,2}){0,15}")) {
            throw new InputException(
                    "hidden must be layer sizes from 1 to 999, such as 2 or 3x2, not %s", Text.quote(text));
        }
        return text;
    }

    public String method() {
        return method;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public Arguments arguments(Map<String, String> given) {
        return new Arguments(toString(), parameters, given);
    }

    /** The class on points of this dimension. */
    public Model model(Arguments arguments, int dimension, @Nullable RecurrentNet architecture) {
        if ((this == RNN) != (architecture != null)) {
            throw new InputException(
                    "%s", this == RNN ? "rnn needs --architecture FILE" : "--architecture goes with the class rnn");
        }
        return switch (this) {
            case HALFSPACE -> new PolynomialThreshold(1, arguments.flag("bias"));
            case POLYNOMIAL -> new PolynomialThreshold(arguments.integer("degree", 0, 1000), arguments.flag("bias"));
            case BALL -> new Ball();
            case BOX -> Boxes.BOX;
            case INTERVALS -> Boxes.intervals(arguments.integer("k", 1, 1000));
            case MONOTONE_DNF -> new MonotoneDnf(arguments.integer("k", 1, 1000), OptionalInt.empty());
            case MLP -> feedforward(arguments.text("hidden"), Gate.activation(arguments.text("activation")), dimension);
            case RNN -> requireNonNull(architecture);
            case RBF -> new RbfNetwork(arguments.integer("k", 1, 100), true, false);
            case HIGHER_ORDER_NEURON -> MonomialSum.neuron(arguments.integer("k", 1, 100));
            case PRODUCT_UNIT -> MonomialSum.productUnits(arguments.integer("k", 1, 100));
        };
    }

    /** The class on these points, if a search can take it. */
    public Problem problem(Arguments arguments, Points points, @Nullable RecurrentNet architecture) {
        Model model = model(arguments, points.dimension(), architecture);
        boolean searched = model instanceof RecurrentNet || model instanceof RbfNetwork || model instanceof MonomialSum;
        if (searched && model.weights(points.dimension()) > MAX_WEIGHTS) {
            throw new InputException(
                    "%s has %,d weights here; the solvers take %,d at most",
                    this, model.weights(points.dimension()), MAX_WEIGHTS);
        }
        for (int i = 0; i < points.size(); i++) {
            if (!points.get(i).stream().allMatch(x -> x.fits(MAX_BITS))) {
                throw new InputException(
                        "point %d has a coordinate of more than %,d bits, which is the limit", i, MAX_BITS);
            }
            if (model instanceof PolynomialThreshold polynomial
                    && !polynomial.bias()
                    && points.get(i).stream().allMatch(x -> x.signum() == 0)) {
                throw new InputException(
                        "point %d is the origin. With bias=false it lies on every boundary, and %s separates strictly",
                        i, this);
            }
        }
        return new Problem(model, points);
    }

    /** Fully connected layers with biases. The output unit is a threshold after thresholds, and otherwise linear. */
    private static RecurrentNet feedforward(String hidden, Gate gate, int dimension) {
        List<String> inputs =
                IntStream.rangeClosed(1, dimension).mapToObj(j -> "u" + j).toList();
        List<RecurrentNet.Unit> units = new ArrayList<>();
        List<String> below = inputs;
        String[] layers = hidden.split("x", -1);
        for (int layer = 0; layer < layers.length; layer++) {
            List<String> names = new ArrayList<>();
            for (int i = 1; i <= Integer.parseInt(layers[layer]); i++) {
                names.add("h" + (layer + 1) + "." + i);
                units.add(new RecurrentNet.Unit(names.get(i - 1), gate, below, true, false));
            }
            below = List.copyOf(names);
        }
        units.add(new RecurrentNet.Unit("o", gate == Gate.Simple.THRESHOLD ? gate : Gate.LINEAR, below, true, false));
        return new RecurrentNet(inputs, units, "o", false, layers.length + 1);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
