package shatter.search.separation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Lists;
import shatter.check.FalseClaim;
import shatter.fact.separation.Design.SignedRow;
import shatter.fact.separation.Digest;
import shatter.fact.separation.Observation;
import shatter.fact.separation.Score;
import shatter.fact.separation.SeparationRule;
import shatter.fact.separation.SeparationRule.Standing;

/**
 * One pass of the rule over a table. In case the proof fails, it also picks rows for the next attempt: those with the least margins, and a
 * random few of those that failed. The second kind finds all the rare levels at once, where the first would take them one by one.
 */
public final class CheckingPass implements Serializable {
    private static final long serialVersionUID = 1;

    /** Up to so many separated rows come along, and need no pass of their own. */
    private static final int FEW = 1000;

    final SeparationRule.Tally tally = new SeparationRule.Tally();

    /** The least {@linkplain Score#estimate margin} of a separated row. */
    double margin = Double.POSITIVE_INFINITY;

    private final LeastRows nearest;
    private final LeastRows failed;
    private final List<Observation> separated = new ArrayList<>();

    private CheckingPass(int batch) {
        nearest = new LeastRows(batch);
        failed = new LeastRows(batch);
    }

    /** @throws InputException if the table is no longer the one that was surveyed */
    static CheckingPass of(Table table, Digest expected, SeparationRule rule) {
        int fields = table.fields().size();
        int batch = Survey.batch(fields, rule.design().size());
        Score direction = new Score(rule.design(), rule.proof().direction());
        CheckingPass whole = new CheckingPass(batch);
        Table.Scan<CheckingPass> scan = part -> {
            CheckingPass pass = new CheckingPass(batch);
            pass.tally.add(check(part, rule, (row, standing) -> pass.add(row, standing, direction)));
            return pass;
        };
        table.pass(scan, Survey.bytes(fields, rule.design().size()), whole::merge);
        requireSame(expected, whole.tally.digest());
        return whole;
    }

    /**
     * Hands each row of a part to the rule once.
     *
     * @throws InputException if one cannot have been there when the table was surveyed
     */
    public static SeparationRule.Tally check(
            Consumer<Table.Sink> part, SeparationRule rule, BiConsumer<SignedRow, Standing> each) {
        SeparationRule.Tally tally = new SeparationRule.Tally();
        SignedRow row = rule.design().row();
        part.accept(observation -> {
            try {
                each.accept(row, rule.check(row.load(observation), tally));
            } catch (FalseClaim e) {
                throw changed();
            }
        });
        return tally;
    }

    public static void requireSame(Digest expected, Digest found) {
        if (!found.equals(expected)) {
            throw changed();
        }
    }

    private static InputException changed() {
        return new InputException(
                "its rows changed between two passes, so there is no verdict. Save a copy that stays as it is, and read that");
    }

    private void add(SignedRow signed, Standing standing, Score direction) {
        if (standing == Standing.TIED) {
            return;
        }
        Observation row = signed.observation();
        double own = direction.estimate(signed);
        margin = Math.min(margin, own);
        nearest.offer(own, row);
        if (standing != Standing.CLEAR) {
            failed.offer((double) row.hash(), row);
        } else if (separated.size() < FEW) {
            separated.add(row);
        }
    }

    private void merge(CheckingPass part) {
        tally.add(part.tally);
        margin = Math.min(margin, part.margin);
        nearest.add(part.nearest);
        failed.add(part.failed);
        part.separated.stream().limit(FEW - separated.size()).forEach(separated::add);
    }

    List<Observation> picked() {
        return Lists.concat(failed.rows(), nearest.rows());
    }

    /** All the separated rows, if they are few. */
    Optional<List<Observation>> separated() {
        return Optional.of(separated).filter(few -> few.size() == tally.count(Standing.CLEAR));
    }
}
