package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Recipe;
import shatter.model.Block;
import shatter.model.MonomialSum;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * 2nk + 1 points, by letting an exponent carry two labels. Its size decides a positive point, as in the {@link Fan}. Its
 * parity decides a point with that coordinate negative, where the unit is huge either way. The proof is in
 * docs/theorems.md.
 */
@AutoService(Construction.class)
public final class SignedNeuron extends UnitConstruction {
    public SignedNeuron() {
        super("signed-neuron", "beyond Schmitt Theorem 4");
    }

    @Override
    Recipe build(int n, int k, Arguments arguments) {
        requireSize(2L * n * k + 1, n);
        if (n == 1) {
            return onLine(k);
        }
        Fan fan = new Fan(n, k, 3, 7);
        List<List<BigInteger>> logs = fan.place(unit -> Lists.concat(
                fan.axes(unit),
                Collections.nCopies(n, Lists.of(n, j -> fan.stride(unit, j).shiftLeft(1)))));
        Points points = Points.of(
                logs.size(),
                n,
                (i, j) -> sign(i % (2 * n) != n + j).shift(logs.get(i).get(j)));
        UnitRecipe term = (unit, fires, sign) -> fan.term(unit, sign, j -> {
            boolean even = fan.base(unit, j) % 2 == 0;
            return (fires.test(j) ? 2 : 0) + (even == fires.test(n + j) ? 0 : 1);
        });
        return addUnits(new Slots(), k, 2 * n, n + 1, term)
                .recipe(MonomialSum.neuron(k).withDegree(7L * k + 3L * n), points);
    }

    /** The points 1 and plus or minus 16^i. There term i has the size 2^(4i^2 - 2i), with either exponent, and leads. */
    private static Recipe onLine(int k) {
        Points points =
                Points.of(2 * k + 1, 1, (i, j) -> sign(i == 0 || i % 2 == 1).shift(4L * ((i + 1) / 2)));
        Slots witness = new Slots().signed(0, 0);
        for (int i : Block.run(1, k)) {
            witness.block(Block.run(2 * i - 1, 2), 2, labels -> {
                long exponent = 2L * i - (labels.get(0) == labels.get(1) ? 0 : 1);
                return List.of(sign(labels.get(0)).shift(i * (4L * i - 2 - 4 * exponent)), Rational.of(exponent));
            });
        }
        return witness.recipe(MonomialSum.neuron(k).withDegree(2L * k), points);
    }
}
