package shatter.search.orbit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import shatter.proof.Symmetry;

/**
 * Finds generators of the linear maps that permute a set's signed walls. A signed wall's colour is a hash of its inner product
 * with itself and with the base points chosen so far. A symmetry must take the next base point to a wall of the same colour,
 * and once the base is a basis the colours settle the whole map. The stabilizers are found from the last up, so that a wall
 * which the known generators already reach is never tried.
 */
final class SymmetryFinder {
    /** Multiplications. Past this many, the generators found so far have to do. */
    private static final long BUDGET = 100_000_000;

    private final Fingerprints walls;
    private final int rank;
    private final int[] base;

    /** By the number of base points chosen, and then by signed wall. */
    private final long[][] colours;

    /** A forest of the orbits on signed walls, under the generators so far. */
    private final int[] parents;

    private final List<Symmetry.Generator> generators = new ArrayList<>();
    private long budget = BUDGET;

    private SymmetryFinder(Fingerprints walls) {
        this.walls = walls;
        rank = walls.rank();
        base = new int[rank];
        colours = new long[rank + 1][];
        parents = IntStream.range(0, 2 * walls.walls()).toArray();
    }

    /** Empty if it finds fewer symmetries than wanted. */
    static Optional<Symmetry> find(Fingerprints walls, double wanted) {
        SymmetryFinder finder = new SymmetryFinder(walls);
        if (finder.chooseBase() < wanted || finder.findGenerators() < wanted) {
            return Optional.empty();
        }
        return Optional.of(new Symmetry(finder.leaders(finder.base), finder.generators));
    }

    /** Takes the rarest colour each time, which keeps the checker's orbits short. Returns a bound on the group's order. */
    private double chooseBase() {
        long[][] rests =
                IntStream.range(0, walls.walls()).mapToObj(walls::vector).toArray(long[][]::new);
        colours[0] = IntStream.range(0, parents.length)
                .mapToLong(signed -> mix(walls.square(signed / 2)))
                .toArray();
        double bound = 1;
        for (int level = 0; level < rank; level++) {
            Map<Long, Integer> counts = new HashMap<>();
            Arrays.stream(colours[level]).forEach(colour -> counts.merge(colour, 1, Integer::sum));
            int fewest = Integer.MAX_VALUE;
            for (int wall = 0; wall < rests.length; wall++) {
                int count = counts.getOrDefault(colours[level][2 * wall], 0);
                if (count < fewest && Fingerprints.dot(rests[wall], rests[wall]) != 0) {
                    fewest = count;
                    base[level] = 2 * wall;
                }
            }
            bound *= fewest;
            Arrays.stream(rests).forEach(new Fingerprints.Axis(rests[base[level] / 2])::takeFrom);
            colours[level + 1] = refined(colours[level], base[level]);
        }
        return bound;
    }

    /** Returns the order of the group that it found. */
    private double findGenerators() {
        double order = 1;
        for (int level = rank - 1; level >= 0; level--) {
            List<Integer> failed = new ArrayList<>();
            int point = base[level];
            for (int target = 0; target < parents.length; target++) {
                int orbit = root(target);
                if (colours[level][target] == colours[level][point]
                        && orbit != root(point)
                        && failed.stream().noneMatch(other -> root(other) == orbit)
                        && !extend(base.clone(), level, target, colours[level])) {
                    failed.add(target);
                }
            }
            order *= IntStream.range(0, parents.length)
                    .filter(signed -> root(signed) == root(point))
                    .count();
        }
        return order;
    }

    /** Looks for a symmetry that takes the earlier base points to these images, and this level's to the target. */
    private boolean extend(int[] images, int level, int target, long[] before) {
        budget -= (long) walls.walls() * (rank + 8);
        if (budget < 0) {
            return false;
        }
        images[level] = target;
        long[] after = refined(before, target);
        if (Arrays.stream(after).sum() != Arrays.stream(colours[level + 1]).sum()) {
            return false;
        }
        if (level + 1 == rank) {
            accept(images, after);
            return true;
        }
        for (int next = 0; next < after.length; next++) {
            if (after[next] == colours[level + 1][base[level + 1]] && extend(images, level + 1, next, after)) {
                return true;
            }
        }
        return false;
    }

    private void accept(int[] images, long[] moved) {
        Map<Long, Integer> byColour = new HashMap<>();
        for (int signed = 0; signed < moved.length; signed++) {
            byColour.put(moved[signed], signed);
        }
        for (int signed = 0; signed < moved.length; signed++) {
            int joined = root(byColour.getOrDefault(colours[rank][signed], signed));
            parents[root(signed)] = joined;
        }
        generators.add(new Symmetry.Generator(
                leaders(images),
                Arrays.stream(images)
                        .mapToObj(signed -> signed % 2 == 0 ? "+" : "-")
                        .collect(Collectors.joining())));
    }

    private List<Integer> leaders(int[] signedWalls) {
        return Arrays.stream(signedWalls)
                .mapToObj(signed -> walls.leaders.get(signed / 2))
                .toList();
    }

    private long[] refined(long[] before, int chosen) {
        long[] after = new long[before.length];
        long[] products = walls.products(chosen / 2);
        for (int wall = 0; wall < walls.walls(); wall++) {
            int same = 2 * wall + chosen % 2;
            after[same] = mix(before[same] + products[wall]);
            after[same ^ 1] = mix(before[same ^ 1] + (Fingerprints.PRIME - products[wall]) % Fingerprints.PRIME);
        }
        return after;
    }

    private int root(int signed) {
        int root = signed;
        while (parents[root] != root) {
            parents[root] = parents[parents[root]];
            root = parents[root];
        }
        return root;
    }

    static long mix(long value) {
        long mixed = (value + 1) * 0x9e3779b97f4a7c15L;
        mixed = (mixed ^ mixed >>> 32) * 0xd6e8feb86659fd93L;
        return mixed ^ mixed >>> 29;
    }
}
