package shatter.construct.net;

import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import shatter.PublicApi;
import shatter.number.Rational;
import shatter.space.Labeling;

/** A weight, bias or initial state: a fixed number, or one that depends on a few labels. */
@PublicApi
public final class Value {
    private final List<Integer> reads;
    private final Function<Labeling, Rational> function;

    private Value(List<Integer> reads, Function<Labeling, Rational> function) {
        this.reads = List.copyOf(reads);
        this.function = function;
    }

    public static Value of(Rational number) {
        return new Value(List.of(), labels -> number);
    }

    /** @param function is given the labels of the points {@code reads}, in that order */
    public static Value of(List<Integer> reads, Function<Labeling, Rational> function) {
        return new Value(reads, function);
    }

    public Value map(UnaryOperator<Rational> change) {
        return reads.isEmpty() ? of(change.apply(fixed())) : new Value(reads, function.andThen(change));
    }

    List<Integer> reads() {
        return reads;
    }

    Rational at(Labeling labels) {
        return function.apply(labels);
    }

    Rational fixed() {
        if (!reads.isEmpty()) {
            throw new IllegalStateException("this number depends on the labeling");
        }
        return at(new Labeling(""));
    }
}
