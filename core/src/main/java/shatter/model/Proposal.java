package shatter.model;

/** What a solver says about some labelings. Nothing in it is believed until it is checked. */
public sealed interface Proposal permits Witness, Refutation, Proposal.GaveUp {
    /** No claim at all. */
    record GaveUp(String reason) implements Proposal {}
}
