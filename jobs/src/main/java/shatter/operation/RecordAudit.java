package shatter.operation;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.model.Problem;
import shatter.search.points.SearchSpace;
import shatter.store.Inspection;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.RecordRow;
import shatter.verify.Verdict;

/** Holds a stored row of records to its instance, whose certificates the audit checks, and to today's upper bounds. */
final class RecordAudit {
    private RecordAudit() {}

    /** What is wrong with the rows. One whose instance is gone or unfinished is passed over, since that is reported as such. */
    static List<String> faults(Results results, Inspection inspection) {
        List<String> faults = new ArrayList<>();
        for (RecordRow row : results.rows(Format.RECORDS)) {
            Optional<InstanceResult> result = results.instance(row.instance());
            Optional<Problem> problem = result.filter(found -> found.verdict() != Verdict.UNFINISHED)
                    .map(found -> inspection.headers().get(found.id()))
                    .map(Certificate::readHeader);
            if (row.instance() == null || problem.isPresent()) {
                String subject = "the record of " + Text.printable(row.title());
                fault(row, result, problem).ifPresent(what -> faults.add(subject + " is not proved: " + what));
            }
        }
        return faults;
    }

    private static Optional<String> fault(RecordRow row, Optional<InstanceResult> result, Optional<Problem> problem) {
        SearchSpace searchSpace = row.searchSpace();
        if (problem.filter(own -> !SearchSpace.of(own.model(), own.dimension()).equals(searchSpace))
                .isPresent()) {
            return Optional.of("its instance has another class or dimension");
        }
        if (result.isPresent() && result.get().verdict() != Verdict.SHATTERED) {
            return Optional.of("its instance is " + result.get().verdict());
        }
        int size = problem.map(Problem::size).orElse(0);
        if (size != row.points()) {
            return Optional.of("its instance shatters " + Text.count(size, "point"));
        }
        return row.exact() && !searchSpace.isExact(size)
                ? Optional.of("no upper bound shows that it is exact")
                : Optional.empty();
    }
}
