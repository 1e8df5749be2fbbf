package shatter.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.bound.LowerBounds;
import shatter.bound.NetSize;
import shatter.bound.UpperBounds;
import shatter.certificate.JsonObject;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.input.Sweep;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.sweep.ModelClass;

@Command(
        description = "Print the papers' lower and upper bounds on a VC dimension.",
        footer = {
            "",
            "Forms:",
            "  bounds CONSTRUCTION key=value...",
            "  bounds rnn activation= units= w= k= [inputs=boolean] [initial=zero]",
            "  bounds rnn --architecture FILE k= [inputs=boolean]",
            "  bounds higher-order-neuron n= k= [degree=]",
            "  bounds monotone-dnf n= k=",
            "  bounds CLASS key=value... n="
        })
final class BoundsCommand implements Callable<Integer> {
    private static final int MAX_SIZE = 1_000_000_000;
    private static final Parameter N = Parameter.integer("n", "coordinates of a point");
    private static final Parameter K = Parameter.integer("k", "terms");
    private static final Parameter LENGTH = Parameter.integer("k", "the input length");
    private static final Parameter INPUTS = Parameter.choice("inputs", "what the inputs are", "real", "boolean");

    private final Session session;

    @Parameters(index = "0", paramLabel = "NAME")
    String name = "";

    @Parameters(index = "1..*", paramLabel = "key=value")
    List<String> words = new ArrayList<>();

    @Mixin
    ClassOptions input = new ClassOptions();

    @Option(names = "--json", description = "Print one JSON object a line.")
    boolean json;

    private final Map<String, List<Bound>> sides = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    BoundsCommand(Session session) {
        this.session = session;
    }

    @Override
    public Integer call() {
        List<String> texts = new ArrayList<>();
        for (Map<String, String> given : Sweep.expand(words)) {
            sides.clear();
            notes.clear();
            find(given);
            texts.add(text(given));
        }
        session.out.print(String.join(json ? "" : "\n", texts));
        return Exit.FINISHED;
    }

    private void find(Map<String, String> given) {
        boolean isClass = ModelClass.names().contains(name);
        if (input.points != null) {
            ModelClass kind = ClassOptions.find(name);
            Problem problem =
                    kind.problem(kind.arguments(given), input.read(0, null).points(), input.net());
            sides.put("upper", UpperBounds.of(problem));
        } else if (name.equals("rnn")) {
            net(given);
        } else if (name.equals("higher-order-neuron")) {
            Arguments arguments = new Arguments(
                    name,
                    List.of(
                            N,
                            K,
                            Parameter.integer("degree", "the highest degree of a term")
                                    .optional()),
                    given);
            int n = arguments.integer("n", 1, MAX_SIZE);
            int k = arguments.integer("k", 1, MAX_SIZE);
            long degree = arguments.has("degree") ? arguments.integer("degree", 1, MAX_SIZE) : Long.MAX_VALUE;
            sides.put("lower", LowerBounds.neuron(n, k, degree));
            sides.put(
                    "upper",
                    UpperBounds.neuron(
                            n, k, Optional.of(BigInteger.valueOf(degree)).filter(d -> arguments.has("degree"))));
            sides.put(
                    "gap",
                    arguments.has("degree")
                            ? List.of()
                            : UpperBounds.gap(n, k).stream().toList());
        } else if (name.equals("monotone-dnf") && !given.containsKey("m") && !given.containsKey("l")) {
            Arguments arguments = new Arguments(name, List.of(N, K), given);
            int n = arguments.integer("n", 1, MAX_SIZE);
            int k = arguments.integer("k", 1, MAX_SIZE);
            sides.put("lower", LowerBounds.dnf(n, k));
            sides.put("upper", UpperBounds.dnf(n, k));
            sides.put("gap", UpperBounds.gap(n, k).stream().toList());
        } else if (isClass && !Catalog.all().containsKey(name)) {
            ModelClass kind = ModelClass.find(name);
            Arguments arguments = new Arguments(
                    name,
                    Stream.concat(
                                    kind.parameters().stream(),
                                    Stream.of(kind == ModelClass.INTERVALS ? N.orElse("1") : N))
                            .toList(),
                    given);
            int n = arguments.integer("n", 1, 100_000);
            Model model = kind.model(arguments, n, input.net());
            sides.put(
                    "upper",
                    model instanceof RecurrentNet net
                            ? UpperBounds.of(NetSize.of(net, net.steps(n), false))
                            : UpperBounds.of(model, n));
        } else {
            construction(given);
        }
    }

