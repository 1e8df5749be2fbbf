package shatter.construct.net;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import shatter.Lists;
import shatter.PublicApi;
import shatter.fact.circuit.Family;
import shatter.model.Block;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Labeling;

/** A weight, bias or initial state: a fixed number, or one that depends on a few labels. */
@PublicApi
public final class Value {
    private final List<Integer> reads;
    private final Function<Labeling, Rational> function;

    /** The constant and then the steps, or empty if the value is not known to be affine. */
    private final List<Rational> affine;

    private Value(List<Integer> reads, Function<Labeling, Rational> function, List<Rational> affine) {
        this.reads = List.copyOf(reads);
        this.function = function;
        this.affine = affine;
    }

    public static Value of(Rational number) {
        return new Value(List.of(), labels -> number, List.of(number));
    }

    /** @param function is given the labels of the points {@code reads}, in that order */
    public static Value of(List<Integer> reads, Function<Labeling, Rational> function) {
        return reads.isEmpty() ? of(function.apply(new Labeling(""))) : new Value(reads, function, List.of());
    }

    /**
     * A constant, plus a step for each point of {@code reads} whose label is 1. {@code prove} takes any number of such labels,
     * until {@link #map} hides how the value is made.
     */
    public static Value affine(List<Integer> reads, Rational constant, List<Rational> steps) {
        Block block = Block.affine(reads, List.of(0), List.of(constant), Lists.map(steps, List::of));
        return new Value(reads, labels -> block.values().apply(labels).get(0), Lists.concat(List.of(constant), steps));
    }

    /** Internal. The sum of fixed and affine values. It reads only the labels that do not cancel. */
    public static Value sum(List<Value> terms) {
        Rational constant = Rational.ZERO;
        SortedMap<Integer, Rational> steps = new TreeMap<>();
        for (Value term : terms) {
            constant = constant.add(term.affine.get(0));
            for (int i = 0; i < term.reads.size(); i++) {
                steps.merge(term.reads.get(i), term.affine.get(i + 1), Rational::add);
            }
        }
        steps.values().removeIf(step -> step.signum() == 0);
        return affine(List.copyOf(steps.keySet()), constant, List.copyOf(steps.values()));
    }

    /** Internal. This times a factor, plus an offset. An affine value stays affine. */
    public Value scaled(Rational factor, Rational offset) {
        UnaryOperator<Rational> line = value -> value.multiply(factor).add(offset);
        return affine.isEmpty() || isFixed()
                ? map(line)
                : affine(reads, line.apply(affine.get(0)), Vectors.scale(affine.subList(1, affine.size()), factor));
    }

    public Value map(UnaryOperator<Rational> change) {
        return of(reads, function.andThen(change));
    }

    /** The witnesses that list these values. Those that read the same labels become one block. */
    static Family family(List<Value> values) {
        Map<List<Integer>, List<Integer>> slotsByReads = new LinkedHashMap<>();
        for (int slot : Lists.where(values.size(), slot -> !values.get(slot).isFixed())) {
            slotsByReads
                    .computeIfAbsent(values.get(slot).reads, reads -> new ArrayList<>())
                    .add(slot);
        }
        return new Family.Blocked(
                new Witness(Lists.map(values, value -> value.isFixed() ? value.fixed() : Rational.ZERO)),
                Lists.map(List.copyOf(slotsByReads.values()), slots -> block(slots, Lists.map(slots, values::get))));
    }

    private static Block block(List<Integer> slots, List<Value> values) {
        List<Integer> reads = values.get(0).reads;
        if (values.stream().anyMatch(value -> value.affine.isEmpty())) {
            return new Block(reads, slots, labels -> Lists.map(values, value -> value.function.apply(labels)));
        }
        List<List<Rational>> rows = Lists.of(reads.size() + 1, i -> Lists.map(values, value -> value.affine.get(i)));
        return Block.affine(reads, slots, rows.get(0), rows.subList(1, rows.size()));
    }

    boolean isFixed() {
        return reads.isEmpty();
    }

    Rational fixed() {
        if (!isFixed()) {
            throw new IllegalStateException("this number depends on the labeling");
        }
        return affine.get(0);
    }
}
