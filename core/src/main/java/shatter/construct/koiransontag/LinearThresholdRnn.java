package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Value;
import shatter.model.Block;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * Theorem 7: x_i shifts out the bits of a number, y_i holds the leading one, and E_i passes it on when the input is i.
 * As printed, the test for the last 1-bit meets H(0) = 0 and loses it. The repair appends one more 1-bit.
 */
@AutoService(Construction.class)
public final class LinearThresholdRnn extends GridConstruction {
    public LinearThresholdRnn() {
        super(
                "linear-threshold-rnn",
                "Koiran-Sontag Theorem 7",
                Parameter.choice("variant", "printed follows the paper to the letter", "repaired", "printed"));
    }

    @Override
    int bits(Shape shape, Arguments arguments) {
        return shape.columns() < 48 ? 0 : shape.columns() + 16;
    }

    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        return grid(shape, 1, 2);
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        return net(shape, arguments.text("variant").equals("repaired"));
    }

    static NetBuilder net(Shape shape, boolean repaired) {
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        Rational guard = repaired ? Rational.powerOfTwo(-2L - shape.columns()) : Rational.ZERO;
        List<Rational> places = Lists.of(shape.columns(), j -> Rational.powerOfTwo(-2L - j));
        for (int i = 1; i <= shape.rows(); i++) {
            Value stored = Value.affine(row(shape, i - 1), guard, places);
            net.unit("x" + i, Gate.LINEAR).from("x" + i, 2).from("y" + i, -1).initial(stored);
            net.unit("y" + i, Gate.THRESHOLD).from("x" + i, 4).from("y" + i, -2).bias(Rational.of(-1));
            net.unit("a" + i, Gate.THRESHOLD).from(INPUT, 1).bias(Rational.of(1 - 2L * i, 2));
            net.unit("b" + i, Gate.THRESHOLD).from(INPUT, -1).bias(Rational.of(1 + 2L * i, 2));
            net.unit("E" + i, Gate.THRESHOLD)
                    .from("a" + i, 1)
                    .from("b" + i, 1)
                    .from("y" + i, 1)
                    .bias(Rational.of(-5, 2));
        }
        return OrOfSelectors.addOr(net, Block.run(1, shape.rows()));
    }
}
