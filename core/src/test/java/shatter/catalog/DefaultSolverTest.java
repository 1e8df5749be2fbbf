package shatter.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import shatter.Given;
import shatter.check.Outcome;
import shatter.construct.Arguments;
import shatter.fact.PrefixChecker;
import shatter.leaves.Branch;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.Polytope;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.space.Labeling;

/** A definition that names no solver gets one that knows only the model. */
class DefaultSolverTest {
    private static long count(Model model, String points, Outcome outcome) {
        Problem problem = Given.problem(model, points);
        ClassDefinition bare = new ClassDefinition(model.getClass(), "bare", "") {
            @Override
            Model model(Arguments arguments, int dimension) {
                return model;
            }
        };
        PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
        Solver solver = bare.solver(model, new SolverContext(problem, checker, 1, 0));
        return IntStream.range(0, 1 << problem.size())
                .mapToObj(leaf -> Branch.of(Labeling.at(leaf, problem.size())))
                .filter(labels -> outcome == Outcome.REALIZED
                        ? checker.realize(labels, solver.propose(labels, 0)) != null
                        : checker.refute(labels, solver.propose(labels, 0)) != null)
                .count();
    }

    /** Of the labelings of a square's corners, one half-plane misses the two diagonals. */
    @Test
    void itDecidesAClassThatHasCases() {
        assertThat(count(new Polytope(1), "0,0 0,1 1,0 1,1", Outcome.REALIZED)).isEqualTo(14);
        assertThat(count(new Polytope(1), "0,0 0,1 1,0 1,1", Outcome.IMPOSSIBLE))
                .isEqualTo(2);
    }

    @Test
    void itFindsWitnessesForAClassThatHasNone() {
        assertThat(count(MonomialSum.productUnits(1), "1 2", Outcome.REALIZED)).isEqualTo(4);
    }
}
