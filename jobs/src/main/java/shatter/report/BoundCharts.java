package shatter.report;

import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.construct.Catalog;
import shatter.construct.koiransontag.ComparatorRnn;
import shatter.construct.koiransontag.DigitRnn;
import shatter.construct.koiransontag.LinearThresholdRnn;
import shatter.construct.koiransontag.NetConstruction;
import shatter.construct.koiransontag.ThresholdRnn;
import shatter.model.Gate;
import shatter.model.ModelForm;
import shatter.report.Chart.Datum;
import shatter.report.Chart.Mark;
import shatter.space.Positions;
import shatter.store.InstanceResult;
import shatter.store.row.InstanceKind;
import shatter.store.row.InstanceRow;
import shatter.theory.NetBounds;
import shatter.theory.NetSize;
import shatter.verify.Verdict;

/** Certified sizes beside the papers' bounds. */
final class BoundCharts {
    /** The weights of the nets whose bounds are drawn as curves. */
    private static final int WEIGHTS = 64;

    /** The length of the inputs where nets with real states are drawn against their weights. */
    private static final int STEPS = 64;

    private static final String BY_ARGUMENT =
            " The lines rest on the proofs for all sizes, not on runs. Their nets have no biases.";

    /** Constructions whose dots have one colour, which is the kind's place in its list. */
    private record Kind(String words, Set<String> names) {
        Kind(String words, String... names) {
            this(words, Set.of(names));
        }
    }

    private static final List<Kind> NETS = List.of(
            new Kind("threshold units only", "threshold-rnn"),
            new Kind("threshold and linear, or sigmoid", "linear-threshold-rnn", "sigmoid-rnn", "or-of-selectors"),
            new Kind("products, one smooth activation, or other nets"),
            new Kind("comparator-rnn", "comparator-rnn"),
            new Kind("digit-rnn", "digit-rnn"));
    private static final int OTHER = 2;
    private static final List<Kind> UNITS = List.of(
            new Kind("nk + 1 points", "rbf", "product-unit", "higher-order-neuron", "low-degree-neuron"),
            new Kind("signed-neuron", "signed-neuron"),
            new Kind("simplex-rbf", "simplex-rbf"));

    private BoundCharts() {}

    static List<DomContent> of(List<InstanceResult> results) {
        List<InstanceResult> passed = results.stream()
                .filter(result -> result.instance().kind() == InstanceKind.CONSTRUCTION
                        && Set.of(Verdict.SHATTERED, Verdict.SAMPLE_PASSED).contains(result.verdict()))
                .toList();
        List<InstanceResult> nets = passed.stream()
                .filter(result ->
                        ModelForm.parse(result.instance().model()).recurrent().isPresent()
                                && !result.instance().params().containsKey("unfolded"))
                .toList();
        List<InstanceResult> units = passed.stream()
                .filter(result -> colour(result, UNITS).isPresent())
                .toList();
        List<DomContent> charts = new ArrayList<>();
        if (!nets.isEmpty()) {
            charts.add(againstLength(nets));
            Chart chart = new Chart("weights w", true, "points");
            dots(chart, nets, NETS, row -> row.weightsStrict(), row -> 1);
            ticks(chart, nets, NETS, row -> row.weightsStrict());
            charts.add(chart.draw(
                    "Recurrent nets, by weights",
                    hasBars(nets)
                            ? "A bar marks the least known upper bound for the net below it. Where its points are all 0 or 1, the bound may hold only for such inputs."
                            : ""));
            charts.add(thresholdsByWeights());
            charts.add(realStatesByWeights());
        }
        if (!units.isEmpty()) {
            ToDoubleFunction<InstanceRow> product =
                    row -> Double.parseDouble(row.params().getOrDefault("n", "1"))
                            * Double.parseDouble(row.params().getOrDefault("k", "1"));
            double most = 2 * greatest(units, product);
            Chart chart = new Chart("variables times units, nk", true, "points")
                    .add("Theorems 3 and 4: nk + 1", 0, Mark.LINE, curve(1, most, x -> x + 1))
                    .add("2nk + 1", 1, Mark.LINE, curve(1, most, x -> 2 * x + 1));
            dots(chart, units, UNITS, product, row -> 1);
            ticks(chart, units, UNITS, product);
            charts.add(chart.draw(
                    "Higher-order neurons and RBF nets",
                    hasBars(units) ? "A bar marks the upper bound 2nk log(9d), where the degree d is limited." : ""));
        }
        return charts;
    }

    private static boolean hasBars(List<InstanceResult> results) {
        return results.stream().anyMatch(result -> result.instance().upperBound() != null);
    }

    private static DomContent againstLength(List<InstanceResult> nets) {
        double longest = Math.max(1000, 2 * greatest(nets, row -> row.inputLength()));
        var thresholds = curve(4, longest, k -> lower(new ThresholdRnn(), WEIGHTS, k) / WEIGHTS);
        var realStates = curve(4, longest, k -> lower(new LinearThresholdRnn(), WEIGHTS, k) / WEIGHTS);
        var squares = curve(4, longest, k -> upper(Gate.activation("square"), k));
        Chart chart = new Chart("input length k", true, "points per weight")
                .add("at least, Theorem 4: log k", 0, Mark.LINE, thresholds)
                .add("at most, Theorem 2: log k", 0, Mark.DASHED, curve(4, longest, k -> upper(Gate.THRESHOLD, k)))
                .add("at least, Theorem 7: k", 1, Mark.LINE, realStates)
                .add("at most for squares, Theorem 3: k", 2, Mark.DASHED, squares);
        dots(chart, nets, NETS, row -> row.inputLength(), row -> row.weightsStrict());
        return chart.draw(
                "Recurrent nets: w log k against wk",
                "Once k passes w, threshold nets gain only log k from longer inputs, while real states gain k. The curves are for w = "
                        + WEIGHTS + ".");
    }

