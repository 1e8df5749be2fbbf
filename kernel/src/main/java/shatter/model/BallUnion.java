package shatter.model;

import java.util.List;
import shatter.InputException;
import shatter.json.JsonObject;

/** Unions of closed balls: label 1 inside. A witness lists one {@link Ball} after another. */
public record BallUnion(int count) implements Regions {
    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "balls", List.of("count"), json -> new BallUnion(json.get("count").count())));

    public BallUnion {
        if (count < 1 || count > MAX_COUNT) {
            throw new InputException("a union must have from 1 to %d balls, not %d", MAX_COUNT, count);
        }
    }

    @Override
    public Lifted region() {
        return new Ball();
    }

    @Override
    public boolean isUnion() {
        return true;
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "balls").put("count", count);
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("balls", region().layout(dimension).times(count));
    }
}
