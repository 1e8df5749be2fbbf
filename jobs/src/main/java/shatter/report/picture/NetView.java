package shatter.report.picture;

import com.google.auto.service.AutoService;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.check.Reading;
import shatter.input.PointSet;
import shatter.model.Problem;
import shatter.model.RecurrentNet;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.number.Unclear;
import shatter.number.Undefined;

/** Nets: their graph, and every state at every step. */
@AutoService(ModelView.class)
public final class NetView extends ModelView {
    private static final int MAX_UNITS = 60;

    public NetView() {
        super(RecurrentNet.class);
    }

    /** With one input, two coordinates are two steps. */
    @Override
    Optional<Axes> axes(Problem problem) {
        return ((RecurrentNet) problem.model()).inputs().size() == 1 ? Optional.empty() : super.axes(problem);
    }

    @Override
    public ParameterText parameters(Problem problem, Witness witness, PointSet points) {
        RecurrentNet net = (RecurrentNet) problem.model();
        List<Rational> numbers = witness.parameters();
        List<List<String>> table = new ArrayList<>(List.of(List.of("unit", "starts at", "next state")));
        for (int i = 0; i < Math.min(MAX_UNITS, net.units().size()); i++) {
            RecurrentNet.Unit unit = net.units().get(i);
            table.add(List.of(
                    unit.name(),
                    unit.initial() ? Reading.describe(numbers.get(net.initialSlot(i))) : "0",
                    nextState(net, i, numbers)));
        }
        List<String> lines = new ArrayList<>();
        if (net.units().size() > MAX_UNITS) {
            lines.add("and " + (net.units().size() - MAX_UNITS) + " more units; --json has them all");
        }
        if (net.hasCut()) {
            lines.add("Each output below is the last state less the cut, " + numbers.get(net.cutSlot()) + ".");
        }
        if (net.inputs().size() == problem.dimension()) {
            Formula.legend(points, j -> Text.printable(net.inputs().get(j)) + " = ")
                    .ifPresent(lines::add);
        }
        return new ParameterText(table, lines);
    }

    private static String nextState(RecurrentNet net, int index, List<Rational> numbers) {
        RecurrentNet.Unit unit = net.units().get(index);
        boolean weighted = unit.gate().isWeighted();
        List<String> terms = new ArrayList<>();
        for (int k = 0; k < Math.min(Formula.MAX_TERMS, unit.from().size()); k++) {
            terms.add((weighted ? Reading.describe(numbers.get(net.weightSlot(index, k))) + " " : "")
                    + unit.from().get(k));
        }
        if (unit.from().size() > Formula.MAX_TERMS) {
            terms.add("(" + Text.count((long) unit.from().size() - Formula.MAX_TERMS, "more term") + ")");
        }
        if (unit.bias()) {
            terms.add(Reading.describe(numbers.get(net.biasSlot(index))));
        }
        return unit.gate() + "("
                + String.join(weighted ? " + " : ", ", terms)
                        .replace("about ", "~")
                        .replace("+ -", "- ") + ")";
    }

    @Override
    public boolean showsRun() {
        return true;
    }

    @Override
    void drawRun(Drawing drawing, Scene scene, @Nullable Integer chosen) {
        RecurrentNet net = (RecurrentNet) scene.problem().model();
        int point = chosen != null
                ? chosen
                : scene.marked().stream()
                        .findFirst()
                        .orElse(Math.max(0, scene.labels().text().lastIndexOf('1')));
        NetTrace trace;
        try {
            trace = scene.witness()
                    .map(witness -> new NetTrace(
                            net,
                            witness,
                            scene.problem().points().get(point),
                            scene.marked().contains(point)))
                    .orElse(null);
        } catch (Undefined | Unclear e) {
            trace = null;
        }
        double width = drawing.widen(trace == null ? 0 : trace.width());
        if (net.units().size() <= NetGraph.MAX_UNITS) {
            NetGraph graph = new NetGraph(net, width);
            drawing.add(graph.draw(), graph.height());
            drawing.write(
                    "soft", "Each arrow takes one step. Square units are thresholds, and the bold one is the output.");
        }
        if (trace != null) {
            drawing.skip(14);
            drawing.write(
                    "title",
                    "The run on point " + point + ", which should get label "
                            + scene.labels().text().charAt(point));
            drawing.add(trace.draw(), trace.height() - 26);
        }
    }
}
