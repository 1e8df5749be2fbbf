package shatter.solve.order;

import java.util.Arrays;
import java.util.stream.IntStream;
import shatter.leaves.Prefix;
import shatter.proof.Proposal;
import shatter.solve.Solver;

/** A solver that takes any list of the prefix's points, so that it can leave out those whose labels follow from others. */
abstract class OrderSolver implements Solver {
    abstract Proposal among(Prefix prefix, int[] chosen);

    @Override
    public final Proposal propose(Prefix prefix, int level) {
        return among(prefix, IntStream.range(0, prefix.depth()).toArray());
    }

    @Override
    public final Proposal propose(Prefix prefix, int level, int[] telling) {
        int[] chosen = Arrays.copyOf(telling, telling.length + 1);
        chosen[telling.length] = prefix.depth() - 1;
        return among(prefix, chosen);
    }

    @Override
    public final boolean isQuick() {
        return true;
    }
}
