package shatter.model;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.number.Algebra;
import shatter.number.Rational;

/**
 * A net that is, on points of one dimension, a plain circuit: each step feeds it the whole point, the units that the
 * output depends on form no cycle, and the longest path among them has no more units than there are steps.
 *
 * <p>Call a unit's depth the number of units on the longest path that ends in it. By induction, from the step of that
 * number on, its state is its gate applied to the settled values of its sources. So no initial state reaches the output.
 * Products and quotients are left out, since a quotient can fail on the way, even in a unit that nothing reads.
 *
 * @param order the units that the output depends on, each after those that it reads. The output is the last.
 */
public record Feedforward(RecurrentNet net, List<Integer> order) {

    public static Optional<Feedforward> of(RecurrentNet net, int dimension) {
        if (dimension != net.inputs().size()
                || !net.units().stream().allMatch(unit -> unit.gate().isWeighted())) {
            return Optional.empty();
        }
        // Per unit, the most connections on a path from it to the output. A cycle makes that grow for ever.
        int[] height = new int[net.units().size()];
        Arrays.fill(height, -1);
        List<Integer> level = List.of(net.output());
        for (int reached = 0; !level.isEmpty(); reached++) {
            if (reached >= Math.min(net.repeat(), height.length)) {
                return Optional.empty();
            }
            List<Integer> below = new ArrayList<>();
            for (int unit : level) {
                for (int k = 0; k < net.units().get(unit).weightCount(); k++) {
                    int source = net.source(unit, k);
                    if (source < height.length && height[source] <= reached) {
                        height[source] = reached + 1;
                        below.add(source);
                    }
                }
            }
            level = below;
        }
        height[net.output()] = 0;
        List<Integer> order = Lists.where(height.length, unit -> height[unit] >= 0).stream()
                .sorted(Comparator.comparingInt(unit -> -height[unit]))
                .toList();
        return Optional.of(new Feedforward(net, order));
    }

    /** The settled states on one point and then the inputs, with each unit of the {@link #order} updated just once. */
    <T> List<T> values(Algebra<T> algebra, RecurrentNet.Update<T> update, List<Rational> point) {
        List<T> values = new ArrayList<>(Collections.nCopies(net.units().size(), algebra.constant(Rational.ZERO)));
        values.addAll(algebra.constants(point));
        order.forEach(unit -> values.set(unit, update.state(unit, values::get)));
        return values;
    }
}
