package shatter.report.picture;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import shatter.Text;
import shatter.check.Reading;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;

/** Each unit's state at each step, on one point. A threshold whose argument is exactly 0 is outlined, in the colour of
 * a fault only if the run ends with the wrong label.
 */
final class NetTrace {
    private static final int MAX_STEPS = 40;
    private static final double LEFT = 130;
    private static final double CELL = 52;
    private static final double ROW = 22;

    private final RecurrentNet net;
    private final List<Rational> point;
    private final RealArithmetic reals = new RealArithmetic(1024);
    private final List<Real> parameters;
    private final List<List<Real>> states;
    private final int steps;
    private final int shown;
    private final boolean wrong;
    private boolean tied;

    NetTrace(RecurrentNet net, Witness witness, List<Rational> point, boolean wrong) {
        this.wrong = wrong;
        this.net = net;
        this.point = point;
        parameters = reals.constants(witness.parameters());
        states = net.trace(reals, parameters, point);
        steps = Math.min(MAX_STEPS, states.size() - 1);
        shown = Math.min(NetGraph.MAX_UNITS, net.units().size());
    }

    double width() {
        return LEFT + CELL * (steps + 1) + 20;
    }

    double height() {
        return ROW * (net.inputs().size() + shown + 1) + 50;
    }

    private Real value(int source, int time) {
        int units = net.units().size();
        return source < units
                ? states.get(time).get(source)
                : point.get((time * net.inputs().size() + source - units) % point.size());
    }

    Svg draw() {
        Svg svg = new Svg("g", "").with(Svg.text("soft end", LEFT - 10, 14, "step"));
        IntStream.rangeClosed(0, steps)
                .forEach(time ->
                        svg.with(Svg.text("soft middle", LEFT + CELL * (time + 0.5), 14, String.valueOf(time))));
        int inputs = net.inputs().size();
        for (int row = 0; row < inputs + shown; row++) {
            int source = row < inputs ? net.units().size() + row : row - inputs;
            double y = ROW * (row + 1);
            String name = row < inputs
                    ? net.inputs().get(row)
                    : net.units().get(source).name();
            String kind =
                    row < inputs ? "input" : net.units().get(source).gate().toString();
            svg.with(Svg.text("", 20, y + 15, Text.shorten(name, 7)));
            svg.with(Svg.text("soft small end", LEFT - 10, y + 15, Text.shorten(kind, 10)));
            int times = row < inputs ? Math.min(steps + 1, states.size() - 1) : steps + 1;
            double largest = IntStream.range(0, times)
                    .mapToDouble(time -> Math.abs(value(source, time).approximate()))
                    .max()
                    .orElse(1);
            for (int time = 0; time < times; time++) {
                boolean tie = row >= inputs && time > 0 && isTie(source, time - 1);
                cell(svg, value(source, time), largest, LEFT + CELL * time, y, tie);
            }
        }
        double bottom = ROW * (inputs + shown + 1) + 20;
        return svg.condWith(
                        tied,
                        Svg.text("soft", 20, bottom, "Outlined: the threshold's argument is exactly 0, and H(0) = 0."))
                .condWith(
                        steps < states.size() - 1 || shown < net.units().size(),
                        Svg.text(
                                "soft",
                                20,
                                bottom + (tied ? 18 : 0),
                                "Shown: " + steps + " of " + (states.size() - 1) + " steps, and " + shown + " of "
                                        + net.units().size() + " units."));
    }

    private void cell(Svg svg, Real value, double largest, double x, double y, boolean tie) {
        double near = value.approximate();
        double strength = Math.abs(near) / Math.max(1, largest);
        svg.with(Svg.rect("panel", x + 1, y + 1, CELL - 2, ROW - 2));
        svg.condWith(
                strength > 0.01,
                Svg.rect(near > 0 ? "positive" : "negative", x + 1, y + 1, CELL - 2, ROW - 2)
                        .at("fill-opacity", 0.1 + 0.35 * Math.min(1, strength)));
        svg.condWith(tie, Svg.rect(wrong ? "mark" : "tie", x + 1, y + 1, CELL - 2, ROW - 2));
        tied |= tie;
        String exact = Reading.describe(value);
        String digits = String.format(
                Locale.ROOT, near != 0 && (Math.abs(near) < 1e-3 || Math.abs(near) >= 1e4) ? "%.0e" : "%.4g", near);
        svg.with(Svg.text(
                        near == 0 ? "middle small soft" : "middle small",
                        x + CELL / 2,
                        y + 15,
                        exact.length() <= 7 ? exact : digits)
                .tip(exact));
    }

    private boolean isTie(int index, int time) {
        RecurrentNet.Unit unit = net.units().get(index);
        if (unit.gate() != Gate.Simple.THRESHOLD) {
            return false;
        }
        List<Real> terms = new ArrayList<>(unit.bias() ? List.of(parameters.get(net.biasSlot(index))) : List.of());
        IntStream.range(0, unit.from().size())
                .forEach(k -> terms.add(
                        reals.multiply(parameters.get(net.weightSlot(index, k)), value(net.source(index, k), time))));
        return reals.sign(reals.sum(terms)) == Sign.ZERO;
    }
}
