package shatter.solve.margin;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import shatter.check.linear.Dense;

/**
 * Guesses the shares of the nearest points, by the alternating direction method of multipliers in floats. It minimizes s'Ks for
 * the centred Gram matrix K and the signed shares s. A step multiplies by M = rho (K + rho I)^-1 and projects on the two capped
 * simplices. M does not depend on the labels, so a batch of labelings shares each pass over it. With more rows than columns, M is
 * I - X (X'X + rho I)^-1 X', and is kept as those two thin factors.
 */
final class Admm {
    private static final float RELAXATION = 1.8f;

    /** One labeling's iteration. */
    static final class Run {
        final Sides sides;
        private final float[] signed;
        private final float[] dual;
        private final float[] smooth;

        /** For each side, what the last projection took off, which is near what the next will. */
        private final double[] cuts = new double[2];

        Run(Sides sides) {
            this.sides = sides;
            signed = new float[sides.signs.length];
            dual = new float[signed.length];
            smooth = new float[signed.length];
            for (int side = 0; side < 2; side++) {
                project(side);
            }
        }

        private void update() {
            for (int i = 0; i < dual.length; i++) {
                dual[i] += RELAXATION * smooth[i] + (1 - RELAXATION) * signed[i];
            }
            project(0);
            project(1);
            for (int i = 0; i < dual.length; i++) {
                dual[i] -= signed[i];
            }
        }

        /** Finds the cut after which the clipped values add up to 1, by Newton's method, and bisection where that strays. */
        private void project(int side) {
            int[] members = sides.members[side];
            int sign = 2 * side - 1;
            double cap = sides.caps[side];
            double low = Double.NEGATIVE_INFINITY;
            double high = Double.POSITIVE_INFINITY;
            double cut = cuts[side];
            for (int tries = 0; tries < 60; tries++) {
                double excess = -1;
                long inside = 0;
                for (int row : members) {
                    double value = sign * dual[row] - cut;
                    // Clipped without a branch, which could not be predicted.
                    excess += (Math.abs(value) - Math.abs(value - cap) + cap) / 2;
                    inside += Double.doubleToRawLongBits(value * (value - cap)) >>> 63;
                }
                if (!(Math.abs(excess) > 1e-6)) {
                    break;
                }
                low = excess > 0 ? cut : low;
                high = excess > 0 ? high : cut;
                cut += inside > 0 ? excess / inside : Math.scalb(excess / members.length, tries);
                cut = low < cut && cut < high ? cut : (low + high) / 2;
            }
            cuts[side] = cut;
            for (int row : members) {
                signed[row] = sign * Math.max(0, Math.min((float) cap, (float) (sign * dual[row] - cut)));
            }
        }

        /** Within their bounds, and nearly adding up. */
        double[] shares() {
            double[] shares = new double[signed.length];
            Arrays.setAll(shares, i -> {
                double cap = sides.caps[sides.of(i)];
                return Math.abs(signed[i]) == (float) cap ? cap : Math.min(cap, Math.abs(signed[i]));
            });
            return shares;
        }

        /** Shares that keep no bounds, but whose difference separates better than that of those which do. */
        double[] looseShares() {
            double[] shares = new double[signed.length];
            Arrays.setAll(shares, i -> sides.signs[i] * smooth[i]);
            return shares;
        }
    }

    /** Their product is M, or with two of them M - I. */
    private final List<float[][]> factors = new ArrayList<>();

    /**
     * @param rho beside the mean of the diagonal of K
     * @param orthonormal whether the centred columns are, so that X'X is a multiple of I and needs no inverse
     */
    Admm(double[][] rows, double[] mean, double radius, double rho, boolean orthonormal) {
        float[][] centred = new float[rows.length][mean.length];
        float[][] turned = new float[mean.length][rows.length];
        for (int i = 0; i < rows.length; i++) {
            for (int j = 0; j < mean.length; j++) {
                centred[i][j] = (float) ((rows[i][j] - mean[j]) / radius);
                turned[j][i] = centred[i][j];
            }
        }
        if (rows.length <= mean.length) {
            factors.add(inverse(product(centred, turned), rho, rho));
        } else if (orthonormal) {
            float factor = (float) (-1 / (1 / (radius * radius) + rho));
            for (float[] column : turned) {
                for (int i = 0; i < column.length; i++) {
                    column[i] *= factor;
                }
            }
            factors.addAll(List.of(centred, turned));
        } else {
            factors.add(centred);
            factors.add(product(inverse(product(turned, centred), rho, -1), turned));
        }
    }

    /** A multiple of the inverse of the matrix plus rho I. */
    private static float[][] inverse(float[][] matrix, double rho, double factor) {
        double[][] wide = new double[matrix.length][matrix.length];
        for (int i = 0; i < wide.length; i++) {
            for (int j = 0; j < wide.length; j++) {
                wide[i][j] = matrix[i][j] + (i == j ? rho : 0);
            }
        }
        wide = Dense.inverse(wide);
        for (int i = 0; i < wide.length; i++) {
            for (int j = 0; j < wide.length; j++) {
                matrix[i][j] = (float) (factor * wide[i][j]);
            }
        }
        return matrix;
    }

    void step(List<Run> runs) {
        float[][] given = new float[runs.size()][];
        for (int b = 0; b < given.length; b++) {
            Run run = runs.get(b);
            for (int i = 0; i < run.smooth.length; i++) {
                run.smooth[i] = run.signed[i] - run.dual[i];
            }
            given[b] = run.smooth;
        }
        float[][] found = given;
        for (float[][] factor : factors) {
            found = product(found, factor);
        }
        float kept = factors.size() - 1;
        for (int b = 0; b < given.length; b++) {
            for (int i = 0; i < given[b].length; i++) {
                given[b][i] = kept * given[b][i] + found[b][i];
            }
            runs.get(b).update();
        }
    }

    /** Four rows of the right matrix at a time serve a batch of the left one's, while both are in the cache. */
    private static float[][] product(float[][] left, float[][] right) {
        float[][] result = new float[left.length][right[0].length];
        for (int first = 0; first < left.length; first += HullSolver.BATCH) {
            for (int k = 0; k < right.length; k += 4) {
                for (int b = first; b < Math.min(left.length, first + HullSolver.BATCH); b++) {
                    addFour(result[b], left[b], right, k);
                }
            }
        }
        return result;
    }

    /** Past the last row, it adds zero times that row. */
    private static void addFour(float[] target, float[] factors, float[][] vectors, int k) {
        int last = vectors.length - 1;
        float[] a = vectors[k];
        float[] b = vectors[Math.min(last, k + 1)];
        float[] c = vectors[Math.min(last, k + 2)];
        float[] d = vectors[Math.min(last, k + 3)];
        float fa = factors[k];
        float fb = k + 1 <= last ? factors[k + 1] : 0;
        float fc = k + 2 <= last ? factors[k + 2] : 0;
        float fd = k + 3 <= last ? factors[k + 3] : 0;
        for (int i = 0; i < target.length; i++) {
            target[i] += (fa * a[i] + fb * b[i]) + (fc * c[i] + fd * d[i]);
        }
    }
}
