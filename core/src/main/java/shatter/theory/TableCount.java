package shatter.theory;

import java.util.function.LongFunction;
import shatter.Lists;
import shatter.bound.CountBound;
import shatter.bound.Overcount;
import shatter.bound.Patterns;

/**
 * Counts the labelings of any net of threshold units, recurrent or not, unit by unit.
 *
 * <p>A unit that reads a other units is only ever shown one of 2^a rows of their states, beside the inputs of one step of
 * one point. Its pattern on that table of cases fixes what it does. A real initial state adds an arbitrary number to its
 * readers' first sums, which makes one more dimension, and a case for each point. Or else count its pattern on the points
 * at each step apart, given the steps before. Either way the run is fixed, and a cut adds the two constant labelings.
 *
 * <p>A value of this record is one kind of unit.
 *
 * @param bits whether every coordinate is 0 or 1
 * @param units how many units it reads, and {@code inputs} how many inputs
 * @param free whether one of those units has a free initial state
 */
record TableCount(Wiring wiring, boolean bits, long units, long inputs, boolean bias, boolean free)
        implements LongFunction<Overcount> {
    static CountBound of(Wiring wiring, boolean bits) {
        LongFunction<Overcount> runs = CountBound.product(Lists.of(
                wiring.units(),
                index -> new TableCount(
                        wiring,
                        bits,
                        wiring.unitsRead(index).count(),
                        wiring.inputsRead(index),
                        wiring.unit(index).bias(),
                        wiring.readsInitialState(index))));
        return new CountBound(
                s -> runs.apply(s).plus(wiring.net().hasCut() ? 2 : 0),
                "Cover's count by units",
                "the product of the units' patterns on all that they can be shown");
    }

    /** The ways of one such unit. */
    @Override
    public Overcount apply(long size) {
        Overcount points = Overcount.of(size);
        Overcount two = Overcount.of(2);
        Overcount shown = points.times(wiring.length());
        if (bits || inputs == 0) {
            shown = shown.or(two.pow(inputs));
        }
        Overcount cases = two.pow(units).plus(free ? 1 : 0).times(shown);
        return Patterns.ofSpace(cases, units + inputs + (free ? 1 : 0), bias)
                .or(Patterns.ofSpace(points, units + inputs, bias).pow(wiring.steps()));
    }
}
