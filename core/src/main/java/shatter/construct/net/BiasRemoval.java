package shatter.construct.net;

import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Koiran and Sontag's Remark 1: each bias becomes a connection from one more unit z, which stays at a constant z0 and
 * has the output unit's gate. Where z0 is irrational it is rounded, so labels are kept but outputs only nearly. A cut
 * stays, as a logistic output is never below 0.
 */
public final class BiasRemoval {
    private static final String CONSTANT = "z";

    private BiasRemoval() {}

    public static NetBuilder apply(NetBuilder net, int bits) {
        Gate output = net.named(net.output).gate;
        Gate gate = output.isWeighted() ? output : Gate.LINEAR;
        Rational argument = argument(gate);
        Rational constant = Nearby.value(gate, argument, bits);
        NetBuilder result = new NetBuilder(net.inputs, net.output);
        result.cut = net.cut;
        for (NetBuilder.Unit unit : net.units) {
            NetBuilder.Unit copy = result.copy(unit, unit.name, UnaryOperator.identity());
            if (unit.bias != null) {
                copy.from(CONSTANT, unit.bias.scaled(Rational.ONE.divide(constant), Rational.ZERO));
                copy.bias = null;
            }
            copy.stages = unit.stages;
            copy.with = unit.with;
        }
        NetBuilder.Unit z = result.unit(CONSTANT, gate).initial(constant);
        if (argument.signum() != 0) {
            z.from(CONSTANT, argument.divide(constant));
        }
        return result;
    }

    /** An argument at which the gate is not 0. If 0 itself will do, z needs no loop. */
    private static Rational argument(Gate gate) {
        return IntStream.rangeClosed(0, 64)
                .mapToObj(Rational::of)
                .filter(x -> Nearby.value(gate, x, 64).signum() != 0)
                .findFirst()
                .orElse(Rational.ONE);
    }
}
