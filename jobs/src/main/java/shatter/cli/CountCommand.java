package shatter.cli;

import java.math.BigInteger;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import shatter.Text;
import shatter.bound.Bound;
import shatter.check.symmetry.Arrangement;
import shatter.operation.ClassOnPoints;
import shatter.search.orbit.CheckedSymmetry;
import shatter.spark.Plan;
import shatter.store.InstanceResult;
import shatter.verify.Verdict;

@Command(
        description = "Decide every labeling of your points.",
        footer = {"", "Example: ./submit.sh count polynomial degree=1..3 --points data/anscombe3.csv"})
final class CountCommand extends PointsCommand {
    /** A search that may be larger than this is announced. */
    private static final BigInteger LONG = BigInteger.valueOf(1_000_000);

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Estimate the realizable share from N seeded random labelings.")
    private @Nullable Long sample;

    @Option(
            names = "--symmetry",
            paramLabel = "auto|always|none",
            description =
                    "Count half-spaces, polynomials and balls by orbits. auto, the default: where that saves time.")
    private CheckedSymmetry.Use symmetry = CheckedSymmetry.Use.AUTO;

    @Option(names = "--balanced", description = "Keep only the labelings with as many ones as zeros, within one.")
    private boolean balanced;

    @Override
    int run() {
        List<ClassOnPoints> members = read(request(sample, keep), balanced, Plan::requireRoom).stream()
                .map(member -> member.withSymmetry(symmetry))
                .toList();
        members.forEach(member -> announceMethod(member.plan()));
        if (dryRun) {
            return rehearse(members);
        }
        members.forEach(this::announceLength);
        return Exit.unless(summarize(engine -> ClassOnPoints.count(engine, members)).stream()
                .map(InstanceResult::verdict)
                .anyMatch(Set.of(Verdict.UNFINISHED, Verdict.CONSTRUCTION_FAILS)::contains));
    }

    private void announceLength(ClassOnPoints member) {
        Plan plan = member.plan();
        if (sample == null && plan.checkedSymmetry().isEmpty() && !member.isImmediate()) {
            Bound bound = plan.mostToSolve();
            bound.value()
                    .filter(most -> most.compareTo(LONG) > 0)
                    .ifPresent(most -> session.notice(
                            plan.title() + " may realize up to " + Text.number(most) + " labelings (" + bound.source()
                                    + "), and the time follows the true number; --sample N estimates their share"));
        }
    }

    private void announceMethod(Plan plan) {
        CheckedSymmetry found = plan.checkedSymmetry().orElse(null);
        if (found != null) {
            BigInteger orbits = found.roughlyMostOrbits();
            String time = ". Cover's bound suggests up to " + Text.number(orbits)
                    + " of them, and the time follows the true number";
            session.notice(plan.title() + " has " + Text.number(found.order())
                    + " symmetries on these points, and is counted by orbits"
                    + (orbits.compareTo(LONG) > 0 ? time : ""));
        } else if (symmetry == CheckedSymmetry.Use.ALWAYS) {
            session.notice(plan.title()
                    + " is not counted by orbits. They take a half-space, polynomial or ball on dependent points of rank "
                    + Arrangement.MAX_RANK + " at most, and none of --sample, --group, --balanced and --keep all"
                    + (plan.problem().model().radii().isEmpty() ? "" : ". Rounded numbers need --exact"));
        }
    }
}
