package shatter.check;

import shatter.check.family.Doubt;
import shatter.check.family.ProofChecker;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;

/**
 * A family realizes every labeling of a pattern. {@link FamilyClaim} applies the same rule in parts.
 *
 * <p>Soundness: each labeling picks a witness from the family. The {@link ProofChecker} shows that all of those lie in the class,
 * and encloses the output at each point under all of them at once. So each would pass the {@link WitnessRule} with enough bits. A
 * family that it cannot prove claims nothing, and is rejected only if one labeling's own witness is.
 */
record FamilyRule(Problem problem, Precision precision) implements PatternRule<FamilyProof> {
    @Override
    public Finding judge(LabelPattern labelings, FamilyProof family) {
        return ProofChecker.checkWhole(problem, labelings, family, precision)
                .map(Doubt::finding)
                .orElse(Finding.REALIZED);
    }
}
