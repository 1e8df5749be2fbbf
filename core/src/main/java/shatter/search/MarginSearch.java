package shatter.search;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.MarginRule;
import shatter.check.Outcome;
import shatter.check.margin.Bracket;
import shatter.model.Problem;
import shatter.proof.MarginBounds;
import shatter.solve.margin.HullSolver;
import shatter.solve.margin.MarginSolver;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/**
 * Shares the margins of some labelings among the workers. A task is a batch that shares the solver's set-up. The batches depend on
 * the sizes alone, so every digit is the same however the work was dealt.
 *
 * @param problem whose model has a margin, of which only the tail matters
 * @param keep whether to return the entries of a certificate file
 */
public record MarginSearch(Problem problem, List<Labeling> labelings, boolean keep) {
    private static final int LARGEST_BATCH = 4 * HullSolver.BATCH;

    /** Limit on a batch's labelings times the numbers in the points, which keeps most tasks to a few seconds. */
    private static final long BATCH_WORK = 1 << 26;

    /** Twice so many labelings are worth a second task. */
    private static final int SMALLEST_BATCH = 8;

    /** The checker's doubles and the guess's two copies in floats, and some room for the factor and the Gram matrix. */
    private static final long BYTES_PER_NUMBER = 20;

    /**
     * What the checker confirmed of a batch.
     *
     * @param radius the root mean square distance of the points from their mean, in doubles
     */
    public record Measured(List<Bracket> margins, List<String> entries, double radius, double seconds)
            implements Serializable {}

    private record Task(List<String> labelings, boolean keep) implements Serializable {
        Measured run(Problem problem) {
            return HeapRoom.OF_THIS_JVM.using(
                    BYTES_PER_NUMBER * problem.size() * problem.dimension(), () -> measure(problem));
        }

        private Measured measure(Problem problem) {
            Stopwatch clock = new Stopwatch();
            MarginRule rule = new MarginRule(problem);
            MarginSolver solver =
                    new MarginSolver(rule.checker(), problem.model().margin().orElseThrow());
            List<LabelPattern> labels = Lists.map(labelings, text -> problem.onPoints(new LabelPattern(text)));
            List<Bracket> margins = new ArrayList<>();
            List<String> entries = new ArrayList<>();
            solver.bounds(labels).forEachOrdered((MarginBounds bounds) -> {
                int index = margins.size();
                if (rule.judge(labels.get(index), bounds).outcome() == Outcome.REJECTED) {
                    throw new IllegalStateException("the checker refused the solver's bounds");
                }
                margins.add(Bracket.of(bounds.low(), bounds.high()));
                if (keep) {
                    entries.add(Certificate.entry(problem, new LabelPattern(labelings.get(index)), bounds));
                }
            });
            return new Measured(margins, entries, solver.radius(), clock.seconds());
        }
    }

    /** All of them as one batch, on this thread. */
    public Measured measure() {
        return task(0, labelings.size()).run(problem);
    }

    /**
     * @param done how many labelings, from the first, an earlier run has measured
     * @param merge hears of the other batches, in order
     */
    public void run(Rounds rounds, int done, Consumer<Measured> merge, Supplier<String> status, Runnable save) {
        int count = labelings.size();
        long fitting = BATCH_WORK / problem.size() / problem.dimension();
        int size = (int) Math.max(2 * SMALLEST_BATCH, Math.min(LARGEST_BATCH, fitting));
        int batches = Math.max((count - 1) / size + 1, count >= 2 * SMALLEST_BATCH ? 2 : 1);
        List<Task> tasks = IntStream.range(0, batches)
                .filter(batch -> count * (batch + 1) / batches > done)
                .mapToObj(batch -> task(Math.max(done, count * batch / batches), count * (batch + 1) / batches))
                .toList();
        BiConsumer<Task, Measured> merging = (task, found) -> merge.accept(found);
        if (batches == 1) {
            // One task gains nothing by travelling, and its points may be a gigabyte.
            Rounds.local(1).each(problem, tasks, (known, task) -> task.run(known), merging, status, save);
        } else {
            PortableProblem portable = PortableProblem.compact(problem);
            rounds.each(portable, tasks, (sent, task) -> task.run(sent.problem()), merging, status, save);
        }
    }

    private Task task(int from, int to) {
        return new Task(labelings.subList(from, to).stream().map(Labeling::text).toList(), keep);
    }
}
