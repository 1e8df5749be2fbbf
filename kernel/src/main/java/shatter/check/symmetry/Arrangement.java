package shatter.check.symmetry;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import shatter.InputException;
import shatter.Lists;
import shatter.check.FalseClaim;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Symmetry;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * The walls in the space of weights. A row of a {@link Lifted} class is a point's feature vector, or a ball's demand on the
 * last weight, and its wall is where the weighted sum is zero. Rows that are multiples of one another share a wall, whose
 * vector is the longest of them. All vectors are written in a basis of rows, so that nothing further depends on the user's
 * coordinates. Signed walls are numbered 2w for the vector of wall w, and 2w + 1 for its negative.
 */
public final class Arrangement {
    public static final int MAX_RANK = 64;
    public static final int MAX_POINTS = 2000;

    /** A sum of {@link #MAX_RANK} products of this many bits fits a long. */
    private static final int LONG_PRODUCT_BITS = 56;

    private final int points;
    private final List<Integer> basis;
    private final List<List<BigInteger>> rows;

    /** By row, the signed wall whose vector points its way. */
    private final int[] signedWall;

    /** By wall, the row that is its vector. */
    private final int[] leaders;

    private final long[][] shortVectors;
    private final int bits;

    Arrangement(Problem problem, List<Integer> basis) {
        Lifted model =
                problem.model().lifted().orElseThrow(() -> new FalseClaim("orbits prove nothing for this class"));
        if (basis.isEmpty() || basis.size() > MAX_RANK || problem.size() > MAX_POINTS) {
            throw new InputException(
                    "a proof by orbits takes a basis of 1 to %d points, and %,d points in all", MAX_RANK, MAX_POINTS);
        }
        List<List<Rational>> features = model.rows(problem.points());
        this.points = problem.size();
        this.basis = basis;
        this.signedWall = new int[features.size()];
        basis.forEach(this::requireRow);
        List<List<BigInteger>> components =
                Lists.of(features.get(0).size(), j -> Wholes.of(Lists.map(features, row -> row.get(j))));
        this.rows = coordinates(basis, Wholes.transposed(components));
        this.leaders = gatherWalls();
        this.shortVectors = vectors().stream().map(Arrangement::longs).toArray(long[][]::new);
        this.bits = Collections.max(Lists.map(rows, Wholes::bits));
    }

    /**
     * By vector, its coordinates in a basis chosen among them. All are multiplied by one positive number that makes them whole. They are
     * found by lifting, and then checked.
     *
     * @throws FalseClaim if the chosen vectors are dependent, or do not span the others
     */
    static List<List<BigInteger>> coordinates(List<Integer> basis, List<List<BigInteger>> vectors) {
        List<List<BigInteger>> chosen = Lists.map(basis, vectors::get);
        Lifting lifting = Lifting.ofIndependent(chosen)
                .orElseThrow(() -> new FalseClaim("the points of the basis have dependent features"));
        List<Lifting.Combination> found = new ArrayList<>();
        for (List<BigInteger> vector : vectors) {
            Predicate<Lifting.Combination> holds =
                    each -> Wholes.sum(chosen, each.numerators()).equals(times(vector, each.denominator()));
            found.add(lifting.express(vector, Long.MAX_VALUE, holds)
                    .orElseThrow(() -> new FalseClaim("the basis does not span every point's features")));
        }
        BigInteger common = found.stream()
                .map(Lifting.Combination::denominator)
                .reduce(BigInteger.ONE, (a, b) -> a.divide(a.gcd(b)).multiply(b));
        return Lists.map(found, each -> times(each.numerators(), common.divide(each.denominator())));
    }

    private static List<BigInteger> times(List<BigInteger> vector, BigInteger factor) {
        return Lists.map(vector, factor::multiply);
    }

    private static long[] longs(List<BigInteger> vector) {
        return vector.stream().mapToLong(BigInteger::longValue).toArray();
    }

    private int[] gatherWalls() {
        Map<List<BigInteger>, List<Integer>> lines = new LinkedHashMap<>();
        // Of each row, the first entry that is not zero. Rows on one line are in the proportions of these.
        BigInteger[] leads = new BigInteger[rows.size()];
        for (int row : Positions.upTo(rows.size())) {
            leads[row] = rows.get(row).stream()
                    .filter(entry -> entry.signum() != 0)
                    .findFirst()
                    .orElseThrow(() -> new FalseClaim("every feature of point " + row + " is zero"));
            List<BigInteger> line = Wholes.reduced(times(rows.get(row), BigInteger.valueOf(leads[row].signum())));
            lines.computeIfAbsent(line, unseen -> new ArrayList<>()).add(row);
        }
        int[] longest = new int[lines.size()];
        int wall = 0;
        for (List<Integer> line : lines.values()) {
            longest[wall] = Collections.max(line, Comparator.comparing(row -> leads[row].abs()));
            for (int row : line) {
                signedWall[row] = 2 * wall + (leads[row].signum() == leads[longest[wall]].signum() ? 0 : 1);
            }
            wall++;
        }
        return longest;
    }

