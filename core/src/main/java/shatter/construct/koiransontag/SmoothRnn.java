package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import shatter.InputException;
import shatter.Text;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.SmoothSimulation;
import shatter.model.Gate;

/**
 * Theorem 6: the net of Theorem 9 with one curved activation in every unit. The step size is a rule of thumb: small
 * beside the orbit's margin, 2^-kappa, and beside the largest product in the tree, about (nu + 1)!.
 */
@AutoService(Construction.class)
public final class SmoothRnn extends ProductRnn {
    public SmoothRnn() {
        super(
                "smooth-rnn",
                "Koiran-Sontag Theorem 6",
                Parameter.activation("logistic, tanh, softplus, square, cube or poly:c0:c1:...")
                        .assuming("logistic"));
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        return simulate(shape, arguments, accuracy(shape));
    }

    private static int accuracy(Shape shape) {
        return shape.columns() + Integers.factorial(shape.rows() + 1).bitLength() + 4;
    }

    /** Each layer of products divides what the polynomials leave out by the step size. */
    @Override
    int order(Shape shape) {
        return Integers.ceilLog2(shape.rows()) + 2;
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return (order(shape) + 2) * accuracy(shape) + 2 * shape.columns();
    }

    @Override
    NetBuilder outline(Shape shape, Arguments arguments) {
        return simulate(shape, arguments, 1);
    }

    private NetBuilder simulate(Shape shape, Arguments arguments, int accuracy) {
        Gate gate = Gate.activation(arguments.text("activation"));
        if (!SmoothSimulation.supports(gate)) {
            throw new InputException(
                    "%s needs logistic, tanh, softplus or a nonlinear polynomial with coefficients under 128 bits, not %s",
                    name(), Text.quote(arguments.text("activation")));
        }

        return new SmoothSimulation(gate, accuracy).apply(super.net(shape, arguments));
    }
}
