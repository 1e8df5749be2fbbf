package shatter.construct.schmitt;

import java.util.List;
import java.util.function.IntPredicate;
import shatter.InputException;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.Theorem;
import shatter.model.Block;
import shatter.number.Rational;
import shatter.space.Positions;

/**
 * The scheme of Schmitt's Theorem 3: k units with some points each, and a last point s that no unit reaches. The bias
 * gives every point the label of s, and a unit fires, against the bias, on exactly its points with the other label.
 */
abstract class UnitConstruction extends Theorem {
    private static final int MAX_POINTS = 5000;
    private static final List<Parameter> SIZES =
            List.of(Parameter.integer("n", "variables"), Parameter.integer("k", "units or monomials"));

    UnitConstruction(String name, String source, Parameter... options) {
        super(name, source, Lists.concat(SIZES, List.of(options)));
    }

    @Override
    public Recipe build(Arguments arguments) {
        int n = arguments.integer("n", 1, 64);
        int k = arguments.integer("k", 1, 1000);
        requireSize((long) n * k + 1, n);
        return build(n, k, arguments);
    }

    /** Placing the units takes a time that grows with the square of the points, so these stop short of the general limit. */
    static void requireSize(long points, long dimension) {
        if (points > MAX_POINTS) {
            throw new InputException(
                    "that is %,d points; the limit for this construction is %,d points", points, MAX_POINTS);
        }
        Recipe.requireSize(points, dimension);
    }

    abstract Recipe build(int n, int k, Arguments arguments);

    /** The numbers of one unit, in the order of the witness. */
    interface UnitRecipe {
        /** @param sign that of the unit's weight, 1 or -1 */
        List<Rational> numbers(int unit, IntPredicate fires, Rational sign);
    }

    /**
     * Adds the bias and the units to a witness.
     *
     * @param own how many points a unit has
     * @param width how many numbers it has
     */
    static Slots addUnits(Slots witness, int units, int own, int width, UnitRecipe recipe) {
        int last = units * own;
        witness.signed(last, 0);
        for (int unit : Positions.upTo(units)) {
            witness.block(
                    Lists.concat(Block.run(unit * own, own), List.of(last)),
                    width,
                    labels -> recipe.numbers(unit, j -> labels.get(j) != labels.get(own), sign(!labels.get(own))));
        }
        return witness;
    }

    static Rational sign(boolean label) {
        return Rational.of(label ? 1 : -1);
    }

    /** An L with k e^-L &lt; 1: if every unit's exponent is at most -L, together they cannot outweigh the bias. */
    static int silence(int units) {
        return Math.max(1, Integers.ceilLog2(units));
    }

    static List<Rational> gaussian(List<Rational> center, Rational weight, Rational logScale) {
        return Lists.concat(center, List.of(weight, logScale));
    }

    static List<Rational> monomial(Rational coefficient, List<Rational> exponents) {
        return Lists.concat(List.of(coefficient), exponents);
    }
}
