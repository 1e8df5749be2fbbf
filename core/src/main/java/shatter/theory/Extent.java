package shatter.theory;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.Text;
import shatter.model.Gate;

/**
 * A class as one of a series that grows with its units and inputs, so that it can be compared with others. Classes with the same
 * extent have the same VC dimension. docs/bounds.md has the argument for each comparison.
 *
 * @param gate of a net's hidden units
 * @param units of each hidden layer of a net, or else the one number of faces, balls, units or terms
 * @param degree the most that a term may have
 */
public record Extent(Series series, @Nullable Gate gate, int inputs, List<Integer> units, long degree) {
    static final long ANY_DEGREE = Long.MAX_VALUE;

    public enum Series {
        POLYTOPE,
        BALLS,
        /** Fully connected layers with biases. */
        NET,
        RBF,
        NEURON,
        PRODUCT_UNITS,
        DNF
    }

    static Extent of(Series series, int inputs, int units) {
        return new Extent(series, null, inputs, List.of(units), ANY_DEGREE);
    }

    static Extent net(Gate gate, int inputs, List<Integer> layers) {
        return new Extent(Series.NET, gate, inputs, layers, ANY_DEGREE);
    }

    Extent withDegree(long most) {
        return new Extent(series, gate, inputs, units, most);
    }

    /** Whether the other class shatters a set as large as any that this one does. */
    boolean isAtMost(Extent other) {
        // Every cycle of simulations adds an input, and one turn of it is enough to reach each series.
        return reaches(other, Series.values().length);
    }

    private boolean reaches(Extent other, int moves) {
        return growsInto(other)
                || (moves > 0 && simulations().stream().anyMatch(next -> next.reaches(other, moves - 1)));
    }

    /** A further input or unit can be ignored. A further layer hands on the sign of the output, if its gate can. */
    private boolean growsInto(Extent other) {
        boolean deepens = gate != null && NetBounds.RISING.contains(gate);
        return series == other.series
                && (gate == null || gate.equals(other.gate))
                && inputs <= other.inputs
                && degree <= other.degree
                && (deepens ? units.size() <= other.units.size() : units.size() == other.units.size())
                && IntStream.range(0, units.size()).allMatch(layer -> units.get(layer) <= other.units.get(layer));
    }

    /** Classes of other series, or gates, that give every labeling that this one gives a finite set, or else every complement. */
    private List<Extent> simulations() {
        int k = units.get(0);
        if (series == Series.POLYTOPE) {
            return List.of(
                    net(Gate.THRESHOLD, inputs, units),
                    net(Gate.Simple.RELU, inputs, units),
                    of(Series.BALLS, inputs, k),
                    of(Series.PRODUCT_UNITS, inputs, k));
        }
        if (series == Series.BALLS) {
            return List.of(of(Series.RBF, inputs, k), of(Series.POLYTOPE, inputs + 1, k));
        }
        if (gate == Gate.Simple.THRESHOLD) {
            return List.of(
                    net(Gate.Simple.LOGISTIC, inputs, units),
                    net(Gate.Simple.TANH, inputs, units),
                    net(Gate.SATURATED, inputs, units),
                    net(
                            Gate.Simple.RELU,
                            inputs,
                            units.stream().map(width -> 2 * width).toList()));
        }
        return gate == Gate.Simple.RELU ? List.of(net(Gate.Simple.SOFTPLUS, inputs, units)) : List.of();
    }

    /** The class in words, in the plural. */
    String describe() {
        int k = units.get(0);
        String limit = degree == ANY_DEGREE ? "" : " of degree at most " + degree;
        String on = " on " + Text.count(inputs, "input");
        return switch (series) {
            case POLYTOPE -> "intersections of " + Text.count(k, "closed half-space") + on;
            case BALLS -> "unions of " + Text.count(k, "closed ball") + on;
            case NET ->
                "fully connected " + inputs + "-" + String.join("-", Lists.map(units, String::valueOf))
                        + "-1 nets with biases and " + requireNonNull(gate) + " hidden units";
            case RBF -> "sums of a bias and " + Text.count(k, "Gaussian unit") + " of one shared width" + on;
            case NEURON -> "sums of a bias and " + Text.count(k, "monomial") + limit + on;
            case PRODUCT_UNITS ->
                "sums of a bias and " + Text.count(k, "product unit") + " on " + Text.count(inputs, "positive input");
            case DNF -> "monotone DNF formulas with " + Text.count(k, "term") + limit + on;
        };
    }
}
