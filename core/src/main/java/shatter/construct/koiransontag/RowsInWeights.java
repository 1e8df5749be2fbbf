package shatter.construct.koiransontag;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.construct.net.Value;
import shatter.model.RecurrentNet;
import shatter.number.Rational;

/**
 * The nets that go past the paper's lower bounds. The labels of row i, from 1 to m, are the bits of a number A(i), which is
 * held in the weights of one unit. All rows share the machine that reads it out, so a row costs only a few weights.
 */
abstract class RowsInWeights extends NetConstruction {
    /** The most labels that the net can be built to read out at once. */
    private final int longestDigit;

    RowsInWeights(String name, String source, List<Parameter> sizes, int longestDigit, Parameter option) {
        super(name, source, Lists.concat(List.of(Parameter.integer("m", "numbers stored in weights")), sizes), option);
        this.longestDigit = longestDigit;
    }

    /** The numbers A(1) to A(m). The last label of a row has the given worth, and each one before it twice the next. */
    static List<Value> numbers(Shape shape, Rational last, Rational constant) {
        List<Rational> places = Lists.of(shape.columns(), j -> last.shift(shape.columns() - 1L - j));
        return Lists.of(shape.rows(), i -> Value.affine(row(shape, i), constant, places));
    }

    /** Each value less the one before it, so that the first i differences add up to value i. */
    static List<Value> differences(List<Value> values) {
        List<Value> differences = new ArrayList<>(values.subList(0, 1));
        for (int i = 1; i < values.size(); i++) {
            differences.add(
                    Value.sum(List.of(values.get(i), values.get(i - 1).scaled(Rational.of(-1), Rational.ZERO))));
        }
        return differences;
    }

    /** Here the columns may cost weights too, so each number of rows is tried with each length of a digit. */
    @Override
    public Optional<Shape> largest(Arguments arguments, long w, long k, long units) {
        List<Shape> shapes = new ArrayList<>();
        for (int digit = 1; digit <= longestDigit && 1L << digit <= w; digit++) {
            shapes.addAll(longest(arguments, digit, w, k, units));
        }
        return shapes.stream().max(BY_POINTS);
    }

    /** For each number of rows, the shape with the most digits of this length that fits. */
    private List<Shape> longest(Arguments arguments, int digit, long w, long k, long units) {
        List<RecurrentNet> small = Lists.map(
                List.of(new Shape(1, digit, digit), new Shape(2, digit, digit), new Shape(1, 2 * digit, digit)),
                shape -> architecture(shape, arguments));
        ToLongFunction<Shape> weightsOf = extended(small, net -> net.weights(0));
        ToLongFunction<Shape> unitsOf = extended(small, net -> net.units().size());
        return IntStream.rangeClosed(1, MAX_ROWS)
                .mapToObj(rows -> {
                    int digits = greatest(Integer.MAX_VALUE / rows / digit, d -> {
                        Shape shape = new Shape(rows, d * digit, digit);
                        return weightsOf.applyAsLong(shape) <= w
                                && unitsOf.applyAsLong(shape) <= units
                                && length(shape, arguments) <= k;
                    });
                    return new Shape(rows, digits * digit, digit);
                })
                .takeWhile(shape -> shape.columns() > 0)
                .toList();
    }

    /**
     * Each row adds the same weights and units, and so does each digit. So the size of any net follows from those of the
     * least, the one with two rows, and the one with two digits.
     */
    private static ToLongFunction<Shape> extended(List<RecurrentNet> small, ToLongFunction<RecurrentNet> size) {
        long least = size.applyAsLong(small.get(0));
        long row = size.applyAsLong(small.get(1)) - least;
        long digit = size.applyAsLong(small.get(2)) - least;
        return shape -> least + row * (shape.rows() - 1) + digit * (shape.digits() - 1);
    }
}
