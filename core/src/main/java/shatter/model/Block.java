package shatter.model;

import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import shatter.PublicApi;
import shatter.number.Rational;
import shatter.space.Labeling;

/**
 * Some parameters of a witness, and the few labels that they depend on.
 *
 * @param reads the points whose labels matter
 * @param slots where in the witness the parameters go
 * @param values from the labels of {@code reads}, in that order, to a number for each slot
 */
@PublicApi
public record Block(List<Integer> reads, List<Integer> slots, Function<Labeling, List<Rational>> values) {
    public Block {
        reads = List.copyOf(reads);
        slots = List.copyOf(slots);
    }

    /** The numbers from {@code first} up to, but not including, {@code first + count}. */
    public static List<Integer> run(int first, int count) {
        return IntStream.range(first, first + count).boxed().toList();
    }
}
