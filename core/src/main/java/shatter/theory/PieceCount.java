package shatter.theory;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.LongFunction;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.bound.Patterns;
import shatter.model.Gate;
import shatter.model.RecurrentNet;

/**
 * Counts the labelings of any net of piecewise linear units, by Warren's theorem, a stage at a time.
 *
 * <p>A stage is a layer of a feedforward net, or else a step. Once it is fixed on which piece each earlier unit is on each
 * point, a sum at stage t is a polynomial in the parameters. Its degree is at most t, or t + 1 with free initial states.
 * Its pattern against each break fixes the pieces of that stage. In a last stage, the output meets the cut.
 */
final class PieceCount {
    /** @param tests the polynomials for each point */
    record Stage(long tests, long variables, long degree) implements LongFunction<Overcount> {
        @Override
        public Overcount apply(long points) {
            return tests == 0
                    ? Overcount.ONE
                    : Patterns.ofPolynomials(Overcount.of(points).times(tests), variables, degree);
        }
    }

    private static final String FORMULA = "the product of (11 d m / w)^w, for m polynomials of degree d in w weights";

    private PieceCount() {}

    /** The breaks of a gate that is linear between them. */
    static OptionalInt breaks(Gate gate) {
        if (gate instanceof Gate.Piecewise piecewise) {
            return piecewise.pieces().stream().allMatch(piece -> piece.degree() <= 1)
                    ? OptionalInt.of(piecewise.breaks().size())
                    : OptionalInt.empty();
        }
        if (gate == Gate.THRESHOLD || gate == Gate.Simple.RELU) {
            return OptionalInt.of(1);
        }
        return gate == Gate.LINEAR ? OptionalInt.of(0) : OptionalInt.empty();
    }

    /** For a net whose gates all have {@link #breaks}. */
    static CountBound of(Wiring wiring) {
        long tests = wiring.net().units().stream()
                .mapToLong(unit -> breaks(unit.gate()).orElseThrow())
                .sum();
        return wiring.circuit()
                .map(circuit -> ofLayers(wiring, circuit.order()))
                .orElseGet(() -> ofSteps(tests, wiring.net().parameterCount(), wiring.steps()));
    }

    /** @param tests the breaks of all units together */
    static CountBound ofSteps(long tests, long parameters, long steps) {
        Stage each = new Stage(tests, parameters, steps + 1);
        Stage last = new Stage(1, parameters, steps + 1);
        return new CountBound(s -> each.apply(s).pow(steps).times(last.apply(s)), "Warren's count by steps", FORMULA);
    }

    /** For a feedforward net, where a layer depends only on the weights up to it. */
    private static CountBound ofLayers(Wiring wiring, List<Integer> order) {
        int[] depth = new int[wiring.units()];
        long[] tests = new long[depth.length + 1];
        long[] weights = new long[depth.length + 1];
        for (int index : order) {
            RecurrentNet.Unit unit = wiring.unit(index);
            depth[index] = 1
                    + wiring.unitsRead(index).map(source -> depth[source]).max().orElse(0);
            tests[depth[index]] += breaks(unit.gate()).orElseThrow();
            weights[depth[index]] += unit.weightCount() + (unit.bias() ? 1 : 0);
        }
        List<Stage> stages = new ArrayList<>();
        int layers = depth[wiring.net().output()];
        long variables = 0;
        for (int layer = 1; layer <= layers; layer++) {
            variables += weights[layer];
            stages.add(new Stage(tests[layer], variables, layer));
        }
        stages.add(new Stage(1, variables + (wiring.net().hasCut() ? 1 : 0), layers));
        return new CountBound(CountBound.product(stages), "Warren's count by layers", FORMULA);
    }
}
