package shatter.operation;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.input.Atlas;
import shatter.model.Problem;
import shatter.search.points.Position;
import shatter.search.points.Refit;
import shatter.solve.fit.LatticePoints;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.InstanceRow;
import shatter.store.row.RecordRow;
import shatter.theory.Subject;
import shatter.verify.Verdict;

/** A record of an atlas, read and ready to be proved again. */
public record AtlasRecord(Atlas.Entry entry, ClassInSpace space, Points points, Map<String, String> witnesses) {
    private static final String COMMAND = "atlas";

    /** Far more than the witnesses were chosen for, so that a change to a fitter seldom calls for new ones. */
    private static final int MOST_EFFORT = 256;

    /** The row is null unless the checker accepted a witness for every labeling. */
    public record Proved(
            AtlasRecord record,
            InstanceResult instance,
            @Nullable RecordRow row) {}

    /** Those of a class, or of any, that have these parameters. */
    public static List<AtlasRecord> chosen(Atlas atlas, @Nullable String name, List<Map<String, String>> sweep) {
        return atlas.entries().stream()
                .filter(entry -> name == null
                        || entry.name().equals(name)
                        || entry.file().equals(name))
                .filter(entry -> sweep.stream()
                        .anyMatch(given -> entry.params().entrySet().containsAll(given.entrySet())))
                .map(entry -> read(atlas, entry))
                .toList();
    }

    private static AtlasRecord read(Atlas atlas, Atlas.Entry entry) {
        ClassInSpace space = ClassInSpace.of(entry.name(), entry.params(), entry.architecture());
        Points points = atlas.points(entry);
        if (points.size() != entry.points()
                || points.dimension() != space.searchSpace().dimension()) {
            throw new InputException(
                    "the points of %s are not of the size that the index gives", Text.quote(entry.file()));
        }
        if (points.size() > space.searchSpace().mostPoints()
                || LatticePoints.exactly(points).isEmpty()) {
            throw new InputException("the points of %s are not such as a search finds", Text.quote(entry.file()));
        }
        Problem problem = new Problem(space.searchSpace().model(), points);
        return new AtlasRecord(entry, space, points, atlas.witnesses(entry, problem));
    }

    public Subject subject() {
        return space.searchSpace().subject();
    }

    public Refit refit() {
        Set<Integer> known = witnesses.keySet().stream()
                .map(labels -> Refit.bits(new Labeling(labels)))
                .collect(Collectors.toSet());
        return new Refit(space.searchSpace(), LatticePoints.exactly(points).orElseThrow(), known, MOST_EFFORT);
    }

    /** The executors fit some records side by side, and then share the checking of each. */
    public static List<Proved> prove(Engine engine, Results stored, List<AtlasRecord> records, Request request) {
        Map<AtlasRecord, Proved> proved = new HashMap<>();
        Function<AtlasRecord, RecordBook> books = record -> new RecordBook(engine, stored, record.space, request);
        Consumer<InstanceResult> reused = engine.reuseNotices();
        for (AtlasRecord record : engine.force() ? List.<AtlasRecord>of() : records) {
            record.storedProof(stored, request).ifPresent(result -> {
                reused.accept(result);
                proved.put(record, record.conclude(books.apply(record), result));
            });
        }
        List<AtlasRecord> open =
                records.stream().filter(record -> !proved.containsKey(record)).toList();
        Iterator<AtlasRecord> next = open.iterator();
        BiConsumer<Refit, Position> check = (refit, fitted) -> {
            AtlasRecord record = next.next();
            RecordBook book = books.apply(record);
            proved.put(record, record.conclude(book, book.prove(fitted, record.witnesses, COMMAND)));
        };
        Supplier<String> status =
                () -> proved.size() + " of " + Text.count(records.size(), "record") + " done; fitting the next";
        List<Refit> refits = Lists.map(open, AtlasRecord::refit);
        engine.rounds().each("", refits, (nothing, refit) -> refit.run(), check, status, engine.store()::commit);
        return Lists.map(records, record -> requireNonNull(proved.get(record)));
    }

    private Optional<InstanceResult> storedProof(Results stored, Request request) {
        InstanceRow wanted =
                space.plan(points, COMMAND, request).registration().entry().instance();
        return stored.instances().stream()
                .filter(result -> result.instance().fingerprint().equals(wanted.fingerprint()))
                .filter(result -> result.verdict() == Verdict.SHATTERED)
                .findFirst();
    }

    private Proved conclude(RecordBook book, InstanceResult result) {
        RecordBook.Held set = new RecordBook.Held(result, points);
        return new Proved(
                this, result, result.verdict() == Verdict.SHATTERED ? book.write(set, "the atlas", null, 0, 0) : null);
    }
}
