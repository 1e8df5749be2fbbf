package shatter.space;

import java.util.List;
import java.util.function.BiFunction;
import shatter.InputException;
import shatter.Lists;
import shatter.PublicApi;
import shatter.Text;
import shatter.number.Rational;

/** A list of exact points, all of one length. Repeats are allowed. */
@PublicApi
public record Points(List<List<Rational>> rows) {
    public Points {
        rows = Lists.map(rows, row -> row instanceof DoubleRow ? row : List.copyOf(row));
        if (rows.isEmpty() || rows.get(0).isEmpty()) {
            throw new InputException("there must be at least one point, with at least one coordinate");
        }
        for (int i = 1; i < rows.size(); i++) {
            if (rows.get(i).size() != rows.get(0).size()) {
                String own = Text.count(rows.get(i).size(), "coordinate");
                throw new InputException(
                        "point %d has %s, but point 0 has %d",
                        i, own, rows.get(0).size());
            }
        }
    }

    /** The points whose coordinate j of point i is {@code coordinate.apply(i, j)}. */
    public static Points of(int size, int dimension, BiFunction<Integer, Integer, Rational> coordinate) {
        return new Points(Lists.of(size, i -> Lists.of(dimension, j -> coordinate.apply(i, j))));
    }

    public int size() {
        return rows.size();
    }

    public int dimension() {
        return rows.get(0).size();
    }

    public List<Rational> get(int position) {
        return rows.get(position);
    }

    public Points subset(List<Integer> positions) {
        return new Points(Lists.map(positions, rows::get));
    }
}
