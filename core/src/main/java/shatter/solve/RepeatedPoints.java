package shatter.solve;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.leaves.Prefix;
import shatter.number.Rational;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.space.Points;

/** Refutes a prefix that gives one point two labels, and passes the rest on. */
public final class RepeatedPoints implements Solver {
    private final Solver solver;
    /** Per point: the first with the same coordinates. */
    private final int[] first;
    /** The points that are not their own first, the last first. */
    private final int[] repeats;

    public RepeatedPoints(Points points, Solver solver) {
        this.solver = solver;
        Map<List<Rational>, Integer> seen = new HashMap<>();
        first = IntStream.range(0, points.size())
                .map(i -> seen.computeIfAbsent(points.get(i), key -> i))
                .toArray();
        repeats = IntStream.iterate(first.length - 1, i -> i > 0, i -> i - 1)
                .filter(i -> first[i] != i)
                .toArray();
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        for (int point : repeats) {
            if (point < prefix.depth() && prefix.get(point) != prefix.get(first[point])) {
                return new Refutation.Obstacle(List.of(first[point], point));
            }
        }
        return solver.propose(prefix, level);
    }

    @Override
    public Proposal propose(Prefix prefix, int level, int[] telling) {
        // The earlier labels were realized together, so only the last can clash.
        int last = prefix.depth() - 1;
        return prefix.get(last) != prefix.get(first[last])
                ? new Refutation.Obstacle(List.of(first[last], last))
                : solver.propose(prefix, level, telling);
    }

    @Override
    public Stream<Proposal> simpler(Proposal witness) {
        return solver.simpler(witness);
    }

    @Override
    public Refutation shorten(Prefix prefix, Refutation refutation) {
        return solver.shorten(prefix, refutation);
    }

    @Override
    public boolean mayGiveUp() {
        return solver.mayGiveUp();
    }

    @Override
    public boolean isQuick() {
        return solver.isQuick();
    }

    @Override
    public int memoryHeight() {
        return solver.memoryHeight();
    }

    @Override
    public void requireRoom() {
        solver.requireRoom();
    }
}
