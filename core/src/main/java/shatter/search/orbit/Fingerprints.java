package shatter.search.orbit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.check.linear.FeatureRows;
import shatter.check.symmetry.Arrangement;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * A set's walls modulo a prime, with the inner product that every symmetry keeps: u·G⁻¹v, where G sums the outer products of
 * the walls' vectors. It is the same in any coordinates. Its cost does not grow with the length of the numbers, and a set of
 * too high a rank is given up after a few rows.
 */
final class Fingerprints {
    static final long PRIME = 2_147_483_587;

    /** By wall: the row that is its vector, that vector in some basis, and G⁻¹ times it. */
    private final int[] leaders;

    private final long[][] vectors;
    private final long[][] duals;

    private final int rows;

    private Fingerprints(int rows, int[] leaders, long[][] vectors, long[][] duals) {
        this.rows = rows;
        this.leaders = leaders;
        this.vectors = vectors;
        this.duals = duals;
    }

    /** Empty if the rank is past the checker's limit, a row is zero, or the prime is unlucky. */
    static Optional<Fingerprints> of(Lifted model, Points points) {
        FeatureRows features = new FeatureRows(model, points);
        List<long[]> rows = coordinates(features);
        Map<List<Long>, Integer> longest = new LinkedHashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            int first = firstNonzero(rows.get(row));
            if (first < 0) {
                return Optional.empty();
            }
            long[] direction = scaled(rows.get(row), inverse(rows.get(row)[first]));
            longest.merge(
                    Arrays.stream(direction).boxed().toList(),
                    row,
                    (old, next) ->
                            length(features.exact(next)).compareTo(length(features.exact(old))) > 0 ? next : old);
        }
        if (longest.isEmpty()) {
            return Optional.empty();
        }
        int[] leaders = longest.values().stream().mapToInt(Integer::intValue).toArray();
        long[][] vectors = Arrays.stream(leaders).mapToObj(rows::get).toArray(long[][]::new);
        return duals(vectors).map(duals -> new Fingerprints(rows.size(), leaders, vectors, duals));
    }

    private static Rational length(List<Rational> row) {
        return row.stream()
                .filter(x -> x.signum() != 0)
                .findFirst()
                .orElseThrow()
                .abs();
    }

    /** Each row in the basis that elimination meets, or no rows if that is too large. */
    private static List<long[]> coordinates(FeatureRows features) {
        Map<BigInteger, Long> inverses = new HashMap<>();
        BigInteger prime = BigInteger.valueOf(PRIME);
        List<long[]> echelon = new ArrayList<>();
        int[] pivots = new int[Arrangement.MAX_RANK];
        List<long[]> rows = new ArrayList<>();
        for (int row = 0; row < features.size(); row++) {
            long[] rest = features.exact(row).stream()
                    .mapToLong(x -> x.numerator().mod(prime).longValue()
                            * inverses.computeIfAbsent(
                                    x.denominator(), d -> inverse(d.mod(prime).longValue()))
                            % PRIME)
                    .toArray();
            long[] coordinates = new long[Arrangement.MAX_RANK];
            for (int k = 0; k < echelon.size(); k++) {
                coordinates[k] = rest[pivots[k]];
                subtract(rest, coordinates[k], echelon.get(k));
            }
            int pivot = firstNonzero(rest);
            if (pivot >= 0) {
                if (echelon.size() == Arrangement.MAX_RANK) {
                    return List.of();
                }
                pivots[echelon.size()] = pivot;
                coordinates[echelon.size()] = rest[pivot];
                echelon.add(scaled(rest, inverse(rest[pivot])));
            }
            rows.add(coordinates);
        }
        return rows.stream().map(row -> Arrays.copyOf(row, echelon.size())).toList();
    }

    private static Optional<long[][]> duals(long[][] vectors) {
        int rank = vectors[0].length;
        // Row k is that of -G, followed by that of the identity.
        long[][] system = new long[rank][2 * rank];
        for (int k = 0; k < rank; k++) {
            system[k][rank + k] = 1;
            for (long[] vector : vectors) {
                subtract(system[k], vector[k], vector);
            }
        }
        // G is positive definite over the rationals, so a pivot vanishes only by the prime's chance.
        for (int k = 0; k < rank; k++) {
            if (system[k][k] == 0) {
                return Optional.empty();
            }
            system[k] = scaled(system[k], inverse(system[k][k]));
            for (int other = 0; other < rank; other++) {
                subtract(system[other], other == k ? 0 : system[other][k], system[k]);
            }
        }
        long[][] duals = new long[vectors.length][rank];
        for (int k = 0; k < rank; k++) {
            long[] inverse = Arrays.copyOfRange(system[k], rank, 2 * rank);
            for (int wall = 0; wall < vectors.length; wall++) {
                subtract(duals[wall], vectors[wall][k], inverse);
            }
        }
        return Optional.of(duals);
    }

    int rows() {
        return rows;
    }

    int walls() {
        return leaders.length;
    }

    int rank() {
        return vectors[0].length;
    }

    int leader(int wall) {
        return leaders[wall];
    }

    long[] vector(int wall) {
        return vectors[wall].clone();
    }

    long product(int wall, int other) {
        long sum = 0;
        for (int k = 0; k < vectors[wall].length; k++) {
            sum += vectors[wall][k] * duals[other][k] % PRIME;
        }
        return sum % PRIME;
    }

    static int firstNonzero(long[] vector) {
        for (int k = 0; k < vector.length; k++) {
            if (vector[k] != 0) {
                return k;
            }
        }
        return -1;
    }

    static void subtract(long[] from, long factor, long[] vector) {
        for (int k = 0; k < vector.length && factor != 0; k++) {
            from[k] = (from[k] + (PRIME - factor) * vector[k]) % PRIME;
        }
    }

    static long[] scaled(long[] vector, long factor) {
        return Arrays.stream(vector).map(x -> x * factor % PRIME).toArray();
    }

    /** By Fermat's theorem. Zero gives zero. */
    static long inverse(long value) {
        long result = 1;
        long square = value;
        for (long exponent = PRIME - 2; exponent > 0; exponent >>= 1) {
            result = (exponent & 1) == 0 ? result : result * square % PRIME;
            square = square * square % PRIME;
        }
        return result;
    }
}
