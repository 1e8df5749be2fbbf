package shatter.catalog;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Parameter;
import shatter.construct.koiransontag.ComparatorRnn;
import shatter.construct.koiransontag.DigitRnn;
import shatter.construct.koiransontag.LinearThresholdRnn;
import shatter.construct.koiransontag.NetConstruction;
import shatter.construct.koiransontag.SigmoidRnn;
import shatter.construct.koiransontag.SmoothRnn;
import shatter.construct.koiransontag.ThresholdRnn;
import shatter.construct.net.SmoothSimulation;
import shatter.model.Gate;
import shatter.model.Model;
import shatter.model.RecurrentNet;
import shatter.solve.numeric.NetSearch;
import shatter.theory.NetBounds;
import shatter.theory.NetSize;
import shatter.theory.Subject;

/** Recurrent nets, by the user's architecture or, for their bounds, by Koiran and Sontag's sizes. */
@AutoService(ClassDefinition.class)
public final class RnnClass extends NetClass {
    private static final Parameter LENGTH = Parameter.integer("k", "the input length");
    private static final Parameter INPUTS = Parameter.choice("inputs", "what the inputs are", "real", "boolean");

    public RnnClass() {
        super("rnn", "with --architecture FILE; as for mlp");
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        throw new InputException("rnn needs --architecture FILE");
    }

    @Override
    public boolean needsArchitecture() {
        return true;
    }

    @Override
    void requireSearchable(Model model, int dimension) {
        if (!NetSearch.isLayered(model.recurrent().orElseThrow(), dimension)) {
            requireWeights(
                    model.weights(dimension), MAX_SEARCHED_WEIGHTS, ", unless the net is feedforward and layered");
        }
        super.requireSearchable(model, dimension);
    }

    @Override
    Optional<KnownBounds> bounds(
            Map<String, String> given, @Nullable RecurrentNet architecture, List<Precedent> precedents) {
        if (architecture == null) {
            return Optional.of(bySize(size(given), precedents));
        }
        Arguments arguments = new Arguments(name(), List.of(LENGTH, INPUTS), given);
        int width = architecture.inputs().size();
        int length = arguments.integer("k", 1, Math.min(MAX_SIZE, Integer.MAX_VALUE / width));
        NetSize size = NetSize.of(architecture, (long) length * architecture.repeat(), arguments.has("inputs"));
        KnownBounds known = size.booleanInputs()
                ? new KnownBounds(List.of(), NetBounds.of(architecture, length, true), List.of(), List.of(), true)
                : KnownBounds.of(new Subject(architecture, length * width), precedents);
        List<String> notes = new ArrayList<>(List.of(size.describe()));
        Bound.greatest(claims(size))
                .ifPresent(other -> notes.add("Another net of this size, " + other.formula()
                        + ", is claimed to shatter " + other.value().orElseThrow() + " points by " + other.source()
                        + ". That is no bound on this one."));
        if (!known.meet()) {
            notes.add("search finds lower bounds for this net.");
        }
        return Optional.of(known.noting(notes).noting(asPrinted(size)));
    }

    private static KnownBounds bySize(NetSize size, List<Precedent> precedents) {
        // Even Theorem 4 needs a free initial state once its biases are gone.
        List<Bound> claims = size.freeStates() ? claims(size) : List.of();
        return new KnownBounds(
                        Precedent.extended(false, claims, precedents, subject -> fits(subject, size)),
                        NetBounds.of(size),
                        List.of(),
                        List.of(
                                "That is the greatest dimension among the nets with one input and at most these units, weights and steps. One of them may have less."),
                        size.booleanInputs())
                .noting(asPrinted(size));
    }

