package shatter.construct.net;

import java.util.List;
import shatter.InputException;
import shatter.Lists;
import shatter.model.Gate;
import shatter.space.Positions;

/**
 * The unfolding behind Koiran and Sontag's Theorem 1: a layer per step, reading the whole sequence at once. Layer 0
 * holds the initial states as constants. The other layers start at those states too, which keeps a quotient from
 * meeting a zero while the signal is on its way.
 */
public final class Unfolding {
    private static final long MAX_WEIGHTS = 200_000;

    private Unfolding() {}

    public static NetBuilder apply(NetBuilder net, int steps) {
        long weights = net.architecture().weights(0) * steps;
        if (weights > MAX_WEIGHTS) {
            throw new InputException("unfolded, the net has %,d weights; the limit is %,d", weights, MAX_WEIGHTS);
        }
        List<String> inputs =
                Lists.flatMap(Positions.upTo(steps), time -> Lists.map(net.inputs, input -> at(input, time)));
        NetBuilder result = new NetBuilder(inputs, at(net.output, steps));
        result.cut = net.cut;
        result.repeat = steps;
        for (NetBuilder.Unit unit : net.units) {
            NetBuilder.Unit constant = result.unit(at(unit.name, 0), Gate.LINEAR);
            constant.bias = unit.initial;
            constant.initial = unit.initial;
        }
        for (int time : Positions.upTo(steps)) {
            net.units.forEach(unit -> result.copy(unit, at(unit.name, time + 1), source -> at(source, time)));
        }
        return result;
    }

    private static String at(String name, int time) {
        return name + "@" + time;
    }
}
