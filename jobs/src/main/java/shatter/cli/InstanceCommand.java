package shatter.cli;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import picocli.CommandLine.Option;
import shatter.bound.Bound;
import shatter.model.Problem;
import shatter.operation.Engine;
import shatter.spark.DryRun;
import shatter.spark.Keep;
import shatter.spark.Plan;
import shatter.store.InstanceResult;

/** A command that stores instances, with as many of their certificates as the user chooses. */
abstract class InstanceCommand extends EngineCommand {
    @Option(
            names = "--keep",
            paramLabel = "some|all|none",
            description =
                    "Which certificates to store. some, the default: all up to 12 points or groups, then 32 of each outcome.")
    Keep keep = Keep.SOME;

    /** Runs an operation that stores instances, and prints them. */
    List<InstanceResult> summarize(Function<Engine, List<InstanceResult>> operation) {
        List<InstanceResult> stored = withEngine(operation);
        Summaries.print(session, stored, json);
        return stored;
    }

    /** For {@code --dry-run}. */
    int describe(List<Plan> plans) {
        Set<String> advice = new LinkedHashSet<>();
        describe(plans, (plan, probe) -> {
            Bound bound = plan.mostToSolve();
            OptionalDouble seconds = probe.seconds(plan);
            DryRun.advice(plan, seconds).ifPresent(advice::add);
            return row(plan.title(), plan.id(), plan.problem())
                    .both("labelings", plan.labelings().count())
                    .both("to solve, at most", "realized_at_most", bound.value().orElseThrow())
                    .cell("by", bound.source())
                    .time(seconds);
        });
        advice.forEach(session::notice);
        return Exit.FINISHED;
    }

    /** How the description of any instance starts. */
    static Row row(String title, String id, Problem problem) {
        return new Row("instance", title)
                .key("instance", id)
                .both("points", problem.size())
                .both("coordinates", problem.dimension())
                .both("weights", problem.model().weights(problem.dimension()));
    }
}
