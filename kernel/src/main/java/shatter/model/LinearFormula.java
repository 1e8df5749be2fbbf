package shatter.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Lists;
import shatter.number.Algebra;
import shatter.number.Curve;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Unclear;
import shatter.number.Undefined;

/**
 * A formula at a point, as an exact weighted sum of its parameters plus a number. A value maps the slots of parameters, and {@link
 * #OFFSET}, to coefficients other than zero. Each operation is an identity for all parameters, or else throws.
 */
public final class LinearFormula implements Algebra<Map<Integer, Rational>> {
    private static final int OFFSET = -1;
    private static final int MAX_BITS = 30_000;
    private static final RealArithmetic REALS = new RealArithmetic(64);

    private LinearFormula() {}

    /** The coefficient of each parameter, and last the term that has none. Empty unless the formula is plainly such a sum there. */
    public static Optional<List<Rational>> features(FormulaModel formula, List<Rational> point) {
        int count = formula.parameters().size();
        LinearFormula algebra = new LinearFormula();
        try {
            Map<Integer, Rational> sum =
                    formula.at(algebra, Lists.of(count, slot -> Map.of(slot, Rational.ONE)), algebra.constants(point));
            return Optional.of(
                    Lists.of(count + 1, slot -> sum.getOrDefault(slot < count ? slot : OFFSET, Rational.ZERO)));
        } catch (Unclear | Undefined e) {
            return Optional.empty();
        }
    }

    /**
     * What keeps some multipliers from refuting the labels of their points, if anything does.
     *
     * <p>Soundness: take parameters that give the labels. An output is positive for label 1, and at most zero for label 0. So the sum of
     * multiplier times output is at least zero, and above zero if any label is 1. The parameters cancel in that sum, which leaves a
     * number that is not so. Unlike for half-spaces, points of label 0 that cancel among themselves refute nothing.
     *
     * @param signed for each point, a positive number for label 1 and a negative one for label 0
     */
    public static Optional<String> fault(FormulaModel formula, List<List<Rational>> points, List<Rational> signed) {
        int count = formula.parameters().size();
        Rational[] total = new Rational[count + 1];
        for (int k = 0; k < points.size(); k++) {
            List<Rational> features = features(formula, points.get(k)).orElse(null);
            if (features == null) {
                return Optional.of("the formula is not linear in its parameters with exact features at a listed point");
            }
            for (int j = 0; j <= count; j++) {
                Rational share = signed.get(k).multiply(features.get(j));
                total[j] = k == 0 ? share : total[j].add(share);
            }
        }
        for (int j = 0; j < count; j++) {
            if (total[j].signum() != 0) {
                return Optional.of("the weighted points do not cancel in the parameter "
                        + formula.parameters().get(j));
            }
        }
        int least = signed.stream().anyMatch(multiplier -> multiplier.signum() > 0) ? 1 : 0;
        return total[count].signum() < least
                ? Optional.empty()
                : Optional.of("the weighted outputs add up to a number that these labels allow");
    }

    private static Rational exact(Real value) {
        if (value instanceof Rational number && number.fits(MAX_BITS)) {
            return number;
        }
        throw new Unclear("a feature is not exact, or too long");
    }

    private static boolean isNumber(Map<Integer, Rational> value) {
        return value.size() == (value.containsKey(OFFSET) ? 1 : 0);
    }

    private static Rational number(Map<Integer, Rational> value) {
        if (!isNumber(value)) {
            throw new Unclear("a value is not linear in the parameters");
        }
        return value.getOrDefault(OFFSET, Rational.ZERO);
    }

    @Override
    public Map<Integer, Rational> constant(Rational value) {
        return value.signum() == 0 ? Map.of() : Map.of(OFFSET, exact(value));
    }

    @Override
    public Map<Integer, Rational> sum(List<Map<Integer, Rational>> terms) {
        Map<Integer, Rational> total = new HashMap<>();
        terms.forEach(term -> term.forEach((slot, factor) -> total.merge(slot, factor, (a, b) -> exact(a.add(b)))));
        total.values().removeIf(factor -> factor.signum() == 0);
        return total;
    }

    @Override
    public Map<Integer, Rational> multiply(Map<Integer, Rational> left, Map<Integer, Rational> right) {
        Rational factor = number(isNumber(left) ? left : right);
        Map<Integer, Rational> product = new HashMap<>(factor.signum() == 0 ? Map.of() : isNumber(left) ? right : left);
        product.replaceAll((slot, own) -> exact(own.multiply(factor)));
        return product;
    }

    @Override
    public Map<Integer, Rational> divide(Map<Integer, Rational> top, Map<Integer, Rational> bottom) {
        REALS.requireDivisor(number(bottom));
        return multiply(constant(Rational.ONE.divide(number(bottom))), top);
    }

    @Override
    public Map<Integer, Rational> select(
            Map<Integer, Rational> test, Map<Integer, Rational> ifPositive, Map<Integer, Rational> otherwise) {
        return number(test).signum() > 0 ? ifPositive : otherwise;
    }

    @Override
    public Map<Integer, Rational> apply(Curve curve, Map<Integer, Rational> argument) {
        return constant(exact(REALS.apply(curve, number(argument))));
    }

    @Override
    public Map<Integer, Rational> power(Rational base, Map<Integer, Rational> exponent) {
        return constant(exact(REALS.power(base, number(exponent))));
    }
}
