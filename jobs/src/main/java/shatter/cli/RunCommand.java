package shatter.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.input.Suite;
import shatter.spark.Plan;
import shatter.spark.Request;

@Command(description = "Check a construction on every labeling. With no name, run the suite.")
final class RunCommand extends ConstructionCommand<Plan> {
    @Option(names = "--sample", paramLabel = "N", description = "Check N seeded random labelings, not all.")
    private @Nullable Long sample;

    @Override
    Plan plan(Construction construction, Arguments arguments, Request request) {
        return Plan.of(construction, arguments, request);
    }

    @Override
    int run() {
        List<Plan> plans = plans(Suite.BuiltIn.RUN, sample);
        return dryRun ? describe(plans) : judge(summarize(engine -> engine.run(plans)));
    }
}
