package shatter.construct.schmitt;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import shatter.construct.Recipe;
import shatter.fact.circuit.Family;
import shatter.model.Block;
import shatter.model.Model;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;

/** Lays out a witness from its first slot to its last, as fixed numbers and blocks. */
final class Slots {
    private final List<Rational> base = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();

    Slots fixed(Rational... numbers) {
        base.addAll(List.of(numbers));
        return this;
    }

    Slots block(List<Integer> reads, int width, Function<Labeling, List<Rational>> values) {
        blocks.add(new Block(reads, Block.run(base.size(), width), values));
        base.addAll(Collections.nCopies(width, Rational.ZERO));
        return this;
    }

    /** A number of the size 2^twos, which is positive if the point has label 1 and negative otherwise. */
    Slots signed(int point, long twos) {
        return block(
                List.of(point),
                1,
                labels -> List.of(UnitConstruction.sign(labels.get(0)).shift(twos)));
    }

    Recipe recipe(Model model, Points points) {
        return new Recipe(model, points, new Family.Blocked(new Witness(base), blocks));
    }
}
