package shatter.solve.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.number.Rational;
import shatter.solve.Interrupts;

/**
 * Finds weights on which every row is positive, or positive multiples of some rows that sum to zero. All in whole
 * numbers: the inverse of the basis is kept times its determinant, and Bland's least-index rule ends the search. A strict row is
 * asked to reach 1, and any other 0.
 */
public final class ExactSimplex {
    public sealed interface Result {}

    public record Separated(List<BigInteger> weights) implements Result {}

    /** From a row's index to its multiplier. */
    public record Cancelled(Map<Integer, BigInteger> multipliers) implements Result {}

    private final List<BigInteger[]> rows;
    private final IntPredicate isStrict;
    /** The rows that were ever violated, in that order, which is the order that Bland's rule goes by. */
    private final List<Integer> working = new ArrayList<>();
    /** Per column of the inverse: a place in the working list, or -1 while that weight is still held at zero. */
    private final int[] basis;

    private final BigInteger[][] inverse;
    private BigInteger determinant = BigInteger.ONE;

    private ExactSimplex(List<BigInteger[]> rows, IntPredicate isStrict) {
        this.isStrict = isStrict;
        this.rows = rows;
        int n = rows.get(0).length;
        basis = new int[n];
        inverse = new BigInteger[n][n];
        for (int k = 0; k < n; k++) {
            basis[k] = -1;
            Arrays.fill(inverse[k], BigInteger.ZERO);
            inverse[k][k] = BigInteger.ONE;
        }
    }

    public static Result solve(List<BigInteger[]> rows) {
        return solve(rows, row -> true);
    }

    /** Rows that are not strict may also be 0. Those that cancel then take in a strict one. */
    static Result solve(List<BigInteger[]> rows, IntPredicate isStrict) {
        return new ExactSimplex(rows, isStrict).run();
    }

    /** The whole row, negated for label 0. */
    public static BigInteger[] signed(List<BigInteger> whole, boolean label) {
        return Lists.map(whole, x -> label ? x : x.negate()).toArray(BigInteger[]::new);
    }

    /** The row, made whole by a positive factor, and negated for label 0. */
    public static BigInteger[] row(List<Rational> features, boolean label) {
        return signed(Wholes.of(features), label);
    }

    private Result run() {
        while (true) {
            Interrupts.check();
            BigInteger[] weights = new BigInteger[basis.length];
            Arrays.fill(weights, BigInteger.ZERO);
            for (int k = 0; k < basis.length; k++) {
                for (int j = 0; j < weights.length && basis[k] >= 0 && isStrict.test(working.get(basis[k])); j++) {
                    weights[j] = weights[j].add(inverse[k][j]);
                }
            }
            int entering = violated(weights);
            if (entering < 0) {
                return new Separated(Wholes.reduced(List.of(weights)));
            }
            BigInteger[] shares = new BigInteger[basis.length];
            Arrays.setAll(shares, k -> dot(working.get(entering), inverse[k]));
            int leaving = leaving(shares);
            if (leaving < 0) {
                return cancelled(entering, shares);
            }
            pivot(leaving, entering, shares);
        }
    }

    /** The first working row that falls short; failing that, the worst other row of a wrong sign joins them. */
    private int violated(BigInteger[] weights) {
        for (int place = 0; place < working.size(); place++) {
            int row = working.get(place);
            if (dot(row, weights).compareTo(isStrict.test(row) ? determinant : BigInteger.ZERO) < 0) {
                return place;
            }
        }
        int worst = -1;
        BigInteger least = BigInteger.ONE;
        for (int row = 0; row < rows.size(); row++) {
            BigInteger value = dot(row, weights);
            if (value.compareTo(least) < 0 && (value.signum() < 0 || isStrict.test(row))) {
                least = value;
                worst = row;
            }
        }
        if (worst < 0) {
            return -1;
        }
        working.add(worst);
        return working.size() - 1;
    }

    private int leaving(BigInteger[] shares) {
        int leaving = -1;
        for (int k = 0; k < basis.length; k++) {
            boolean helps = basis[k] < 0 ? shares[k].signum() != 0 : shares[k].signum() > 0;
            if (helps && (leaving < 0 || basis[k] < basis[leaving])) {
                leaving = k;
            }
        }
        return leaving;
    }

    private void pivot(int leaving, int entering, BigInteger[] shares) {
        BigInteger[] column = inverse[leaving];
        if (shares[leaving].signum() < 0) {
            Arrays.setAll(column, j -> column[j].negate());
        }
        BigInteger next = shares[leaving].abs();
        for (int k = 0; k < basis.length; k++) {
            for (int j = 0; j < basis.length && k != leaving; j++) {
                if (inverse[k][j].signum() != 0 || column[j].signum() != 0) {
                    inverse[k][j] = inverse[k][j]
                            .multiply(next)
                            .subtract(shares[k].multiply(column[j]))
                            .divide(determinant);
                }
            }
        }
        determinant = next;
        basis[leaving] = entering;
    }

    private Cancelled cancelled(int entering, BigInteger[] shares) {
        Map<Integer, BigInteger> multipliers = new HashMap<>();
        multipliers.put(working.get(entering), determinant);
        for (int k = 0; k < basis.length; k++) {
            if (shares[k].signum() < 0) {
                multipliers.put(working.get(basis[k]), shares[k].negate());
            }
        }
        return new Cancelled(multipliers);
    }

    private BigInteger dot(int row, BigInteger[] vector) {
        return Wholes.dot(Arrays.asList(rows.get(row)), Arrays.asList(vector));
    }
}
