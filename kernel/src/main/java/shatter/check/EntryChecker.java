package shatter.check;

import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.check.margin.Bracket;
import shatter.json.Json;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.MarginBounds;
import shatter.proof.Refutation;
import shatter.proof.Statement;
import shatter.space.LabelPattern;

/** The list of the rules about patterns. It hands each entry to the rule of its kind. For one thread at a time. */
public final class EntryChecker implements ProofRule<CheckedEntry> {
    /** Beside the room for a labeling. */
    private static final int MAX_REASON = 300;

    private final Problem problem;
    private final WitnessRule witnesses;
    private final RefutationRule refutations;
    private final MarginRule margins;
    private final FamilyRule families;

    public EntryChecker(Problem problem, Precision precision) {
        this.problem = problem;
        this.witnesses = new WitnessRule(new Checker(problem, precision));
        this.refutations = new RefutationRule(problem);
        this.margins = new MarginRule(problem);
        this.families = new FamilyRule(problem, precision);
    }

    /** @param labelings a pattern with a label for each point */
    public Finding check(LabelPattern labelings, Statement statement) {
        if (statement instanceof Fit fit) {
            return witnesses.judge(labelings, fit);
        }
        if (statement instanceof Refutation refutation) {
            return refutations.judge(labelings, refutation);
        }
        if (statement instanceof MarginBounds bounds) {
            return margins.judge(labelings, bounds);
        }
        if (statement instanceof FamilyProof family) {
            return families.judge(labelings, family);
        }
        return new Finding(
                Outcome.UNDECIDED, statement instanceof GaveUp gaveUp ? gaveUp.reason() : "there is nothing to check");
    }

    @Override
    public CheckedEntry check(Json json) {
        Certificate.Entry entry = Certificate.readEntry(problem, json);
        Finding finding;
        Bracket margin = null;
        try {
            Statement statement = entry.statement();
            finding = check(entry.pointLabels(), statement);
            if (statement instanceof MarginBounds bounds && finding.outcome() != Outcome.REJECTED) {
                margin = Bracket.of(bounds.low(), bounds.high());
            }
        } catch (OutsideClass e) {
            finding = Finding.rejected(String.valueOf(e.getMessage()));
        }
        String reason = Text.printable(Text.shorten(finding.reason(), MAX_REASON + problem.size()));
        Finding brief = new Finding(finding.outcome(), reason);
        return new CheckedEntry(problem.scope(), entry.labelings().text(), brief, entry.isClaim(), margin);
    }

    /** A malformed line gives an entry that says so. */
    @Override
    public CheckedEntry check(String line) {
        try {
            return check(Certificate.parseEntry(line));
        } catch (InputException | ArithmeticException e) {
            String how = (e instanceof InputException ? "" : "a number is absurd: ") + e.getMessage();
            return new CheckedEntry(problem.scope(), "", Finding.rejected(how), true, null);
        }
    }
}
