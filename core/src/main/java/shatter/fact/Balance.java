package shatter.fact;

import shatter.model.Lifted;
import shatter.proof.Proposal;
import shatter.proof.Refutation;

/**
 * Gordan's alternative for a {@link Lifted} model, in a form that is quick to check: rows with just one linear dependence. The
 * multipliers are not given: the checker shows that they exist. A certificate gets a {@link Refutation} in its place.
 *
 * @param rows points by position. For a ball, the position after the last stands for the demand that the last weight be negative.
 *     The array is lent for one check and not kept.
 */
@SuppressWarnings("ArrayRecordComponent")
public record Balance(int[] rows) implements Proposal {}
