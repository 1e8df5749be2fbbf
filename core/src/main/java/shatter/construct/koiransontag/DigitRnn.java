package shatter.construct.koiransontag;

import com.google.auto.service.AutoService;
import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.SigmoidSimulation;
import shatter.construct.net.Value;
import shatter.model.Gate;
import shatter.number.Rational;

/**
 * A net that shatters mDr sequences with about 3m + 5R weights, where R = 2^r. A(i) has D digits in base R after the point,
 * and then half a unit of the last place, so that no comparison is a tie. Where Theorem 7 shifts out a bit in each round,
 * this net shifts out a digit. Point (i, l, s) names row i, and asks for bit s just as digit l is out. The proof is in
 * docs/theorems.md.
 */
@AutoService(Construction.class)
public final class DigitRnn extends RowsInWeights {
    private static final Gate RELU = Gate.Simple.RELU;

    /** A proof tries each of R comparisons on each of R digits. */
    private static final int LONGEST_DIGIT = 10;

    private static final Parameter ACTIVATION = Parameter.choice(
            "activation",
            "threshold, beside two linear units; or relu, logistic, tanh or saturated in every unit",
            "threshold",
            "relu",
            "logistic",
            "tanh",
            "saturated");

    public DigitRnn() {
        super(
                "digit-rnn",
                "beyond Koiran-Sontag Theorems 5 and 7",
                List.of(Parameter.integer("digits", "digits of each"), Parameter.integer("bits", "bits of a digit")),
                LONGEST_DIGIT,
                ACTIVATION.assuming("threshold"));
    }

    private static Gate gate(Arguments arguments) {
        return Gate.activation(arguments.text("activation"));
    }

    @Override
    Shape shape(Arguments arguments) {
        Shape inDigits = super.shape(arguments);
        int r = arguments.integer("bits", 1, LONGEST_DIGIT);
        return new Shape(inDigits.rows(), inDigits.columns() * r, r);
    }

    @Override
    public Arguments withShape(Arguments arguments, Shape shape) {
        return withSizes(arguments, shape.rows(), shape.digits(), shape.digit());
    }

    /** A curve's linear units hold their values in the lower two thirds of their bits. */
    @Override
    int bits(Shape shape, Arguments arguments) {
        Gate gate = gate(arguments);
        int needed = shape.columns() * (gate == Gate.Simple.LOGISTIC || gate == Gate.Simple.TANH ? 3 : 2) / 2
                + shape.digit()
                + 16;
        return needed <= 53 ? 0 : needed + 16;
    }

    /** Point (i, l, s) is 0 but for i at the start, and -s a round for each digit later. */
    @Override
    Sequences sequences(Shape shape, Arguments arguments) {
        int start = arguments.text("activation").equals("relu") ? 1 : 0;
        int round = 2 + start;
        return new Sequences(start + (long) round * shape.digits() + 3, (point, time) -> {
            int i = point / shape.columns() + 1;
            int l = point % shape.columns() / shape.digit() + 1;
            int s = point % shape.digit() + 1;
            return time == start ? Rational.of(i) : time == start + round * l ? Rational.of(-s) : Rational.ZERO;
        });
    }

    @Override
    NetBuilder net(Shape shape, Arguments arguments) {
        Rational last = Rational.powerOfTwo(-shape.columns());
        List<Value> stored = numbers(shape, last, last.shift(-1));
        Gate gate = gate(arguments);
        if (gate == RELU) {
            return withRelus(shape, stored);
        }
        NetBuilder net = withThresholds(shape, stored);
        return gate == Gate.THRESHOLD ? net : withSigmoid(net, gate, shape, stored);
    }

    /** At time 2l, x holds the digits from l on. A step later, t_1 to t_d are 1, where d is digit l. */
    private static NetBuilder withThresholds(Shape shape, List<Value> stored) {
        int r = shape.digit();
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        for (int i = 1; i <= shape.rows(); i++) {
            net.unit("a" + i, Gate.THRESHOLD).from(INPUT, 1).bias(Rational.of(1 - 2L * i, 2));
        }
        addRemainder(net.unit("x", Gate.LINEAR), differences(stored), r);
        net.unit("y", Gate.LINEAR).from("x", 1);
        for (int j = 1; j < 1 << r; j++) {
            net.unit("t" + j, Gate.THRESHOLD).from("x", 1 << r).bias(Rational.of(-j));
        }
        // The input -s sets q_1 to q_s, so q_s - q_(s+1) says that bit s is asked for.
        for (int s = 1; s <= r; s++) {
            net.unit("q" + s, Gate.THRESHOLD).from(INPUT, -1).bias(Rational.of(1 - 2L * s, 2));
            addAnswer(net.unit("e" + s, Gate.THRESHOLD), s, r, List.of(1, -1)).bias(Rational.of(-3, 2));
        }
        return addOutput(net, Gate.THRESHOLD, r);
    }

