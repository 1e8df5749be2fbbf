package shatter.input;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Text;
import shatter.input.sheet.Sheet;
import shatter.number.Rational;
import shatter.space.Points;

/** The points that {@code cube:5}, {@code grid:4x6} and {@code random:24x6} stand for. */
final class GeneratedPoints {
    static final Pattern NAME = Pattern.compile("(cube|grid|random):(?!/).*");

    private static final Pattern SOUND =
            Pattern.compile("cube:N|random:NxN|grid:N(xN){0,19}".replace("N", "[1-9][0-9]{0,8}"));
    private static final int RANGE = 1000;

    private GeneratedPoints() {}

    static PointSet of(InputFile source, long seed) {
        String[] words = source.name().split(":", 2);
        Points points = source.within("", () -> generate(words[0], words[1], seed));
        String size = Text.count(points.size(), "point") + " in " + Text.count(points.dimension(), "dimension");
        Provenance provenance = new Provenance(Provenance.Kind.GENERATED, source.name(), List.of(), List.of());
        return new PointSet(points, List.of(), List.of("made " + size + " for " + source), provenance);
    }

    private static Points generate(String kind, String sizes, long seed) {
        if (!SOUND.matcher(kind + ":" + sizes).matches()) {
            throw new InputException("generated points look like cube:5, grid:4x6 or random:24x6");
        }
        int[] given =
                Arrays.stream(sizes.split("x")).mapToInt(Integer::parseInt).toArray();
        if (kind.equals("random")) {
            Sheet.requireSize(given[0], given[1], (long) given[0] * given[1]);
            Random random = new Random(seed);
            return Points.of(given[0], given[1], (i, j) -> Rational.of(random.nextInt(2 * RANGE + 1) - (long) RANGE));
        }
        int[] sides = kind.equals("cube")
                ? IntStream.generate(() -> 2).limit(Math.min(given[0], 64)).toArray()
                : given;
        // Per axis: how many points share one value of it and of all earlier axes.
        long[] strides = new long[sides.length + 1];
        strides[sides.length] = 1;
        for (int j = sides.length - 1; j >= 0; j--) {
            strides[j] = strides[j + 1] * sides[j];
            Sheet.requireSize(strides[j], sides.length, strides[j] * sides.length);
        }
        return Points.of((int) strides[0], sides.length, (i, j) -> Rational.of(i / strides[j + 1] % sides[j]));
    }
}
