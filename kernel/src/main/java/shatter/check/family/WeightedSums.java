package shatter.check.family;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.number.Rational;
import shatter.number.Span;
import shatter.number.Unclear;
import shatter.proof.FamilyProof;
import shatter.space.Positions;

/**
 * The form of a lifted family's sum at a point, by plain dot products in doubles. It is the form that {@link Forms} would
 * find, a hundred times sooner.
 *
 * <p>Soundness: every number is 0 or has a size between 2^-400 and 2^400, so no product underflows or overflows, and each is
 * within a relative 2^-52 of its double. A dot product of n terms is then within (n + 5) 2^-53 of the sum of the terms' sizes,
 * to first order. Four times that covers the higher orders, and the rounding of the bound itself, for any n that is an int.
 */
final class WeightedSums {
    private static final int MAX_EXPONENT = 400;

    /** The nonzero numbers of a row, and the features that they weigh. */
    @SuppressWarnings("ArrayRecordComponent") // Private, never compared, and read in the innermost loop.
    private record Row(int[] slots, double[] numbers) {
        static Row of(List<Integer> slots, List<Rational> numbers) {
            int[] kept = IntStream.range(0, slots.size())
                    .filter(i -> numbers.get(i).signum() != 0)
                    .toArray();
            return new Row(
                    Arrays.stream(kept).map(slots::get).toArray(),
                    Arrays.stream(kept).mapToDouble(i -> near(numbers.get(i))).toArray());
        }

        Span dot(double[] features) {
            double sum = 0;
            double size = 0;
            for (int i = 0; i < slots.length; i++) {
                double term = numbers[i] * features[slots[i]];
                sum += term;
                size += Math.abs(term);
            }
            double error = size * (slots.length + 5.0) * 0x1p-51;
            return new Span(sum - error, sum + error);
        }
    }

    private final Row base;
    private final List<List<Row>> blocks;
    private final BitSet used = new BitSet();

    /** @throws Unclear if a number is too large or too small */
    WeightedSums(FamilyProof family) {
        List<Rational> weights = family.base().parameters();
        base = Row.of(Positions.upTo(weights.size()), weights);
        blocks = Lists.map(family.blocks(), block -> Lists.map(block.rows(), row -> Row.of(block.slots(), row)));
        Arrays.stream(base.slots).forEach(used::set);
        blocks.forEach(rows -> rows.forEach(row -> Arrays.stream(row.slots).forEach(used::set)));
    }

    private static double near(Rational number) {
        double near = number.approximate();
        if (number.signum() != 0 && Math.abs(Math.getExponent(near)) >= MAX_EXPONENT) {
            throw new Unclear("a number is too large or too small for doubles");
        }
        return near;
    }

    Form<Span> at(List<Rational> features) {
        double[] near = new double[features.size()];
        used.stream().forEach(slot -> near[slot] = near(features.get(slot)));
        return new Form<>(
                base.dot(near),
                Lists.of(blocks.size(), b -> new Form.Table<>(b, Lists.map(blocks.get(b), row -> row.dot(near)))));
    }
}
