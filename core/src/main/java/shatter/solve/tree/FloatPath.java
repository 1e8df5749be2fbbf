package shatter.solve.tree;

import java.util.Arrays;
import shatter.check.linear.Dense;
import shatter.model.Cases;
import shatter.proof.CaseTree;
import shatter.solve.linear.DualSimplex;

/** The signed rows on the way to a node of one case's tree, and the linear program in doubles that asks them all to be positive. */
final class FloatPath {
    /** What {@link #solve} gives in place of a leaf. */
    static final int[] SEPARATED = {};

    static final int[] LOST = {};

    private static final double TOLERANCE = 1e-10;
    /** A value counts as positive from this share of the weights' total size. */
    private static final double MARGIN = 1e-11;

    private final int forms;
    private final int units;
    private final int width;
    private final int unknowns;
    private final double[][] features;
    /** Per form: each unit's factor, and then the constant's. */
    private final double[][] factors;

    private final DualSimplex simplex;
    private final int demands;
    private int[] rows = new int[64];
    private double[][] vectors = new double[64][];
    private int size;

    /** How many the last solve took. */
    int pivots;
    /** The least value of a row after the last solve. */
    double least;

    /** @param features for each point and then, if the unit is oriented, for the demand */
    FloatPath(Cases cases, Cases.Case shape, double[][] features) {
        this.features = features;
        forms = cases.forms();
        units = cases.units();
        width = features[0].length;
        unknowns = units * width + (shape.forms().get(0).constant() ? 1 : 0);
        factors = new double[forms][units + 1];
        for (int f = 0; f < forms; f++) {
            Cases.Form form = shape.forms().get(f);
            Arrays.setAll(factors[f], j -> j < units ? form.factors().get(j) : form.constant() ? 1 : 0);
        }
        simplex = new DualSimplex(unknowns, TOLERANCE);
        for (int f = 0; f < forms && cases.unit().isOriented(); f++) {
            add(CaseTree.DEMAND, f, true);
        }
        demands = size;
    }

    DualSimplex.Basis basis(int depth) {
        return simplex.basis(depth);
    }

    int size() {
        return size;
    }

    /** Goes back to an earlier size, or to the root for 0. */
    void cut(int earlier) {
        size = Math.max(demands, earlier);
    }

    int[] rows() {
        return Arrays.copyOf(rows, size);
    }

    void add(int point, int form, boolean label) {
        if (size == rows.length) {
            rows = Arrays.copyOf(rows, 2 * size);
            vectors = Arrays.copyOf(vectors, 2 * size);
        }
        if (vectors[size] == null) {
            vectors[size] = new double[unknowns];
        }
        double[] vector = vectors[size];
        double[] at = features[point == CaseTree.DEMAND ? features.length - 1 : point];
        double sign = label ? 1 : -1;
        for (int j = 0; j < units; j++) {
            double factor = sign * factors[form][j];
            for (int t = 0; t < width; t++) {
                vector[j * width + t] = factor * at[t];
            }
        }
        if (units * width < unknowns) {
            vector[unknowns - 1] = sign;
        }
        rows[size++] = point * forms + form;
    }

    static double margin(double[] weights) {
        return MARGIN * Dense.sumOfSizes(weights);
    }

    /** Moves the basis until every row is positive, or returns the rows that seem to cancel. */
    int[] solve(DualSimplex.Basis basis) {
        double[] weights = basis.weights();
        int most = simplex.start();
        for (pivots = 0; pivots < most; pivots++) {
            int worst = worst(weights);
            if (worst < 0 || least > margin(weights)) {
                return SEPARATED;
            }
            if (!simplex.enter(basis, rows[worst], vectors[worst], least)) {
                return simplex.support(basis, rows[worst]);
            }
        }
        return LOST;
    }

    private int worst(double[] weights) {
        int worst = -1;
        double lowest = Double.POSITIVE_INFINITY;
        for (int k = 0; k < size; k++) {
            // The rows are too short for Dense.dot to pay, and this loop is a fifth of a count.
            double[] vector = vectors[k];
            double value = 0;
            for (int j = 0; j < weights.length; j++) {
                value += vector[j] * weights[j];
            }
            if (!(value >= lowest)) {
                lowest = value;
                worst = k;
            }
        }
        least = lowest;
        return worst;
    }

    /** Fills in the value of each form at a point. */
    void evaluate(double[] weights, int point, double[] values) {
        double[] at = features[point];
        Arrays.fill(values, units * width < unknowns ? weights[unknowns - 1] : 0);
        for (int j = 0; j < units; j++) {
            double sum = 0;
            for (int t = 0; t < width; t++) {
                sum += weights[j * width + t] * at[t];
            }
            for (int f = 0; f < forms; f++) {
                values[f] += factors[f][j] * sum;
            }
        }
    }
}
