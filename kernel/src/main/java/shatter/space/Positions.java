package shatter.space;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.number.Rational;

/** Lists of positions: of points, slots or features. */
public final class Positions {
    private Positions() {}

    /** 0, 1, and so on, this many. */
    public static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    /** The first of each group of equal points, in order. */
    public static List<Integer> distinct(Points points) {
        Set<List<Rational>> seen = new HashSet<>();
        return Lists.where(points.size(), i -> seen.add(points.get(i)));
    }
}
