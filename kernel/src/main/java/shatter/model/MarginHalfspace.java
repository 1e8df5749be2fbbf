package shatter.model;

import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/** Half-spaces that give a labeling only with a {@link Margin}. A witness lists the bias and then the weights. */
public record MarginHalfspace(Margin asked) implements Model {
    private static final PolynomialThreshold PLAIN = new PolynomialThreshold(1, true);

    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "margin",
            List.of("margin", "tail"),
            json -> new MarginHalfspace(
                    new Margin(json.get("margin").number(), json.get("tail", Json::number, Rational.ZERO)))));

    @Override
    public Zero zero() {
        return Zero.REJECTED;
    }

    /**
     * The sums, with zero for a point inside the margin. Without a tail, that is the class. With one, labels that these outputs
     * give are realized too, since no mean is below its least term.
     */
    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        List<T> direction = parameters.subList(1, parameters.size());
        T needed = algebra.multiply(algebra.constant(asked.least().pow(2)), algebra.dot(direction, direction));
        T zero = algebra.constant(Rational.ZERO);
        return Lists.map(
                PLAIN.outputs(algebra, parameters, points),
                sum -> algebra.select(algebra.subtract(needed, algebra.multiply(sum, sum)), zero, sum));
    }

    @Override
    public Optional<Margin> margin() {
        return Optional.of(asked);
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "margin")
                .put("margin", asked.least().toDecimalString())
                .putIf(asked.hasTail(), "tail", asked.tail().toDecimalString());
    }

    @Override
    public int format() {
        return 3;
    }

    @Override
    public Layout layout(int dimension) {
        return PLAIN.layout(dimension);
    }
}
