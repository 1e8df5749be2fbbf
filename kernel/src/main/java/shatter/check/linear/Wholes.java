package shatter.check.linear;

import java.math.BigInteger;
import java.util.List;
import shatter.Lists;
import shatter.number.Rational;

/** Vectors of whole numbers. */
public final class Wholes {
    private Wholes() {}

    /** The numbers times the least positive number that makes them whole. */
    public static List<BigInteger> of(List<Rational> numbers) {
        return List.of(Rational.wholeMultiple(numbers));
    }

    public static BigInteger dot(List<BigInteger> left, List<BigInteger> right) {
        BigInteger sum = BigInteger.ZERO;
        for (int j = 0; j < left.size(); j++) {
            if (right.get(j).signum() != 0) {
                sum = sum.add(left.get(j).multiply(right.get(j)));
            }
        }
        return sum;
    }

    /** For one row or more. */
    public static List<List<BigInteger>> transposed(List<List<BigInteger>> rows) {
        return Lists.of(rows.get(0).size(), j -> Lists.map(rows, row -> row.get(j)));
    }

    /** The sum of one vector or more, each times its factor. */
    public static List<BigInteger> sum(List<List<BigInteger>> vectors, List<BigInteger> factors) {
        return Lists.map(transposed(vectors), column -> dot(column, factors));
    }

    /** The same numbers without their common factor. */
    public static List<BigInteger> reduced(List<BigInteger> numbers) {
        BigInteger common =
                numbers.stream().reduce(BigInteger.ZERO, BigInteger::gcd).max(BigInteger.ONE);
        return Lists.map(numbers, number -> number.divide(common));
    }

    /** The greatest length of an entry in bits. */
    public static int bits(List<BigInteger> vector) {
        return vector.stream().mapToInt(BigInteger::bitLength).max().orElse(0);
    }
}
