package shatter.search;

import java.util.List;
import java.util.Optional;
import shatter.certificate.Certificate;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitClosure;
import shatter.leaves.Labelings;
import shatter.model.Problem;
import shatter.search.orbit.CheckedSymmetry;
import shatter.search.orbit.OrbitSearch;
import shatter.solve.linear.IndependentPoints;
import shatter.space.LabelPattern;
import shatter.tally.Segment;
import shatter.tally.Tally;

/**
 * Counts all labelings on the caller's thread, and stores nothing. It tries one family for independent points, then orbits,
 * then the tree. The work is bounded in steps, so the counts depend on the problem and the budget alone. What the steps do
 * not reach is undecided.
 */
public final class BudgetedCount {
    /** Calls of a quick solver, times the square of the rank, which is about what each costs. */
    private static final long QUICK_WORK = 1 << 28;

    private static final int LEAST_RANK = 16;
    /** Calls of any other solver. They are enough for all labelings of 12 points. */
    private static final long SLOW_CALLS = 1 << 12;

    private static final int CALLS_PER_ORBIT = 64;

    private BudgetedCount() {}

    /** For a problem about all labelings of its points. The tally has no gaps. */
    public static Tally of(Problem problem, Budget budget) {
        return byFamily(problem, budget)
                .or(() -> byOrbits(problem, quickCalls(problem) * budget.effort() / CALLS_PER_ORBIT))
                .map(whole -> tally(new Tally(Labelings.tree(problem.scope(), false)), whole))
                .orElseGet(() -> byTree(problem, budget));
    }

    private static long quickCalls(Problem problem) {
        long rank =
                Math.max(LEAST_RANK, Math.min(problem.size(), problem.model().weights(problem.dimension())));
        return QUICK_WORK / (rank * rank);
    }

    private static Optional<Segment> byFamily(Problem problem, Budget budget) {
        return IndependentPoints.allOf(problem)
                .map(points ->
                        Certificate.entry(problem, new LabelPattern("*".repeat(problem.size())), points.family()))
                .map(entry -> new EntryChecker(problem, budget.precision()).check(entry))
                .filter(checked -> checked.outcome() == Outcome.REALIZED)
                .map(checked -> Segment.ofAll(problem.scope(), List.of(checked)));
    }

    /** Rounds are sized by the clock, so an open list is of no use. Whether it closes within the limit is a fact of the problem. */
    private static Optional<Segment> byOrbits(Problem problem, long mostOrbits) {
        return CheckedSymmetry.find(problem, CheckedSymmetry.Use.AUTO).flatMap(checkedSymmetry -> {
            OrbitClosure closure = new OrbitClosure(checkedSymmetry.checker());
            new OrbitSearch(checkedSymmetry, closure, Rounds.local(1), "").run(mostOrbits, step -> {}, () -> {});
            return Optional.of(closure)
                    .filter(count -> count.isComplete() && count.orbits() <= mostOrbits)
                    .map(count -> Segment.ofOrbits(count, false));
        });
    }

    private static Tally byTree(Problem problem, Budget budget) {
        SearchJob job = new SearchJob(problem, null, budget);
        job.decider().ration((job.decider().solver().isQuick() ? quickCalls(problem) : SLOW_CALLS) * budget.effort());
        job.requireRoom();
        return tally(
                new Tally(job.labelings()),
                job.run(job.labelings().leaves(), Recorder.keeping(problem, 0)).segment());
    }

    private static Tally tally(Tally empty, Segment whole) {
        empty.add(whole);
        return empty;
    }
}
