package shatter.search.orbit;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import shatter.check.symmetry.Arrangement;

/**
 * Looks for three walls whose vectors, signed as in a chamber, sum to a fourth's. On a lattice, such parallelograms bar most
 * walls, and each serves many chambers. Vectors are matched by a hash that is linear, so that a sum's hash is the sum of
 * hashes.
 */
final class ShortSums {
    /** Pairs to try for one wall, as a multiple of the number of walls. */
    private static final int PATIENCE = 8;

    private final Arrangement arrangement;
    private final long[] hashes;

    /** An open-addressed table from a hash to its signed wall, or to -1. */
    private final int[] table;

    ShortSums(Arrangement arrangement) {
        this.arrangement = arrangement;
        hashes = new long[2 * arrangement.walls()];
        table = new int[8 * Integer.highestOneBit(hashes.length)];
        Arrays.fill(table, -1);
        List<List<BigInteger>> vectors = arrangement.vectors();
        for (int signed = 0; signed < hashes.length; signed++) {
            for (int k = 0; k < arrangement.rank(); k++) {
                hashes[signed] +=
                        vectors.get(signed / 2).get(k).longValue() * SymmetryFinder.mix(k) * (signed % 2 == 0 ? 1 : -1);
            }
            table[slot(hashes[signed])] = signed;
        }
    }

    private int slot(long hash) {
        int slot = (int) (hash >>> 40) & (table.length - 1);
        while (table[slot] >= 0 && hashes[table[slot]] != hash) {
            slot = (slot + 1) & (table.length - 1);
        }
        return slot;
    }

    /** One chamber's walls, by how far a witness lies from them. The three margins add up to the fourth. */
    final class Around {
        private final int[] sides;
        private final double[] margins;
        private final int[] rising;

        Around(int[] sides, double[] margins) {
            this.sides = sides;
            this.margins = margins;
            // A positive double's bits sort as it does, and the lowest can carry the wall.
            long[] keys = new long[sides.length];
            Arrays.setAll(keys, wall -> (Double.doubleToRawLongBits(margins[wall]) & ~0xffffL) | wall);
            Arrays.sort(keys);
            rising = new int[sides.length];
            Arrays.setAll(rising, place -> (int) (keys[place] & 0xffff));
        }

        /** A dependency that bars this wall, by row. Its least margin is as large as can be, so that it serves nearby too. */
        Optional<SortedMap<Integer, BigInteger>> barring(int wall) {
            double total = margins[wall] * (1 + 1e-9);
            int least = -1;
            while (least + 1 < rising.length && 3 * margins[rising[least + 1]] <= total) {
                least++;
            }
            for (int tries = PATIENCE * sides.length; least >= 0 && tries > 0; least--) {
                int first = rising[least];
                long rest = hash(wall) - hash(first);
                for (int middle = least;
                        middle < rising.length && 2 * margins[rising[middle]] <= total - margins[first];
                        middle++) {
                    tries--;
                    int third = table[slot(rest - hash(rising[middle]))];
                    if (third >= 0 && third == signed(third / 2)) {
                        return dependency(wall, first, rising[middle], third / 2);
                    }
                }
            }
            return Optional.empty();
        }

        private int signed(int wall) {
            return sides[wall] > 0 ? 2 * wall : 2 * wall + 1;
        }

        private long hash(int wall) {
            return hashes[signed(wall)];
        }

        private Optional<SortedMap<Integer, BigInteger>> dependency(int wall, int... parts) {
            SortedMap<Integer, BigInteger> byRow = new TreeMap<>();
            for (int part : parts) {
                byRow.merge(arrangement.leader(part), BigInteger.valueOf(sides[part]), BigInteger::add);
            }
            byRow.put(arrangement.leader(wall), BigInteger.valueOf(-sides[wall]));
            return Optional.of(byRow).filter(arrangement::cancels);
        }
    }
}
