package shatter.report.picture;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import shatter.Lists;
import shatter.Text;
import shatter.model.RecurrentNet;

/** A recurrent net's units in columns, by how many steps they are from the output, with an arrow for each connection. */
final class NetGraph {
    static final int MAX_UNITS = 90;

    private static final double ROW = 44;
    private static final double RADIUS = 15;

    private final RecurrentNet net;
    private final int units;
    private final double[][] places;
    private final double height;

    NetGraph(RecurrentNet net, double width) {
        this.net = net;
        this.units = net.units().size();
        int[] distance = distances();
        int columns = Arrays.stream(distance).max().orElse(0) + 1;
        List<List<Integer>> layers = Lists.of(columns, d -> Lists.where(distance.length, i -> distance[i] == d));
        height = ROW * layers.stream().mapToInt(List::size).max().orElse(1) + 24;
        places = new double[distance.length][];
        double step = Math.min(190, (width - 100) / Math.max(1, columns - 1));
        for (int d = 0; d < columns; d++) {
            List<Integer> layer = layers.get(d);
            for (int i = 0; i < layer.size(); i++) {
                places[layer.get(i)] = new double[] {
                    width / 2 + ((columns - 1) / 2.0 - d) * step, 16 + (height - 24) * (i + 0.5) / layer.size()
                };
            }
        }
    }

    /** Whatever the output does not depend on comes last. */
    private int[] distances() {
        int[] distance = new int[units + net.inputs().size()];
        Arrays.fill(distance, -1);
        distance[net.output()] = 0;
        for (Deque<Integer> pending = new ArrayDeque<>(List.of(net.output())); !pending.isEmpty(); ) {
            int unit = pending.remove();
            for (int k = 0; k < net.units().get(unit).from().size(); k++) {
                int source = net.source(unit, k);
                if (distance[source] < 0) {
                    distance[source] = distance[unit] + 1;
                    if (source < units) {
                        pending.add(source);
                    }
                }
            }
        }
        int last = Arrays.stream(distance).max().orElse(0) + 1;
        return Arrays.stream(distance).map(d -> d < 0 ? last : d).toArray();
    }

    double height() {
        return height;
    }

    Svg draw() {
        Svg graph = new Svg("g", "")
                .with(new Svg("marker", "")
                        .withId("arrow")
                        .attr("viewBox", "0 0 8 8")
                        .attr("orient", "auto")
                        .at("refX refY markerWidth markerHeight", 7, 4, 7, 7)
                        .with(Svg.path("arrow", "M0 0L8 4L0 8Z")));
        for (int unit = 0; unit < units; unit++) {
            for (int k = 0; k < net.units().get(unit).from().size(); k++) {
                graph.with(edge(net.source(unit, k), unit));
            }
        }
        for (int i = 0; i < places.length; i++) {
            String name = i < units ? net.units().get(i).name() : net.inputs().get(i - units);
            String kind = i >= units ? "input" : net.units().get(i).gate().toString();
            double round = kind.equals("threshold") ? 3 : RADIUS;
            graph.with(Svg.rect(
                            "unit" + (kind.equals("threshold") || i >= units ? " " + kind : "")
                                    + (i == net.output() ? " output" : ""),
                            places[i][0] - RADIUS,
                            places[i][1] - RADIUS,
                            2 * RADIUS,
                            2 * RADIUS)
                    .at("rx", round)
                    .tip(Text.printable(name) + ": " + kind));
            graph.with(Svg.text(
                    name.length() > 2 ? "middle small" : "middle",
                    places[i][0],
                    places[i][1] + 4,
                    Text.shorten(name, 8)));
        }
        return graph;
    }

    private Svg edge(int source, int target) {
        double[] a = places[source];
        double[] b = places[target];
        if (source == target) {
            return Svg.path(
                    "edge",
                    Svg.through(List.<double[]>of(new double[] {a[0] + 6, a[1] - RADIUS})) + "c8 -22 32 2 11 10");
        }
        // Every arrow bends a little to its left, so that two opposite ones stay apart.
        double bend = Math.abs(a[0] - b[0]) < 1 ? 0.45 : 0.06;
        double[] control = {(a[0] + b[0]) / 2 + bend * (b[1] - a[1]), (a[1] + b[1]) / 2 - bend * (b[0] - a[0])};
        return Svg.path(
                "edge",
                Svg.through(List.<double[]>of(towards(a, control)))
                        + Svg.through(List.of(control, towards(b, control))).replace('M', 'Q'));
    }

    private static double[] towards(double[] from, double[] to) {
        double share = (RADIUS + 3) / Math.hypot(to[0] - from[0], to[1] - from[1]);
        return new double[] {from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])};
    }
}
