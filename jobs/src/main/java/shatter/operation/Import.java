package shatter.operation;

import java.io.FilterInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import shatter.InputException;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.FalseClaim;
import shatter.check.plane.CheckedGrowth;
import shatter.input.InputFile;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.search.Batch;
import shatter.search.Chunk;
import shatter.search.PortableProblem;
import shatter.search.orbit.CheckedSymmetry;
import shatter.search.plane.LevelGrowth;
import shatter.solve.Interrupts;
import shatter.space.LazyList;
import shatter.spark.Registration;
import shatter.spark.Request;
import shatter.store.Enumeration;
import shatter.store.InstanceResult;
import shatter.store.OrbitLog;
import shatter.store.Store;
import shatter.store.row.DimensionRow;
import shatter.tally.Segment;
import shatter.verify.ByClosure;
import shatter.verify.ByCoverage;
import shatter.verify.CertificateFile;
import shatter.verify.ClaimFailure;
import shatter.verify.Conclusion;
import shatter.verify.Line;
import shatter.verify.Verdict;
import shatter.verify.Verifier;

/**
 * A certificate file that is well formed and has no overlap, ready to be checked on the cluster and stored.
 *
 * @param missing how many labelings it has no entry for; zero for a proof by orbits, where only the check will tell
 */
public record Import(InputFile source, Registration registration, BigInteger missing) {

    /**
     * A first pass finds what would stop the import, while nothing has been written.
     *
     * @throws ClaimFailure if two entries overlap
     */
    public static Import plan(InputFile source, Request request) {
        if (!source.isRepeatable()) {
            throw new InputException("import reads its file twice, so %s must be saved as a file first", source);
        }
        try (CertificateFile file = open(source)) {
            BigInteger missing = CertificateSurvey.missing(file);
            return new Import(source, Registration.imported(source, file.problem(), request, file.digest()), missing);
        } catch (ClaimFailure e) {
            throw new ClaimFailure(e.getMessage() + "; nothing was imported");
        }
    }

    static CertificateFile open(InputFile source) {
        try {
            return new CertificateFile(source.toString(), new FilterInputStream(source.open()) {
                @Override
                public int read(byte[] bytes, int from, int length) throws IOException {
                    Interrupts.check();
                    return super.read(bytes, from, length);
                }
            });
        } catch (IOException e) {
            throw source.unreadable(e);
        }
    }

    /** @param dimension what is proved of the whole plane, if the file has order types */
    public record Imported(InstanceResult instance, Optional<DimensionRow> dimension) {}

    public Imported run(Engine engine) {
        try (CertificateFile file = open(source)) {
            String id = registration.entry().instance().instance();
            Optional<Enumeration> levels = file.orderTypes().map(first -> orderTypes(engine, file, id));
            InstanceResult instance =
                    file.symmetry().map(line -> orbits(engine, file, line)).orElseGet(() -> entries(engine, file));
            return new Imported(
                    instance,
                    levels.map(checked -> PlaneDimension.store(
                            engine,
                            checked,
                            PlaneDimension.row(
                                    id,
                                    registration.name(),
                                    registration.params(),
                                    instance,
                                    checked,
                                    registration.request().command()))));
        }
    }

    /** @throws ClaimFailure at the first entry that is wrong, or if the last level is not empty, and then no instance is stored */
    private Enumeration orderTypes(Engine engine, CertificateFile file, String run) {
        Model model = registration.problem().model();
        Enumeration log =
                PlaneDimension.open(engine, run, model, registration.request().keep(), registration.origin());
        for (long stored = log.steps(); stored > 0; stored--) {
            file.next(1);
        }
        Batch.checkRest(
                engine.rounds(),
                LevelGrowth.rule(model),
                file,
                (lines, checked) -> {
                    for (int i = 0; i < lines.size(); i++) {
                        Line line = lines.get(i);
                        Verifier.Checked<CheckedGrowth> found = checked.get(i);
                        line.within(() -> {
                            log.add(found.get(), line.text(), found.seconds());
                            return found;
                        });
                    }
                },
                log::commit);
        try {
            var unused = log.levels().ceiling();
        } catch (FalseClaim e) {
            throw new ClaimFailure(source + ": " + e.getMessage());
        }
        file.leaveOrderTypes();
        return log;
    }

