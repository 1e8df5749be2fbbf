package shatter.check;

import shatter.check.family.FamilyCheck;
import shatter.check.family.ProofChecker;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;

/**
 * A family realizes every labeling of a pattern.
 *
 * <p>Soundness: each labeling picks a witness from the family. The {@link ProofChecker} shows that all of those lie in the class,
 * and encloses the output at each point under all of them at once. So each would pass the {@link WitnessRule} with enough bits. A
 * family that it cannot prove claims nothing, and is rejected only if one labeling's own witness is.
 */
record FamilyRule(Problem problem, Precision precision) implements PatternRule<FamilyProof> {
    @Override
    public Finding judge(LabelPattern labelings, FamilyProof family) {
        return new FamilyCheck(problem, labelings, family, precision)
                .doubt()
                .map(doubt -> new Finding(doubt.isFault() ? Outcome.REJECTED : Outcome.UNDECIDED, doubt.reason()))
                .orElse(Finding.REALIZED);
    }
}
