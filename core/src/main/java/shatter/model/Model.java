package shatter.model;

import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import shatter.Internal;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.space.Points;

/** A class of functions. A {@link Witness} picks one; each model says in which order it lists the parameters. */
@Internal
public sealed interface Model permits RecurrentNet, RbfNetwork, MonomialSum, Lifted, MonotoneDnf, Boxes {
    /** The label of an output of exactly zero. Positive is always 1 and negative 0. */
    enum Zero {
        LABEL_0,
        LABEL_1,
        REJECTED
    }

    /** A condition on the parameters in some slots of a witness. */
    record Restriction(List<Integer> slots, Predicate<List<Rational>> test, String violation) {
        static Restriction on(int slot, Predicate<Rational> test, String violation) {
            return new Restriction(List.of(slot), values -> test.test(values.get(0)), violation);
        }

        public boolean holds(IntFunction<Rational> parameter) {
            return test.test(slots.stream().map(parameter::apply).toList());
        }
    }

    Zero zero();

    /** The number of adjustable parameters, on points of this dimension. */
    long weights(int dimension);

    /** Throws an {@link InputException} if the model is not defined on these points, or too large on them. */
    void requireDefinedOn(Points points);

    /** Whether a witness may have this many parameters. */
    default boolean admits(int parameters, int dimension) {
        return parameters == weights(dimension);
    }

    /** What else a witness of an admitted length must satisfy to lie in the class. */
    default List<Restriction> restrictions(int parameters, int dimension) {
        return List.of();
    }

    /** For each point, the value whose sign is its label. */
    <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points);

    /** Values with the signs of {@link #outputs}. A model may rearrange them to make exact ties visible. */
    default List<Real> signedValues(RealArithmetic arithmetic, Witness witness, Points points) {
        return outputs(arithmetic, arithmetic.constants(witness.parameters()), points);
    }
}
