package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Value;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * A threshold net that shatters mb sequences with 3m + 9b - 8 weights, or 5m + 9b - 7 on inputs of 0 and 1. It finds the b
 * bits of the integer A(i) from the top, as a successive-approximation converter does: the output compares A(i) with the
 * bits found so far followed by a 1, and a latch keeps the answer. A bit takes two steps. Point (i, j) names row i so late
 * that the input ends just as bit j is found. The proof is in docs/theorems.md.
 */
@AutoService(Construction.class)
public final class ComparatorRnn extends RowsInWeights {
    public ComparatorRnn() {
        super(
                "comparator-rnn",
                "beyond Koiran-Sontag Theorem 4",
                List.of(Parameter.integer("b", "bits of each")),
                1,
                Parameter.choice("inputs", "boolean names the row in unary", "real", "boolean"));
    }

    private static boolean isBoolean(Arguments arguments) {
        return arguments.has("inputs");
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return shape.columns() < 48 ? 0 : shape.columns() + 16;
    }

    /** After zeros, point (i, j) has 2j copies of i, or else i ones and 2j zeros. */
    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        boolean unary = isBoolean(arguments);
        long length = 2L * shape.columns() + (unary ? shape.rows() : 0);
        return new Sequences(length, (point, time) -> {
            int i = point / shape.columns() + 1;
            int j = point % shape.columns() + 1;
            long start = length - 2L * j;
            if (unary) {
                return time >= start - i && time < start ? Rational.ONE : Rational.ZERO;
            }
            return time >= start ? Rational.of(i) : Rational.ZERO;
        });
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        int m = shape.rows();
        int b = shape.columns();
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);

        // On row i, a_1 to a_i are 1. The clock d_l is 1 from l steps after the start.
        String tick = isBoolean(arguments) ? addUnaryRow(net, m) : addRow(net, m);
        for (int l = 2; l < 2 * b; l++) {
            net.unit("d" + l, Gate.THRESHOLD).from(l == 2 ? tick : "d" + (l - 1), 1);
        }

        // z_j takes the output's value at step 2j, the only one at which d_2j and d_(2j+1) differ, and keeps it.
        for (int j = 1; j < b; j++) {
            net.unit("z" + j, Gate.THRESHOLD)
                    .from("z" + j, 2)
                    .from(OUTPUT, 1)
                    .from("d" + 2 * j, 1)
                    .from("d" + (2 * j + 1), -1)
                    .bias(Rational.of(-3, 2));
        }

        // At step 2j - 1 the row gives A(i), the clock -2^(b-j), and the latches take away the bits above bit j.
        NetBuilder.Unit output = net.unit(OUTPUT, Gate.THRESHOLD).bias(Rational.HALF);
        Rational top = Rational.powerOfTwo(b - 1L);
        List<Value> weights = differences(numbers(shape, Rational.ONE, Rational.ZERO));
        if (isBoolean(arguments)) {
            output.from(tick, top.negate()).from("a1", weights.get(0));
        } else {
            output.from(tick, weights.get(0).scaled(Rational.ONE, top.negate()));
        }
        for (int i = 2; i <= m; i++) {
            output.from("a" + i, weights.get(i - 1));
        }
        for (int j = 1; j < b; j++) {
            output.from("d" + (2 * j + 1), top.shift(-j))
                    .from("z" + j, top.shift(1L - j).negate());
        }
        return net;
    }

    /** Returns the first unit of the clock. */
    private static String addRow(NetBuilder net, int m) {
        for (int i = 1; i <= m; i++) {
            net.unit("a" + i, Gate.THRESHOLD).from(INPUT, 1).bias(Rational.of(1 - 2L * i, 2));
        }
        return "a1";
    }

    /** Each 1 of the input sets one more latch, and the next 0 starts the clock. Returns the clock's first unit. */
    private static String addUnaryRow(NetBuilder net, int m) {
        net.unit("a1", Gate.THRESHOLD).from(INPUT, 1).from("a1", 1);
        for (int i = 2; i <= m; i++) {
            net.unit("a" + i, Gate.THRESHOLD)
                    .from(INPUT, 1)
                    .from("a" + (i - 1), 1)
                    .from("a" + i, 2)
                    .bias(Rational.of(-3, 2));
        }
        net.unit("d1", Gate.THRESHOLD).from("a1", 1).from(INPUT, -1);
        return "d1";
    }
}
