package shatter.construct.schmitt;

import com.google.auto.service.AutoService;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.hipparchus.util.CombinatoricsUtils;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Integers;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.Theorem;
import shatter.model.Block;
import shatter.model.MonotoneDnf;
import shatter.number.Binomial;
import shatter.number.Rational;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * Littlestone's bound for k terms of l variables. The variables form m groups of 2^r, and each term gets its own set of l
 * groups. From each it takes the variable whose number spells r labels. The point for one of those bits is 0 outside the
 * term's groups, 1 in its other groups, and in this group 1 where the variable's number has that bit.
 */
@AutoService(Construction.class)
public final class LittlestoneDnf extends Theorem {
    private static final List<Parameter> SIZES = List.of(
            Parameter.integer("n", "variables"),
            Parameter.integer("m", "groups of variables, at most n/2"),
            Parameter.integer("l", "variables in a term, at most m"),
            Parameter.integer("k", "terms, at most C(m, l)"));

    public LittlestoneDnf() {
        super("monotone-dnf", "Littlestone, quoted by Schmitt", SIZES);
    }

    @Override
    public Recipe build(Arguments arguments) {
        int n = arguments.integer("n", 2, 4096);
        int m = arguments.integer("m", 1, n / 2);
        int l = arguments.integer("l", 1, m);
        int k = arguments.integer(
                "k", 1, Binomial.of(m, l).min(BigInteger.valueOf(1_000_000 / n)).intValue());
        int r = Integers.floorLog2(n / m);
        Recipe.requireSize((long) l * k * r, n);
        List<List<Rational>> points = new ArrayList<>();
        Slots witness = new Slots();
        Iterator<int[]> subsets = CombinatoricsUtils.combinationsIterator(m, l);
        for (int term = 0; term < k; term++) {
            List<Integer> groups = Arrays.stream(subsets.next()).boxed().toList();
            Function<Labeling, List<Rational>> variables = labels -> Lists.of(n, v -> {
                int place = groups.indexOf(v >> r);
                return bit(place >= 0
                        && IntStream.range(0, r).allMatch(b -> labels.get(place * r + b) == ((v >> b & 1) != 0)));
            });
            witness.block(Block.run(points.size(), l * r), n, variables);
            for (int group : groups) {
                for (int b : Positions.upTo(r)) {
                    points.add(Lists.of(n, v -> bit(v >> r == group ? (v >> b & 1) != 0 : groups.contains(v >> r))));
                }
            }
        }
        return witness.recipe(new MonotoneDnf(k, OptionalInt.of(l)), new Points(points));
    }

    private static Rational bit(boolean set) {
        return set ? Rational.ONE : Rational.ZERO;
    }
}
