package shatter.operation;

import java.math.BigInteger;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import shatter.certificate.Certificate;
import shatter.check.plane.Levels;
import shatter.model.OutsideClass;
import shatter.model.Problem;
import shatter.proof.Extensions;
import shatter.proof.Orbits;
import shatter.proof.Symmetry;
import shatter.space.LabelPattern;
import shatter.verify.CertificateFile;
import shatter.verify.Coverage;
import shatter.verify.Line;
import shatter.verify.Verifier;

/** Reads a whole certificate file, and checks no proof. It throws as {@link Verifier#verify} does for a malformed line or an overlap. */
final class CertificateSurvey {
    private CertificateSurvey() {}

    /** How many labelings have no entry. It is zero for a proof by orbits, where only the check will tell. */
    static BigInteger missing(CertificateFile file) {
        Problem problem = file.problem();
        Line symmetry = file.symmetry().orElse(null);
        if (symmetry != null) {
            symmetry.within(() -> Symmetry.read(symmetry.text()));
            readEach(file, Orbits::read, (line, orbits) -> {});
            return BigInteger.ZERO;
        }
        file.orderTypes().ifPresent(first -> {
            first.within(() -> Levels.about(problem));
            readEach(file, text -> Extensions.read(Certificate.parseEntry(text)), (line, extensions) -> {});
        });
        file.leaveOrderTypes();
        Coverage coverage = new Coverage(problem.scope());
        readEach(file, text -> labelings(problem, text), (line, labelings) -> coverage.add(line.number(), labelings));
        coverage.requireApart(file.name());
        return coverage.missing();
    }

    private static LabelPattern labelings(Problem problem, String line) {
        Certificate.Entry entry = Certificate.readEntry(problem, line);
        try {
            var unused = entry.statement();
        } catch (OutsideClass e) {
            // It is wrong but well formed, and the check will say so.
        }
        return entry.labelings();
    }

    /** The lines are read on all cores, and taken in order. */
    private static <T> void readEach(CertificateFile file, Function<String, T> read, BiConsumer<Line, T> take) {
        for (List<Line> lines : file.batches(Verifier.batchCharacters(1))) {
            List<Verifier.Checked<T>> found = lines.parallelStream()
                    .map(line -> Verifier.Checked.of(() -> read.apply(line.text())))
                    .toList();
            for (int i = 0; i < lines.size(); i++) {
                take.accept(lines.get(i), lines.get(i).within(found.get(i)::get));
            }
        }
    }
}