    private void construction(Map<String, String> given) {
        if (!Catalog.all().containsKey(name)) {
            throw new InputException(
                    "unknown name %s. %s",
                    Text.quote(name),
                    Text.suggest(
                            name,
                            Stream.concat(Catalog.all().keySet().stream(), ModelClass.names().stream())
                                    .distinct()
                                    .toList()));
        }
        Construction construction = Catalog.find(name);
        Problem problem = Catalog.build(name, given).problem();
        List<Bound> lower = new ArrayList<>(List.of(Bound.of(
                problem.size(),
                construction.source(),
                Text.title(name, Catalog.arguments(construction, given).values()))));
        if (given.containsKey("variant") && given.get("variant").equals("printed")) {
            notes.add(
                    "The lower bound is the theorem's claim. As printed, the recipe may not attain it; run shows whether it does.");
        }
        if (problem.model() instanceof RbfNetwork rbf && name.equals("rbf")) {
            lower.add(
                    Bound.of(problem.dimension() * (rbf.units() - 1L), "Erlich et al., quoted by Schmitt", "n(k - 1)"));
        }
        if (problem.model() instanceof RecurrentNet net) {
            describe(NetSize.of(net, net.steps(problem.dimension()), false));
        }
        sides.put("lower", lower);
        sides.put("upper", UpperBounds.of(problem));
    }

    private void net(Map<String, String> given) {
        RecurrentNet net = input.net();
        NetSize size;
        if (net != null) {
            Arguments arguments = new Arguments(name, List.of(LENGTH, INPUTS), given);
            size = NetSize.of(net, (long) arguments.integer("k", 1, MAX_SIZE) * net.repeat(), arguments.has("inputs"));
            describe(size);
            notes.add(
                    "A lower bound is attained by some architecture of this size, not by this one; vcdim measures this one.");
        } else {
            Arguments arguments = new Arguments(
                    name,
                    List.of(
                            Parameter.activation("of every unit"),
                            Parameter.integer("units", "units").optional(),
                            Parameter.integer("w", "weights, with no biases"),
                            LENGTH,
                            INPUTS,
                            Parameter.choice("initial", "initial states", "real", "zero")),
                    given);
            int w = arguments.integer("w", 1, MAX_SIZE);
            size = new NetSize(
                    Set.of(Gate.activation(arguments.text("activation"))),
                    arguments.has("units") ? arguments.integer("units", 1, MAX_SIZE) : w,
                    w,
                    arguments.integer("k", 1, MAX_SIZE),
                    1,
                    arguments.has("inputs"),
                    !arguments.has("initial"));
        }
        // Even Theorem 4 needs a free initial state once its biases are gone.
        sides.put("lower", size.freeStates() || net != null ? LowerBounds.of(size) : List.of());
        sides.put("upper", UpperBounds.of(size));
        if (size.freeStates() && size.gates().equals(Set.of(Gate.THRESHOLD))) {
            NetSize printed = new NetSize(
                    size.gates(),
                    size.units(),
                    size.weights(),
                    size.length(),
                    size.inputs(),
                    size.booleanInputs(),
                    false);
            UpperBounds.of(printed)
                    .forEach(bound -> bound.value()
                            .ifPresent(value -> notes.add("As printed, the proof of " + bound.source() + " gives "
                                    + value + ". That holds if initial states are 0 or 1.")));
        }
    }

    private void describe(NetSize size) {
        notes.add("In the paper's terms, with biases removed: n = " + size.units() + " units, w = " + size.weights()
                + " weights, k = " + size.length() + " steps.");
    }

    private String text(Map<String, String> given) {
        Optional<BigInteger> lower = sides.getOrDefault("lower", List.of()).stream()
                .flatMap(bound -> bound.value().stream())
                .max(BigInteger::compareTo);
        Optional<BigInteger> upper =
                Bound.least(sides.getOrDefault("upper", List.of())).flatMap(Bound::value);
        List<JsonObject> objects = new ArrayList<>();
        TextTable table = new TextTable("bound", "value", "source", "formula, or the construction that attains it");
        sides.forEach((side, bounds) -> bounds.forEach(bound -> {
            table.add(side, bound.value().map(BigInteger::toString).orElse("-"), bound.source(), bound.formula());
            objects.add(JsonObject.of("side", side)
                    .put("value", bound.value().orElse(null))
                    .put("source", bound.source())
                    .put("formula", bound.formula()));
        }));
        if (json) {
            return JsonObject.of("name", name)
                            .put("params", given)
                            .put("lower_bound", lower.orElse(null))
                            .put("upper_bound", upper.orElse(null))
                            .put("bounds", objects)
                            .put("notes", notes)
                    + "\n";
        }
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        out.println(Text.printable(Text.title(name, given)) + ": "
                + lower.map(value -> "the VC dimension is at least " + value)
                        .orElse("no construction here gives a lower bound")
                + upper.map(value -> "; it is at most " + value + ".")
                        .orElse("; the papers give no number as an upper bound."));
        if (table.size() > 0) {
            table.print(out);
        }
        notes.forEach(out::println);
        return text.toString();
    }
}
