package shatter.model;

import java.util.List;
import java.util.stream.IntStream;
import shatter.json.JsonObject;
import shatter.number.Rational;

/** One closed axis-parallel box. */
public record Box() implements Boxes {
    static final List<ModelForm> FORMS = List.of(new ModelForm("box", List.of(), json -> new Box()));

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "box");
    }

    @Override
    public Layout layout(int dimension) {
        Layout corner = Layout.DECIMAL.times(dimension);
        return Layout.OBJECT.with("low", corner).with("high", corner);
    }

    /** A box that holds the ones holds their bounding box, and so the one zero that lies in it. */
    @Override
    public boolean isObstacle(List<List<Rational>> ones, List<List<Rational>> zeros) {
        if (zeros.size() != 1) {
            return false;
        }
        List<Rational> zero = zeros.get(0);
        return IntStream.range(0, zero.size())
                .allMatch(j -> ones.stream().anyMatch(one -> one.get(j).compareTo(zero.get(j)) <= 0)
                        && ones.stream().anyMatch(one -> one.get(j).compareTo(zero.get(j)) >= 0));
    }
}
