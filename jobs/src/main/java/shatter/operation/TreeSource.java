package shatter.operation;

import java.util.Optional;
import shatter.certificate.Certificate;
import shatter.json.Json;
import shatter.model.Problem;
import shatter.proof.GaveUp;
import shatter.space.LabelPattern;
import shatter.store.InstanceResult;
import shatter.store.row.InstanceKind;

/** Format 1 cannot hold a case tree, so there its labelings claim nothing, just as those on a solver's word. */
final class TreeSource implements Format2Source {
    static final GaveUp NO_CLAIM = new GaveUp("impossible by case trees, which only format 2 holds");

    @Override
    public Optional<Restating> toFormat1(InstanceResult result, Problem problem) {
        if (result.instance().kind() != InstanceKind.CLASS
                || problem.model().cases(problem.dimension()).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new Restating(
                entry -> Certificate.entry(
                        problem,
                        new LabelPattern(Json.parse(entry, "labeling"::equals)
                                .get("labeling")
                                .text()),
                        NO_CLAIM),
                Optional.of("the proofs of the impossible labelings, which format 1 lists as undecided")));
    }
}
