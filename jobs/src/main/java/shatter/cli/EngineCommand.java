package shatter.cli;

import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.PointSet;
import shatter.leaves.Sample;
import shatter.operation.Engine;
import shatter.search.Rounds;
import shatter.space.Positions;
import shatter.spark.DryRun;
import shatter.spark.Keep;
import shatter.spark.Request;
import shatter.store.Results;
import shatter.store.Store;

/** A command that computes on Spark and stores the result.  */
abstract class EngineCommand extends JsonCommand {
    private static final Pattern TIME = Pattern.compile("([0-9]{1,9}(?:\\.[0-9]{1,9})?)([smh]?)");

    @Mixin
    private ResultsOption results;

    @Mixin
    BudgetOptions budget;

    @Option(names = "--force", description = "Compute again what is already stored.")
    private boolean force;

    @Option(
            names = "--partitions",
            paramLabel = "N",
            description = "Tasks in each round (default: chosen from the cores and the rate).")
    private @Nullable Integer partitions;

    @Option(
            names = "--dry-run",
            description = "Show what was read and how large the job may be and the order of its time, and stop.")
    boolean dryRun;

    @Override
    public Integer call() {
        requireFromOneTo(maxPartitions(), "--partitions", partitions);
        return super.call();
    }

    int maxPartitions() {
        return 100_000;
    }

    /** Reads the value of {@code --time-limit}. */
    static double seconds(String limit) {
        Matcher form = TIME.matcher(limit);
        if (!form.matches() || Double.parseDouble(form.group(1)) == 0) {
            throw new InputException(
                    "--time-limit must be a positive time such as 30, 90s, 5m or 2h, not %s", Text.quote(limit));
        }
        return Double.parseDouble(form.group(1)) * Map.of("m", 60, "h", 3600).getOrDefault(form.group(2), 1);
    }

    Request request(@Nullable Long sample, Keep keep) {
        Sample drawn = sample == null ? null : new Sample(sample, budget.seed);
        return new Request(drawn, budget.budget(), keep, false, session.command());
    }

    Results stored() {
        return Results.read(session.folder(results.location));
    }

    /** For {@code --dry-run}: the first points that were read. */
    void preview(PointSet set) {
        if (!json) {
            TextTable.ofPoints(set, Positions.upTo(Math.min(10, set.points().size())))
                    .print(session.out, set.points().size(), "");
            session.out.println();
        }
    }

    /** For {@code --dry-run}: a row for each member of a sweep, which may be tried for a moment to guess its time. */
    <M> int describe(List<M> members, BiFunction<M, DryRun, Row> describe) {
        DryRun probe = new DryRun(members.size());
        print(Lists.map(members, member -> describe.apply(member, probe)));
        return Exit.FINISHED;
    }

    /** Opens the store for an operation, and closes it afterwards. */
    <T> T withEngine(Function<Engine, T> operation) {
        try (Store store = session.open(session.folder(results.location), force)) {
            Rounds rounds = session.rounds(partitions == null ? OptionalInt.empty() : OptionalInt.of(partitions));
            return operation.apply(new Engine(rounds, store, force, session::notice));
        }
    }
}
