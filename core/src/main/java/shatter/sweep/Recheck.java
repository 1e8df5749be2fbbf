package shatter.sweep;

import java.io.Serializable;
import shatter.InputException;
import shatter.Internal;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.Checker;
import shatter.check.Finding;
import shatter.check.Outcome;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.space.LabelPattern;
import shatter.tally.Counts;

/** Takes lines of a certificate file through the plain checker. No solver is involved. For one thread at a time. */
@Internal
public final class Recheck {
    /**
     * What one line came to.
     *
     * @param labelings empty if the line is malformed, and then the reason says how
     * @param claimed whether it held a witness or a refutation
     */
    public record Result(String labelings, Outcome outcome, String reason, boolean claimed) implements Serializable {
        public boolean isMalformed() {
            return labelings.isEmpty();
        }

        public Counts counts() {
            return Counts.of(outcome, new LabelPattern(labelings).count());
        }

        /** Whether a claim was made and not confirmed. */
        public boolean failed() {
            return claimed && (outcome == Outcome.REJECTED || outcome == Outcome.UNDECIDED);
        }
    }

    private final Problem problem;
    private final Checker checker;

    public Recheck(Problem problem, Precision precision) {
        this.problem = problem;
        this.checker = new Checker(problem, precision);
    }

    public Result check(String line) {
        try {
            Certificate.Entry entry = Certificate.readEntry(problem, line);
            Finding finding = checker.check(entry);
            return new Result(
                    entry.labelings().text(),
                    finding.outcome(),
                    Text.printable(Text.shorten(finding.reason(), 300)),
                    !entry.json().has("undecided"));
        } catch (InputException e) {
            return new Result("", Outcome.REJECTED, e.getMessage(), true);
        } catch (ArithmeticException e) {
            return new Result("", Outcome.REJECTED, "a number is absurd: " + e.getMessage(), true);
        }
    }
}
