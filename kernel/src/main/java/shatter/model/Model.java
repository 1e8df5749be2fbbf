package shatter.model;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import shatter.InputException;
import shatter.Lists;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.space.Points;

/**
 * A class of functions, and the one home of all that a certificate about it relies on: what it computes, its text form and
 * what refutes it. A {@link Witness} picks one function; each model says in which order it lists the parameters. Each also
 * has a constant {@code FORMS}, by which {@link ModelForm} reads it.
 */
public sealed interface Model
        permits RecurrentNet,
                RbfNetwork,
                FormulaModel,
                MonomialSum,
                Lifted,
                MonotoneDnf,
                Boxes,
                Regions,
                MarginHalfspace,
                RoundedHalfspace {
    /** The label of an output of exactly zero. Positive is always 1 and negative 0. */
    enum Zero {
        LABEL_0,
        LABEL_1,
        REJECTED
    }

    /**
     * A condition on the parameters in some slots of a witness.
     *
     * @param isRange whether it is about one slot, and holds between any two numbers for which it holds
     */
    record Restriction(List<Integer> slots, Predicate<List<Rational>> test, String violation, boolean isRange) {

        static Restriction on(int slot, Predicate<Rational> test, String violation) {
            return new Restriction(List.of(slot), values -> test.test(values.get(0)), violation, false);
        }

        static Restriction onRange(int slot, Predicate<Rational> test, String violation) {
            return new Restriction(List.of(slot), values -> test.test(values.get(0)), violation, true);
        }

        public boolean holds(IntFunction<Rational> parameter) {
            return test.test(Lists.map(slots, parameter::apply));
        }
    }

    /** Unless the class says otherwise, only a positive output has label 1. */
    default Zero zero() {
        return Zero.LABEL_0;
    }

    /** How its witnesses are written, on points of this dimension. */
    Layout layout(int dimension);

    /** The number of adjustable parameters, on points of this dimension. */
    default long weights(int dimension) {
        return layout(dimension).size();
    }

    /** Throws an {@link InputException} if the model is not defined on these points, or too large on them. */
    default void requireDefinedOn(Points points) {}

    /** Whether a witness may have this many parameters. */
    default boolean admits(int parameters, int dimension) {
        return layout(dimension).admits().test(parameters);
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

    /** The {@code model} object of a certificate. */
    JsonObject json();

    /** The first format of certificates that has its kind. */
    default int format() {
        return 1;
    }

    /** @throws OutsideClass if it is well formed, but sets a parameter that the class does not have */
    default Witness readWitness(Json json, int dimension) {
        return new Witness(layout(dimension).read().apply(json));
    }

    /** For a witness of a length that the model can lay out. */
    default JsonObject writeWitness(Witness witness, int dimension) {
        return (JsonObject) layout(dimension).write().apply(witness.parameters());
    }

    /** The class as a net that runs through time, if it is that. Chains prove no other class. */
    default Optional<RecurrentNet> recurrent() {
        return Optional.empty();
    }

    /** The class as a formula, if it is that. Multipliers then have the rule of {@link LinearFormula}. */
    default Optional<FormulaModel> formula() {
        return Optional.empty();
    }

    /** Whether it is plain that no function of the class gives these points these labels. No point is in both lists. */
    default boolean isObstacle(List<List<Rational>> ones, List<List<Rational>> zeros) {
        return false;
    }

    /** The class as signs of weighted sums, if it is that. Multipliers refute no other class. */
    default Optional<Lifted> lifted() {
        return Optional.empty();
    }

    /** What its half-spaces must keep clear, if the class is that. The weights of hulls refute no other class. */
    default Optional<Margin> margin() {
        return Optional.empty();
    }

    /**
     * Whether each point's label is its own affair, so that labels which are realized stay so on fewer points, and labels which are
     * not stay so on more. A tail is a share of all the points, and has neither property.
     */
    default boolean isHereditary() {
        return margin().filter(Margin::hasTail).isEmpty();
    }

    /**
     * The class as signs of weighted sums that must be larger in size than the sum of {@link #radii} times |weight|. A witness is
     * one of the class given here, so what refutes or bounds that class does so for this one.
     */
    default Optional<Lifted> linear() {
        return lifted();
    }

    /** How far each feature of a {@link #linear} class may be off. Empty if the points are taken at their word. */
    default List<Rational> radii() {
        return List.of();
    }

    /** The class as a choice among linear inequalities, if it is that. Case trees refute no other class. */
    default Optional<Cases> cases(int dimension) {
        return Optional.empty();
    }
}
