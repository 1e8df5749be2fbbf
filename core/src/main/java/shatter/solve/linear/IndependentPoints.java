package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import shatter.Lists;
import shatter.fact.CeilingProof;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.FamilyProof;

/**
 * Points whose features are linearly independent. Each has a dual vector, whose sum is positive on it and 0 on the others, so
 * adding the duals of the ones and subtracting those of the zeros realizes any labeling. That is a family with one block for each
 * point.
 */
public abstract sealed class IndependentPoints permits ExactlyIndependent, RobustPoints {
    /** Up to this many points, every labeling is kept with its own witness, so a family would spare nothing. */
    public static final int FEW = 12;

    /** Empty unless the class is linear or has a {@link NetPath}, and there are enough independent points to spare a search. */
    public static Optional<IndependentPoints> among(Problem problem) {
        return problem.model().radii().isEmpty()
                ? ExactlyIndependent.of(problem)
                : Optional.<IndependentPoints>of(RobustPoints.of(problem))
                        .filter(found -> found.largest().size() > FEW || found.endsSearch());
    }

    /** As {@link #among}, but empty unless they all are, and more than a {@link #FEW}. */
    public static Optional<IndependentPoints> allOf(Problem problem) {
        return problem.size() > problem.model().weights(problem.dimension()) || problem.size() <= FEW
                ? Optional.empty()
                : among(problem).filter(found -> found.largest().size() == problem.size());
    }

    /** For rounded points: a table within their radii whose rank is the number of independent points, if one is found. */
    public static Optional<CeilingProof.Rank> nearRank(Problem problem) {
        return problem.model().radii().isEmpty()
                ? Optional.empty()
                : RobustPoints.of(problem).rank();
    }

    /** As many as were found, ascending. */
    public abstract List<Integer> largest();

    /** Whether a search for a larger shattered set is needless, or has no hope of ending. */
    public abstract boolean endsSearch();

    /** For all labelings of the {@link #largest} set, with its points numbered in order. */
    public abstract FamilyProof family();

    /** Why no more points are independent, unless those numbers are too long to keep and check. */
    public abstract Optional<CeilingProof.Rank> rank();

    /**
     * The base takes off every dual, and a point's block adds twice its own for label 1.
     *
     * @param start the weights beside that
     * @param duals for each point, on the slots
     */
    static FamilyProof familyOf(List<Rational> start, List<Integer> slots, List<List<Rational>> duals) {
        List<Rational> base = new ArrayList<>(start);
        List<Rational> nothing = Collections.nCopies(slots.size(), Rational.ZERO);
        List<FamilyProof.Addend> blocks = new ArrayList<>();
        for (List<Rational> dual : duals) {
            for (int j = 0; j < slots.size(); j++) {
                base.set(slots.get(j), base.get(slots.get(j)).subtract(dual.get(j)));
            }
            blocks.add(new FamilyProof.Addend(
                    List.of(blocks.size()), slots, List.of(nothing, Lists.map(dual, x -> x.shift(1)))));
        }
        return new FamilyProof(new Witness(base), true, blocks, List.of(), 0, 0);
    }
}
