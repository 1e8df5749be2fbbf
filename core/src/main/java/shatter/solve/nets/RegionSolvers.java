package shatter.solve.nets;

import com.google.auto.service.AutoService;
import shatter.Internal;
import shatter.model.Regions;
import shatter.solve.RepeatedPoints;
import shatter.solve.SolverSource;
import shatter.solve.numeric.Trainer;
import shatter.solve.tree.Stages;

/** Intersections and unions of a few regions, which are nets with a fixed gate at the output. */
@AutoService(SolverSource.class)
@Internal
public final class RegionSolvers extends SolverSource {
    public RegionSolvers() {
        super(
                Regions.class,
                (regions, bench) ->
                        new RepeatedPoints(bench.points(), new Stages(bench, Trainer.of(regions, bench), null)));
    }
}
