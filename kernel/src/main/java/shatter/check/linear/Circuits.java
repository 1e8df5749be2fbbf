package shatter.check.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import shatter.Lazy;
import shatter.Lists;
import shatter.number.Rational;

/**
 * Shows that positive multiples of some signed rows sum to zero, given only which rows they are. It succeeds where they
 * form a circuit: they have one linear dependence, up to scale, and that uses them all.
 *
 * <p>A few short rows go to {@link SmallCircuits}. Otherwise a feature needs no test if it is zero on all these rows, or is a
 * combination of other features that are tested. If the features that are left number one less than the rows, an {@link
 * Enclosure} writes the last row as a combination of the others, and the coefficients must all be negative. Scaling a row or a
 * feature by a power of two changes no sign. In every other case the multipliers are worked out, by any means, and their sum is
 * checked exactly.
 */
final class Circuits {
    /** Limit on the bits of a relation between features. Constant, repeated and one-hot features need far fewer. */
    private static final int RELATION_BITS = 512;

    private final ScaledRows scaled;
    private final FeatureRows exact;
    private final SmallCircuits small;
    private final Lazy<BitSet> redundant = new Lazy<>(this::redundant);

    Circuits(ScaledRows scaled) {
        this.scaled = scaled;
        this.exact = scaled.rows();
        this.small = new SmallCircuits(exact);
    }

    /** @param signs 1 or -1 for each row */
    boolean holds(int[] rows, int[] signs) {
        // Rows that span all the features are enclosed more quickly.
        long[] few = rows.length > exact.width() ? null : small.dependence(rows);
        return few != null
                ? arePositive(k -> Long.signum(few[k]), signs)
                : encloses(rows, signs) || multipliers(rows, signs).isPresent();
    }

    /** Whether factors of these signs, or their negatives, are positive multipliers. A circuit has no other dependence. */
    static boolean arePositive(IntUnaryOperator signOfFactor, int[] signs) {
        int agreement = 0;
        for (int k = 0; k < signs.length; k++) {
            agreement += signOfFactor.applyAsInt(k) * signs[k];
        }
        return Math.abs(agreement) == signs.length;
    }

    boolean encloses(int[] rows, int[] signs) {
        int n = rows.length - 1;
        int[] features = n == exact.width() ? IntStream.range(0, n).toArray() : featuresToTest(rows);
        if (features.length != n) {
            return false;
        }
        double[][] signed = new double[n + 1][];
        for (int k = 0; k <= n; k++) {
            signed[k] = Dense.pick(scaled.row(rows[k]), features, signs[k]);
        }
        Enclosure enclosure = new Enclosure(Arrays.copyOf(signed, n));
        double[] guess = new double[n];
        double radius = enclosure.solve(signed[n], guess);
        if (Enclosure.commonSign(guess, radius) < 0) {
            return true;
        }
        if (!enclosure.isRegular()) {
            return false;
        }
        // The guess is off by the coefficients of what it leaves over. That is tiny, and so is the radius for it.
        double[] factors = new double[n + 1];
        Arrays.setAll(factors, k -> signs[k] * (k == n ? 1 : -guess[k]));
        double[] better = new double[n];
        radius = enclosure.solve(Dense.pick(scaled.exactSum(rows, factors), features), better);
        // Rounding is monotone, so a sum that comes out past the radius is past it.
        Dense.add(better, 1, guess, 0, n);
        return Enclosure.commonSign(better, radius) < 0;
    }

    private int[] featuresToTest(int[] rows) {
        int[] live = IntStream.range(0, exact.width())
                .filter(j -> Arrays.stream(rows)
                        .anyMatch(row -> exact.exact(row).get(j).signum() != 0))
                .toArray();
        // Small circuits are quickly solved exactly, which spares the elimination on all rows.
        int[] needed = live.length < rows.length || rows.length <= Balances.SMALL
                ? live
                : Arrays.stream(live).filter(j -> !redundant.get().get(j)).toArray();
        Set<List<Rational>> seen = new HashSet<>();
        return needed.length < rows.length
                ? needed
                : Arrays.stream(needed).filter(j -> seen.add(upToSign(rows, j))).toArray();
    }

    /** A feature on these rows, negated if its first entry that is not zero is negative. */
    private List<Rational> upToSign(int[] rows, int feature) {
        List<Rational> column = new ArrayList<>(rows.length);
        int sign = 0;
        for (int row : rows) {
            Rational entry = exact.exact(row).get(feature);
            sign = sign == 0 ? entry.signum() : sign;
            column.add(sign < 0 ? entry.negate() : entry);
        }
        return column;
    }

    /** Features that are, on all rows, combinations of features that are not in this set. */
    private BitSet redundant() {
        List<List<BigInteger>> columns = exact.columns();
        Lifting lifting = new Lifting(columns, Lifting.PRIMES.get(0), Balances.MAX_RANK);
        List<Integer> basis = lifting.basis();
        BitSet found = new BitSet();
        IntStream.range(0, columns.size())
                .filter(j -> !basis.contains(j))
                .takeWhile(j -> lifting.express(columns.get(j), RELATION_BITS)
                        .filter(relation -> relates(j, basis, relation))
                        .isPresent())
                .forEach(found::set);
        return found;
    }

    boolean relates(int feature, List<Integer> basis, Lifting.Combination relation) {
        List<Integer> terms =
                Lists.where(basis.size(), k -> relation.numerators().get(k).signum() != 0);
        List<BigInteger> factors = Lists.map(terms, relation.numerators()::get);
        return relation.denominator().signum() != 0
                && IntStream.range(0, exact.size())
                        .mapToObj(exact::whole)
                        .allMatch(row -> Wholes.dot(factors, Lists.map(terms, k -> row.get(basis.get(k))))
                                .equals(relation.denominator().multiply(row.get(feature))));
    }

    /** Positive multipliers on the exact rows, checked. */
    Optional<List<Rational>> multipliers(int[] rows, int[] signs) {
        return dependence(rows)
                .filter(factors -> arePositive(k -> factors.get(k).signum(), signs))
                .map(factors -> Lists.of(
                        rows.length, k -> Rational.of(factors.get(k).abs()).multiply(exact.scale(rows[k]))));
    }

    /** Factors under which the whole rows sum to zero, checked. */
    private Optional<List<BigInteger>> dependence(int[] rows) {
        long[] few = small.dependence(rows);
        if (few != null) {
            return Optional.of(Lists.of(few.length, k -> BigInteger.valueOf(few[k])));
        }
        List<List<BigInteger>> vectors = exact.whole(rows);
        for (int prime : Lifting.PRIMES) {
            Optional<List<BigInteger>> factors = new Lifting(vectors, prime, rows.length).dependence();
            // Rows that are independent modulo one prime are independent.
            if (factors.isEmpty()
                    || Wholes.sum(vectors, factors.get()).stream().allMatch(total -> total.signum() == 0)) {
                return factors;
            }
        }
        return Optional.empty();
    }
}
