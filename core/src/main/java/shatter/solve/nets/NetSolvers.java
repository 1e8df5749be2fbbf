package shatter.solve.nets;

import com.google.auto.service.AutoService;
import shatter.Internal;
import shatter.model.RecurrentNet;
import shatter.solve.RepeatedPoints;
import shatter.solve.SolverSource;
import shatter.solve.numeric.NetSearch;
import shatter.solve.smt.ThresholdSolver;
import shatter.solve.tree.Stages;

/** Chooses the methods for a net: case trees if it is small and shallow, the numerical search, and then SMT if it has thresholds alone. */
@AutoService(SolverSource.class)
@Internal
public final class NetSolvers extends SolverSource {
    public NetSolvers() {
        super(
                RecurrentNet.class,
                (net, bench) -> new RepeatedPoints(
                        bench.points(),
                        new Stages(
                                bench,
                                new NetSearch(net, bench),
                                ThresholdSolver.lastResort(net, bench).orElse(null))));
    }
}
