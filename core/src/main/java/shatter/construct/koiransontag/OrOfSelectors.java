package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.InputException;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Value;
import shatter.model.Block;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Lemma 1: select one bit in each of m stretches of L, and take the OR. Point (j, r) is 1 at the places in stretch j whose
 * number has bit r set. The net counts time in a linear unit, so its inputs stay boolean.
 */
@AutoService(Construction.class)
public class OrOfSelectors extends NetConstruction {
    private static final List<Parameter> SIZES =
            List.of(Parameter.integer("m", "selectors"), Parameter.integer("L", "inputs to each, a power of 2"));

    public OrOfSelectors() {
        this("or-of-selectors", "Koiran-Sontag Lemma 1");
    }

    OrOfSelectors(String name, String source) {
        super(name, source, SIZES);
    }

    @Override
    Shape shape(Arguments arguments) {
        int m = size(arguments, "m");
        int stretch = arguments.integer("L", 2, 1 << 30);
        if (Integer.bitCount(stretch) != 1) {
            throw new InputException("%s needs L to be a power of 2, not %d", name(), stretch);
        }
        return new Shape(m, Integers.floorLog2(stretch));
    }

    @Override
    public Arguments withShape(Arguments arguments, Shape shape) {
        return withSizes(arguments, shape.rows(), 1L << shape.columns());
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        int bits = shape.columns();
        return new Sequences(
                bits > 40 ? Long.MAX_VALUE : ((long) shape.rows() << bits) + 2,
                (point, time) ->
                        time >> bits == point / bits && (time >> point % bits & 1) != 0 ? Rational.ONE : Rational.ZERO);
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        net.unit("clock", Gate.LINEAR).from("clock", 1).bias(Rational.of(2));
        return addSelectors(net, shape, List.of(INPUT, "clock"));
    }

    /** The sources must sum to 2t + u(t). Selector j then fires when that is 2(jL + t_j) + 1. */
    static NetBuilder addSelectors(NetBuilder net, Shape shape, List<String> sources) {
        for (int j : Block.run(0, shape.rows())) {
            Value theta = Value.of(row(shape, j), labels -> {
                long selected = Long.parseLong(
                        new StringBuilder(labels.text()).reverse().toString(), 2);
                return Rational.of(2 * (((long) j << shape.columns()) + selected) + 1);
            });
            NetBuilder.Unit above = net.unit("a" + j, Gate.THRESHOLD).bias(theta.map(Rational.HALF::subtract));
            NetBuilder.Unit below = net.unit("b" + j, Gate.THRESHOLD).bias(theta.map(Rational.HALF::add));
            for (String source : sources) {
                above.from(source, 1);
                below.from(source, -1);
            }
            net.unit("E" + j, Gate.THRESHOLD).from("a" + j, 1).from("b" + j, 1).bias(Rational.of(-3, 2));
        }
        return addOr(net, Block.run(0, shape.rows()));
    }

    /** The output unit, which stays 1 once some E has been. */
    static NetBuilder addOr(NetBuilder net, List<Integer> tests) {
        NetBuilder.Unit output =
                net.unit(OUTPUT, Gate.THRESHOLD).from(OUTPUT, 1).bias(Rational.HALF.negate());
        tests.forEach(j -> output.from("E" + j, 1));
        return net;
    }
}
