package shatter.check;

import shatter.proof.Fit;
import shatter.space.LabelPattern;
import shatter.space.Labeling;

/**
 * A witness realizes one labeling.
 *
 * <p>Soundness: the {@link Checker} sees that its numbers meet every restriction of the class, so it is a function of the class.
 * It then runs that function on every point, in an arithmetic whose results hold the true values, and takes a label only from a
 * sign that is certain.
 */
record WitnessRule(Checker checker) implements PatternRule<Fit> {
    @Override
    public Finding judge(LabelPattern labelings, Fit fit) {
        return checker.check(new Labeling(labelings.text()), fit.witness());
    }
}
