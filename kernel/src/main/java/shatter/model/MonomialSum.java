package shatter.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.Lists;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * A bias plus up to {@code terms} monomials: label 1 when the sum is at least 0. With natural exponents this is
 * Schmitt's higher-order neuron; with any exponents, on positive inputs, a product-unit network.
 *
 * <p>A witness lists the bias, then for each term its coefficient and its exponents.
 */
public record MonomialSum(int terms, boolean bias, boolean natural, Optional<BigInteger> degree) implements Model {
    static final List<ModelForm> FORMS = List.of(form(true), form(false));

    public MonomialSum {
        if (!natural && degree.isPresent()) {
            throw new InputException("product units have no degree");
        }
    }

    public static MonomialSum neuron(int terms) {
        return new MonomialSum(terms, true, true, Optional.empty());
    }

    public static MonomialSum productUnits(int terms) {
        return new MonomialSum(terms, true, false, Optional.empty());
    }

    /** The same class with no term above this degree. */
    public MonomialSum withDegree(long limit) {
        return new MonomialSum(terms, bias, natural, Optional.of(BigInteger.valueOf(limit)));
    }

    @Override
    public Zero zero() {
        return Zero.LABEL_1;
    }

    @Override
    public long weights(int dimension) {
        return terms * (dimension + 1L) + (bias ? 1 : 0);
    }

    @Override
    public void requireDefinedOn(Points points) {
        for (int i = 0; !natural && i < points.size(); i++) {
            if (points.get(i).stream().anyMatch(x -> x.signum() <= 0)) {
                throw new InputException("product units need positive inputs, and point %d has one that is not", i);
            }
        }
    }

    @Override
    public List<Restriction> restrictions(int parameters, int dimension) {
        List<Restriction> all = new ArrayList<>();
        all.add(Restriction.on(0, value -> bias || value.signum() == 0, "the class has no bias"));
        for (int slot = 1; natural && slot < parameters; slot += dimension + 1) {
            List<Integer> exponents = Block.run(slot + 1, dimension);
            for (int exponent : exponents) {
                all.add(Restriction.on(
                        exponent, b -> b.isInteger() && b.signum() >= 0, "an exponent is not a natural number"));
            }
            if (degree.isPresent()) {
                Rational limit = Rational.of(degree.get());
                all.add(new Restriction(exponents, b -> within(b, limit), "a term's degree exceeds " + limit, false));
            }
        }
        return all;
    }

    private static boolean within(List<Rational> exponents, Rational limit) {
        // The first test keeps absurd exponents out of the sum.
        return exponents.stream().allMatch(b -> b.isInteger() && b.abs().compareTo(limit) <= 0)
                && Rational.sum(exponents).compareTo(limit) <= 0;
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        return Lists.map(points.rows(), point -> {
            List<T> summands = new ArrayList<>(List.of(parameters.get(0)));
            for (int slot = 1; slot < parameters.size(); slot += point.size() + 1) {
                T term = parameters.get(slot);
                for (int j = 0; j < point.size(); j++) {
                    term = algebra.multiply(term, algebra.power(point.get(j), parameters.get(slot + 1 + j)));
                }
                summands.add(term);
            }
            return algebra.sum(summands);
        });
    }

    private static String kind(boolean natural) {
        return natural ? "higher-order-neuron" : "product-unit";
    }

    private static ModelForm form(boolean natural) {
        return new ModelForm(
                kind(natural),
                List.of("terms", "bias", "degree"),
                json -> new MonomialSum(
                        json.get("terms").count(),
                        json.flag("bias", true),
                        natural,
                        json.find("degree").map(Json::bigCount)));
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", kind(natural))
                .put("terms", terms)
                .putIf(!bias, "bias", false)
                .put("degree", degree);
    }

    @Override
    public Layout layout(int dimension) {
        Layout term = Layout.OBJECT.with("coefficient", Layout.NUMBER).with("exponents", Layout.numbers(dimension));
        return Layout.OBJECT.with("bias", Layout.NUMBER).with("terms", term.upTo(terms));
    }
}
