package shatter.spark;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.Lists;
import shatter.check.CheckedEntry;
import shatter.check.ProofRule;
import shatter.number.Precision;
import shatter.search.Batch;
import shatter.search.Chunk;
import shatter.search.PortableProblem;
import shatter.search.Rounds;
import shatter.search.Workers;
import shatter.store.Inspection;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.tally.Recount;
import shatter.verify.Verifier;

/** Deals the kept entries of a results folder to the executors, which take each through the plain checker again. */
public final class EntryAudit {
    /** What became of one instance's kept entries. */
    public record Audited(InstanceResult instance, Recount recount, Optional<String> fault) {}

    /** @param waiting the entries that have been read and not yet sent to be checked */
    private record Tab(InstanceResult instance, Recount recount, List<Chunk.Kept> waiting) {
        Tab(InstanceResult instance) {
            this(instance, new Recount(instance.tally(), instance.instance().scope()), new ArrayList<>());
        }

        Audited finish() {
            return new Audited(instance, recount, recount.fault().map(what -> instance.title() + ": " + what));
        }
    }

    /** Some entries of one instance, on their way to a worker. */
    private record Part(Workers.Shared<ProofRule<CheckedEntry>> rule, List<String> lines) implements Serializable {}

    private final Rounds rounds;
    private final Inspection inspection;
    private final Map<String, Tab> tabs = new LinkedHashMap<>();
    private long characters;
    private long entries;

    public EntryAudit(Rounds rounds, Results results, Inspection inspection) {
        this.rounds = rounds;
        this.inspection = inspection;
        results.instances().forEach(instance -> tabs.put(instance.id(), new Tab(instance)));
    }

    public List<Audited> run() {
        long roundCharacters = Verifier.batchCharacters(rounds.slots());
        inspection.entries((id, kept) -> {
            if (inspection.headers().containsKey(id)) {
                requireNonNull(tabs.get(id)).waiting.add(kept);
                characters += kept.entry().length() + 100;
            }
            if (characters > roundCharacters) {
                recheck();
            }
        });
        recheck();
        return tabs.values().stream().map(Tab::finish).toList();
    }

    private void recheck() {
        if (characters == 0) {
            return;
        }
        List<Part> parts = new ArrayList<>();
        for (Tab tab : tabs.values()) {
            if (!tab.waiting.isEmpty()) {
                String header = requireNonNull(inspection.headers().get(tab.instance.id()));
                int bits = Math.max(
                        Precision.DEFAULT.ceiling(), tab.instance.instance().precision());
                var rule = Batch.rules(PortableProblem.of(header), bits);
                Workers.cut(
                                Lists.map(tab.waiting, Chunk.Kept::entry),
                                Math.min(rounds.slots(), 1 + tab.waiting.size() / 8))
                        .forEach(lines -> parts.add(new Part(rule, lines)));
            }
        }
        List<List<Verifier.Checked<CheckedEntry>>> checked = rounds.map(
                "",
                Workers.cut(parts, Batch.TASKS_PER_SLOT * rounds.slots()),
                (unused, hand) -> Lists.flatMap(hand, part -> Batch.checkHere(part.rule, part.lines)),
                () -> "rechecking, from certificate " + (entries + 1));
        var results = checked.stream().flatMap(List::stream).iterator();
        for (Tab tab : tabs.values()) {
            tab.waiting.forEach(kept -> tab.recount.add(
                    kept.labeling(), kept.outcome(), results.next().get()));
            entries += tab.waiting.size();
            tab.waiting.clear();
        }
        characters = 0;
    }
}
