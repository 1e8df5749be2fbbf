package shatter.check.family;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.Text;
import shatter.model.Activations;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.number.Algebra;
import shatter.number.Arithmetic;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.proof.Chain;
import shatter.proof.FamilyProof;

/**
 * Checks that a family's chains exist, and says what may then stand in for the states of their units.
 *
 * <p>Soundness: fix a labeling. Each stage is a continuous function F of the stage before it alone, the same on every input.
 * F takes the two ends of each interval to opposite sides of both next intervals. By the intermediate value theorem, every
 * number in the next chosen interval then has a preimage in this chosen one. Going backwards from the last stage gives a value
 * at time 0, which the unit's free initial state can supply, and from which the net visits every chosen interval.
 *
 * <p>Where a stage is a combination z of several units, whatever reads one of them reads a multiple of z. The net therefore
 * goes on just as if the first unit held z and the others 0.
 */
final class Chains {
    /** The step of a chain that ends at this stage, from 1. */
    private record Link(Chain chain, int stage) {}

    private final RecurrentNet net;
    private final FamilyProof family;
    private final Set<Integer> touched;
    private final Map<String, Integer> index = new HashMap<>();
    private final List<Link> links = new ArrayList<>();

    /** The units whose states depend on no label, no input and no chain. */
    private final Set<Integer> steady;

    Chains(RecurrentNet net, FamilyProof family) {
        this.net = net;
        this.family = family;
        this.touched = family.touched();
        net.units().forEach(unit -> index.put(unit.name(), index.size()));
        for (Chain chain : family.chains()) {
            IntStream.range(1, chain.stages().size()).forEach(stage -> links.add(new Link(chain, stage)));
        }
        steady = new HashSet<>(index.values());
        family.chains().forEach(chain -> steady.remove(unit(chain.unit())));
        steady.removeIf(unit ->
                !hasFixedWeights(unit) || (net.units().get(unit).initial() && touched.contains(net.initialSlot(unit))));
        for (boolean shrunk = !links.isEmpty(); shrunk; ) {
            shrunk = steady.removeIf(unit -> !steady.containsAll(sources(unit)));
        }
    }

    private int unit(String name) {
        return requireNonNull(index.get(name));
    }

    private List<Integer> sources(int unit) {
        return Lists.of(net.units().get(unit).from().size(), k -> net.source(unit, k));
    }

    private boolean hasFixedWeights(int unit) {
        int end = net.biasSlot(unit) + (net.units().get(unit).bias() ? 1 : 0);
        return IntStream.range(net.weightSlot(unit, 0), end).noneMatch(touched::contains);
    }

    /** Why the units of some chain cannot be read as one combination, if they cannot. */
    Optional<String> fault() {
        return family.chains().stream()
                .filter(chain -> !chain.with().isEmpty())
                .filter(chain ->
                        chain.members().contains(net.units().get(net.output()).name())
                                || !index.values().stream().allMatch(reader -> readsAMultiple(reader, chain)))
                .findFirst()
                .map(chain -> "the units of the chain of " + Text.quote(chain.unit())
                        + " are not read only as their combination");
    }

    private boolean readsAMultiple(int reader, Chain chain) {
        RecurrentNet.Unit unit = net.units().get(reader);
        if (Collections.disjoint(unit.from(), chain.members())) {
            return true;
        }
        if (!unit.gate().isWeighted() || !hasFixedWeights(reader)) {
            return false;
        }
        Map<String, Rational> weights = new HashMap<>();
        for (int k = 0; k < unit.from().size(); k++) {
            weights.merge(unit.from().get(k), family.base().parameters().get(net.weightSlot(reader, k)), Rational::add);
        }
        Rational multiple = weights.getOrDefault(chain.unit(), Rational.ZERO);
        return chain.with().entrySet().stream()
                .allMatch(member -> weights.getOrDefault(member.getKey(), Rational.ZERO)
                        .equals(multiple.multiply(member.getValue())));
    }

    /**
     * By time and unit, the values that stand in for states. Stages are numbered as in {@link FamilyProof#reads}.
     *
     * @param between the entry for a number that lies between two ends
     */
    <T, V> Map<Integer, Map<Integer, V>> replacements(
            Algebra<V> states,
            Arithmetic<T> arithmetic,
            BiFunction<Rational, Rational, T> between,
            Function<Form<T>, V> state) {
        Map<Integer, Map<Integer, V>> replaced = new HashMap<>();
        T zero = arithmetic.constant(Rational.ZERO);
        int block = family.blocks().size();
        for (Chain chain : family.chains()) {
            for (Chain.Stage stage : chain.stages()) {
                List<Rational> ends = stage.ends();
                List<T> entries =
                        List.of(between.apply(ends.get(0), ends.get(1)), between.apply(ends.get(2), ends.get(3)));
                V value = state.apply(new Form<>(zero, List.of(new Form.Table<>(block++, entries))));
                hold(chain, value, states, replaced.computeIfAbsent(stage.time(), time -> new HashMap<>()));
            }
        }
        return replaced;
    }

    /** Gives the chain's unit the value of a stage, and its other members 0. */
    private <V> void hold(Chain chain, V stage, Algebra<V> algebra, Map<Integer, V> states) {
        states.put(unit(chain.unit()), stage);
        chain.with().keySet().forEach(member -> states.put(unit(member), algebra.constant(Rational.ZERO)));
    }

