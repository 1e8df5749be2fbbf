package shatter.cli;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import shatter.InputException;
import shatter.Lists;
import shatter.construct.Arguments;
import shatter.construct.Catalog;
import shatter.construct.Construction;
import shatter.input.InputFile;
import shatter.input.Suite;
import shatter.input.Sweep;
import shatter.leaves.Sample;
import shatter.search.Budget;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.verify.Verdict;

/** How {@code run} and {@code prove} are told which constructions to take, and what they make of the results. */
@Command(footer = {"", "A value may be a sweep: nu=1..4 kappa=2,4,6. ./submit.sh list shows the constructions."})
abstract class ConstructionCommand extends InstanceCommand {
    /** Makes the plan of one instance. */
    interface Planner<P> {
        P plan(Construction construction, Arguments arguments, Request request);
    }

    @Parameters(index = "0", arity = "0..1", paramLabel = "CONSTRUCTION")
    private @Nullable String name;

    @Parameters(index = "1..*", paramLabel = "key=value")
    List<String> words = new ArrayList<>();

    @Option(names = "--suite", paramLabel = "FILE", description = "Take the instances that a file lists, one a line.")
    private @Nullable InputFile suite;

    /** @param builtIn the suite to take if neither a name nor a file was given */
    <P> List<P> plans(Suite.BuiltIn builtIn, @Nullable Long sample, Planner<P> planner) {
        Request given = request(sample, keep);
        if (name != null && suite != null) {
            throw new InputException("give either a construction or --suite, not both");
        }
        if (name != null) {
            return plans(name, words, given, planner);
        }
        return Suite.read(suite, builtIn, line -> {
            long seed = line.seed().orElse(budget.seed);
            Long size = line.sample().isPresent() ? Long.valueOf(line.sample().getAsLong()) : sample;
            Sample drawn = size == null ? null : new Sample(size, seed);
            Request own = new Request(
                    drawn, new Budget(budget.effort, seed, budget.bits), keep, line.expectedToFail(), given.command());
            return plans(line.name(), line.words(), own, planner);
        });
    }

    private <P> List<P> plans(String wanted, List<String> parameters, Request request, Planner<P> planner) {
        if (ClassSweep.isOnlyAClass(wanted)) {
            throw new InputException("%s is a class, which needs points; try count %s --points FILE", wanted, wanted);
        }
        Construction construction = Catalog.find(wanted);
        List<Arguments> members =
                Lists.map(Sweep.expand(parameters), given -> new Arguments(wanted, construction.parameters(), given));
        return Members.allowed(session::notice, wanted, members, given -> planner.plan(construction, given, request));
    }

    /** The exit status: each instance must have realized all its labelings, or have failed if it was expected to. */
    int judge(List<InstanceResult> results) {
        boolean failed = false;
        for (InstanceResult result : results) {
            if (!result.instance().expectedToFail()) {
                failed |= !result.counts().realized().equals(result.labelings().count());
            } else if (result.verdict() != Verdict.CONSTRUCTION_FAILS) {
                session.notice(result.title() + " was expected to fail, but no witness was rejected");
                failed = true;
            }
        }
        return Exit.unless(failed);
    }
}
