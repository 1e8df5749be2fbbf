package shatter.solve.linear;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import shatter.check.linear.Dense;
import shatter.check.linear.ScaledRows;
import shatter.number.Rational;

/** The features of rounded points in doubles, with each column scaled as the filter scales it, and their radii on that scale. */
final class RoundedRows {
    final ScaledRows filter;
    final double[][] rows;
    final double[] radii;

    /** The least radius that is not 0, but no less than doubles can work with. */
    final double finest;

    /** The exact features that are not zero throughout, as a unit that never fires is. */
    final int[] toCancel;

    RoundedRows(ScaledRows filter, List<Rational> exactRadii) {
        this.filter = filter;
        rows = new double[filter.rows().size()][];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = filter.row(i);
            Dense.scale(rows[i], Math.scalb(1.0, (int) Math.max(-2000, filter.rowExponent(i))));
        }
        radii = new double[exactRadii.size()];
        for (int j = 0; j < radii.length; j++) {
            double radius = exactRadii.get(j).shift(-filter.exponent(j)).approximate();
            radii[j] = exactRadii.get(j).signum() == 0 ? 0 : Math.max(Double.MIN_NORMAL, Math.min(2, radius));
        }
        toCancel = Arrays.stream(exactFeatures())
                .filter(j -> Arrays.stream(rows).anyMatch(row -> row[j] != 0))
                .toArray();
        finest = Math.max(
                0x1p-40, Arrays.stream(radii).filter(radius -> radius > 0).min().orElse(0));
    }

    int width() {
        return radii.length;
    }

    /** Axes for these columns, but for those of which nothing but rounding may be left once the others are taken out. */
    Orthogonal aboveNoise(double[][] columns) {
        double noise = Math.max(1e-7, Dense.largest(radii) * Math.sqrt(rows.length) / 2);
        return new Orthogonal(columns, rows.length, rows.length, noise);
    }

    int[] exactFeatures() {
        return IntStream.range(0, width()).filter(j -> radii[j] == 0).toArray();
    }

    /** What a feature is multiplied by, so that the radius of every rounded one becomes the {@link #finest}. */
    double evening(int feature) {
        return radii[feature] <= finest ? 1 : finest / radii[feature];
    }

    /** One feature of every row, times its {@link #evening}. */
    double[] evenColumn(int feature) {
        double factor = evening(feature);
        return Arrays.stream(rows).mapToDouble(row -> row[feature] * factor).toArray();
    }
}
