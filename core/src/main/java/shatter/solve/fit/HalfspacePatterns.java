package shatter.solve.fit;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The labelings that half-spaces give to some points in up to three dimensions. Each comes from a plane through as many points
 * as there are dimensions, tilted to put those on either side. Planes through more points are passed over, which may lose a
 * pattern but makes none up.
 */
final class HalfspacePatterns {
    static final int MAX_DIMENSION = 3;

    /** One of each pattern and its complement, in ascending order: the one without the last point. */
    final int[] halves;

    final int all;

    HalfspacePatterns(LatticePoints lattice) {
        all = lattice.all();
        IntStream.Builder found = IntStream.builder().add(0);
        int rank = Math.min(lattice.dimension(), lattice.size() - 1);
        // The next larger number with as many bits set, by Gosper's trick.
        for (int through = (1 << rank) - 1; through > 0 && through <= all; ) {
            int above = above(lattice, through);
            if (above >= 0) {
                found.add(half(above));
                for (int tilted = through; tilted != 0; tilted = (tilted - 1) & through) {
                    found.add(half(above | tilted));
                }
            }
            int ripple = through + Integer.lowestOneBit(through);
            through = ripple | ((through ^ ripple) >> 2 >> Integer.numberOfTrailingZeros(through));
        }
        int[] sorted = found.build().sorted().toArray();
        int distinct = 1;
        for (int pattern : sorted) {
            if (pattern != sorted[distinct - 1]) {
                sorted[distinct++] = pattern;
            }
        }
        halves = Arrays.copyOf(sorted, distinct);
    }

    /** The points on one side of the plane through some, or -1 if another lies on it. Few points use few coordinates. */
    private static int above(LatticePoints lattice, int through) {
        int rank = Integer.bitCount(through);
        int base = Integer.numberOfTrailingZeros(through);
        long[][] edges = {{0, 1, 0}, {0, 0, 1}};
        int rest = through & (through - 1);
        for (int k = 0; rest != 0; k++, rest &= rest - 1) {
            for (int j = 0; j < rank; j++) {
                edges[k][j] = (long) lattice.get(Integer.numberOfTrailingZeros(rest), j) - lattice.get(base, j);
            }
        }
        long[] normal = new long[rank];
        for (int j = 0; j < rank; j++) {
            normal[j] = edges[0][(j + 1) % 3] * edges[1][(j + 2) % 3] - edges[0][(j + 2) % 3] * edges[1][(j + 1) % 3];
        }
        int above = 0;
        for (int others = lattice.all() & ~through; others != 0; others &= others - 1) {
            int point = Integer.numberOfTrailingZeros(others);
            long side = 0;
            for (int j = 0; j < rank; j++) {
                side += normal[j] * (lattice.get(point, j) - lattice.get(base, j));
            }
            if (side == 0) {
                return -1;
            }
            above |= side > 0 ? 1 << point : 0;
        }
        return above;
    }

    private int half(int pattern) {
        return Math.min(pattern, pattern ^ all);
    }

    boolean has(int pattern) {
        return pattern <= all && Arrays.binarySearch(halves, half(pattern)) >= 0;
    }

    /** A pattern that differs from this one, or from its complement, on the fewest points. */
    int nearest(int pattern) {
        if (has(pattern)) {
            return pattern;
        }
        int best = 0;
        int least = Integer.MAX_VALUE;
        for (int half : halves) {
            int distance = Math.min(Integer.bitCount(half ^ pattern), Integer.bitCount(half ^ pattern ^ all));
            if (distance < least) {
                least = distance;
                best = half;
            }
        }
        return best;
    }
}
