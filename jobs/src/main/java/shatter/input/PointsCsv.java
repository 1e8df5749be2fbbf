package shatter.input;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.model.Problem;
import shatter.number.Rational;

/** Points as a CSV file that {@link PointReader} reads back exactly. */
public final class PointsCsv {
    private PointsCsv() {}

    /** A header, and then a line for each point. The number of its group comes last, if there are groups. */
    public static Stream<String> lines(Problem problem) {
        boolean grouped = problem.groups() != null;
        String header = String.join(",", Lists.of(problem.dimension(), j -> "x" + (j + 1))) + (grouped ? ",group" : "");
        IntFunction<String> line =
                i -> String.join(",", Lists.map(problem.points().get(i), PointsCsv::cell))
                        + (grouped ? "," + problem.labelOf(i) : "");
        return Stream.concat(
                Stream.of(header), IntStream.range(0, problem.size()).mapToObj(line));
    }

    /** A decimal that would be taken for a double written out stands as a fraction. */
    private static String cell(Rational value) {
        String decimal = value.toDecimalString();
        return LongDecimals.SHORTENED.meaning(decimal, '.').equals(decimal) ? decimal : value.toString();
    }
}
