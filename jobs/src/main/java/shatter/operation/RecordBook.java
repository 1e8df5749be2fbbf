package shatter.operation;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.bound.Bound;
import shatter.search.points.Certification;
import shatter.search.points.Position;
import shatter.search.points.SearchSpace;
import shatter.space.Points;
import shatter.spark.Code;
import shatter.spark.Plan;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.Store;
import shatter.store.StoreException;
import shatter.store.format.Format;
import shatter.store.row.RecordRow;
import shatter.verify.Verdict;

/** Keeps one class's record in a results folder: the set as an instance with all its certificates, and the row that names it. */
final class RecordBook {
    /** A set that the checker has shown shattered. */
    record Held(InstanceResult instance, Points points) {
        int largestCoordinate() {
            return points.rows().stream()
                    .flatMap(List::stream)
                    .mapToInt(x -> x.abs().floor().intValue())
                    .max()
                    .orElseThrow();
        }
    }

    private static final String NO_WITNESS = "the checker accepted no witness that was found";

    private final Engine engine;
    private final ClassInSpace space;
    private final Request request;
    final Optional<RecordRow> earlier;
    final Optional<Held> earlierSet;

    /** A stored row counts only while its instance is whole. */
    RecordBook(Engine engine, Results stored, ClassInSpace space, Request request) {
        this.engine = engine;
        this.space = space;
        this.request = request;
        Optional<RecordRow> row = stored.rows(Format.RECORDS).stream()
                .filter(each -> each.search().equals(space.id()))
                .findFirst();
        earlierSet = row.flatMap(found -> stored.instance(found.instance()))
                .filter(result -> result.verdict() == Verdict.SHATTERED)
                .flatMap(result -> held(stored, result));
        earlier = row.filter(found -> earlierSet.isPresent() || found.instance() == null);
    }

    private Optional<Held> held(Results stored, InstanceResult result) {
        try {
            return Optional.of(new Held(result, stored.problem(result).points()));
        } catch (StoreException e) {
            if (!engine.force()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Has the executors check a witness for every labeling, and stores them all. The verdict says whether they held. */
    InstanceResult prove(Position position, Map<String, String> witnesses, String command) {
        Plan plan = space.plan(position.points(), command, request);
        List<Store.Entry> entry = List.of(plan.registration().entry());
        InstanceResult stored = engine.store().register(entry, engine.force()).get(0);
        InstanceResult result = stored.verdict() == Verdict.INCONCLUSIVE
                ? engine.store().register(entry, true).get(0)
                : stored;
        engine.rounds()
                .each(
                        new Certification(space.searchSpace(), position, witnesses, request.budget()),
                        Certification.tasks(result.gaps()),
                        Certification::check,
                        (range, chunk) -> engine.store().add(result, chunk, result.example(chunk, line -> NO_WITNESS)),
                        () -> space.title() + ": checking all labelings of " + Text.count(position.size(), "point"),
                        engine.store()::commit);
        return result;
    }

    /**
     * The row for a set, or for none. It is stored unless the folder had a better one.
     *
     * @param closest the best try at one point more that this run has made
     * @param moves of this run alone, as are the seconds
     */
    RecordRow write(
            @Nullable Held set, @Nullable String startedFrom, @Nullable Position closest, long moves, double seconds) {
        int points = set == null ? 0 : set.points.size();
        SearchSpace where = space.searchSpace();
        RecordRow old = earlier.orElse(null);
        Integer nextMissing = closest == null ? null : closest.missing();
        List<List<Integer>> nextPoints = closest == null ? null : closest.coordinates();
        String source = startedFrom;
        // The stored try at one point more stays, unless this run's is as good.
        if (old != null
                && old.points() == points
                && (nextMissing == null || (old.nextMissing() != null && old.nextMissing() < nextMissing))) {
            nextMissing = old.nextMissing();
            nextPoints = old.nextPoints();
            source = source == null ? old.startedFrom() : source;
        }
        RecordRow row = new RecordRow(
                space.id(),
                space.kind().name(),
                space.arguments().values(),
                where.modelText(),
                where.dimension(),
                points,
                where.upperBound().flatMap(Bound::value).orElse(null),
                where.isExact(points),
                set == null ? null : set.instance.id(),
                set == null ? 0 : set.largestCoordinate(),
                source,
                nextMissing,
                nextPoints,
                moves + (old == null ? 0 : old.moves()),
                seconds + (old == null ? 0 : old.seconds()),
                Optional.ofNullable(set)
                        .map(held -> held.instance.summary().finishedAt())
                        .orElseGet(Instant::now),
                request.command(),
                Code.version());
        if (old == null || !old.beats(row.points(), row.largestCoordinate())) {
            engine.store().put(Format.RECORDS, row);
        }
        return row;
    }
}
