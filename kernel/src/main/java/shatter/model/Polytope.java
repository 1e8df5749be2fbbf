package shatter.model;

import java.util.List;
import shatter.InputException;
import shatter.json.JsonObject;

/** Intersections of closed half-spaces: label 1 inside. A witness lists, face by face, the bias and then the weights. */
public record Polytope(int count) implements Regions {
    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "polytope", List.of("faces"), json -> new Polytope(json.get("faces").count())));

    public Polytope {
        if (count < 1 || count > MAX_COUNT) {
            throw new InputException("a polytope must have from 1 to %d faces, not %d", MAX_COUNT, count);
        }
    }

    @Override
    public Lifted region() {
        return new PolynomialThreshold(1, true);
    }

    @Override
    public boolean isUnion() {
        return false;
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "polytope").put("faces", count);
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("faces", Layout.numbers(dimension + 1L).times(count));
    }
}
