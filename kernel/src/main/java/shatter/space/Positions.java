package shatter.space;

import java.util.List;
import java.util.stream.IntStream;

/** Lists of positions: of points, slots or features. */
public final class Positions {
    private Positions() {}

    /** 0, 1, and so on, this many. */
    public static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }
}
