package shatter.spark;

import java.util.List;
import java.util.function.Consumer;
import shatter.Lists;
import shatter.check.EntryChecker;
import shatter.search.Chunk;
import shatter.search.Computation;
import shatter.search.RecipeJob;
import shatter.search.Round;
import shatter.search.Rounds;
import shatter.store.InstanceResult;
import shatter.store.Store;
import shatter.verify.Failure;
import shatter.verify.Verdict;

/** Deals the unsettled leaves of some instances to tasks, and counts the chunks that come back. */
public final class Walks {
    private static final long ROUND_CHARACTERS = 32 << 20;
    /** A task gets at most this share of the time that an uneven instance is known to take. */
    private static final double TASK_SHARE = 0.015;

    private final Store store;
    private final Consumer<String> failed;
    private final List<Backlog> all;
    private final List<Spec> specs;
    private final ProgressLine line;
    private List<Backlog> open;

    private Walks(Store store, List<Backlog> all, Consumer<String> failed) {
        this.store = store;
        this.failed = failed;
        this.all = all;
        specs = Lists.map(all, backlog -> backlog.spec);
        open = unfinished(all);
        line = new ProgressLine(all, open);
    }

    /**
     * @param reused hears of each instance that was stored before, whole or in part
     * @param failed hears why a construction threw. That instance stays unfinished, and the others go on.
     */
    public static List<InstanceResult> run(
            Rounds rounds,
            Store store,
            List<Plan> plans,
            boolean force,
            Consumer<InstanceResult> reused,
            Consumer<String> failed) {
        List<InstanceResult> stored = store.register(Lists.map(plans, Plan::entry), force);
        stored.stream().filter(result -> result.counts().total().signum() > 0).forEach(reused);
        Walks walks =
                new Walks(store, Lists.of(plans.size(), i -> new Backlog(i, plans.get(i), stored.get(i))), failed);
        try (walks.line) {
            rounds.run(new Computation(
                    () -> walks.open.isEmpty(),
                    elapsed -> walks.wish(),
                    round -> walks.advance(rounds, round),
                    store::commit));
        }
        return stored;
    }

    private static List<Backlog> unfinished(List<Backlog> backlogs) {
        return backlogs.stream()
                .filter(backlog -> !backlog.abandoned && backlog.result.verdict() == Verdict.UNFINISHED)
                .toList();
    }

    /** Equal ranges of a recipe take equally long. Where all certificates are kept, the driver sets the pace. */
    private Round.Wish wish() {
        List<Backlog> timed =
                open.stream().filter(backlog -> backlog.result.seconds() > 0).toList();
        boolean bulky = open.stream()
                .anyMatch(backlog -> backlog.plan.registration.request().keep() == Keep.ALL);
        double longest = timed.stream().mapToDouble(Walks::longestTask).min().orElse(0);
        return new Round.Wish(
                timed.isEmpty() || bulky ? Round.Wish.Kind.EVEN : Round.Wish.Kind.UNEVEN,
                Round.SHORTEST_TASK,
                longest,
                bulky ? 0 : timed.stream().mapToDouble(Backlog::costLeft).sum());
    }

    private static double longestTask(Backlog backlog) {
        double spent = backlog.result.seconds();
        return backlog.plan.job instanceof RecipeJob
                ? Double.POSITIVE_INFINITY
                : TASK_SHARE * (spent + Math.min(spent, backlog.costLeft() / 4));
    }

    private void advance(Rounds rounds, Round round) {
        List<List<Task.Slice>> hands = WorkSplitter.deal(open, round.tasks(), round.seconds(), round.chosen());
        double each = round.secondsEach(hands.size());
        List<Task> tasks = Lists.map(
                hands, slices -> new Task(slices, (long) (each * 1e9), ROUND_CHARACTERS / Math.max(4, hands.size())));
        List<Task.Done> results = rounds.map(specs, tasks, (known, task) -> task.run(known), line::line);
        for (int t = 0; t < tasks.size(); t++) {
            record(tasks.get(t), results.get(t));
        }
        open = unfinished(open);
        line.afterRound(open);
    }

    private void record(Task task, Task.Done done) {
        for (int c = 0; c < done.chunks().size(); c++) {
            record(all.get(task.slices().get(c).instance()), done.chunks().get(c));
        }
        if (done.failure() != null) {
            Backlog backlog = all.get(task.slices().get(done.chunks().size()).instance());
            if (!backlog.abandoned) {
                backlog.abandoned = true;
                failed.accept(done.failure());
            }
        }
    }

    private void record(Backlog backlog, Chunk chunk) {
        Failure failure = backlog.result.example(chunk, entry -> reason(backlog, entry));
        // Tasks of one round do not know what the others keep.
        store.add(backlog.result, chunk.trimmed(backlog::room), failure);
    }

    private static String reason(Backlog backlog, String entry) {
        return new EntryChecker(backlog.plan.problem(), backlog.spec.budget().precision())
                .check(entry)
                .reason();
    }
}
