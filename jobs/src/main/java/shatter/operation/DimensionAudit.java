package shatter.operation;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Text;
import shatter.fact.Ceiling;
import shatter.fact.CeilingCertificate;
import shatter.fact.Evidence;
import shatter.model.Problem;
import shatter.space.Positions;
import shatter.store.row.DimensionRow;
import shatter.store.row.GrowthCell;
import shatter.tally.DimensionClaim;
import shatter.tally.GrowthTally;
import shatter.tally.Tally;

/** Takes a stored row of dimensions through the checker again. It never searches. */
final class DimensionAudit {
    private DimensionAudit() {}

    /**
     * What is wrong with the row, if anything is.
     *
     * @param subset the stored instance that it names, and that instance's problem; null if it names none
     */
    static Optional<String> fault(DimensionRow row, @Nullable Counted subset) {
        try {
            check(row, subset);
            return Optional.empty();
        } catch (Ceiling.Refused | InputException | IllegalArgumentException | ArithmeticException e) {
            return Optional.of("the dimension of " + Text.printable(Text.title(row.name(), row.params()))
                    + " is not proved: " + e.getMessage());
        }
    }

    record Counted(Problem problem, Tally tally) {}

    private static void check(DimensionRow row, @Nullable Counted subset) throws Ceiling.Refused {
        CeilingCertificate proof = row.proof() == null ? null : CeilingCertificate.read(row.proof());
        Optional<Ceiling> ceiling =
                proof == null ? Optional.empty() : Optional.of(Ceiling.check(proof.problem(), proof.proof()));
        DimensionClaim claim = DimensionClaim.ofNoPoints(ceiling);
        if (subset != null) {
            Problem counted = subset.problem();
            require(
                    counted.scope().grouped() == row.scope().grouped(),
                    "it mistakes groups for points, or points for groups");
            // Without a proof, the other points are not stored, and the claim is only that these are shattered.
            claim = proof == null
                    ? DimensionClaim.of(counted, Positions.upTo(counted.labels()), counted, subset.tally(), ceiling)
                    : DimensionClaim.of(proof.problem(), row.subset(), counted, subset.tally(), ceiling);
        }
        require(
                claim.size() == row.dimension(),
                "its instance shatters " + Text.count(claim.size(), row.scope().noun()));
        require(
                proof == null
                        || (proof.problem().size() == row.points()
                                && proof.problem().scope().equals(row.scope())),
                "its proof is about other points");
        boolean checked = claim.exactBy().isPresent() && claim.evidence() == Evidence.CHECKED;
        require(!row.exact() || row.evidence() == Evidence.SOLVER || checked, "nothing checked shows that it is exact");
        for (GrowthCell cell : requireNonNullElse(row.growth(), List.<GrowthCell>of())) {
            boolean fits = true;
            if (cell.size() <= claim.size()) {
                fits = cell.labelings().equals(claim.growth(cell.size()).labelings());
            } else if (proof != null) {
                fits = cell.labelings().compareTo(new GrowthTally(proof.problem(), cell.size(), ceiling).bound()) <= 0;
            }
            require(fits, "its growth value at size " + cell.size() + " contradicts it");
        }
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }
}