    /** Checks links in one arithmetic. */
    final class Links<T> {
        private final Arithmetic<T> arithmetic;
        private final List<T> parameters;

        /** By time, the states of the steady units. */
        private final List<Map<Integer, T>> clockwork = new ArrayList<>();

        Links(Arithmetic<T> arithmetic) {
            this.arithmetic = arithmetic;
            this.parameters = arithmetic.constants(family.base().parameters());
            Map<Integer, T> initial = new HashMap<>();
            for (int unit : steady) {
                boolean isFree = net.units().get(unit).initial();
                initial.put(unit, isFree ? parameters.get(net.initialSlot(unit)) : arithmetic.constant(Rational.ZERO));
            }
            clockwork.add(initial);
        }

        /** Why this link is not certain, if it is not. */
        Optional<String> doubt(int number) {
            Chain chain = links.get(number).chain;
            Chain.Stage from = chain.stages().get(links.get(number).stage - 1);
            Chain.Stage to = chain.stages().get(links.get(number).stage);
            String where = "the chain of " + Text.quote(chain.unit()) + ", at time " + to.time() + ", ";
            Optional<List<Set<Integer>>> cone = cone(chain, to.time() - from.time());
            if (cone.isEmpty()) {
                return Optional.of(where + "is not a continuous function of its last stage alone");
            }
            for (int label = 0; label < 2; label++) {
                T first = image(chain, cone.get(), from.time(), from.ends().get(2 * label));
                T second = image(chain, cone.get(), from.time(), from.ends().get(2 * label + 1));
                if (!enclose(first, second, to.ends()) && !enclose(second, first, to.ends())) {
                    return Optional.of(where + "is not seen to reach all of both intervals");
                }
            }
            return Optional.empty();
        }

        private boolean enclose(T low, T high, List<Rational> ends) {
            return arithmetic.constants(ends).stream().allMatch(end -> atMost(low, end) && atMost(end, high));
        }

        private boolean atMost(T left, T right) {
            Sign sign = arithmetic.sign(arithmetic.subtract(right, left));
            return sign == Sign.POSITIVE || sign == Sign.ZERO;
        }

        private T image(Chain chain, List<Set<Integer>> cone, int start, Rational stage) {
            Map<Integer, T> now = new HashMap<>(steadyStates(start));
            hold(chain, arithmetic.constant(stage), arithmetic, now);
            for (int step = 0; step < cone.size(); step++) {
                now = next(now, cone.get(step));
                now.putAll(steadyStates(start + step + 1));
            }
            List<T> terms = new ArrayList<>(List.of(requireNonNull(now.get(unit(chain.unit())))));
            for (Map.Entry<String, Rational> member : chain.with().entrySet()) {
                terms.add(arithmetic.multiply(
                        arithmetic.constant(member.getValue()), requireNonNull(now.get(unit(member.getKey())))));
            }
            return arithmetic.sum(terms);
        }

        private Map<Integer, T> next(Map<Integer, T> now, Set<Integer> units) {
            Map<Integer, T> next = new HashMap<>();
            for (int unit : units) {
                next.put(unit, net.update(arithmetic, parameters, unit, source -> requireNonNull(now.get(source))));
            }
            return next;
        }

        private Map<Integer, T> steadyStates(int time) {
            while (clockwork.size() <= time) {
                clockwork.add(next(clockwork.get(clockwork.size() - 1), steady));
            }
            return clockwork.get(time);
        }
    }

    /** For each step of a link, the units to update. Empty if they need anything but the last stage and steady units. */
    private Optional<List<Set<Integer>>> cone(Chain chain, int steps) {
        Set<Integer> members = Set.copyOf(Lists.map(chain.members(), this::unit));
        Deque<Set<Integer>> cone = new ArrayDeque<>();
        Set<Integer> needed = members;
        for (int step = 0; step < steps; step++) {
            if (!needed.stream().allMatch(this::isFixedAndContinuous)) {
                return Optional.empty();
            }
            cone.push(needed);
            needed = needed.stream()
                    .flatMap(unit -> sources(unit).stream())
                    .filter(source -> !steady.contains(source))
                    .collect(Collectors.toSet());
        }
        return members.containsAll(needed) ? Optional.of(List.copyOf(cone)) : Optional.empty();
    }

    private boolean isFixedAndContinuous(int source) {
        if (source >= index.size() || !hasFixedWeights(source)) {
            return false;
        }
        Gate gate = net.units().get(source).gate();
        if (gate instanceof Gate.Piecewise piecewise) {
            RealArithmetic exact = new RealArithmetic(Precision.DEFAULT.ceiling());
            return IntStream.range(0, piecewise.breaks().size()).allMatch(i -> {
                Real at = piecewise.breaks().get(i);
                Real jump = exact.subtract(
                        Activations.apply(exact, piecewise.pieces().get(i), at),
                        Activations.apply(exact, piecewise.pieces().get(i + 1), at));
                return exact.sign(jump) == Sign.ZERO;
            });
        }
        return gate != Gate.Simple.THRESHOLD && gate != Gate.Simple.QUOTIENT;
    }
}
