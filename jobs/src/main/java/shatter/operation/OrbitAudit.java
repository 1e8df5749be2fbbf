package shatter.operation;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.check.FalseClaim;
import shatter.check.symmetry.OrbitClosure;
import shatter.model.Problem;
import shatter.search.Batch;
import shatter.search.Rounds;
import shatter.search.orbit.CheckedSymmetry;
import shatter.spark.EntryAudit;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.RowChain;
import shatter.store.row.OrbitRow;
import shatter.verify.ByClosure;
import shatter.verify.ClaimFailure;
import shatter.verify.Line;
import shatter.verify.Verdict;

/** Takes an instance's stored orbits through the checker again, and compares what they prove with what was counted. */
final class OrbitAudit {
    private OrbitAudit() {}

    /** The first thing that is wrong. What holds goes into the recount. */
    static Optional<String> fault(Rounds rounds, Results results, EntryAudit.Audited audited, Problem problem) {
        InstanceResult result = audited.instance();
        try {
            return recheck(rounds, results.orbits(result).read().iterator(), audited, problem)
                    .map(what -> result.title() + ": " + what);
        } catch (RowChain.Broken | FalseClaim | ClaimFailure | InputException e) {
            return Optional.of(result.title() + ": its orbits do not hold: " + e.getMessage());
        }
    }

    private static Optional<String> recheck(
            Rounds rounds, Iterator<List<OrbitRow>> files, EntryAudit.Audited audited, Problem problem) {
        InstanceResult result = audited.instance();
        if (!files.hasNext()) {
            return Optional.of("its orbits are missing")
                    .filter(what -> result.counts().total().signum() > 0);
        }
        List<OrbitRow> rows = files.next();
        CheckedSymmetry checkedSymmetry =
                CheckedSymmetry.read(problem, String.valueOf(rows.get(0).entry()));
        OrbitClosure closure = new OrbitClosure(checkedSymmetry.checker());
        ByClosure verifier = new ByClosure(result.title(), closure, open -> {}, step -> {});
        var rule = checkedSymmetry.rule();
        BigInteger stored = BigInteger.ZERO;
        for (; !rows.isEmpty(); rows = files.hasNext() ? files.next() : List.of()) {
            List<Line> lines = new ArrayList<>();
            for (OrbitRow row : rows) {
                stored = stored.add(new BigInteger(row.realized()));
                if (row.step() > 0 && row.entry() != null) {
                    // Numbered as in an export, after the header and the symmetry.
                    lines.add(new Line("the proof of " + result.title(), row.step() + 2, row.entry()));
                }
            }
            if (!lines.isEmpty()) {
                verifier.add(lines, Batch.check(rounds, rule, lines));
            }
        }
        if (result.instance().keepsAny()) {
            return stored.equals(closure.realized())
                    ? audited.recount().add(verifier.conclude())
                    : Optional.of("the sizes of its orbits are not those stored");
        }
        return result.verdict() == Verdict.UNFINISHED
                        || stored.equals(result.counts().realized())
                ? Optional.empty()
                : Optional.of("the sizes of its orbits do not add up to what was counted");
    }
}
