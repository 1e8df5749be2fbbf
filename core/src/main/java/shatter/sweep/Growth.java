package shatter.sweep;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.hipparchus.util.CombinatoricsUtils;
import shatter.Internal;
import shatter.construct.Integers;
import shatter.model.Problem;

/** The growth function on given points: the most labelings that any subset of a size has. */
@Internal
public final class Growth {
    private static final long LABELINGS = 3_000_000;
    private static final int SUBSETS = 20_000;
    private static final int DRAWS = 30;
    /** About how many labelings of a quick solver cost as much as one of a slow one. */
    private static final int SLOW = 1000;

    private Growth() {}

    /**
     * The value, if the budget settles it: all subsets were counted, or one reached the bound.
     *
     * @param bound a number that no subset of this size can exceed
     */
    public static OptionalLong at(Problem problem, int size, BigInteger bound, Budget budget, BooleanSupplier stop) {
        long left = LABELINGS * budget.effort();
        boolean all =
                Integers.binomial(problem.size(), size).compareTo(BigInteger.valueOf((long) SUBSETS * budget.effort()))
                        <= 0;
        if (bound.min(BigInteger.ONE.shiftLeft(size)).compareTo(BigInteger.valueOf(16 * left)) > 0) {
            return OptionalLong.empty();
        }
        long most = 0;
        for (Iterator<List<Integer>> subsets = subsets(problem.size(), size, all); subsets.hasNext(); ) {
            if (left <= 0) {
                return OptionalLong.empty();
            }
            Census census = Census.ofAll(problem, subsets.next(), budget, stop);
            most = Math.max(most, census.realized());
            if (bound.equals(BigInteger.valueOf(most))) {
                return OptionalLong.of(most);
            }
            if (!census.isComplete()) {
                return OptionalLong.empty();
            }
            left -= census.realized() * (census.isQuick() ? 1 : SLOW);
        }
        return all ? OptionalLong.of(most) : OptionalLong.empty();
    }

    private static Iterator<List<Integer>> subsets(int points, int size, boolean all) {
        if (all) {
            Iterator<int[]> each = CombinatoricsUtils.combinationsIterator(points, size);
            return Stream.generate(() -> Arrays.stream(each.next()).boxed().toList())
                    .limit(Integers.binomial(points, size).longValueExact())
                    .iterator();
        }
        Random random = new Random(size);
        return Stream.generate(() -> random.ints(0, points)
                        .distinct()
                        .limit(size)
                        .sorted()
                        .boxed()
                        .toList())
                .limit(DRAWS)
                .iterator();
    }
}
