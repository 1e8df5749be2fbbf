package shatter.fact;

import shatter.model.Lifted;
import shatter.proof.Proposal;

/** A witness of a {@link Lifted} model in its cheapest form: a weight for each feature, as the checker scales them. */
public final class Weights implements Proposal {
    private final double[] values;

    public Weights(double[] values) {
        this.values = values.clone();
    }

    public int size() {
        return values.length;
    }

    public double get(int feature) {
        return values[feature];
    }
}
