package shatter.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import shatter.Lists;
import shatter.number.Rational;

/**
 * A class of a few units, split into cases in which each label is a choice among strict linear inequalities.
 *
 * <p>The unknowns are the weights of each unit on the features of {@code unit}, and then a constant if a form has one. In
 * a case, a point has label 1 if all forms of one of the options {@code ones} are positive there, and label 0 if all forms
 * of one of the {@code zeros} are negative. If the unit is oriented, each unit's last weight is negative as well.
 *
 * <p>The promise, which the class that makes the cases argues for: on finitely many points, the class realizes a labeling
 * exactly if, in some case, some unknowns give every point its label in that way.
 *
 * @param mirrored whether the class realizes the complement of each labeling that it realizes
 */
public record Cases(int units, Lifted unit, boolean mirrored, List<Case> all) {
    /** A constant, if it is there, plus each unit's weighted sum times its factor, which is -1, 0 or 1. */
    public record Form(boolean constant, List<Integer> factors) {
        /** Its coefficients on the unknowns, at a point with these features. */
        public List<Rational> row(List<Rational> features) {
            List<Rational> row = new ArrayList<>();
            for (int factor : factors) {
                features.forEach(x -> row.add(factor == 0 ? Rational.ZERO : factor > 0 ? x : x.negate()));
            }
            if (constant) {
                row.add(Rational.ONE);
            }
            return row;
        }
    }

    /**
     * An option is a set of forms, with form f in bit f.
     *
     * @param witness turns unknowns that give some labels into a function of the class that gives them
     */
    public record Case(List<Form> forms, List<Long> ones, List<Long> zeros, Function<List<Rational>, Witness> witness) {
        public List<Long> options(boolean label) {
            return label ? ones : zeros;
        }
    }

    /** The same in every case. */
    public int forms() {
        return all.get(0).forms.size();
    }

    /** Form j is the sum of unit j. */
    static List<Form> eachUnit(int units) {
        return Lists.of(units, form -> new Form(false, Lists.of(units, j -> j == form ? 1 : 0)));
    }
}