    /** Whether it is one of the nets of that size. A threshold that stays 1 from the start can stand in for biases. */
    private static boolean fits(Subject subject, NetSize size) {
        RecurrentNet net = subject.model().recurrent().orElse(null);
        if (net == null || size.booleanInputs() || net.inputs().size() > 1 || net.hasCut()) {
            return false;
        }
        NetSize own = NetSize.of(net, net.steps(subject.dimension()), false);
        boolean biased = net.units().stream().anyMatch(RecurrentNet.Unit::bias);
        return size.gates().containsAll(own.gates())
                && (!biased || own.gates().equals(Set.of(Gate.THRESHOLD)))
                && (size.freeStates() || !(biased || own.freeStates()))
                && own.units() <= size.units()
                && own.weights() <= size.weights()
                && own.length() <= size.length();
    }

    private static List<String> asPrinted(NetSize size) {
        if (!size.freeStates() || !size.gates().equals(Set.of(Gate.THRESHOLD))) {
            return List.of();
        }
        NetSize printed = new NetSize(
                size.gates(), size.units(), size.weights(), size.length(), size.inputs(), size.booleanInputs(), false);
        return NetBounds.of(printed).stream()
                .flatMap(bound -> bound.value().stream()
                        .map(value -> "As printed, the proof of " + bound.source() + " gives " + value
                                + ". That holds if initial states are 0 or 1."))
                .toList();
    }

    private NetSize size(Map<String, String> given) {
        Arguments arguments = new Arguments(
                name(),
                List.of(
                        Parameter.activation("of every unit"),
                        Parameter.choice("linear", "true allows linear units too", "false", "true"),
                        Parameter.integer("units", "units").optional(),
                        Parameter.integer("w", "weights, with no biases"),
                        LENGTH,
                        INPUTS,
                        Parameter.choice("initial", "initial states", "real", "zero")),
                given);
        int w = arguments.integer("w", 1, MAX_SIZE);
        Gate gate = Gate.activation(arguments.text("activation"));
        return new NetSize(
                Set.copyOf(List.of(gate, arguments.flag("linear") ? Gate.LINEAR : gate)),
                arguments.has("units") ? arguments.integer("units", 1, MAX_SIZE) : w,
                w,
                arguments.integer("k", 1, MAX_SIZE),
                1,
                arguments.has("inputs"),
                !arguments.has("initial"));
    }

    /** The most points that each construction claims, among those that need no other gates and no biases. */
    static List<Bound> claims(NetSize size) {
        boolean thresholds = size.gates().contains(Gate.THRESHOLD);
        if (size.booleanInputs()) {
            return thresholds ? net(new ComparatorRnn(), Map.of("inputs", "boolean"), size) : List.of();
        }
        List<Bound> bounds = new ArrayList<>();
        if (thresholds) {
            bounds.addAll(net(new ThresholdRnn(), Map.of(), size));
            bounds.addAll(net(new ComparatorRnn(), Map.of(), size));
            if (size.gates().contains(Gate.LINEAR)) {
                bounds.addAll(net(new LinearThresholdRnn(), Map.of(), size));
                bounds.addAll(net(new DigitRnn(), Map.of(), size));
            }
        }
        for (Gate gate : size.gates().stream()
                .sorted(Comparator.comparing(Gate::toString))
                .toList()) {
            Map<String, String> activation = Map.of("activation", gate.toString());
            if (SigmoidRnn.supports(gate)) {
                bounds.addAll(net(new SigmoidRnn(), activation, size));
            }
            if (SigmoidRnn.supports(gate) || gate == Gate.Simple.RELU) {
                bounds.addAll(net(new DigitRnn(), activation, size));
            }
            if (SmoothSimulation.supports(gate)) {
                bounds.addAll(net(new SmoothRnn(), activation, size));
            }
        }
        return bounds;
    }

    /** Empty if no net of the construction fits. */
    private static List<Bound> net(NetConstruction construction, Map<String, String> options, NetSize size) {
        Arguments arguments = Catalog.arguments(construction, options).with("bias", "false");
        return construction.largest(arguments, size.weights(), size.length(), size.units()).stream()
                .map(shape -> {
                    String title = Text.title(
                            construction.name(),
                            construction.withShape(arguments, shape).values());
                    return Bound.claimed(shape.points(), construction.source(), title);
                })
                .toList();
    }
}
