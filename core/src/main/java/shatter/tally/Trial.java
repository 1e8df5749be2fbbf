package shatter.tally;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import shatter.check.Outcome;
import shatter.fact.Evidence;
import shatter.fact.Fact;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.space.Labeling;
import shatter.verify.Counts;

/**
 * One labeling of a problem, and what the facts so far say of each of its prefixes. A witness that gives some labels gives any
 * fewer of them, and what rules out some labels rules out any more. So a few facts settle the prefixes of all lengths.
 */
public final class Trial {
    private final Problem problem;
    private final Prefix labels;
    private final List<Fact> against = new ArrayList<>();
    /** The longest prefix that a witness is known to give. */
    private int realized;

    public Trial(Problem problem, Labeling labeling) {
        if (labeling.size() != problem.labels()) {
            throw new IllegalArgumentException("the labeling is not of this problem");
        }
        this.problem = problem;
        this.labels = Branch.of(labeling);
    }

    @SuppressWarnings("ReferenceEquality") // As in the ledger.
    public void add(Fact fact) {
        if (fact.problem() != problem) {
            throw new IllegalStateException("a fact is about another problem");
        }
        if (fact instanceof Realization witness) {
            int given = 0;
            while (given < labels.depth() && witness.gives(given, labels.get(given))) {
                given++;
            }
            realized = Math.max(realized, given);
        } else if (fact.outcome() == Outcome.IMPOSSIBLE) {
            against.add(fact);
        }
    }

    /** The one labeling of the first so many points or groups, under its outcome. A check comes before a solver's word. */
    public Counts at(int size) {
        if (size < labels.depth() && !problem.model().isHereditary()) {
            throw new IllegalArgumentException("with a tail, a labeling says nothing of its prefixes");
        }
        if (size < 1 || size > labels.depth()) {
            throw new IllegalArgumentException("there is no prefix of " + size + " labels");
        }
        if (size <= realized) {
            return Counts.of(Outcome.REALIZED, BigInteger.ONE);
        }
        List<Evidence> evidence = against.stream()
                .filter(fact -> fact.covers(labels, size))
                .map(Fact::evidence)
                .toList();
        if (evidence.isEmpty()) {
            return Counts.of(Outcome.UNDECIDED, BigInteger.ONE);
        }
        return evidence.contains(Evidence.CHECKED)
                ? Counts.of(Outcome.IMPOSSIBLE, BigInteger.ONE)
                : Counts.onSolversWord(BigInteger.ONE);
    }
}
