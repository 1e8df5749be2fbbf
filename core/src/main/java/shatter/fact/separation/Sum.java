package shatter.fact.separation;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.number.Rational;

/** Whole multiples of some columns, or of some rows, by their numbers. No multiple is 0. */
public record Sum(SortedMap<Integer, BigInteger> terms) implements Serializable {
    public static final Sum EMPTY = new Sum(new TreeMap<>());

    public Sum {
        terms = new TreeMap<>(terms);
        terms.values().removeIf(multiple -> multiple.signum() == 0);
        terms = Collections.unmodifiableSortedMap(terms);
    }

    /** The least whole numbers in these proportions. */
    public static Sum proportionalTo(Map<Integer, Rational> multiples) {
        return of(multiples.keySet(), Wholes.of(List.copyOf(multiples.values())));
    }

    /** The same, for a multiple of each number in turn. */
    public static Sum of(Collection<Integer> numbers, List<BigInteger> multiples) {
        SortedMap<Integer, BigInteger> terms = new TreeMap<>();
        Iterator<BigInteger> reduced = Wholes.reduced(multiples).iterator();
        numbers.forEach(number -> terms.put(number, reduced.next()));
        return new Sum(terms);
    }

    /** Those whose multiples are not 0, in order. */
    public List<Integer> numbers() {
        return List.copyOf(terms.keySet());
    }

    public Rational get(int number) {
        return Rational.of(terms.getOrDefault(number, BigInteger.ZERO));
    }

    public int last() {
        return terms.lastKey();
    }

    /** Of its longest multiple. */
    public int bits() {
        return Wholes.bits(List.copyOf(terms.values()));
    }

    /** By number, roughly its multiples divided by 2^{@link #bits}, so that none is larger than 1. */
    public double[] scaled(int size) {
        double[] scaled = new double[size];
        int bits = bits();
        terms.keySet()
                .forEach(number -> scaled[number] = get(number).shift(-bits).approximate());
        return scaled;
    }

    /** Its product with a vector. */
    public Rational times(IntFunction<Rational> vector) {
        return Rational.sum(Lists.map(numbers(), number -> get(number).multiply(vector.apply(number))));
    }

    /** Adds a multiple of it to a vector. */
    public void addTo(Map<Integer, Rational> vector, Rational factor) {
        terms.keySet().forEach(number -> vector.merge(number, get(number).multiply(factor), Rational::add));
    }
}
