package shatter.operation;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import shatter.check.Checker;
import shatter.check.EntryChecker;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.check.Reading;
import shatter.construct.ConstructionFailure;
import shatter.construct.Recipe;
import shatter.fact.SolversWord;
import shatter.fact.Unsatisfiable;
import shatter.fact.WeakSeparation;
import shatter.input.PointSet;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Undefined;
import shatter.proof.Fit;
import shatter.proof.Statement;
import shatter.search.Budget;
import shatter.search.Decider;
import shatter.solve.linear.WeakSolver;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/**
 * One labeling, what was proposed for it, and what the checker made of that. It is found without Spark.
 *
 * @param readings each point's output, if a witness in the class was proposed
 * @param asksWeakly whether the labeling is impossible for a class that may still separate it weakly
 * @param weak the checked answer to that; empty if it was not asked, or the solver gave up
 */
public record Explanation(
        String title,
        Problem problem,
        PointSet points,
        Labeling labeling,
        Statement proposal,
        Finding finding,
        List<Reading> readings,
        boolean asksWeakly,
        Optional<WeakSeparation> weak) {
    /** What a construction's recipe gives for the labeling. */
    public static Explanation of(String title, Recipe recipe, Labeling labeling, Budget budget) {
        Witness witness = ConstructionFailure.guard(labeling, () -> recipe.witness(labeling));
        return checked(title, recipe.problem(), PointSet.of(recipe.points()), labeling, new Fit(witness), budget);
    }

    /**
     * What a class's solver finds for the labeling.
     *
     * @param mostMultipliers a refutation on more points than this may come without its multipliers
     */
    public static Explanation search(
            String title, Model model, PointSet points, Labeling labeling, Budget budget, int mostMultipliers) {
        Problem problem = new Problem(model, points.points());
        Statement proposal =
                new Decider(problem, budget).answer(labeling, mostMultipliers).statement();
        return checked(title, problem, points, labeling, proposal, budget);
    }

    private static Explanation checked(
            String title, Problem problem, PointSet points, Labeling labeling, Statement proposal, Budget budget) {
        Function<Problem, Finding> check =
                on -> new EntryChecker(on, budget.precision()).check(LabelPattern.of(labeling), proposal);
        Finding finding =
                proposal instanceof Unsatisfiable word ? SolversWord.finding(problem, word) : check.apply(problem);
        // On rounded points, weak separation is asked of the digits as stored, if the refutation holds for those too.
        boolean rounded = !problem.model().radii().isEmpty();
        Problem stored = rounded ? new Problem(problem.model().linear().orElseThrow(), problem.points()) : problem;
        boolean asksWeakly = finding.outcome() == Outcome.IMPOSSIBLE
                && WeakSeparation.freeWeights(stored).isPresent()
                && (!rounded || check.apply(stored).outcome() == Outcome.IMPOSSIBLE);
        List<Reading> readings =
                proposal instanceof Fit fit ? readings(new Checker(problem, budget.precision()), fit) : List.of();
        Optional<WeakSeparation> weak =
                asksWeakly ? WeakSolver.decide(stored, labeling, budget.effort()) : Optional.empty();
        return new Explanation(title, problem, points, labeling, proposal, finding, readings, asksWeakly, weak);
    }

    private static List<Reading> readings(Checker checker, Fit fit) {
        try {
            return checker.violation(fit.witness()).isEmpty() ? checker.readings(fit.witness()) : List.of();
        } catch (Undefined e) {
            return List.of();
        }
    }

    public Outcome outcome() {
        return finding.outcome();
    }
}
