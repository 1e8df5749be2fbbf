package shatter.check;

import java.util.Optional;
import shatter.Lazy;
import shatter.check.margin.MarginChecker;
import shatter.model.Margin;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.proof.MarginBounds;
import shatter.space.LabelPattern;

/**
 * Bounds on the margin of one labeling.
 *
 * <p>Soundness: the {@link MarginChecker} confirms each. The labeling is then realized if the low one is positive and at least
 * the margin that the class asks for, and impossible if the high one is at most that. Otherwise true bounds leave it undecided.
 */
public final class MarginRule implements PatternRule<MarginBounds> {
    private final Problem problem;
    private final Lazy<MarginChecker> checker;

    public MarginRule(Problem problem) {
        this.problem = problem;
        checker = new Lazy<>(() ->
                new MarginChecker(problem.points(), problem.model().margin().orElseThrow()));
    }

    /** For a class with a margin. */
    public MarginChecker checker() {
        return checker.get();
    }

    @Override
    public Finding judge(LabelPattern labels, MarginBounds bounds) {
        Margin asked = problem.model().margin().orElse(null);
        if (asked == null || labels.text().contains("*")) {
            return Finding.rejected("bounds on a margin go with the model margin, and with one labeling");
        }
        int[] signs = checker().signs(labels::isFixed, labels::isPositive);
        Witness witness = bounds.witness();
        boolean positive = bounds.low().signum() > 0;
        if (positive && (witness == null || !checker().reaches(signs, witness, bounds.low()))) {
            return Finding.rejected("no witness has a margin of " + bounds.low().toDecimalString());
        }
        Optional<String> fault = checker().fault(signs, bounds.hulls(), bounds.high());
        if (fault.isPresent()) {
            return Finding.rejected(fault.get());
        }
        if (positive && bounds.low().compareTo(asked.least()) >= 0) {
            return Finding.REALIZED;
        }
        return bounds.high().compareTo(asked.least()) <= 0
                ? Finding.IMPOSSIBLE
                : new Finding(Outcome.UNDECIDED, "the margin asked for lies between the bounds");
    }
}
