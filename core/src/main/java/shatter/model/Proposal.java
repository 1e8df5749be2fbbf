package shatter.model;

import shatter.Internal;

/** What a solver says about some labelings. Nothing in it is believed until it is checked. */
@Internal
public sealed interface Proposal
        permits Witness, Refutation, Balance, Proposal.Weights, Proposal.Unsatisfiable, Proposal.GaveUp {
    /** A witness of a {@link Lifted} model in its cheapest form: a weight for each feature, as the checker scales them. */
    final class Weights implements Proposal {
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

    /** A SAT or SMT solver's word that no witness exists. The checker cannot confirm it. */
    record Unsatisfiable(String solver) implements Proposal {}

    /** No claim at all. */
    record GaveUp(String reason) implements Proposal {}
}
