package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.InputException;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.SigmoidSimulation;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Theorem 5: the repaired net of Theorem 7 with a sigmoid in every unit. An error in x_i doubles with each step, so the
 * linear units' scale and the bit units' gain depend on kappa; the other units see margins of 1/2.
 */
@AutoService(Construction.class)
public final class SigmoidRnn extends GridConstruction {
    public SigmoidRnn() {
        super(
                "sigmoid-rnn",
                "Koiran-Sontag Theorem 5",
                Parameter.activation("logistic, tanh or saturated").assuming("logistic"));
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        return grid(shape, 1, 2);
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return shape.columns() < 16 ? 0 : 2 * shape.columns() + 32;
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        Gate sigmoid = Gate.activation(arguments.text("activation"));
        if (!supports(sigmoid)) {
            throw new InputException(
                    "%s needs the activation logistic, tanh or saturated, not %s",
                    name(), arguments.text("activation"));
        }
        int kappa = shape.columns();
        // The saturated gate is the identity on [0, 1], where x_i stays.
        Rational epsilon = Rational.powerOfTwo(sigmoid.equals(Gate.SATURATED) ? 0 : -(kappa + 1) / 2 - 1);
        Rational bitGain = Rational.of(kappa + 4L).shift(kappa);
        Rational gain = Rational.of(Math.max(16, 2 * Integers.ceilLog2(shape.rows()) + 6))
                .shift(sigmoid == Gate.Simple.TANH ? -1 : 0);
        SigmoidSimulation simulation = new SigmoidSimulation(
                sigmoid, epsilon, unit -> unit.startsWith("y") ? bitGain : gain, unit -> unit.matches("[ab][0-9]+"));
        return simulation.apply(LinearThresholdRnn.net(shape, true));
    }

    public static boolean supports(Gate gate) {
        return List.of(Gate.Simple.LOGISTIC, Gate.Simple.TANH, Gate.SATURATED).contains(gate);
    }
}
