package shatter.catalog;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.bound.Bound;
import shatter.construct.Arguments;
import shatter.construct.Parameter;
import shatter.model.Model;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.solve.Solver;
import shatter.solve.SolverContext;
import shatter.solve.fit.Fitter;
import shatter.solve.fit.RbfSurface;
import shatter.solve.numeric.RbfSearch;

/** Gaussian networks of uniform width. */
@AutoService(ClassDefinition.class)
public final class RbfClass extends ClassDefinition {
    public RbfClass() {
        super(RbfNetwork.class, "rbf", "searched", Parameter.integer("k", "Gaussian units"));
    }

    @Override
    Model model(Arguments arguments, int dimension) {
        return new RbfNetwork(arguments.integer("k", 1, 100), true, false);
    }

    @Override
    Solver solver(Model model, SolverContext context) {
        return new RbfSearch((RbfNetwork) model, context);
    }

    @Override
    Optional<Fitter> fitter(Model model, int dimension, int effort) {
        return RbfSurface.of((RbfNetwork) model, dimension, effort);
    }

    @Override
    List<Bound> claims(Model model, int n) {
        RbfNetwork network = (RbfNetwork) model;
        long k = network.units();
        if (!network.bias() || k == 0) {
            return List.of();
        }
        String sizes = " n=" + n + " k=" + k;
        Bound simplices = Bound.claimed((n + 1) * k + 1, "beyond Schmitt Theorem 3", "simplex-rbf" + sizes);
        // On a line, Schmitt's net has one unit more.
        return n == 1
                ? List.of(simplices)
                : List.of(Bound.claimed(n * k + 1, "Schmitt Theorem 3", "rbf" + sizes), simplices);
    }

    @Override
    Model modelForBounds(Arguments arguments, int dimension, @Nullable RecurrentNet architecture) {
        return new RbfNetwork(arguments.integer("k", 1, MAX_SIZE), true, false);
    }
}
