package shatter.construct.koiransontag;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.Theorem;
import shatter.construct.net.BiasRemoval;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Unfolding;
import shatter.model.Block;
import shatter.model.RecurrentNet;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.space.Points;

/** What all these nets share: size parameters, sizing by weights and input length, and the transformations. */
public abstract class NetConstruction extends Theorem {
    static final String INPUT = "u";
    static final String OUTPUT = "o";

    public static final int MAX_ROWS = 1000;

    static final Comparator<Shape> BY_POINTS =
            Comparator.comparingInt(Shape::points).thenComparingInt(Shape::rows);

    /**
     * The architecture grows with the rows, and the input length with the columns. Each cell is a point.
     *
     * @param digit how many neighbouring labels of a row the net reads out at once, which divides the columns
     */
    public record Shape(int rows, int columns, int digit) {
        public Shape(int rows, int columns) {
            this(rows, columns, 1);
        }

        int digits() {
            return columns / digit;
        }

        public int points() {
            return rows * columns;
        }
    }

    /** The points, as input sequences: how long they are, and the value of a point at a time. */
    record Sequences(long length, BiFunction<Integer, Integer, Rational> at) {}

    private static final List<Parameter> SHARED = List.of(
            Parameter.integer("w", "with k, in place of the sizes: the most weights")
                    .optional(),
            Parameter.integer("k", "with w: the longest input").optional(),
            Parameter.choice("bias", "false removes the biases, as in Remark 1", "true", "false"),
            Parameter.choice("unfolded", "true unfolds it into a feedforward net", "false", "true"));

    private final List<String> sizes;

    /** @param sizes the parameters that give the shape. Unless {@link #shape} says otherwise, they are its rows and columns. */
    NetConstruction(String name, String source, List<Parameter> sizes, Parameter... options) {
        super(
                name,
                source,
                Lists.concat(Lists.map(sizes, Parameter::optional), Lists.concat(List.of(options), SHARED)));
        this.sizes = Lists.map(sizes, Parameter::name);
    }

    static int size(Arguments arguments, String name) {
        return arguments.integer(name, 1, Recipe.MAX_POINTS);
    }

    Shape shape(Arguments arguments) {
        return new Shape(size(arguments, sizes.get(0)), size(arguments, sizes.get(1)));
    }

    /** The inverse of {@link #shape}. */
    public Arguments withShape(Arguments arguments, Shape shape) {
        return withSizes(arguments, shape.rows(), shape.columns());
    }

    Arguments withSizes(Arguments arguments, long... values) {
        for (int i = 0; i < values.length; i++) {
            arguments = arguments.with(sizes.get(i), String.valueOf(values[i]));
        }
        return arguments;
    }

    abstract NetBuilder net(Shape shape, Arguments arguments);

    /** Quick, and for a shape of any size. */
    abstract Sequences sequences(Shape shape, Arguments arguments);

    long length(Shape shape, Arguments arguments) {
        return sequences(shape, arguments).length();
    }

    /** The precision that a proof of all labelings is expected to need, or 0 if doubles may do. */
    int bits(Shape shape, Arguments arguments) {
        return 0;
    }

    /** As {@link FamilyProof#order}. */
    int order(Shape shape) {
        return 0;
    }

    @Override
    public Arguments complete(Arguments given) {
        if (!given.has("w") && !given.has("k")) {
            return given;
        }
        int w = given.integer("w", 1, Integer.MAX_VALUE);
        int k = given.integer("k", 1, Integer.MAX_VALUE);
        Shape shape = largest(given, w, k, Long.MAX_VALUE)
                .orElseThrow(() -> new InputException(
                        "%s needs at least w=%d and k=%d",
                        name(), architecture(new Shape(1, 1), given).weights(0), length(new Shape(1, 1), given)));
        Arguments completed = withShape(given, shape);
        if (sizes.stream().anyMatch(size -> given.has(size) && !given.text(size).equals(completed.text(size)))) {
            throw new InputException("%s takes either its sizes or w and k, not both", name());
        }
        return completed;
    }

    /** The shape with the most points within these weights, steps and units; on a tie, with the most rows. */
    public Optional<Shape> largest(Arguments arguments, long w, long k, long units) {
        IntPredicate fits = rows -> {
            RecurrentNet net = architecture(new Shape(rows, 1), arguments);
            return net.weights(0) <= w && net.units().size() <= units;
        };
        // Size grows with the rows, though a padded product tree makes it dip before a power of two.
        int rows = greatest(MAX_ROWS, fits);
        return IntStream.rangeClosed(1, Math.min(MAX_ROWS, rows + Math.min(rows / 4, 8) + 1))
                .mapToObj(r ->
                        new Shape(r, greatest(Integer.MAX_VALUE / r, c -> length(new Shape(r, c), arguments) <= k)))
                .sorted(BY_POINTS.reversed())
                .filter(shape -> shape.columns() > 0 && fits.test(shape.rows()))
                .findFirst();
    }

    /** The last number from 1 to the limit that passes a test which fails from some point on, or 0. */
    static int greatest(int limit, IntPredicate test) {
        int low = 0;
        int high = 1;
        while (high <= limit && high > 0 && test.test(high)) {
            low = high;
            high *= 2;
        }
        for (int step = low / 2; step > 0; step /= 2) {
            if (low + step <= limit && test.test(low + step)) {
                low += step;
            }
        }
        return low;
    }

    RecurrentNet architecture(Shape shape, Arguments arguments) {
        NetBuilder net = outline(shape, arguments);
        return (arguments.flag("bias") ? net : BiasRemoval.apply(net, 16)).architecture();
    }

    /** A net of the right architecture, whose numbers do not matter. */
    NetBuilder outline(Shape shape, Arguments arguments) {
        return net(shape, arguments);
    }

    @Override
    public Recipe build(Arguments arguments) {
        Shape shape = shape(arguments);
        if (shape.rows() > MAX_ROWS) {
            throw new InputException("%s is limited to %s=%,d", name(), sizes.get(0), MAX_ROWS);
        }
        Sequences sequences = sequences(shape, arguments);
        Recipe.requireSize((long) shape.rows() * shape.columns(), sequences.length());
        int length = (int) sequences.length();
        NetBuilder net = net(shape, arguments);
        if (!arguments.flag("bias")) {
            net = BiasRemoval.apply(net, 64 + 4 * shape.columns() + 16 * shape.rows());
        }
        return (arguments.flag("unfolded") ? Unfolding.apply(net, length) : net)
                .recipe(
                        Points.of(shape.points(), length, sequences.at()),
                        new Recipe.Advice(bits(shape, arguments), order(shape), shape.digit()));
    }

    /** The points whose labels a row stores. */
    static List<Integer> row(Shape shape, int row) {
        return Block.run(row * shape.columns(), shape.columns());
    }
}
