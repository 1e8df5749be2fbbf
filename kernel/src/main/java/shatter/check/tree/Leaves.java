package shatter.check.tree;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.ScaledRows;
import shatter.model.Cases;
import shatter.model.PolynomialThreshold;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * The rows of some forms at all points. Taken as points themselves, they pose a problem of half-spaces through the origin, and a
 * leaf is a refutation of that problem. So {@link Balances} checks it.
 */
public final class Leaves {
    /** Limit on rows times unknowns. */
    private static final long MAX_ENTRIES = 4_000_000;

    private static final int MAX_REMEMBERED = 1 << 16;

    /** Twice each row plus its label, in rising order. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Signed(int[] rows) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Signed signed && Arrays.equals(rows, signed.rows);
        }

        /** The usual factor of 31 makes many lists of small numbers collide. */
        @Override
        public int hashCode() {
            int hash = 0;
            for (int row : rows) {
                hash = (hash + row) * 0x9e3779b1;
            }
            return hash;
        }
    }

    /** Where row 0 is, after the demands. */
    private final int offset;

    private final FeatureRows exact;
    private final Balances balances;
    /** Leaves that held. Most come again in other trees. */
    private final Set<Signed> cancelling = new HashSet<>();

    Leaves(Cases cases, List<Cases.Form> forms, Points points) {
        if (!fit(cases, points)) {
            throw new InputException(
                    "the rows of a case tree would hold more than %,d numbers on these points, which is the limit",
                    MAX_ENTRIES);
        }
        List<List<Rational>> features = new ArrayList<>(cases.unit().rows(points));
        offset = cases.unit().isOriented() ? forms.size() : 0;
        if (offset > 0) {
            features.add(0, features.remove(points.size()));
        }
        Points rows = new Points(Lists.flatMap(features, point -> Lists.map(forms, form -> form.row(point))));
        ScaledRows scaled = new ScaledRows(new PolynomialThreshold(1, false), rows);
        exact = scaled.rows();
        balances = new Balances(scaled);
    }

    /** Whether the rows are within the limit. */
    public static boolean fit(Cases cases, Points points) {
        long features = cases.unit().features(points.get(0)).size();
        return features * cases.units() * cases.forms() * points.size() <= MAX_ENTRIES;
    }

    /** A row, times the least positive number that makes it whole. */
    public List<BigInteger> row(int row) {
        return exact.whole(row + offset);
    }

    /** Whether positive multiples of these rows, each times its sign, are shown to sum to zero. */
    public boolean cancel(int[] leaf, int[] signs) {
        int[] signed = new int[leaf.length];
        Arrays.setAll(signed, k -> 2 * leaf[k] + (signs[k] > 0 ? 1 : 0));
        Arrays.sort(signed);
        Signed key = new Signed(signed);
        if (cancelling.contains(key)) {
            return true;
        }
        if (!balances.holds(Arrays.stream(leaf).map(row -> row + offset).toArray(), signs)) {
            return false;
        }
        if (cancelling.size() == MAX_REMEMBERED) {
            cancelling.clear();
        }
        cancelling.add(key);
        return true;
    }
}
