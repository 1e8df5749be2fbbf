package shatter.check.net;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Activations;
import shatter.model.Feedforward;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Sign;
import shatter.number.Span;
import shatter.number.SpanArithmetic;
import shatter.space.Points;

/**
 * Runs a {@link Feedforward} net on all points at once, with its weighted sums in plain doubles under one error bound
 * for each unit. Gates go through {@link SpanArithmetic}, as in the plain checker.
 *
 * <p>Let a source have, on each point, a double v within e of its true value, with |v| &lt;= s. Let its true weight be
 * within r of the double w. Then w v is within |w| e + r (s + e) of the true product. Adding m such products in doubles
 * errs by at most m 2^-52 times the sum of |w| s, and by 2^-1075 for each that underflows. The bound is twice the sum of
 * these terms, plus 2^-1022. That covers the underflows, and the rounding in computing the bound itself.
 */
public final class NetFilter {
    private static final SpanArithmetic SPANS = SpanArithmetic.INSTANCE;

    /** A source's v on each point, with its s and e. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
    private record Column(double[] values, double size, double error) {
        static Column of(int points, IntFunction<Span> span) {
            double[] values = new double[points];
            double size = 0;
            double error = 0;
            for (int i = 0; i < points; i++) {
                Span value = span.apply(i);
                values[i] = value.low();
                size = Math.max(size, Math.abs(value.low()));
                error = Math.max(error, value.high() - value.low());
            }
            return new Column(values, size, error);
        }
    }

    private final Feedforward circuit;
    private final Points points;
    private final Column ones;

    /** The units, then the inputs. An input is converted when a weight first needs it. */
    private final @Nullable Column[] columns;

    private NetFilter(Feedforward circuit, Points points) {
        this.circuit = circuit;
        this.points = points;
        this.ones = Column.of(points.size(), i -> new Span(1, 1));
        this.columns = new Column[circuit.net().units().size() + points.dimension()];
    }

    /** For a feedforward net, if the precision allows doubles. */
    public static Optional<NetFilter> of(Problem problem, Precision precision) {
        return problem.model()
                .recurrent()
                .filter(net -> precision.ceiling() >= SpanArithmetic.BITS)
                .flatMap(net -> Feedforward.of(net, problem.dimension()))
                .map(circuit -> new NetFilter(circuit, problem.points()));
    }

    /** The sign of the output on each point, if the witness is one of the net's and all are certain. */
    public Optional<List<Sign>> signs(Witness witness) {
        return outputs(witness).map(outputs -> Lists.map(outputs, SPANS::sign));
    }

    /** Encloses the output on each point, if the witness is one of the net's and all signs are certain. */
    public Optional<List<Span>> outputs(Witness witness) {
        RecurrentNet net = circuit.net();
        List<Rational> parameters = witness.parameters();
        if (!net.admits(parameters.size(), points.dimension())) {
            return Optional.empty();
        }
        for (int unit : circuit.order().subList(0, circuit.order().size() - 1)) {
            columns[unit] = Column.of(points.size(), states(unit, parameters));
        }
        IntFunction<Span> last = states(net.output(), parameters);
        Span lessCut =
                SPANS.constant(net.hasCut() ? parameters.get(net.cutSlot()).negate() : Rational.ZERO);
        List<Span> outputs = Lists.of(points.size(), i -> SPANS.add(last.apply(i), lessCut));
        return outputs.stream().anyMatch(output -> SPANS.sign(output) == Sign.UNKNOWN)
                ? Optional.empty()
                : Optional.of(outputs);
    }

    /** Encloses the unit's state on each point. */
    private IntFunction<Span> states(int index, List<Rational> parameters) {
        RecurrentNet net = circuit.net();
        RecurrentNet.Unit unit = net.units().get(index);
        int terms = unit.weightCount() + (unit.bias() ? 1 : 0);
        double[] sums = new double[points.size()];
        double size = 0;
        double error = 0;
        for (int k = 0; k < terms; k++) {
            boolean bias = k == unit.weightCount();
            Rational exact = parameters.get(bias ? net.biasSlot(index) : net.weightSlot(index, k));
            if (exact.signum() != 0) {
                Column source = bias ? ones : column(net.source(index, k));
                Span weight = SPANS.constant(exact);
                Dense.add(sums, weight.low(), source.values, 0, sums.length);
                size += Math.abs(weight.low()) * source.size;
                error += Math.abs(weight.low()) * source.error
                        + (weight.high() - weight.low()) * (source.size + source.error);
            }
        }
        double bound = 2 * (error + terms * 0x1p-52 * size) + Double.MIN_NORMAL;
        // No partial sum is larger than the size, so if one overflowed, so did the bound.
        boolean bounded = Double.isFinite(bound);
        return i -> Activations.apply(
                SPANS,
                unit.gate(),
                bounded ? new Span(Math.nextDown(sums[i] - bound), Math.nextUp(sums[i] + bound)) : Span.ALL);
    }

    private Column column(int source) {
        Column column = columns[source];
        if (column == null) {
            int input = source - circuit.net().units().size();
            column = Column.of(points.size(), i -> SPANS.constant(points.get(i).get(input)));
            columns[source] = column;
        }
        return column;
    }
}
