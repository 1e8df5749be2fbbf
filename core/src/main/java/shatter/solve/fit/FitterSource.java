package shatter.solve.fit;

import java.util.List;
import java.util.Optional;
import shatter.Internal;
import shatter.Registry;
import shatter.model.Model;

/** Makes a fitter for one type of model. Each registers itself. A class that has none is fitted by its cases, or else by its ordinary solver. */
@Internal
public abstract class FitterSource {
    /** Makes a fitter for points of a dimension, or declines. */
    interface Maker<M> {
        Optional<Fitter> make(M model, int dimension, int effort);
    }

    private static final class Known {
        static final List<FitterSource> ALL = Registry.of(FitterSource.class);
    }

    private final Maker<Model> maker;

    <M extends Model> FitterSource(Class<M> type, Maker<M> maker) {
        this.maker = (model, dimension, effort) ->
                type.isInstance(model) ? maker.make(type.cast(model), dimension, effort) : Optional.empty();
    }

    /** @param effort multiplies its budgets */
    public static Fitter fitter(Model model, int dimension, int effort) {
        return Known.ALL.stream()
                .flatMap(source -> source.maker.make(model, dimension, effort).stream())
                .findFirst()
                .or(() -> model.cases(dimension).map(cases -> OnTrees.fitter(model, cases, dimension, effort)))
                .orElseGet(() -> new SolverFitter(model, Domain.ANCHORED, effort));
    }
}
