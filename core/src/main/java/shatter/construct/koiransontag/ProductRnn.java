package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Theorem 9: Lemma 4 without division. The interpolation is multiplied out in a tree, where a node holds the numerator N
 * and the denominator P of a partial sum. The root's N is x_u for u from 1 to nu and 0 for u = 0, with no epsilon.
 */
@AutoService(Construction.class)
public class ProductRnn extends GridConstruction {
    /** Units that hold N and P, and a factor that N still lacks. */
    private record Node(String numerator, String denominator, Rational factor) {}

    public ProductRnn() {
        this("product-rnn", "Koiran-Sontag Theorem 9");
    }

    ProductRnn(String name, String source, Parameter... options) {
        super(name, source, options);
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return LogisticOrbit.bits(shape.columns());
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        return grid(shape, 2, 2 * Integers.ceilLog2(shape.rows()));
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        List<Node> level = new ArrayList<>();
        for (int i = 1; i <= shape.rows(); i++) {
            LogisticOrbit.add(net, i, row(shape, i - 1));
            net.product("N" + i, INPUT, "x" + i);
            if (shape.rows() > 1) {
                net.unit("P" + i, Gate.LINEAR).from(INPUT, 1).bias(Rational.of(-i));
            }
            level.add(new Node("N" + i, "P" + i, lagrange(i, shape.rows())));
        }
        for (int height = 1; level.size() > 1; height++) {
            List<Node> next = new ArrayList<>();
            for (int i = 0; i < level.size(); i += 2) {
                String id = height + "." + next.size();
                if (i + 1 < level.size()) {
                    merge(net, id, level.get(i), level.get(i + 1), level.size() > 2);
                } else {
                    pass(net, id, level.get(i));
                }
                next.add(new Node("N" + id, "P" + id, Rational.ONE));
            }
            level = next;
        }
        net.unit(OUTPUT, Gate.LINEAR)
                .from(OUTPUT, 1)
                .from(level.get(0).numerator(), level.get(0).factor())
                .initial(Rational.HALF.negate());
        return net;
    }

    private static void merge(NetBuilder net, String id, Node left, Node right, boolean needsDenominator) {
        net.product("L" + id, left.numerator(), right.denominator());
        net.product("R" + id, right.numerator(), left.denominator());
        net.unit("N" + id, Gate.LINEAR).from("L" + id, left.factor()).from("R" + id, right.factor());
        if (needsDenominator) {
            net.product("Q" + id, left.denominator(), right.denominator());
            net.unit("P" + id, Gate.LINEAR).from("Q" + id, 1);
        }
    }

    /** A node without a partner waits for the two steps that a merge takes. */
    private static void pass(NetBuilder net, String id, Node node) {
        net.unit("L" + id, Gate.LINEAR).from(node.numerator(), node.factor());
        net.unit("N" + id, Gate.LINEAR).from("L" + id, 1);
        net.unit("Q" + id, Gate.LINEAR).from(node.denominator(), 1);
        net.unit("P" + id, Gate.LINEAR).from("Q" + id, 1);
    }
}
