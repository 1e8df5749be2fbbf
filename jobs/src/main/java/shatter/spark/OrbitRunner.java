package shatter.spark;

import java.util.List;
import java.util.function.Consumer;
import shatter.Text;
import shatter.search.Rounds;
import shatter.search.orbit.CheckedSymmetry;
import shatter.search.orbit.Examples;
import shatter.search.orbit.OrbitSearch;
import shatter.space.Positions;
import shatter.store.InstanceResult;
import shatter.store.OrbitLog;
import shatter.store.RowChain;
import shatter.store.Store;

/** Stores proofs by orbits, found here or read from a file. Their entries are committed every few seconds, and a later run goes on from them. */
public record OrbitRunner(Store store, boolean force, Consumer<InstanceResult> reused, Consumer<String> notices) {
    public OrbitLog openImport(Registration registration, CheckedSymmetry checkedSymmetry) {
        return open(registration.entry(Positions.upTo(registration.problem().size()), false, true), checkedSymmetry);
    }

    private OrbitLog open(Store.Entry entry, CheckedSymmetry checkedSymmetry) {
        InstanceResult stored = store.register(List.of(entry), force).get(0);
        try {
            OrbitLog log = new OrbitLog(store, stored, checkedSymmetry);
            if (log.isFinished()) {
                reused.accept(stored);
            } else if (log.entries() > 0) {
                notices.accept("resuming " + stored.title() + " after "
                        + Text.count(log.closure().orbits(), "orbit"));
            }
            return log;
        } catch (RowChain.Broken e) {
            notices.accept(
                    "starting " + stored.title() + " again, since its stored orbits are of no use: " + e.getMessage());
            return new OrbitLog(store, store.register(List.of(entry), true).get(0), checkedSymmetry);
        }
    }

    public InstanceResult count(Plan plan, Rounds rounds) {
        CheckedSymmetry checkedSymmetry = plan.checkedSymmetry().orElseThrow();
        OrbitLog log = open(plan.entry(), checkedSymmetry);
        if (log.isFinished()) {
            return log.result();
        }
        new OrbitSearch(checkedSymmetry, log.closure(), rounds, plan.title())
                .run(Long.MAX_VALUE, log::add, log::commit);
        Request request = plan.registration.request();
        long most = request.keep().limit(plan.problem().size());
        return log.finish(Examples.of(plan.job, request.budget(), most));
    }
}
