package shatter.operation;

import java.math.BigInteger;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import shatter.InputException;
import shatter.Text;
import shatter.check.symmetry.Census;
import shatter.check.symmetry.FalseClaim;
import shatter.model.Problem;
import shatter.search.Workers;
import shatter.search.orbit.Recheck;
import shatter.search.orbit.Shortcut;
import shatter.spark.EntryAudit;
import shatter.spark.Keep;
import shatter.store.InstanceResult;
import shatter.store.OrbitLog;
import shatter.store.Results;
import shatter.store.row.OrbitRow;
import shatter.tally.Verdict;

/** Takes an instance's stored orbits through the checker again, and compares what they prove with what was counted. */
final class OrbitAudit {
    private OrbitAudit() {}

    /** The first thing that is wrong. What holds goes into the recount. */
    static Optional<String> fault(Workers workers, Results results, EntryAudit.Audited audited, Problem problem) {
        InstanceResult result = audited.instance();
        try {
            return recheck(workers, results.orbits(result).read().iterator(), audited, problem)
                    .map(what -> result.title() + ": " + what);
        } catch (OrbitLog.Broken | FalseClaim | InputException e) {
            return Optional.of(result.title() + ": its orbits do not hold: " + e.getMessage());
        }
    }

    private static Optional<String> recheck(
            Workers workers, Iterator<List<OrbitRow>> files, EntryAudit.Audited audited, Problem problem) {
        InstanceResult result = audited.instance();
        if (!files.hasNext()) {
            return Optional.of("its orbits are missing")
                    .filter(what -> result.counts().total().signum() > 0);
        }
        List<OrbitRow> rows = files.next();
        Shortcut shortcut = Shortcut.read(problem, String.valueOf(rows.get(0).entry()));
        Census census = new Census(shortcut.checker());
        Recheck recheck = new Recheck(shortcut, census, workers);
        BigInteger stored = BigInteger.ZERO;
        for (rows = rows.subList(1, rows.size()); ; rows = files.next()) {
            stored = rows.stream().map(row -> new BigInteger(row.realized())).reduce(stored, BigInteger::add);
            List<String> entries =
                    rows.stream().map(OrbitRow::entry).filter(Objects::nonNull).toList();
            if (!entries.isEmpty()) {
                recheck.add(
                        entries,
                        "rechecking the orbits of " + result.title() + ", after "
                                + Text.count(census.count().orbits(), "orbit"),
                        step -> {});
            }
            if (!files.hasNext()) {
                break;
            }
        }
        if (Keep.isAny(result.instance())) {
            return stored.equals(census.count().realized())
                    ? audited.recount().add(census.count())
                    : Optional.of("the sizes of its orbits are not those stored");
        }
        return result.verdict() == Verdict.UNFINISHED
                        || stored.equals(result.counts().realized())
                ? Optional.empty()
                : Optional.of("the sizes of its orbits do not add up to what was counted");
    }
}
