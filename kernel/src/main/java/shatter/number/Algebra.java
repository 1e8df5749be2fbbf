package shatter.number;

import java.util.ArrayList;
import java.util.List;

/**
 * The operations that models are written in. One definition of a model then runs on exact numbers, on intervals, and on
 * the symbols from which the batch checker builds its circuit.
 */
public interface Algebra<T> {
    T constant(Rational value);

    T sum(List<T> terms);

    T multiply(T left, T right);

    T divide(T top, T bottom);

    /** {@code ifPositive} where test &gt; 0, else {@code otherwise}. */
    T select(T test, T ifPositive, T otherwise);

    T apply(Curve curve, T argument);

    /** With 0^0 = 1. The exponent is natural unless the base is positive. */
    T power(Rational base, T exponent);

    default T relu(T argument) {
        return select(argument, argument, constant(Rational.ZERO));
    }

    default T add(T left, T right) {
        return sum(List.of(left, right));
    }

    default T subtract(T left, T right) {
        return add(left, negate(right));
    }

    default T negate(T value) {
        return multiply(constant(Rational.ONE.negate()), value);
    }

    default T abs(T value) {
        return select(value, value, negate(value));
    }

    default T min(T left, T right) {
        return select(subtract(left, right), right, left);
    }

    default T max(T left, T right) {
        return select(subtract(left, right), left, right);
    }

    default T dot(List<T> left, List<T> right) {
        List<T> terms = new ArrayList<>(left.size());
        for (int i = 0; i < left.size(); i++) {
            terms.add(multiply(left.get(i), right.get(i)));
        }
        return sum(terms);
    }

    default List<T> constants(List<Rational> values) {
        List<T> result = new ArrayList<>(values.size());
        for (Rational value : values) {
            result.add(constant(value));
        }
        return result;
    }
}
