package shatter.solve.linear;

import java.util.List;
import java.util.function.Predicate;
import shatter.fact.Lemma;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.Lifted;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.space.Labeling;
import shatter.space.Points;

/** Half-spaces through the origin on some rows, for the solvers that reduce their own question to that one. */
final class RowSolver {
    private static final Lifted HALFSPACES = new PolynomialThreshold(1, false);

    private final PrefixChecker checker;
    final LinearSolver solver;

    RowSolver(List<List<Rational>> rows) {
        checker = new PrefixChecker(new Problem(HALFSPACES, new Points(rows)), Precision.DEFAULT);
        solver = new LinearSolver(HALFSPACES, checker);
    }

    /**
     * A {@link Fit}, a {@link Refutation} or giving up.
     *
     * @param needsMultipliers whether a refutation on these rows must not be a mere support
     */
    Proposal solve(Prefix labels, Predicate<List<Integer>> needsMultipliers) {
        Proposal proposal = solver.propose(labels, 0);
        Realization found = checker.realize(labels, proposal);
        if (found != null) {
            return new Fit(checker.witness(found));
        }
        Lemma lemma = checker.refute(labels, proposal);
        if (lemma == null) {
            return proposal instanceof GaveUp
                    ? proposal
                    : new GaveUp("the checker did not accept the solver's proposal");
        }
        Refutation refutation = lemma.refutation();
        return needsMultipliers.test(refutation.points()) ? solver.spellOut(labels, refutation) : refutation;
    }

    /** For all rows to be positive. */
    static Proposal solve(List<List<Rational>> rows, Predicate<List<Integer>> needsMultipliers) {
        return new RowSolver(rows).solve(Branch.of(Labeling.of(rows.size(), row -> true)), needsMultipliers);
    }
}
