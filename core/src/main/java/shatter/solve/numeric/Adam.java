package shatter.solve.numeric;

import java.util.Arrays;
import java.util.List;
import shatter.leaves.Prefix;
import shatter.solve.Interrupts;

/**
 * Adam on how far each point falls short of a margin, with all points in each step. It stops as soon as the signs are
 * right. A point pulls harder the longer it has been wrong, which lifts the weights out of most local minima.
 *
 * @param rate about how far a step moves a unit's sum
 * @param momentum the share of the last step's direction that is kept
 * @param decay the share of each weight that a step takes away, which keeps units from saturating
 */
record Adam(double rate, double momentum, double decay) {
    /** No one setting suits all gates and sizes, so restarts take these in turn. */
    static final List<Adam> SETTINGS =
            List.of(new Adam(0.3, 0.7, 0.003), new Adam(0.2, 0.8, 0.01), new Adam(0.3, 0.9, 0));

    private static final double MEMORY = 0.99;
    private static final double STRONGEST_PULL = 3;
    private static final double INSISTENCE = 0.2;
    private static final double FORGETTING = 0.005;

    /** Moves the weights, and returns whether they seem to give the labels. */
    boolean fit(Trainee trainee, double[][] weights, Prefix labels, int steps) {
        int size = labels.depth();
        double[][] direction = zerosLike(weights);
        double[][] mean = zerosLike(weights);
        double[][] square = zerosLike(weights);
        double[] signs = new double[size];
        Arrays.setAll(signs, i -> labels.get(i) ? 1 : -1);
        double[] urgency = new double[size];
        double[] pulls = new double[size];
        int[] pulling = new int[size];
        double unseen = 1;
        for (int step = 0; step < steps; step++) {
            Interrupts.check();
            int count = pull(trainee.outputs(weights, size), signs, urgency, pulls, pulling);
            if (count == 0) {
                return true;
            }
            trainee.addDirection(weights, pulls, pulling, count, direction);
            unseen *= MEMORY;
            for (int unit = 0; unit < weights.length; unit++) {
                double length = rate * Math.sqrt((1 - unseen) / weights[unit].length);
                move(weights[unit], direction[unit], mean[unit], square[unit], length);
            }
        }
        return false;
    }

    /** Lists the points within the margin, and how hard they pull. Returns their number, or 0 if none is wrong. */
    private static int pull(double[] outputs, double[] signs, double[] urgency, double[] pulls, int[] pulling) {
        int count = 0;
        boolean fits = true;
        for (int i = 0; i < signs.length; i++) {
            double margin = signs[i] * outputs[i];
            boolean right = margin > 0;
            fits &= right;
            urgency[i] = (1 - FORGETTING) * urgency[i] + (right ? 0 : INSISTENCE);
            if (!right || margin < 1) {
                pulling[count] = i;
                pulls[count++] = signs[i] * (1 + urgency[i]) * Math.min(STRONGEST_PULL, 1 - margin);
            }
        }
        return fits ? 0 : count;
    }

    private void move(double[] row, double[] direction, double[] mean, double[] square, double length) {
        double kept = momentum;
        double shrunk = 1 - decay;
        for (int k = 0; k < row.length; k++) {
            // The tiny terms keep idle weights' averages from becoming subnormal, which is slow.
            mean[k] = kept * mean[k] + (1 - kept) * direction[k] + 1e-100;
            square[k] = MEMORY * square[k] + (1 - MEMORY) * direction[k] * direction[k] + 1e-30;
        }
        for (int k = 0; k < row.length; k++) {
            row[k] = shrunk * row[k] + length * mean[k] / Math.sqrt(square[k]);
        }
        Arrays.fill(direction, 0);
    }

    private static double[][] zerosLike(double[][] rows) {
        double[][] zeros = new double[rows.length][];
        Arrays.setAll(zeros, unit -> new double[rows[unit].length]);
        return zeros;
    }
}
