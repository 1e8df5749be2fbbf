package shatter.search.orbit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.check.symmetry.Arrangement;
import shatter.leaves.Range;
import shatter.model.Problem;
import shatter.proof.Refutation;
import shatter.search.Budget;
import shatter.search.Chunk;
import shatter.search.Decider;
import shatter.search.Job;
import shatter.search.Recorder;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/** Entries of format 1 for an instance that is counted by orbits. They are those that its tree starts with. */
public final class Examples {
    /** Each stint settles some dozens of subtrees. An outcome that they do not meet is rare, and would take long to find. */
    private static final int STINTS = 64;

    private Examples() {}

    /**
     * @param job the walk that the orbits stand in for
     * @param most of each outcome
     */
    public static List<Chunk.Kept> of(Job job, CheckedSymmetry checkedSymmetry, Budget budget, long most) {
        if (most == 0) {
            return List.of();
        }
        Range leaves = job.labelings().leaves();
        if (job.labelings().count().compareTo(BigInteger.valueOf(most)) <= 0) {
            return job.run(leaves, Recorder.keeping(job.problem(), most)).kept();
        }
        // With no time allowed, the walk stops at its first chance, whatever the machine.
        Recorder recorder = new Recorder(
                job.problem(), Map.of(Outcome.REALIZED, most, Outcome.IMPOSSIBLE, most), -1, Long.MAX_VALUE);
        Chunk chunk = job.run(leaves, recorder);
        for (int stint = 1;
                stint < STINTS
                        && chunk.range().end().compareTo(leaves.end()) < 0
                        && (recorder.wants(Outcome.REALIZED) || recorder.wants(Outcome.IMPOSSIBLE));
                stint++) {
            chunk = job.run(new Range(chunk.range().end(), leaves.end()), recorder);
        }
        List<Chunk.Kept> kept = new ArrayList<>(chunk.trimmed(outcome -> most).kept());
        if (kept.stream().noneMatch(entry -> entry.outcome() == Outcome.IMPOSSIBLE)) {
            refutation(checkedSymmetry, budget).ifPresent(kept::add);
        }
        return kept;
    }

    /** A row outside the basis cannot be negative while each of its terms in the basis is positive. */
    private static Optional<Chunk.Kept> refutation(CheckedSymmetry checkedSymmetry, Budget budget) {
        Arrangement arrangement = checkedSymmetry.checker().arrangement();
        Problem problem = checkedSymmetry.checker().problem();
        List<Integer> basis = checkedSymmetry.symmetry().basis();
        boolean[] labels = new boolean[problem.size() + 1];
        int row = IntStream.range(0, labels.length)
                .filter(each -> !basis.contains(each))
                .findFirst()
                .orElse(labels.length);
        if (row >= problem.size() + (arrangement.isOriented() ? 1 : 0)) {
            return Optional.empty();
        }
        List<BigInteger> terms = arrangement.vectors().get(arrangement.signedWall(row) / 2);
        for (int k = 0; k < terms.size(); k++) {
            labels[basis.get(k)] = terms.get(k).signum() > 0 == (arrangement.signedWall(row) % 2 == 0);
        }
        boolean mirrored = arrangement.isOriented() && !labels[problem.size()];
        Labeling labeling = Labeling.of(problem.size(), point -> labels[point] != mirrored);
        LabelPattern pattern = LabelPattern.of(labeling);
        return Optional.of(Decider.decide(problem, labeling, budget))
                .filter(Refutation.class::isInstance)
                .map(found ->
                        new Chunk.Kept(pattern.text(), Outcome.IMPOSSIBLE, Certificate.entry(problem, pattern, found)));
    }
}
