package shatter.solve;

import java.util.stream.Stream;
import shatter.Internal;
import shatter.check.PrefixChecker;
import shatter.model.Boxes;
import shatter.model.Gate;
import shatter.model.Lifted;
import shatter.model.Model;
import shatter.model.MonotoneDnf;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.RecurrentNet;
import shatter.model.Refutation;
import shatter.space.Prefix;

/** Looks for parameters that give the labels of a prefix, or for a reason why there are none. */
@Internal
public interface Solver {
    /**
     * @param level how many of the prefix's ancestors got a witness from this solver. The last call at each lower level
     *     was for one of those, so its state is a good place to start.
     */
    Proposal propose(Prefix prefix, int level);

    /** Shorter forms of a witness, shortest first, that may give the same labels. */
    default Stream<Proposal> simpler(Proposal witness) {
        return Stream.empty();
    }

    /** The refutation as a certificate states it, where the checker kept only the points of a {@link Balance}. */
    default Refutation spellOut(Prefix prefix, Refutation refutation) {
        return refutation;
    }

    /** Whether answers take microseconds, so that the tree can be surveyed before it is shared out. */
    default boolean isQuick() {
        return false;
    }

    /** Answers may depend on earlier ones within a subtree of this height, and on nothing else but the ancestors'. */
    default int memoryHeight() {
        return 0;
    }

    /** @param effort scales the step budgets of the solvers that have one */
    static Solver of(Problem problem, PrefixChecker checker, int effort, long seed) {
        Model model = problem.model();
        if (model instanceof Lifted lifted) {
            return new LinearSolver(lifted, problem.points(), checker);
        }
        Solver solver;
        if (model instanceof Boxes boxes) {
            solver = boxes.onLine()
                    ? new IntervalSolver(boxes.count(), problem.points())
                    : new BoxSolver(problem.points());
        } else if (model instanceof MonotoneDnf dnf) {
            solver = new DnfSolver(dnf.terms(), problem.points(), effort);
        } else if (model instanceof RecurrentNet net
                && net.units().stream().allMatch(unit -> unit.gate() == Gate.Simple.THRESHOLD)) {
            solver = new ThresholdSolver(net, problem.points(), checker, effort);
        } else {
            solver = new NumericSolver(problem, checker, effort, seed);
        }
        return new Twins(problem.points(), solver);
    }
}
