package shatter.model;

import java.util.ArrayList;
import java.util.List;
import shatter.Lists;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Closed balls: label 1 inside. A witness lists the centre and then the squared radius, which is negative for the empty
 * ball.
 */
public record Ball() implements Lifted {
    static final List<ModelForm> FORMS = List.of(new ModelForm("ball", List.of(), json -> new Ball()));

    @Override
    public Zero zero() {
        return Zero.LABEL_1;
    }

    @Override
    public void requireDefinedOn(Points points) {
        unoriented().requireDefinedOn(points);
    }

    /** 1, the coordinates, and the squared length. */
    @Override
    public List<Rational> features(List<Rational> point) {
        List<Rational> features = new ArrayList<>(List.of(Rational.ONE));
        features.addAll(point);
        features.add(squaredLength(point));
        return features;
    }

    @Override
    public boolean isOriented() {
        return true;
    }

    @Override
    public Witness witness(List<Rational> weights) {
        Rational scale = weights.get(weights.size() - 1).negate();
        List<Rational> center = Lists.of(
                weights.size() - 2, j -> weights.get(j + 1).divide(scale).shift(-1));
        return new Witness(
                Lists.concat(center, List.of(weights.get(0).divide(scale).add(squaredLength(center)))));
    }

    private static Rational squaredLength(List<Rational> vector) {
        return Rational.dot(vector, vector);
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        return Lists.map(
                points.rows(),
                point ->
                        algebra.subtract(parameters.get(point.size()), squaredDistance(algebra, parameters, 0, point)));
    }

    /** From a point to the centre that starts at this slot. */
    static <T> T squaredDistance(Algebra<T> algebra, List<T> parameters, int slot, List<Rational> point) {
        List<T> offset = new ArrayList<>();
        for (int j = 0; j < point.size(); j++) {
            offset.add(algebra.add(
                    parameters.get(slot + j), algebra.constant(point.get(j).negate())));
        }
        return algebra.dot(offset, offset);
    }

    /** In a flat of dimension d, balls shatter d + 1 points at most, which is the rank of 1 and the coordinates. */
    @Override
    public Lifted unoriented() {
        return new PolynomialThreshold(1, true);
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "ball");
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("center", Layout.numbers(dimension)).with("radius_squared", Layout.NUMBER);
    }
}