    private void requireRow(int row) {
        if (row >= signedWall.length) {
            throw new FalseClaim("there is no point " + row);
        }
    }

    public int rank() {
        return basis.size();
    }

    public int walls() {
        return leaders.length;
    }

    /** By wall. */
    public List<List<BigInteger>> vectors() {
        return Lists.of(walls(), wall -> rows.get(leaders[wall]));
    }

    /** The row that is this wall's vector. */
    public int leader(int wall) {
        return leaders[wall];
    }

    public int signedWall(int row) {
        return signedWall[row];
    }

    /** Whether there is a demand, so that only the chambers on its positive side are labelings. */
    public boolean isOriented() {
        return rows.size() > points;
    }

    /** The side of a row in a chamber, as 1 or -1. */
    public int side(int[] sides, int row) {
        return WallGroup.at(sides, signedWall[row]);
    }

    /** The sides of a chamber or of its negative, whichever is a labeling. */
    public int[] oriented(Chamber chamber) {
        int[] sides = chamber.sides(walls());
        return isOriented() && side(sides, points) < 0
                ? Arrays.stream(sides).map(side -> -side).toArray()
                : sides;
    }

    public Labeling labeling(int[] sides) {
        return Labeling.of(points, point -> side(sides, point) > 0);
    }

    /** By wall, the exact sign of the weighted sum that has these values on the basis. */
    public int[] sides(List<BigInteger> values) {
        long[] shortWeights = longs(values);
        boolean fitsLongs = bits + Wholes.bits(values) <= LONG_PRODUCT_BITS;
        int[] sides = new int[walls()];
        for (int wall = 0; wall < sides.length; wall++) {
            sides[wall] = fitsLongs
                    ? sign(shortVectors[wall], shortWeights)
                    : Wholes.dot(rows.get(leaders[wall]), values).signum();
        }
        return sides;
    }

    private static int sign(long[] vector, long[] weights) {
        long sum = 0;
        for (int k = 0; k < vector.length; k++) {
            sum += vector[k] * weights[k];
        }
        return Long.signum(sum);
    }

    /** Whether these multiples of rows sum to zero. */
    public boolean cancels(Map<Integer, BigInteger> multipliers) {
        BigInteger[] sum = new BigInteger[rank()];
        Arrays.fill(sum, BigInteger.ZERO);
        multipliers.forEach((row, multiplier) -> {
            requireRow(row);
            Arrays.setAll(sum, k -> sum[k].add(multiplier.multiply(rows.get(row).get(k))));
        });
        return Arrays.stream(sum).allMatch(BigInteger.ZERO::equals);
    }

    /** The signed walls of the basis. A linear map that fixes them is the identity. */
    int[] base() {
        return basis.stream().mapToInt(this::signedWall).toArray();
    }

    /**
     * For each generator and wall, the signed wall that the wall's vector is taken to.
     *
     * @throws FalseClaim unless each generator permutes the signed walls
     */
    List<int[]> permutations(List<Symmetry.Generator> generators) {
        // Coordinates carry a factor, and so an image carries it twice.
        BigInteger factor = rows.get(basis.get(0)).get(0);
        List<List<BigInteger>> vectors = vectors();
        Map<List<BigInteger>, Integer> byImage = new HashMap<>();
        for (int wall = 0; wall < walls(); wall++) {
            byImage.put(times(vectors.get(wall), factor), 2 * wall);
            byImage.put(times(vectors.get(wall), factor.negate()), 2 * wall + 1);
        }
        List<int[]> permutations = new ArrayList<>();
        for (Symmetry.Generator generator : generators) {
            generator.to().forEach(this::requireRow);
            List<List<BigInteger>> matrix = Wholes.transposed(Lists.of(rank(), k -> {
                int sign = generator.signs().charAt(k) == '+' ? 1 : -1;
                return times(rows.get(generator.to().get(k)), BigInteger.valueOf(sign));
            }));
            int[] permutation = new int[walls()];
            Set<Integer> reached = new HashSet<>();
            for (int wall : Positions.upTo(walls())) {
                Integer image = byImage.get(Lists.map(matrix, row -> Wholes.dot(vectors.get(wall), row)));
                if (image == null || !reached.add(image / 2)) {
                    throw new FalseClaim("generator " + permutations.size() + " takes point " + leaders[wall]
                            + (image == null ? " to no point" : " to where it takes another"));
                }
                permutation[wall] = image;
            }
            permutations.add(permutation);
        }
        return permutations;
    }
}
