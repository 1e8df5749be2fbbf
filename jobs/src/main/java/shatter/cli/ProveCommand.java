package shatter.cli;

import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.input.Suite;
import shatter.operation.Prove;
import shatter.spark.ProofPlan;

@Command(description = "Prove a construction for all labelings at once. With no name, prove a suite.")
final class ProveCommand extends ConstructionCommand {
    @Option(names = "--sample", paramLabel = "N", hidden = true)
    private @Nullable Long sample;

    @Override
    int run() {
        if (sample != null) {
            throw new InputException(
                    "prove covers all labelings, so it takes no sample; leave out --sample, or use run");
        }
        List<ProofPlan> plans = plans(Suite.BuiltIn.PROVE, null, ProofPlan::of);
        return dryRun
                ? describe(plans, (plan, probe) -> row(plan))
                : judge(summarize(engine -> Prove.run(engine, plans)));
    }

    private static Row row(ProofPlan plan) {
        return row(plan.title(), plan.id(), plan.recipe().problem())
                .both("rows to check", "rows", BigInteger.valueOf(plan.rows()));
    }
}