    private static double greatest(List<InstanceResult> results, ToDoubleFunction<InstanceRow> size) {
        return results.stream()
                .map(InstanceResult::instance)
                .mapToDouble(size)
                .max()
                .orElse(1);
    }

    private static DomContent thresholdsByWeights() {
        return new Chart("weights w", true, "points")
                .add("at least, Theorem 4: w", 0, Mark.LINE, byWeights(w -> lower(new ThresholdRnn(), w, w)))
                .add("at least, comparator-rnn: w²", 3, Mark.LINE, byWeights(w -> lower(new ComparatorRnn(), w, w)))
                .add("at most, Theorem 2: w²", 0, Mark.DASHED, byWeights(w -> upper(Set.of(Gate.THRESHOLD), w, w, w)))
                .draw("Threshold nets: w against w²", "Inputs have k = w steps." + BY_ARGUMENT);
    }

    private static DomContent realStatesByWeights() {
        var warren = byWeights(w -> upper(Set.of(Gate.LINEAR, Gate.THRESHOLD), w, w, STEPS));
        return new Chart("weights w", true, "points")
                .add("at least, Theorem 7: wk", 1, Mark.LINE, byWeights(w -> lower(new LinearThresholdRnn(), w, STEPS)))
                .add("at least, digit-rnn: wk log w", 4, Mark.LINE, byWeights(w -> lower(new DigitRnn(), w, STEPS)))
                .add("at most, by Warren's theorem: wk log wk", 1, Mark.DASHED, warren)
                .draw(
                        "Linear and threshold nets: wk against wk log w",
                        "Inputs have k = " + STEPS + " steps." + BY_ARGUMENT);
    }

    /** It ends before a construction reaches its limit on rows. */
    private static List<Datum> byWeights(DoubleUnaryOperator points) {
        return curve(32, 2048, points);
    }

    private static double lower(NetConstruction construction, double weights, double length) {
        return construction
                .largest(
                        Catalog.arguments(construction, Map.of("bias", "false")),
                        (long) weights,
                        (long) length,
                        Long.MAX_VALUE)
                .map(NetConstruction.Shape::points)
                .orElse(0);
    }

    /** In points per weight, with three weights to a unit, about as in the constructions. */
    private static double upper(Gate gate, double length) {
        return upper(Set.of(gate), WEIGHTS / 3.0, WEIGHTS, length) / WEIGHTS;
    }

    private static double upper(Set<Gate> gates, double units, double weights, double length) {
        return Bound.least(
                        NetBounds.of(new NetSize(gates, (long) units, (long) weights, (long) length, 1, false, true)))
                .flatMap(Bound::value)
                .orElseThrow()
                .doubleValue();
    }

    private static List<Datum> curve(double from, double to, DoubleUnaryOperator function) {
        return IntStream.rangeClosed(0, 16)
                .mapToDouble(i -> Math.rint(from * Math.pow(to / from, i / 16.0)))
                .mapToObj(x -> new Datum(x, function.applyAsDouble(x), ""))
                .toList();
    }

    private static Optional<Integer> colour(InstanceResult result, List<Kind> kinds) {
        return Lists.where(
                        kinds.size(),
                        i -> kinds.get(i).names().contains(result.instance().name()))
                .stream()
                .findFirst();
    }

    private static Stream<InstanceResult> withColour(List<InstanceResult> results, List<Kind> kinds, int colour) {
        return results.stream().filter(result -> colour(result, kinds).orElse(OTHER) == colour);
    }

    private static void dots(
            Chart chart,
            List<InstanceResult> results,
            List<Kind> kinds,
            ToDoubleFunction<InstanceRow> x,
            ToDoubleFunction<InstanceRow> divisor) {
        for (boolean sample : List.of(false, true)) {
            for (int colour : Positions.upTo(kinds.size())) {
                List<Datum> dots = withColour(results, kinds, colour)
                        .filter(result -> !result.labelings().areAll() == sample)
                        .map(result -> new Datum(
                                x.applyAsDouble(result.instance()),
                                (double) result.instance().points() / divisor.applyAsDouble(result.instance()),
                                result.title() + ": "
                                        + Text.count(result.instance().points(), "point")))
                        .toList();
                String words = kinds.get(colour).words();
                chart.add(sample ? "sample only: " + words : words, colour, sample ? Mark.RING : Mark.DOT, dots);
            }
        }
    }

    private static void ticks(
            Chart chart, List<InstanceResult> results, List<Kind> kinds, ToDoubleFunction<InstanceRow> x) {
        for (int colour : Positions.upTo(kinds.size())) {
            List<Datum> ticks = withColour(results, kinds, colour)
                    .map(InstanceResult::instance)
                    .flatMap(row -> Stream.ofNullable(row.upperBound())
                            .map(bound -> new Datum(x.applyAsDouble(row), bound.doubleValue(), "at most " + bound)))
                    .toList();
            chart.add("", colour, Mark.TICK, ticks);
        }
    }
}
