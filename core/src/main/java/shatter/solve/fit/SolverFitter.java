package shatter.solve.fit;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.fact.PrefixChecker;
import shatter.fact.Realization;
import shatter.leaves.Branch;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Precision;
import shatter.proof.Fit;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.numeric.Rounding;
import shatter.space.Labeling;

/** Fits any class by its ordinary solver, and asks the checker about each fit. That is slow, but needs to know nothing. */
public record SolverFitter(Model model, Function<SolverContext, Solver> solvers, Domain domain, int baseEffort)
        implements Fitter {
    @Override
    public boolean refitsEasily() {
        return true;
    }

    @Override
    public Placed at(LatticePoints lattice) {
        Problem problem = new Problem(model, lattice.exact());
        PrefixChecker checker = new PrefixChecker(problem, Precision.DEFAULT);
        Map<Integer, Solver> byEffort = new HashMap<>();
        return new Placed() {
            @Override
            public boolean gives(double[] fit, int labels, int doubtful) {
                return checker.realize(branch(labels), new Fit(Rounding.witness(fit))) != null;
            }

            @Override
            public double @Nullable [] find(int labels, Leads leads, int effort) {
                Solver solver = byEffort.computeIfAbsent(
                        effort, key -> solvers.apply(new SolverContext(problem, checker, key * baseEffort, 0)));
                Realization found = checker.realize(branch(labels), solver.propose(branch(labels), 0));
                return found == null
                        ? null
                        : Rounding.approximate(checker.witness(found).parameters());
            }

            /** The solver's own witness is shorter than its doubles, and it can find that again. */
            @Override
            public Stream<Witness> witnesses(double[] fit, int labels) {
                return Stream.empty();
            }

            private Branch branch(int labels) {
                return Branch.of(Labeling.of(lattice.size(), point -> (labels >> point & 1) != 0));
            }
        };
    }
}
