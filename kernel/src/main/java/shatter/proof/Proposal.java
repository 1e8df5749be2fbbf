package shatter.proof;

/** What a solver says about some labelings. Nothing in it is believed until it is checked. */
public interface Proposal {}
