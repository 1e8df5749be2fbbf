package shatter.check.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.space.Points;

/**
 * The exact {@link Lifted#rows} of a problem: one for each point and, if the class is oriented, the demand after them. Each
 * is worked out when it is first asked for.
 */
public final class FeatureRows {
    /** A row times its scale, the least positive number that makes it whole. */
    private record Whole(Rational scale, List<BigInteger> entries) {}

    private final Lifted model;
    private final Points points;
    private final List<@Nullable List<Rational>> exact;
    private final @Nullable Whole[] whole;

    public FeatureRows(Lifted model, Points points) {
        this.model = model;
        this.points = points;
        whole = new Whole[points.size() + (model.isOriented() ? 1 : 0)];
        exact = new ArrayList<>(Collections.nCopies(whole.length, null));
    }

    public int size() {
        return whole.length;
    }

    /** How many rows are those of points. */
    public int points() {
        return points.size();
    }

    public int width() {
        return exact(0).size();
    }

    public List<Rational> exact(int row) {
        List<Rational> known = exact.get(row);
        if (known == null) {
            known = List.copyOf(
                    row < points.size()
                            ? model.features(points.get(row))
                            : model.rows(points.subset(List.of(0))).get(1));
            exact.set(row, known);
        }
        return known;
    }

    /** The row times its {@link #scale}. */
    public List<BigInteger> whole(int row) {
        return made(row).entries();
    }

    public List<List<BigInteger>> whole(int[] rows) {
        return Lists.of(rows.length, k -> whole(rows[k]));
    }

    public Rational scale(int row) {
        return made(row).scale();
    }

    private Whole made(int row) {
        Whole known = whole[row];
        if (known == null) {
            known = new Whole(Rational.of(Rational.commonDenominator(exact(row).stream())), Wholes.of(exact(row)));
            whole[row] = known;
        }
        return known;
    }

    /** One entry of each {@link #whole} row. */
    public List<BigInteger> column(int feature) {
        return Lists.of(size(), row -> whole(row).get(feature));
    }

    public List<List<BigInteger>> columns() {
        return Lists.of(width(), this::column);
    }

    /** The sum of one row or more, each times its factor. */
    public List<Rational> sum(int[] rows, List<Rational> factors) {
        List<Rational> shares = Lists.of(rows.length, k -> factors.get(k).divide(scale(rows[k])));
        Rational common = Rational.of(Rational.commonDenominator(shares.stream()));
        return Lists.map(
                Wholes.sum(whole(rows), Wholes.of(shares)),
                total -> Rational.of(total).divide(common));
    }
}
