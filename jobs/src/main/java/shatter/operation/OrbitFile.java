package shatter.operation;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import shatter.ClaimFailure;
import shatter.InputException;
import shatter.Stopwatch;
import shatter.Text;
import shatter.check.symmetry.Census;
import shatter.check.symmetry.FalseClaim;
import shatter.input.CertificateFile;
import shatter.input.InputFile;
import shatter.proof.Orbits;
import shatter.proof.Symmetry;
import shatter.search.Chunk;
import shatter.search.LocalWorkers;
import shatter.search.Workers;
import shatter.search.orbit.Recheck;
import shatter.search.orbit.Shortcut;
import shatter.search.orbit.Step;
import shatter.spark.OrbitRunner;
import shatter.spark.Registration;
import shatter.store.InstanceResult;
import shatter.tally.Segment;

/** A certificate file that is a proof by orbits: its symmetry, and then entries of orbits alone. */
final class OrbitFile {
    private static final long ROUND_CHARACTERS_PER_SLOT = 4 << 20;

    private final InputFile source;
    private final CertificateFile file;
    private final Shortcut shortcut;

    /** @throws ClaimFailure if the symmetry is none */
    OrbitFile(InputFile source, CertificateFile file) {
        this.source = source;
        this.file = file;
        CertificateFile.Line first = file.next(1).stream().findFirst().orElseThrow(() -> changed(source));
        try {
            shortcut = file.at(first, () -> Shortcut.read(file.problem(), first.text()));
        } catch (FalseClaim e) {
            throw failure(first, e);
        } catch (ArithmeticException e) {
            throw new InputException(
                    "%s, line %d: a number is absurd: %s", source, first.number(), String.valueOf(e.getMessage()));
        }
    }

    private static InputException changed(InputFile source) {
        return new InputException("%s changed while it was being imported", source);
    }

    private ClaimFailure failure(CertificateFile.Line line, FalseClaim claim) {
        return new ClaimFailure(source + ", line " + line.number() + ": " + Text.shorten(claim.getMessage(), 2500));
    }

    /** The first pass of an import, which checks no claim. */
    static void requireWellFormed(CertificateFile file) {
        CertificateFile.Line first = file.next(1).get(0);
        file.at(first, () -> Symmetry.read(first.text()));
        for (List<CertificateFile.Line> lines : file.batches(1 << 20)) {
            lines.forEach(line -> file.at(line, () -> Orbits.read(line.text())));
        }
    }

    /**
     * What the file proves, as a chunk, checked on this machine's cores.
     *
     * @param notices hears why, if the list is not closed
     * @throws ClaimFailure at the first entry that is wrong
     */
    Chunk verify(Consumer<String> notices) {
        Stopwatch clock = new Stopwatch();
        Census census = new Census(shortcut.checker());
        check(census, new LocalWorkers(Runtime.getRuntime().availableProcessors()), step -> {});
        whyOpen(census).ifPresent(notices);
        return new Chunk(Segment.ofOrbits(census.count(), false), clock.seconds(), List.of());
    }

    /** @throws ClaimFailure at the first entry that is wrong, and then the instance has no count */
    InstanceResult store(Engine engine, Registration registration) {
        OrbitRunner.Draft draft = engine.orbitRunner(engine.reuseNotices()).openImport(registration, shortcut);
        if (draft.isFinished()) {
            return draft.result();
        }
        for (long stored = draft.entries(); stored > 0; stored--) {
            file.next(1);
        }
        check(draft.census(), engine.workers(), draft::add);
        if (!registration.origin().startsWith(file.digest())) {
            engine.store().register(List.of(registration.entry()), true);
            throw changed(source);
        }
        whyOpen(draft.census())
                .ifPresent(why ->
                        engine.notices().accept(why + "; the labelings outside the listed orbits count as undecided"));
        return draft.finish(List.of());
    }

    private void check(Census census, Workers workers, Consumer<Step> added) {
        Recheck recheck = new Recheck(shortcut, census, workers);
        for (List<CertificateFile.Line> lines :
                file.batches(ROUND_CHARACTERS_PER_SLOT * Math.min(16, workers.slots()))) {
            Deque<CertificateFile.Line> waiting = new ArrayDeque<>(lines);
            try {
                recheck.add(
                        lines.stream().map(CertificateFile.Line::text).toList(),
                        "checking " + source + " from line " + lines.get(0).number(),
                        added.andThen(step -> waiting.remove()));
            } catch (FalseClaim e) {
                throw failure(waiting.element(), e);
            } catch (InputException e) {
                throw new InputException(
                        "%s, line %d: %s", source, waiting.element().number(), e.getMessage());
            }
        }
    }

    private Optional<String> whyOpen(Census census) {
        return census.count().isComplete()
                ? Optional.empty()
                : Optional.of("the list of orbits in " + source + " is not closed: "
                        + census.open().stream()
                                .findFirst()
                                .map(orbit -> "labeling " + census.labeling(orbit)
                                        + " is next to a listed one, and is neither listed nor ruled out")
                                .orElse("it is empty"));
    }
}
