package shatter.search;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import shatter.Lists;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.ProofRule;
import shatter.number.Precision;
import shatter.verify.CertificateFile;
import shatter.verify.Line;
import shatter.verify.Verifier;

/** Has lines of a proof checked by workers. */
public final class Batch {
    /** Lines differ in cost, so each core gets several tasks. */
    public static final int TASKS_PER_SLOT = 4;

    private Batch() {}

    /** The rules about patterns. */
    public static Workers.Shared<ProofRule<CheckedEntry>> rules(PortableProblem problem, int bits) {
        return () -> new EntryChecker(problem.problem(), new Precision(bits));
    }

    /** What a worker does with its share. */
    public static <C extends Serializable> List<Verifier.Checked<C>> checkHere(
            Workers.Shared<ProofRule<C>> rule, List<String> lines) {
        ProofRule<C> made = rule.get();
        return Lists.map(lines, line -> Verifier.check(made, line));
    }

    /** What the rule made of all the lines, in their order. Each machine fetches the rule once. */
    public static <C extends Serializable> List<Verifier.Checked<C>> check(
            Rounds rounds, Workers.Shared<ProofRule<C>> rule, List<String> lines, String status) {
        List<List<String>> tasks = Workers.cut(lines, TASKS_PER_SLOT * rounds.slots());
        return Lists.flatMap(rounds.map(rule, tasks, Batch::checkHere, () -> status), checked -> checked);
    }

    /** The same for lines of a file. */
    public static <C extends Serializable> List<Verifier.Checked<C>> check(
            Rounds rounds, Workers.Shared<ProofRule<C>> rule, List<Line> lines) {
        Line first = lines.get(0);
        return check(
                rounds,
                rule,
                Lists.map(lines, Line::text),
                "checking " + first.source() + " from line " + first.number());
    }

    /** Has the rest of a file checked, a stretch at a time, and hands on each stretch with what the rule made of it. */
    public static <C extends Serializable> void checkRest(
            Rounds rounds,
            Workers.Shared<ProofRule<C>> rule,
            CertificateFile file,
            BiConsumer<List<Line>, List<Verifier.Checked<C>>> merge,
            Runnable save) {
        List<Line> lines = new ArrayList<>(file.next(1));
        Consumer<Round> advance = round -> {
            lines.addAll(file.next(
                    (long) (Verifier.batchCharacters(round.slots()) * round.seconds() / Round.SHORTEST_TASK)));
            merge.accept(List.copyOf(lines), check(rounds, rule, lines));
            lines.clear();
            lines.addAll(file.next(1));
        };
        rounds.run(new Computation(lines::isEmpty, elapsed -> Round.Wish.UNTIMED, advance, save));
    }
}
