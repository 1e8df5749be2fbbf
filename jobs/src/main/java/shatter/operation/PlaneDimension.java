package shatter.operation;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.check.plane.Levels;
import shatter.fact.Evidence;
import shatter.input.Atlas;
import shatter.model.Model;
import shatter.search.Job;
import shatter.search.plane.LevelGrowth;
import shatter.space.Positions;
import shatter.spark.Code;
import shatter.spark.Keep;
import shatter.spark.Request;
import shatter.store.Enumeration;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.format.Format;
import shatter.store.row.DimensionRow;
import shatter.store.row.ProvenanceColumns;
import shatter.verify.ClaimFailure;
import shatter.verify.Verdict;

/**
 * Finds the VC dimension of a class among all points of the plane. Order types are grown until a level is empty, and a set of one
 * point less is then shown shattered. No bound from a theorem or a table has a part in the claim.
 *
 * @param seconds after which the growth stops, and leaves the shattered set as a lower bound
 */
public record PlaneDimension(double seconds, Request request) {
    /** For a set that the atlas lacks. */
    private static final double SEARCH_SECONDS = 60;

    /** Why order types do not settle the class there, if they do not. */
    public static Optional<String> obstacle(ClassInSpace space) {
        if (space.searchSpace().dimension() != 2) {
            return Optional.of("order types are enumerated in the plane only");
        }
        return Optional.of("order types settle one hidden layer of up to 3 thresholds or 2 ReLUs, and polytopes of up"
                        + " to 5 faces. Larger ones shatter more than the 11 points that an order type's code holds,"
                        + " and the argument covers no other class")
                .filter(reason -> !LevelGrowth.reaches(space.searchSpace().model()));
    }

    /** @param stored the folder as it was when the engine opened it */
    public DimensionRow run(Engine engine, Results stored, ClassInSpace space) {
        Model model = space.searchSpace().model();
        Enumeration enumeration = open(engine, space.id(), model, request.keep(), Code.fingerprint(Job.class));
        Levels levels = enumeration.levels();
        boolean reused = levels.waiting().isEmpty();
        if (reused) {
            engine.notices()
                    .accept("the stored order types of " + space.title() + " are reused; --force grows them again");
        } else if (enumeration.steps() > 0) {
            engine.notices().accept("resuming " + space.title() + " with " + LevelGrowth.progress(levels));
        }
        new LevelGrowth(engine.rounds(), model, enumeration, space.title()).run(seconds);
        InstanceResult set = shatteredSet(engine, stored, space, levels);
        DimensionRow row =
                row(space.id(), space.kind().name(), space.arguments().values(), set, enumeration, request.command());
        return earlier(engine, space.id())
                .filter(old -> reused && enumeration.id().equals(old.enumeration()) && !row.claimsMoreThan(old))
                .orElseGet(() -> store(engine, enumeration, row));
    }

    private static Optional<DimensionRow> earlier(Engine engine, String run) {
        return engine.store().rows(Format.DIMENSIONS).stream()
                .filter(row -> !engine.force() && row.run().equals(run))
                .findFirst();
    }

    /** It keeps no fewer trees than the stored result of the run, which it may replace. */
    static Enumeration open(Engine engine, String run, Model model, Keep asked, String origin) {
        Keep keep = earlier(engine, run)
                .flatMap(row -> Optional.ofNullable(row.keep()))
                .map(asked::orMore)
                .orElse(asked);
        return engine.store().enumeration(run, model, keep.toString(), origin);
    }

    private @Nullable InstanceResult shatteredSet(Engine engine, Results stored, ClassInSpace space, Levels levels) {
        Request everyWitness = new Request(null, request.budget(), Keep.ALL, false, request.command());
        boolean finished = levels.waiting().isEmpty();
        List<AtlasRecord> known = AtlasRecord.chosen(
                Atlas.builtIn(), space.kind().name(), List.of(space.arguments().values()));
        return AtlasRecord.prove(engine, stored, known, everyWitness).stream()
                .map(AtlasRecord.Proved::instance)
                .filter(result -> result.verdict() == Verdict.SHATTERED)
                .findFirst()
                .orElseGet(() -> new Search(
                                Math.min(seconds, SEARCH_SECONDS),
                                finished ? levels.ceiling() : Integer.MAX_VALUE,
                                null,
                                everyWitness)
                        .run(engine, stored, space)
                        .instance());
    }

    /**
     * What a set and the levels show together.
     *
     * @param set an instance of the class in the plane, which counts only if it is shattered
     */
    static DimensionRow row(
            String run,
            String name,
            Map<String, String> params,
            @Nullable InstanceResult set,
            Enumeration enumeration,
            String command) {
        Levels levels = enumeration.levels();
        boolean finished = levels.waiting().isEmpty();
        int size = shattered(set);
        if (finished && size > levels.ceiling()) {
            throw new ClaimFailure(Text.printable(Text.title(name, params)) + " shatters " + Text.count(size, "point")
                    + ", but " + basis(levels) + ", so one of the two is false");
        }
        return new DimensionRow(
                run,
                name,
                params,
                size,
                size,
                Positions.upTo(size),
                finished && size == levels.ceiling(),
                finished ? basis(levels) : "stopped at the time limit, with " + LevelGrowth.progress(levels),
                set == null ? null : set.id(),
                null,
                enumeration.seconds() + (set == null ? 0 : set.seconds()),
                Instant.now(),
                command,
                Code.version(),
                Evidence.CHECKED,
                null,
                ProvenanceColumns.NONE,
                null,
                finished ? enumeration.id() : null,
                finished ? levels.sizes() : null,
                finished ? enumeration.keep() : null);
    }

    static int shattered(@Nullable InstanceResult set) {
        return set != null && set.verdict() == Verdict.SHATTERED
                ? set.instance().points()
                : 0;
    }

    private static String basis(Levels levels) {
        return "no order type of " + levels.points() + " points survives";
    }

    static DimensionRow store(Engine engine, Enumeration enumeration, DimensionRow row) {
        DimensionRow stored = engine.store().putDimension(row);
        enumeration.settle();
        return stored;
    }
}
