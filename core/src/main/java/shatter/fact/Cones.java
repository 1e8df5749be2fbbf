package shatter.fact;

import shatter.check.linear.Dense;
import shatter.check.linear.Enclosure;
import shatter.check.linear.ScaledRows;
import shatter.leaves.PartialLabels;

/**
 * Labels that follow from those of as many rows as there are features. Weights that give those labels make each of the signed
 * rows positive. So they make every positive combination of them positive, and a point whose row is one has label 1. Likewise
 * a negative combination has label 0. An {@link Enclosure} decides, and a point that it leaves in doubt gets no label.
 */
public final class Cones {
    private final ScaledRows filter;
    private final int points;
    private final int features;
    private final boolean oriented;

    public Cones(ScaledRows filter) {
        this.filter = filter;
        points = filter.rows().points();
        features = filter.rows().width();
        oriented = filter.rows().size() > points;
    }

    /**
     * @param chosen points that have labels. If they are one too few, an oriented class's demand makes up the number.
     * @return false if their number is wrong, so that nothing was tried
     */
    public boolean addTo(PartialLabels labels, int[] chosen) {
        if (chosen.length != features && !(oriented && chosen.length == features - 1)) {
            return false;
        }
        double[][] signed = new double[features][];
        for (int k = 0; k < features; k++) {
            signed[k] = filter.row(k < chosen.length ? chosen[k] : points);
            Dense.scale(signed[k], k == chosen.length || labels.get(chosen[k]) ? 1 : -1);
        }
        Enclosure enclosure = new Enclosure(signed);
        double[] coefficients = new double[features];
        for (int point = labels.nextOpen(0); point < points; point = labels.nextOpen(point + 1)) {
            int sign = Enclosure.commonSign(coefficients, enclosure.solve(filter.row(point), coefficients));
            if (sign != 0) {
                labels.set(point, sign > 0);
            }
        }
        return true;
    }
}
