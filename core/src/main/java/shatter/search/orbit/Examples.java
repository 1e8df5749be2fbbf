package shatter.search.orbit;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.Outcome;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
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
    public static List<Chunk.Kept> of(Job job, Budget budget, long most) {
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
            refutation(job.problem(), budget).ifPresent(kept::add);
        }
        return kept;
    }

    /** Rows that cancel cannot all have the signs of their factors. That of a ball's demand, which comes last, is not negative. */
    private static Optional<Chunk.Kept> refutation(Problem problem, Budget budget) {
        FeatureRows rows = new FeatureRows(problem.model().lifted().orElseThrow(), problem.points());
        return Lifting.of(Lists.of(rows.size(), rows::whole), Arrangement.MAX_RANK)
                .dependence()
                .flatMap(factors -> {
                    Labeling labeling = Labeling.of(
                            problem.size(), point -> factors.get(point).signum() > 0);
                    LabelPattern pattern = LabelPattern.of(labeling);
                    return Optional.of(Decider.decide(problem, labeling, budget))
                            .filter(Refutation.class::isInstance)
                            .map(found -> new Chunk.Kept(
                                    pattern.text(), Outcome.IMPOSSIBLE, Certificate.entry(problem, pattern, found)));
                });
    }
}
