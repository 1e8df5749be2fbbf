package shatter.check.symmetry;

import java.math.BigInteger;
import java.util.List;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.space.Positions;

/**
 * Gives each wall of a chamber a number that a symmetry carries along with the wall. Sides alone would do for soundness, but
 * they tie so often that a canonical image would take a search through most of the group.
 *
 * <p>With U the matrix of the walls' vectors, the scores of sides y are a multiple of U (UᵀU)⁻¹ Uᵀ y, the projection of y on
 * U's columns. A linear map that permutes the signed walls leaves that column space as it is, and a signed permutation is
 * orthogonal, so the two commute. The sums are whole and wrap modulo 2^32, which keeps every equation between them. The two
 * lowest bits hold the side.
 */
final class Scores {
    /** Both by coordinate and then by wall: Uᵀ, and a multiple of (UᵀU)⁻¹ Uᵀ. */
    private final int[][] vectors;

    private final int[][] duals;

    Scores(Arrangement arrangement) {
        List<List<BigInteger>> walls = arrangement.vectors();
        List<List<BigInteger>> columns = Wholes.transposed(walls);
        List<List<BigInteger>> gram = Lists.map(columns, left -> Lists.map(columns, right -> Wholes.dot(left, right)));
        List<List<BigInteger>> solved = Arrangement.coordinates(Positions.upTo(gram.size()), Lists.concat(gram, walls));
        vectors = wrapped(columns);
        duals = wrapped(Wholes.transposed(solved.subList(gram.size(), solved.size())));
    }

    private static int[][] wrapped(List<List<BigInteger>> matrix) {
        return matrix.stream()
                .map(row -> row.stream().mapToInt(BigInteger::intValue).toArray())
                .toArray(int[][]::new);
    }

    int[] of(int[] sides) {
        int[] scores = sides.clone();
        for (int k = 0; k < vectors.length; k++) {
            int[] coordinate = vectors[k];
            int sum = 0;
            for (int wall = 0; wall < sides.length; wall++) {
                sum += sides[wall] * coordinate[wall];
            }
            addMultiple(scores, 4 * sum, duals[k]);
        }
        return scores;
    }

    /** The scores across one wall, given those on this side of it. */
    int[] across(int[] scores, int wall, int side) {
        int[] moved = scores.clone();
        moved[wall] -= 2 * side;
        for (int k = 0; k < vectors.length; k++) {
            addMultiple(moved, -8 * side * vectors[k][wall], duals[k]);
        }
        return moved;
    }

    private static void addMultiple(int[] sum, int factor, int[] vector) {
        if (factor != 0) {
            for (int wall = 0; wall < sum.length; wall++) {
                sum[wall] += factor * vector[wall];
            }
        }
    }
}