    /**
     * Ramps stand in for the steps of the input, so the weights are second differences. A comparison takes two units and two
     * steps, and x has a second delay. The start from 0 sets every t_j at time 1, which is why the row comes a step late.
     */
    private static NetBuilder withRelus(Shape shape, List<Value> stored) {
        int r = shape.digit();
        NetBuilder net = new NetBuilder(List.of(INPUT), OUTPUT);
        for (int i = 1; i <= shape.rows(); i++) {
            net.unit("a" + i, RELU).from(INPUT, 1).bias(Rational.of(1L - i));
        }
        addRemainder(net.unit("x", RELU), differences(differences(stored)), r);
        net.unit("v", RELU).from("x", 1);
        net.unit("y", RELU).from("v", 1);
        // M (Rx - j) is at least 2 or at most -2, so n_j is 0 or above 1.
        Rational steep = Rational.powerOfTwo(shape.columns() + 1L);
        for (int j = 1; j < 1 << r; j++) {
            net.unit("n" + j, RELU)
                    .from("x", steep.shift(r).negate())
                    .bias(steep.multiply(j).add(Rational.ONE));
            net.unit("t" + j, RELU).from("n" + j, -1).bias(Rational.ONE);
        }
        for (int s = 1; s <= r; s++) {
            net.unit("q" + s, RELU).from(INPUT, -1).bias(Rational.of(1L - s));
            addAnswer(net.unit("e" + s, RELU), s, r, List.of(1, -2, 1)).bias(Rational.of(-1));
        }
        return addOutput(net, RELU, r);
    }

    /**
     * Theorem 5's simulation. An error in x grows R times with each digit, as does the margin of the comparisons. So every
     * error must be small beside the first margin, R^-D / 2: a linear unit's is about the square of its scale, and a
     * threshold's falls exponentially with the gain times the margin.
     */
    private static NetBuilder withSigmoid(NetBuilder net, Gate sigmoid, Shape shape, List<Value> stored) {
        int r = shape.digit();
        int labels = shape.columns();
        // The output's argument was 0 until a 1 came, and now needs a margin too.
        net.named(OUTPUT).bias(Rational.HALF.negate());
        if (sigmoid == Gate.Simple.TANH) {
            // A state of 0 stands for 1/2 here. Only x and the output would notice, and one initial state makes it up
            // to each.
            Rational weight = Rational.powerOfTwo(-r - 1L);
            Value last = stored.get(shape.rows() - 1);
            net.named("y").initial(last.scaled(weight.negate(), weight.multiply((1L << r) - 1)));
            net.named(OUTPUT).initial(Rational.of(-r, 2));
        }
        // The saturated gate is the identity on [0, 1], where x stays.
        Rational epsilon = Rational.powerOfTwo(sigmoid.equals(Gate.SATURATED) ? 0 : -(labels + 1) / 2 - 2);
        Rational gain = Rational.of(2L * labels + 64).shift(labels + 1L);
        return new SigmoidSimulation(sigmoid, epsilon, unit -> gain, unit -> unit.matches("[atqe][0-9]+")).apply(net);
    }

    /** x takes A(i) when the row is named, and later R times its delayed self less the digit. */
    private static void addRemainder(NetBuilder.Unit x, List<Value> weights, int r) {
        for (int i = 1; i <= weights.size(); i++) {
            x.from("a" + i, weights.get(i - 1));
        }
        x.from("y", 1 << r);
        for (int j = 1; j < 1 << r; j++) {
            x.from("t" + j, -1);
        }
    }

    /**
     * Bit s of the digit, plus 1 if it is asked for. From the top, bit s flips at the 2^s - 1 multiples of 2^(r-s).
     *
     * @param asked the weights of q_s, q_(s+1) and so on
     */
    private static NetBuilder.Unit addAnswer(NetBuilder.Unit e, int s, int r, List<Integer> asked) {
        for (int flip = 1; flip < 1 << s; flip++) {
            e.from("t" + (flip << (r - s)), flip % 2 == 1 ? 1 : -1);
        }
        for (int i = 0; i < asked.size() && s + i <= r; i++) {
            e.from("q" + (s + i), asked.get(i));
        }
        return e;
    }

    /** The output keeps the answer. */
    private static NetBuilder addOutput(NetBuilder net, Gate gate, int r) {
        NetBuilder.Unit output = net.unit(OUTPUT, gate).from(OUTPUT, 1);
        for (int s = 1; s <= r; s++) {
            output.from("e" + s, 1);
        }
        return net;
    }
}
