package shatter.operation;

import java.util.Optional;
import shatter.model.Problem;
import shatter.spark.Keep;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.InstanceKind;
import shatter.tally.Verdict;

/** Offers the stored proof of an instance that was counted by orbits. */
final class OrbitSource implements Format2Source {
    /** Whether such a proof is all that it has, since it was imported. */
    static boolean isOnlyProof(InstanceResult result) {
        return isKept(result) && result.instance().kind() == InstanceKind.IMPORTED;
    }

    private static boolean isKept(InstanceResult result) {
        return result.instance().byOrbits() && Keep.isAny(result.instance());
    }

    @Override
    public Optional<Offer> offer(Results stored, InstanceResult result, Problem problem) {
        return isKept(result)
                ? Optional.of(new Offer(
                        result.verdict() == Verdict.UNFINISHED
                                ? "the orbits found so far"
                                : "the whole proof, by orbits",
                        () -> Optional.of(stored.orbitEntries(result))))
                : Optional.empty();
    }
}
