package shatter.fact;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Collection;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.check.Outcome;
import shatter.check.family.Doubt;
import shatter.check.family.FamilyCheck;
import shatter.check.family.ProofChecker;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.space.LabelPattern;

/**
 * A {@code family} entry that is checked in parts, on several machines or in several runs. What is checked is the very text that
 * a certificate will hold. It counts once the parts cover all its obligations. Threads may share one.
 */
public final class FamilyClaim implements Serializable {
    private static final long serialVersionUID = 1;

    /** What one go achieved, and why it stopped if the family is in doubt. */
    public record Attempt(Discharged met, @Nullable Doubt doubt) implements Serializable {}

    private record Parsed(LabelPattern labelings, FamilyCheck check) {}

    private final String header;
    private final String entry;
    private final String digest;
    private final int ceiling;
    private transient @Nullable Parsed parsed;

    /** @throws InputException if the entry is not a well-formed family */
    public FamilyClaim(Problem problem, String entry, Precision precision) {
        this.header = Certificate.header(problem);
        this.entry = entry;
        this.ceiling = precision.ceiling();
        this.parsed = parse(problem);
        this.digest = Sha256.of(header + "\n" + entry);
    }

    private Parsed parse(Problem problem) {
        Certificate.Entry read = Certificate.readEntry(problem, entry);
        if (read.statement() instanceof FamilyProof family) {
            return new Parsed(
                    read.labelings(), new FamilyCheck(problem, read.pointLabels(), family, new Precision(ceiling)));
        }
        throw new InputException("the entry is not a family");
    }

    private synchronized Parsed parsed() {
        if (parsed == null) {
            parsed = parse(Certificate.readHeader(header));
        }
        return parsed;
    }

    public String entry() {
        return entry;
    }

    public LabelPattern labelings() {
        return parsed().labelings;
    }

    /** What is to be shown, with its obligations. */
    public FamilyCheck check() {
        return parsed().check;
    }

    /** Meets obligations for one thread, keeping what it has computed from one range to the next. */
    public final class Worker {
        private final ProofChecker checker = new ProofChecker(check());

        private Worker() {}

        public Attempt meet(int first, int end, BooleanSupplier hasHadEnough) {
            ProofChecker.Progress progress = checker.meet(first, end, hasHadEnough);
            return new Attempt(new Discharged(digest, first, progress.end()), progress.doubt());
        }
    }

    public Worker worker() {
        return new Worker();
    }

    /** The obligations that these parts leave. Parts of other claims meet none. */
    public BitSet open(Collection<Discharged> parts) {
        BitSet open = new BitSet();
        open.set(0, check().obligations());
        parts.stream()
                .filter(part -> part.claim().equals(digest))
                .forEach(part -> open.clear(part.first(), part.end()));
        return open;
    }

    /** Realized if the parts meet every obligation, and otherwise undecided. */
    public Outcome outcome(Collection<Discharged> parts) {
        return open(parts).isEmpty() ? Outcome.REALIZED : Outcome.UNDECIDED;
    }
}
