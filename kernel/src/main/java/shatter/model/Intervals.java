package shatter.model;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import shatter.InputException;
import shatter.json.JsonObject;
import shatter.number.Rational;
import shatter.space.Points;

/** A union of up to {@code count} closed intervals on a line. */
public record Intervals(int count) implements Boxes {
    static final List<ModelForm> FORMS = List.of(new ModelForm(
            "intervals",
            List.of("count"),
            json -> new Intervals(json.get("count").count())));

    @Override
    public void requireDefinedOn(Points points) {
        if (points.dimension() != 1) {
            throw new InputException(
                    "intervals need points with one coordinate, not %d; --columns picks one", points.dimension());
        }
    }

    @Override
    public JsonObject json() {
        return JsonObject.of("kind", "intervals").put("count", count);
    }

    @Override
    public Layout layout(int dimension) {
        return Layout.OBJECT.with("intervals", Layout.DECIMAL.times(2).upTo(count));
    }

    /** Each stretch of ones that the zeros leave on the line needs an interval of its own. */
    @Override
    public boolean isObstacle(List<List<Rational>> ones, List<List<Rational>> zeros) {
        SortedMap<Rational, Boolean> line = new TreeMap<>();
        ones.forEach(point -> line.put(point.get(0), true));
        zeros.forEach(point -> line.put(point.get(0), false));
        int runs = 0;
        boolean inside = false;
        for (boolean label : line.values()) {
            runs += label && !inside ? 1 : 0;
            inside = label;
        }
        return runs > count;
    }
}
