package shatter.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shatter.input.Suite;
import shatter.spark.Plan;

@Command(description = "Check a construction on every labeling. With no name, run the suite.")
final class RunCommand extends ConstructionCommand {
    @Option(names = "--sample", paramLabel = "N", description = "Check N seeded random labelings, not all.")
    private @Nullable Long sample;

    @Override
    int run() {
        List<Plan> plans = plans(Suite.BuiltIn.RUN, sample, Plan::of);
        return dryRun ? describe(plans) : judge(summarize(engine -> engine.run(plans)));
    }
}
