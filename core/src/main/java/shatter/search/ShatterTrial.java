package shatter.search;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shatter.fact.CeilingProof;
import shatter.fact.Fact;
import shatter.fact.Lemma;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.model.Problem;
import shatter.proof.Refutation;
import shatter.space.Positions;

/** Walks the labelings of a subset until one is not realized. What it finds is checked again before anything is claimed. */
final class ShatterTrial implements Walk.Listener {
    private final SearchJob job;
    private final Problem whole;
    /** The position in the whole problem of each label of the walk. */
    private final List<Integer> positions;

    private final BooleanSupplier stop;
    private final boolean finished;
    private CeilingProof.@Nullable Exclusion exclusion;
    private boolean gaveUp;

    ShatterTrial(Problem problem, List<Integer> subset, Budget budget, BooleanSupplier stop) {
        this.job = new SearchJob(problem.on(subset), null, budget);
        this.positions = job.question().order().stream().map(subset::get).toList();
        this.whole = problem;
        this.stop = stop;
        this.finished = job.walk(job.labelings().leaves(), this);
    }

    @Override
    public void realized(Branch branch, Realization realization) {}

    /** A refutation is preferred to a solver's word. */
    @Override
    public void closed(Branch branch, @Nullable Fact fact) {
        if (fact == null) {
            gaveUp = true;
        } else if (fact instanceof Lemma lemma
                && (exclusion == null || exclusion.refutation().isEmpty())) {
            Refutation refutation = job.decider().spelledOut(branch, lemma);
            exclusion = exclusion(
                    branch,
                    refutation.points().stream()
                            .map(job.question().ordered()::labelOf)
                            .distinct()
                            .toList(),
                    Optional.of(Renumbering.of(refutation, whole.pointsOf(positions))));
        } else if (exclusion == null) {
            exclusion = exclusion(branch, Positions.upTo(branch.depth()), Optional.empty());
        }
    }

    private CeilingProof.Exclusion exclusion(Branch branch, List<Integer> points, Optional<Refutation> refutation) {
        Function<Boolean, List<Integer>> labeled = label -> points.stream()
                .filter(point -> branch.get(point) == label)
                .map(positions::get)
                .sorted()
                .toList();
        return new CeilingProof.Exclusion(labeled.apply(true), labeled.apply(false), refutation);
    }

    @Override
    public boolean hasHadEnough() {
        return exclusion != null || gaveUp || stop.getAsBoolean();
    }

    boolean isShattered() {
        return finished && !gaveUp && exclusion == null;
    }

    /** Labels that the class cannot give to some of the points, if any were found. */
    Optional<CeilingProof.Exclusion> exclusion() {
        return Optional.ofNullable(exclusion);
    }
}
