package shatter.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * An OR of up to {@code terms} ANDs of unnegated variables, each of at most {@code width} variables if that is given.
 * An empty term is true, and no terms is false.
 *
 * <p>A witness lists, for each term and each variable, 1 if the term has the variable and 0 if not.
 */
@Internal
public record MonotoneDnf(int terms, OptionalInt width) implements Model {
    @Override
    public Zero zero() {
        return Zero.LABEL_0;
    }

    @Override
    public long weights(int dimension) {
        return (long) terms * dimension;
    }

    @Override
    public void requireDefinedOn(Points points) {
        for (int i = 0; i < points.size(); i++) {
            if (!points.get(i).stream().allMatch(MonotoneDnf::isBit)) {
                throw new InputException("monotone DNF needs coordinates 0 and 1, and point %d has another", i);
            }
        }
    }

    private static boolean isBit(Rational value) {
        return value.signum() == 0 || value.equals(Rational.ONE);
    }

    @Override
    public boolean admits(int parameters, int dimension) {
        return parameters % dimension == 0 && parameters / dimension <= terms;
    }

    @Override
    public List<Restriction> restrictions(int parameters, int dimension) {
        List<Restriction> all = new ArrayList<>();
        int widest = width.orElse(dimension);
        for (int slot = 0; slot < parameters; slot += dimension) {
            all.add(new Restriction(
                    IntStream.range(slot, slot + dimension).boxed().toList(),
                    term -> term.stream().allMatch(MonotoneDnf::isBit)
                            && Collections.frequency(term, Rational.ONE) <= widest,
                    "a term is not a set of at most " + Text.count(widest, "variable")));
        }
        return all;
    }

    /** The number of terms that hold. */
    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        T zero = algebra.constant(Rational.ZERO);
        T one = algebra.constant(Rational.ONE);
        List<T> outputs = new ArrayList<>();
        for (List<Rational> point : points.rows()) {
            List<T> holding = new ArrayList<>();
            for (int slot = 0; slot < parameters.size(); slot += point.size()) {
                List<T> unmet = new ArrayList<>();
                for (int j = 0; j < point.size(); j++) {
                    if (point.get(j).signum() == 0) {
                        unmet.add(parameters.get(slot + j));
                    }
                }
                holding.add(algebra.select(algebra.sum(unmet), zero, one));
            }
            outputs.add(algebra.sum(holding));
        }
        return outputs;
    }
}
