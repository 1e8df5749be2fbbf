package shatter.fact;

import java.util.Optional;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.leaves.Branch;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.theory.Oracle;
import shatter.theory.Theory;

/** The word of the class's {@link Oracle} that a prefix is impossible. The checker has confirmed only whose word it is. */
public final class SolversWord extends Fact {
    private final Unsatisfiable word;
    private final Prefix prefix;

    SolversWord(Problem problem, Prefix prefix, Unsatisfiable word) {
        super(problem, Outcome.IMPOSSIBLE);
        this.word = word;
        this.prefix = Branch.of(prefix.toLabeling());
    }

    /** Whether this solver's word may count for the class. */
    static boolean counts(Problem problem, Unsatisfiable word) {
        return Theory.of(problem.model()).oracle().equals(Optional.of(word.solver()));
    }

    /** What the word is worth for one labeling. */
    public static Finding finding(Problem problem, Unsatisfiable word) {
        return counts(problem, word)
                ? new Finding(
                        Outcome.IMPOSSIBLE, "on the word of " + word.solver() + ", which the checker cannot confirm")
                : new Finding(Outcome.UNDECIDED, "the word of " + word.solver() + " does not count for this class");
    }

    public Unsatisfiable word() {
        return word;
    }

    @Override
    public Evidence evidence() {
        return Evidence.SOLVER;
    }

    @Override
    public boolean covers(Prefix leaf, int depth) {
        return prefix.depth() <= depth && prefix.firstDifference(leaf, prefix.depth()) == prefix.depth();
    }
}
