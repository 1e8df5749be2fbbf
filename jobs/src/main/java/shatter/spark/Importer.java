package shatter.spark;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Internal;
import shatter.Stopwatch;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.input.CertificateFile;
import shatter.input.InputFile;
import shatter.model.Problem;
import shatter.search.Chunk;
import shatter.search.PortableProblem;
import shatter.search.Workers;
import shatter.store.InstanceResult;
import shatter.store.Store;
import shatter.tally.Failure;
import shatter.tally.Segment;
import shatter.tally.Verdict;

/**
 * The job of {@code import}. The entries of a file that is known to have no overlaps are laid end to end, in the file's
 * order, and a chunk covers a stretch of that. Labelings that the file lacks come last, as undecided.
 */
@Internal
public final class Importer {
    private Importer() {}

    public static InstanceResult run(
            Cluster cluster,
            Store store,
            Progress progress,
            InputFile source,
            Registration registration,
            boolean force,
            Consumer<InstanceResult> reused) {
        InstanceResult instance = register(store, registration, force);
        if (instance.counts().total().signum() > 0) {
            reused.accept(instance);
        }
        if (instance.verdict() != Verdict.UNFINISHED) {
            return instance;
        }
        Problem problem = registration.problem();
        Request request = registration.request();
        PortableProblem portable = PortableProblem.of(problem);
        try (CertificateFile file = new CertificateFile(source)) {
            for (BigInteger skipped = BigInteger.ZERO;
                    skipped.compareTo(instance.counts().total()) < 0; ) {
                skipped = skipped.add(problem.scope()
                        .countOf(Certificate.readEntry(
                                        problem, file.next(1).get(0).text())
                                .labelings()));
            }
            Stopwatch uncommitted = new Stopwatch();
            for (List<CertificateFile.Line> lines : file.batches(Batch.roundCharacters(cluster))) {
                List<Batch> batches =
                        Workers.cut(
                                        lines.stream()
                                                .map(CertificateFile.Line::text)
                                                .toList(),
                                        cluster.slots())
                                .stream()
                                .map(part ->
                                        new Batch(portable, request.budget().bits(), part))
                                .toList();
                long number = lines.get(0).number();
                List<Batch.Checked> checked = cluster.map(
                        batches,
                        Batch::check,
                        () -> progress.offer(() -> "checking " + source + " from line " + number));
                Iterator<CertificateFile.Line> each = lines.iterator();
                checked.forEach(
                        batch -> record(store, instance, request.keep().limit(problem.labels()), source, each, batch));
                uncommitted.every(Runner.COMMIT_SECONDS, store::commit);
            }
            if (!registration.origin().startsWith(file.digest())) {
                store.register(List.of(registration.entry()), true);
                throw new InputException("%s changed while it was being imported", source);
            }
        }
        store.leaveUndecided(instance);
        progress.clear();
        return instance;
    }

    /** An import can only go on from the end of an unbroken start, so one that has lost an earlier chunk begins again. */
    private static InstanceResult register(Store store, Registration registration, boolean force) {
        List<Store.Entry> entry = List.of(registration.entry());
        InstanceResult stored = store.register(entry, force).get(0);
        boolean broken = stored.gaps().stream()
                .anyMatch(gap -> !gap.first().equals(stored.counts().total()));
        return broken ? store.register(entry, true).get(0) : stored;
    }

    private static void record(
            Store store,
            InstanceResult instance,
            long limit,
            InputFile source,
            Iterator<CertificateFile.Line> lines,
            Batch.Checked batch) {
        List<Chunk.Kept> kept = new ArrayList<>();
        Failure failure = null;
        for (CheckedEntry result : batch.results()) {
            CertificateFile.Line line = lines.next();
            if (result.isMalformed()) {
                throw new InputException("%s, line %d: %s", source, line.number(), result.reason());
            }
            failure = Failure.after(failure, line.number(), result);
            kept.add(new Chunk.Kept(result.labelings(), result.outcome(), line.text()));
        }
        Chunk chunk = new Chunk(Segment.ofEntries(instance.counts().total(), batch.results()), batch.seconds(), kept);
        store.add(instance, chunk.trimmed(outcome -> limit - instance.kept(outcome)), failure);
    }
}
