package shatter.operation;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Lists;
import shatter.certificate.Certificate;
import shatter.check.CheckedEntry;
import shatter.check.EntryChecker;
import shatter.check.Outcome;
import shatter.construct.ConstructionFailure;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.proof.FamilyProof;
import shatter.search.Chunk;
import shatter.search.ProofRounds;
import shatter.search.Proving;
import shatter.search.Stopwatch;
import shatter.space.LabelPattern;
import shatter.spark.Keep;
import shatter.spark.Plan;
import shatter.spark.ProofPlan;
import shatter.spark.Registration;
import shatter.store.InstanceResult;
import shatter.store.format.Format;
import shatter.store.row.ProofProgressRow;
import shatter.tally.Segment;
import shatter.verify.Verdict;

/** Proves all labelings of constructions at once, and stores an instance for each. */
public final class Prove {
    /** The text of the proofs that are under way together. */
    private static final long BATCH_CHARACTERS = 16 << 20;

    /** A proof that is under way. */
    private record Open(ProofPlan plan, InstanceResult result, Proving proving) {
        boolean isSettled() {
            return proving.obligationsLeft() == 0;
        }

        String done() {
            long all = proving.obligations();
            return String.format(
                    Locale.ROOT, "%,d of %,d points and chain stages", all - proving.obligationsLeft(), all);
        }
    }

    private final Engine engine;
    private final List<InstanceResult> results;
    private final List<Open> batch = new ArrayList<>();
    private final Map<String, ProofProgressRow> progress = new HashMap<>();

    private Prove(Engine engine, List<ProofPlan> plans) {
        this.engine = engine;
        engine.store().rows(Format.PROOF_PROGRESS).forEach(row -> progress.put(row.instance(), row));
        results = engine.store()
                .register(Lists.map(plans, plan -> plan.registration().entry()), engine.force());
    }

    /** Proves the plans, each once. One whose construction throws stays unfinished, and the others go on. */
    public static List<InstanceResult> run(Engine engine, List<ProofPlan> given) {
        Set<String> ids = new HashSet<>();
        List<ProofPlan> plans =
                given.stream().filter(plan -> ids.add(plan.id())).toList();
        return new Prove(engine, plans).all(plans);
    }

    /**
     * Checks on this machine that a family realizes all labelings of a plan's class and points. If so, stores that as its result.
     * If not, stores nothing.
     */
    public static Optional<InstanceResult> here(Engine engine, Plan plan, FamilyProof family) {
        Stopwatch clock = new Stopwatch();
        Registration registration = plan.registration();
        Problem problem = registration.problem();
        String entry = Certificate.entry(problem, new LabelPattern("*".repeat(problem.labels())), family);
        CheckedEntry checked =
                new EntryChecker(problem, registration.request().budget().precision()).check(entry);
        if (checked.outcome() != Outcome.REALIZED) {
            return Optional.empty();
        }
        InstanceResult result = engine.store()
                .register(List.of(registration.entry()), engine.force())
                .get(0);
        if (result.verdict() == Verdict.UNFINISHED) {
            Chunk.Kept kept = new Chunk.Kept(checked.labelings(), checked.outcome(), entry);
            Chunk chunk = new Chunk(Segment.ofAll(problem.scope(), List.of(checked)), clock.seconds(), List.of(kept));
            store(engine, registration, result, new Proving.Conclusion(chunk, null));
            engine.store().commit();
        }
        return Optional.of(result);
    }

    private static void store(
            Engine engine, Registration registration, InstanceResult result, Proving.Conclusion found) {
        long room = registration.request().keep() == Keep.NONE ? 0 : Long.MAX_VALUE;
        engine.store().add(result, found.chunk().trimmed(outcome -> room), found.failure());
    }

    private List<InstanceResult> all(List<ProofPlan> plans) {
        finished().forEach(engine.reuseNotices());
        long characters = 0;
        for (int i = 0; i < plans.size(); i++) {
            if (results.get(i).verdict() == Verdict.UNFINISHED) {
                characters += open(plans.get(i), results.get(i));
            }
            if (characters > BATCH_CHARACTERS || i == plans.size() - 1) {
                ProofRounds.run(engine.rounds(), Lists.map(batch, Open::proving), this::status, this::save);
                characters = 0;
            }
        }
        return results;
    }

    private Stream<InstanceResult> finished() {
        return results.stream().filter(result -> result.verdict() != Verdict.UNFINISHED);
    }

    /** Adds a proof to the batch, and returns about how many characters it takes. */
    private long open(ProofPlan plan, InstanceResult result) {
        ProofProgressRow row = engine.force() ? null : progress.get(result.id());
        if (row == null || !row.fingerprint().equals(result.instance().fingerprint())) {
            row = ProofProgressRow.of(result.instance(), List.of(), 0);
        }
        try {
            List<String> entries = plan.entries();
            Precision precision = plan.registration().request().budget().precision();
            Open open =
                    new Open(plan, result, new Proving(plan.recipe(), entries, precision, row.met(), row.seconds()));
            if (open.proving.obligationsLeft() < open.proving.obligations()) {
                engine.notices().accept("resuming " + result.title() + " after " + open.done());
            }
            batch.add(open);
            Problem problem = plan.recipe().problem();
            return 4L * problem.size() * problem.dimension()
                    + entries.stream().mapToLong(String::length).sum();
        } catch (ConstructionFailure | InputException e) {
            engine.notices().accept(plan.title() + ": " + e.getMessage());
            return 0;
        }
    }

    private String status() {
        Open first =
                batch.stream().filter(open -> !open.isSettled()).findFirst().orElseThrow();
        return (results.size() == 1 ? "" : finished().count() + " of " + results.size() + " instances done; ")
                + "proving " + first.result.title() + ": " + first.done() + " done";
    }

    /** Stores the proofs that are settled and takes them out of the batch, and stores how far the others have come. */
    private void save() {
        List<Open> settled = batch.stream().filter(Open::isSettled).toList();
        batch.removeAll(settled);
        for (Open open : settled) {
            try {
                store(engine, open.plan.registration(), open.result, open.proving.conclude());
            } catch (ConstructionFailure e) {
                engine.notices().accept(open.plan.title() + ": " + e.getMessage());
            }
        }
        engine.store().commit();
        batch.stream()
                .filter(open -> !open.proving.met().isEmpty())
                .forEach(open ->
                        save(ProofProgressRow.of(open.result.instance(), open.proving.met(), open.proving.seconds())));
        settled.stream()
                .filter(open -> progress.containsKey(open.result.id()))
                .forEach(open -> save(ProofProgressRow.of(open.result.instance(), List.of(), 0)));
    }

    private void save(ProofProgressRow row) {
        progress.put(row.instance(), row);
        engine.store().put(Format.PROOF_PROGRESS, row);
    }
}
