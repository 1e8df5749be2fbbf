package shatter.catalog;

import java.util.Optional;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.RecurrentNet;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.NetSurface;
import shatter.solve.numeric.NetSearch;
import shatter.solve.smt.ThresholdSolver;
import shatter.solve.tree.Stages;

/** What all nets share, whoever gives their architecture. */
abstract class NetClass extends ClassDefinition {
    NetClass(String name, String method, Parameter... parameters) {
        super(RecurrentNet.class, name, method, parameters);
    }

    /** Case trees if it is small and shallow, the numerical search, and then SMT if it has thresholds alone. */
    @Override
    Solver solver(Model model, SolverContext context) {
        RecurrentNet net = (RecurrentNet) model;
        return new Stages(
                context,
                new NetSearch(net, context),
                ThresholdSolver.lastResort(net, context).orElse(null));
    }

    @Override
    Optional<Fitter> fitter(Model model, int dimension, int effort) {
        return NetSurface.of((RecurrentNet) model, dimension, effort);
    }

    @Override
    long maxWeights() {
        return NetSearch.MAX_TRAINED_WEIGHTS;
    }
}
