package shatter.solve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.CeilingProof;
import shatter.number.Rational;
import shatter.space.Positions;

/** Exact linear algebra on lists of numbers. */
public final class Vectors {
    private Vectors() {}

    public static List<Rational> scale(List<Rational> vector, Rational factor) {
        return Lists.map(vector, factor::multiply);
    }

    public static List<Rational> subtract(List<Rational> left, List<Rational> right) {
        return Lists.of(left.size(), i -> left.get(i).subtract(right.get(i)));
    }

    public static BigInteger lcm(BigInteger a, BigInteger b) {
        return a.divide(a.gcd(b)).multiply(b);
    }

    /** The columns of a matrix that span the others, and how. */
    public static CeilingProof.Rank rank(List<List<Rational>> rows) {
        return rank(Wholes.transposed(Lists.map(rows, Wholes::of)), rows.size(), Long.MAX_VALUE, Long.MAX_VALUE)
                .orElseThrow();
    }

    /** The same for whole columns of at most this rank. Empty if a number needs too many bits, or all of them do. */
    public static Optional<CeilingProof.Rank> rank(
            List<List<BigInteger>> columns, int most, long bitsEach, long bitsInAll) {
        Lifting lifting = Lifting.of(columns, most);
        List<Integer> spanning = lifting.basis();
        List<List<Rational>> others = new ArrayList<>();
        long room = bitsInAll;
        for (int column : Lists.where(columns.size(), j -> !spanning.contains(j))) {
            Lifting.Combination relation =
                    lifting.express(columns.get(column), bitsEach).orElse(null);
            room -= relation == null
                    ? 0
                    : relation.numerators().stream()
                            .mapToLong(BigInteger::bitLength)
                            .sum();
            if (relation == null || room < 0) {
                return Optional.empty();
            }
            others.add(relation.fractions());
        }
        return Optional.of(new CeilingProof.Rank(spanning, others));
    }

    /** For independent rows of a square matrix, the vectors whose dot product with row i is 1 for vector i, else 0. */
    public static List<List<Rational>> dualBasis(List<List<Rational>> rows) {
        int n = rows.size();
        CeilingProof.Rank beside =
                rank(Lists.of(n, i -> Lists.concat(rows.get(i), Lists.of(n, j -> Rational.of(i == j ? 1 : 0)))));
        if (!beside.spanning().equals(Positions.upTo(n))) {
            throw new IllegalArgumentException("the rows are dependent");
        }
        return beside.others();
    }
}
