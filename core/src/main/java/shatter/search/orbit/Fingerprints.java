package shatter.search.orbit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import shatter.Lists;
import shatter.check.linear.FeatureRows;
import shatter.check.symmetry.Arrangement;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.space.Points;
import shatter.space.Positions;

/**
 * A set's walls modulo a prime, with the inner product that every symmetry keeps: u·G⁻¹v, where G sums the outer products of
 * the walls' vectors. It is the same in any coordinates, and so it is taken in those where G is diagonal. Its cost does not grow with
 * the length of the numbers, and a set of too high a rank is given up after a few rows.
 */
final class Fingerprints {
    static final long PRIME = 2_147_483_587;

    /** A direction, and the inverse of its product with itself. */
    static final class Axis {
        private final long[] vector;
        private final long inverse;

        Axis(long[] vector) {
            this.vector = vector.clone();
            this.inverse = inverse(dot(vector, vector));
        }

        /** Takes a vector's part along it out of that vector, and returns how much that was. */
        long takeFrom(long[] rest) {
            long share = dot(rest, vector) * inverse % PRIME;
            for (int k = 0; k < rest.length; k++) {
                rest[k] = (rest[k] + (PRIME - share) * vector[k]) % PRIME;
            }
            return share;
        }
    }

    final int rows;

    /** By wall, the row that is its vector. */
    final List<Integer> leaders;

    /** One for each coordinate, with an entry for each wall. */
    private final List<Axis> axes = new ArrayList<>();

    private Fingerprints(List<long[]> coordinates, int rank, List<Integer> leaders) {
        this.rows = coordinates.size();
        this.leaders = leaders;
        for (int k : Positions.upTo(rank)) {
            express(leaders.stream().mapToLong(row -> coordinates.get(row)[k]).toArray(), axes);
        }
    }

    /** Empty if the rank is past the checker's limit, or a row is zero. An unlucky prime gives symmetries that fail their check. */
    static Optional<Fingerprints> of(Lifted model, Points points) {
        FeatureRows features = new FeatureRows(model, points);
        List<Axis> axes = new ArrayList<>();
        List<long[]> rows = new ArrayList<>();
        Map<List<Long>, Integer> longest = new LinkedHashMap<>();
        Comparator<Integer> byLength =
                Comparator.comparing(row -> Collections.max(Lists.map(features.exact(row), Rational::abs)));
        for (int row = 0; row < features.size(); row++) {
            long scale = inverse(residue(features.scale(row).numerator()));
            long[] coordinates = express(
                    features.whole(row).stream()
                            .mapToLong(x -> residue(x) * scale % PRIME)
                            .toArray(),
                    axes);
            long unit = inverse(
                    Arrays.stream(coordinates).filter(x -> x != 0).findFirst().orElse(0));
            if (unit == 0 || axes.size() > Arrangement.MAX_RANK) {
                return Optional.empty();
            }
            rows.add(coordinates);
            List<Long> direction = Lists.of(coordinates.length, k -> coordinates[k] * unit % PRIME);
            longest.merge(direction, row, BinaryOperator.maxBy(byLength));
        }
        return Optional.of(new Fingerprints(rows, axes.size(), List.copyOf(longest.values())))
                .filter(found -> found.rank() == axes.size());
    }

    /** A step of Gram-Schmidt: the vector's coordinates on the axes, which what is left of it joins. */
    private static long[] express(long[] vector, List<Axis> axes) {
        long[] coordinates = new long[Arrangement.MAX_RANK + 1];
        for (int k = 0; k < axes.size(); k++) {
            coordinates[k] = axes.get(k).takeFrom(vector);
        }
        if (dot(vector, vector) != 0) {
            coordinates[axes.size()] = 1;
            axes.add(new Axis(vector));
        }
        return coordinates;
    }

    int walls() {
        return leaders.size();
    }

    int rank() {
        return axes.size();
    }

    long[] vector(int wall) {
        return axes.stream().mapToLong(axis -> axis.vector[wall]).toArray();
    }

    /** Those of one wall with each. */
    long[] products(int wall) {
        long[] products = new long[walls()];
        for (Axis axis : axes) {
            long factor = axis.vector[wall] * axis.inverse % PRIME;
            Arrays.setAll(products, other -> (products[other] + factor * axis.vector[other]) % PRIME);
        }
        return products;
    }

    /** That of a wall with itself. */
    long square(int wall) {
        return axes.stream()
                        .mapToLong(axis -> axis.vector[wall] * axis.inverse % PRIME * axis.vector[wall] % PRIME)
                        .sum()
                % PRIME;
    }

    static long dot(long[] left, long[] right) {
        long sum = 0;
        for (int k = 0; k < left.length; k++) {
            sum += left[k] * right[k] % PRIME;
        }
        return sum % PRIME;
    }

    private static long residue(BigInteger number) {
        return number.mod(BigInteger.valueOf(PRIME)).longValue();
    }

    /** Zero gives zero. */
    private static long inverse(long value) {
        return value == 0
                ? 0
                : BigInteger.valueOf(value)
                        .modInverse(BigInteger.valueOf(PRIME))
                        .longValue();
    }
}
