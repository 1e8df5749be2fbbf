package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.net.NetBuilder;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Lemmas 3 and 4: logistic maps store the labels, and Lagrange interpolation at u - epsilon selects row u. With d_i = u -
 * i - epsilon, the selector is the product of all d_i times the sum of a_i x_i / d_i.
 */
@AutoService(Construction.class)
public final class QuotientRnn extends GridConstruction {
    public QuotientRnn() {
        super("quotient-rnn", "Koiran-Sontag Lemmas 3 and 4");
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return LogisticOrbit.bits(shape.columns());
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        return grid(shape, 2, delay(shape.rows()));
    }

    /** The depth of the selector. */
    private static int delay(int rows) {
        return Math.max(Integers.ceilLog2(rows + 1L), 2) + 2;
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        addSelector(net, shape);

        // The paper's delay line, which holds the gate shut until the first real value arrives.
        int depth = delay(shape.rows());
        for (int t = 0; t < depth; t++) {
            net.unit("s" + t, Gate.LINEAR).from("s" + (t + 1), 1);
        }
        net.unit("s" + depth, Gate.LINEAR).from("s" + depth, 1).initial(Rational.ONE);
        net.product("gate", "s0", "E");

        // Values arrive at every other step, so the sum circles between two units. It starts at -1/2, making the cut 0.
        NetBuilder.Unit output = net.unit(OUTPUT, Gate.LINEAR).from("id", 1).from("gate", 1);
        NetBuilder.Unit copy = net.unit("id", Gate.LINEAR).from(OUTPUT, 1);
        (depth % 2 == 0 ? output : copy).initial(Rational.HALF.negate());
        return net;
    }

    private static void addSelector(NetBuilder net, Shape shape) {
        int nu = shape.rows();
        Rational epsilon = Rational.powerOfTwo(-2L - shape.columns() - nu - Integers.ceilLog2(shape.columns()));
        NetBuilder.Unit sum = net.unit("sum", Gate.LINEAR);
        List<String> factors = new ArrayList<>();
        for (int i = 0; i <= nu; i++) {
            NetBuilder.Unit d = net.unit("d" + i, Gate.LINEAR)
                    .from(INPUT, 1)
                    .bias(Rational.of(-i).subtract(epsilon));
            factors.add("d" + i);
            if (i > 0) {
                // From the paper's zero start, the first step would divide 0 by 0.
                d.initial(Rational.ONE);
                LogisticOrbit.add(net, i, row(shape, i - 1));
                net.unit("c" + i, Gate.LINEAR).from("x" + i, lagrange(i, nu));
                net.quotient("r" + i, "c" + i, "d" + i);
                sum.from("r" + i, 1);
            }
        }
        int layer = 1;
        for (; factors.size() > 1; layer++) {
            List<String> next = new ArrayList<>();
            for (int i = 0; i < factors.size(); i += 2) {
                String name = "D" + layer + "." + next.size();
                if (i + 1 < factors.size()) {
                    net.product(name, factors.get(i), factors.get(i + 1));
                } else {
                    net.unit(name, Gate.LINEAR).from(factors.get(i), 1);
                }
                next.add(name);
            }
            factors = next;
        }
        int last = delay(nu) - 1;
        net.product("E", delayed(net, factors.get(0), last - layer), delayed(net, "sum", last - 3));
    }

    private static String delayed(NetBuilder net, String unit, int steps) {
        if (steps == 0) {
            return unit;
        }
        net.unit(unit + "'", Gate.LINEAR).from(unit, 1);
        return delayed(net, unit + "'", steps - 1);
    }
}
