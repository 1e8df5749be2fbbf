package shatter.tally;

import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import shatter.bound.Counting;
import shatter.fact.Ceiling;
import shatter.fact.Evidence;
import shatter.model.Problem;
import shatter.number.Binomial;
import shatter.theory.Theory;
import shatter.verify.Counts;

/** Adds up the subsets of one size until the growth function is settled there: one reaches a bound, or all are decided. */
public final class GrowthTally {
    private final Problem problem;
    private final int size;
    private final BigInteger subsets;
    private final BigInteger bound;
    private final Evidence boundEvidence;
    private final Set<Set<Integer>> decided = new HashSet<>();
    private Evidence evidence = Evidence.CHECKED;
    private BigInteger most = BigInteger.ZERO;

    /** @param ceiling on the dimension of this problem, for Sauer's lemma */
    public GrowthTally(Problem problem, int size, Optional<Ceiling> ceiling) {
        if (size < 1 || size > problem.labels()) {
            throw new IllegalArgumentException("no subset of " + size + " points can be labeled");
        }
        ceiling.ifPresent(known -> known.requireAbout(problem));
        this.problem = problem;
        this.size = size;
        this.subsets = Binomial.of(problem.labels(), size);
        BigInteger general = Theory.labelingBound(problem, size).value().orElseThrow();
        this.bound = ceiling.map(known -> Counting.sauer(size, known.size()))
                .orElse(general)
                .min(general);
        this.boundEvidence =
                bound.equals(general) ? Evidence.CHECKED : ceiling.orElseThrow().evidence();
    }

    /** No subset of this size has more labelings. */
    public BigInteger bound() {
        return bound;
    }

    /**
     * Takes what a ledger has settled of all the labelings of one subset.
     *
     * @return whether that decides each of them
     */
    public boolean add(List<Integer> subset, Ledger ledger) {
        Question question = ledger.question();
        if (Set.copyOf(subset).size() != size
                || subset.size() != size
                || question.labelings().isSample()
                || problem.balanced()
                || !question.problem().equals(problem.on(subset))) {
            throw new IllegalArgumentException(
                    "the ledger is not of all labelings of that subset of " + size + " points");
        }
        Counts counts = ledger.segment().counts();
        most = most.max(counts.realized());
        boolean complete = counts.realized()
                .add(counts.impossible())
                .equals(question.labelings().count());
        if (complete) {
            decided.add(Set.copyOf(subset));
            evidence = evidence.and(Evidence.of(counts));
        }
        return complete;
    }

    public Optional<GrowthValue> value() {
        if (most.equals(bound)) {
            return Optional.of(new GrowthValue(size, most, boundEvidence));
        }
        return subsets.equals(BigInteger.valueOf(decided.size()))
                ? Optional.of(new GrowthValue(size, most, evidence))
                : Optional.empty();
    }
}