    /**
     * The entries are laid end to end, in the file's order, and a chunk covers a stretch of that. Labelings that the file lacks
     * come last, as undecided.
     */
    private InstanceResult entries(Engine engine, CertificateFile file) {
        InstanceResult instance = register(engine);
        if (instance.counts().total().signum() > 0) {
            engine.reuseNotices().accept(instance);
        }
        if (instance.verdict() != Verdict.UNFINISHED) {
            return instance;
        }
        Problem problem = registration.problem();
        for (BigInteger left = instance.counts().total(); left.signum() > 0; ) {
            String stored = file.next(1).get(0).text();
            left = left.subtract(problem.scope()
                    .countOf(Certificate.readEntry(problem, stored).labelings()));
        }
        Batch.checkRest(
                engine.rounds(),
                Batch.rules(
                        PortableProblem.of(problem),
                        registration.request().budget().bits()),
                file,
                (lines, checked) -> store(engine, instance, lines, checked),
                engine.store()::commit);
        requireUnchanged(engine, file);
        engine.store().leaveUndecided(instance);
        return instance;
    }

    private void store(
            Engine engine, InstanceResult instance, List<Line> lines, List<Verifier.Checked<CheckedEntry>> checked) {
        Problem problem = registration.problem();
        ByCoverage verifier = new ByCoverage(source.toString(), problem, fault -> {});
        verifier.add(lines, checked);
        Conclusion found = verifier.conclude();
        Chunk chunk = new Chunk(
                Segment.of(instance.counts().total(), found),
                checked.stream().mapToDouble(Verifier.Checked::seconds).sum(),
                new LazyList<>(
                        lines.size(), i -> kept(lines.get(i), checked.get(i).get())));
        long limit = registration.request().keep().limit(problem.labels());
        engine.store()
                .add(
                        instance,
                        chunk.trimmed(outcome -> limit - instance.kept(outcome)),
                        found.failure().orElse(null));
    }

    private static Chunk.Kept kept(Line line, CheckedEntry entry) {
        return new Chunk.Kept(entry.labelings(), entry.outcome(), line.text());
    }

    /** An import can only go on from the end of an unbroken start, so one that has lost an earlier chunk begins again. */
    private InstanceResult register(Engine engine) {
        List<Store.Entry> entry = List.of(registration.entry());
        InstanceResult stored = engine.store().register(entry, engine.force()).get(0);
        boolean broken = stored.gaps().stream()
                .anyMatch(gap -> !gap.first().equals(stored.counts().total()));
        return broken ? engine.store().register(entry, true).get(0) : stored;
    }

    /** @throws ClaimFailure at the first entry that is wrong, and then the instance has no count */
    private InstanceResult orbits(Engine engine, CertificateFile file, Line symmetry) {
        CheckedSymmetry checkedSymmetry = symmetry.within(() -> CheckedSymmetry.read(file.problem(), symmetry.text()));
        OrbitLog draft = engine.orbitRunner(engine.reuseNotices()).openImport(registration, checkedSymmetry);
        if (draft.isFinished()) {
            return draft.result();
        }
        for (long stored = draft.entries(); stored > 0; stored--) {
            file.next(1);
        }
        ByClosure verifier = new ByClosure(
                file.name(),
                draft.closure(),
                why -> engine.notices().accept(why + "; the labelings outside the listed orbits count as undecided"),
                draft::add);
        Batch.checkRest(engine.rounds(), checkedSymmetry.rule(), file, verifier::add, draft::commit);
        requireUnchanged(engine, file);
        verifier.conclude();
        return draft.finish(List.of());
    }

    /** The first pass saw that no entries overlap, which holds only for the text that it read. */
    private void requireUnchanged(Engine engine, CertificateFile file) {
        if (!registration.origin().startsWith(file.digest())) {
            engine.store().register(List.of(registration.entry()), true);
            throw new InputException("%s changed while it was being imported", source);
        }
    }
}
