package shatter.model;

import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.json.Json;
import shatter.json.JsonObject;
import shatter.number.Algebra;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * Half-spaces on points that are known only to within a radius in each column. A witness gives a point a label if it gives that
 * label to everything within the radii of it. Moving the point can change its sum by the sum of radius times |weight|, and no more,
 * so the sum must be larger in size than that. Any other sum counts as 0, which is neither label.
 *
 * <p>It is not {@link Lifted}, so nothing that holds only for plain half-spaces can apply to it by oversight.
 */
public record RoundedHalfspace(boolean bias, List<Rational> byColumn) implements Model {
    private static final int MAX_RADIUS_BITS = 4096;

    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "rounded-halfspace",
            List.of("bias", "radii"),
            json -> new RoundedHalfspace(
                    json.flag("bias", true), json.get("radii").list(Json::number))));

    public RoundedHalfspace {
        byColumn = List.copyOf(byColumn);
        if (byColumn.stream().anyMatch(radius -> radius.signum() < 0 || !radius.fits(MAX_RADIUS_BITS))) {
            throw new InputException("a radius is negative, or has more than %,d bits", MAX_RADIUS_BITS);
        }
    }

    /** The same half-spaces, on the points as they stand. */
    public PolynomialThreshold plain() {
        return new PolynomialThreshold(1, bias);
    }

    @Override
    public Optional<Lifted> linear() {
        return Optional.of(plain());
    }

    @Override
    public List<Rational> radii() {
        return bias ? Lists.concat(List.of(Rational.ZERO), byColumn) : byColumn;
    }

    @Override
    public Zero zero() {
        return Zero.REJECTED;
    }

    @Override
    public void requireDefinedOn(Points points) {
        if (byColumn.size() != points.dimension()) {
            throw new InputException(
                    "the points have %s, and each needs one radius; there are %,d",
                    Text.count(points.dimension(), "coordinate"), byColumn.size());
        }
        plain().requireDefinedOn(points);
    }

    @Override
    public <T> List<T> outputs(Algebra<T> algebra, List<T> parameters, Points points) {
        T zero = algebra.constant(Rational.ZERO);
        T reach = algebra.dot(algebra.constants(radii()), Lists.map(parameters, algebra::abs));
        return Lists.map(plain().outputs(algebra, parameters, points), sum -> {
            T ifBelow = algebra.select(algebra.negate(algebra.add(sum, reach)), sum, zero);
            return algebra.select(algebra.subtract(sum, reach), sum, ifBelow);
        });
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "rounded-halfspace").put("bias", bias).put("radii", byColumn);
    }

    @Override
    public int format() {
        return 3;
    }

    @Override
    public Layout layout(int dimension) {
        return plain().layout(dimension);
    }
}
