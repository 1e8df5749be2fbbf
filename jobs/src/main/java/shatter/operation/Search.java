package shatter.operation;

import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.bound.Bound;
import shatter.catalog.KnownBounds;
import shatter.input.PointSet;
import shatter.number.Rational;
import shatter.search.points.IndependentSet;
import shatter.search.points.PointSearch;
import shatter.search.points.Position;
import shatter.search.points.SearchSpace;
import shatter.space.Points;
import shatter.spark.Request;
import shatter.store.InstanceResult;
import shatter.store.Results;
import shatter.store.row.RecordRow;
import shatter.verify.Verdict;

/**
 * Looks for the largest set that a class shatters, and stores each record as it is found. It goes on from a stored record, unless
 * it is forced to start again.
 *
 * @param target the size at which to stop, if not before
 * @param from points to start from
 */
public record Search(double seconds, int target, @Nullable PointSet from, Request request) {
    private static final String COMMAND = "search";

    /** Why a search ended. */
    public enum End {
        UPPER_BOUND,
        TARGET,
        SIZE_LIMIT,
        TIME_LIMIT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * The instance and the points are null if not even one point was shattered.
     *
     * @param upper the least that {@code bounds} knows, which may be a claim. The row has the one that the search goes by.
     */
    public record Found(
            RecordRow row,
            @Nullable InstanceResult instance,
            @Nullable Points points,
            Optional<Bound> upper,
            End end) {}

    /** The size at which the search stops, if it gets there. */
    public int goal(ClassInSpace space) {
        SearchSpace searchSpace = space.searchSpace();
        return Math.min(
                wanted(space),
                searchSpace.model().lifted().isPresent() ? IndependentSet.MAX_POINTS : searchSpace.mostPoints());
    }

    private int wanted(ClassInSpace space) {
        return space.searchSpace()
                .upperBound()
                .flatMap(Bound::value)
                .map(upper -> upper.min(BigInteger.valueOf(target)).intValue())
                .orElse(target);
    }

    public static void requireFew(int points) {
        if (points > SearchSpace.MAX_POINTS) {
            throw new InputException(
                    "there are %,d points, and search starts from %d at most; vcdim finds a shattered subset of more",
                    points, SearchSpace.MAX_POINTS);
        }
    }

    /** @throws InputException if the points to start from do not suit the class */
    public void requireSuitable(ClassInSpace space) {
        if (from == null) {
            return;
        }
        requireFew(from.points().size());
        if (from.points().dimension() != space.searchSpace().dimension()) {
            throw new InputException(
                    "the points have %s, but %s needs %d",
                    Text.count(from.points().dimension(), "coordinate"),
                    space.title(),
                    space.searchSpace().dimension());
        }
        space.searchSpace().model().requireDefinedOn(from.points());
    }

    /** @param stored the folder as it was when the engine opened it */
    public Found run(Engine engine, Results stored, ClassInSpace space) {
        Run run = new Run(engine, space, new RecordBook(engine, stored, space, request));
        int goal = goal(space);
        if (run.size() < goal) {
            run.search(goal);
        }
        RecordRow row = run.save();
        int storedSize = run.book.earlier.map(RecordRow::points).orElse(0);
        if (storedSize > row.points()) {
            run.notice(": the stored record of %s is larger, and stays", storedSize);
        }
        RecordBook.Held set = run.set;
        return new Found(
                row,
                set == null ? null : set.instance(),
                set == null ? null : set.points(),
                Bound.least(KnownBounds.upperOf(space.searchSpace().subject(), Precedents.ceilings(stored))),
                row.exact()
                        ? End.UPPER_BOUND
                        : row.points() >= target ? End.TARGET : row.points() >= goal ? End.SIZE_LIMIT : End.TIME_LIMIT);
    }

    private final class Run implements PointSearch.Keeper {
        private final Engine engine;
        private final ClassInSpace space;
        private final RecordBook book;
        private final Optional<RecordRow> resumed;
        private RecordBook.@Nullable Held set;
        private @Nullable String startedFrom;
        private PointSearch.Effort effort = new PointSearch.Effort(null, 0, 0);

        Run(Engine engine, ClassInSpace space, RecordBook book) {
            this.engine = engine;
            this.space = space;
            this.book = book;
            resumed = book.earlier.filter(row -> !engine.force());
            set = resumed.flatMap(row -> book.earlierSet).orElse(null);
            startedFrom = resumed.map(RecordRow::startedFrom).orElse(null);
            resumed.ifPresent(row -> notice(" has a stored record of %s; --force starts again", row.points()));
        }

        void notice(String format, int points) {
            engine.notices().accept(space.title() + format.formatted(Text.count(points, "point")));
        }

        int size() {
            return set == null ? 0 : set.points().size();
        }

        void search(int goal) {
            SearchSpace searchSpace = space.searchSpace();
            long seed = request.budget().seed()
                    + 0x9e3779b97f4a7c15L * resumed.map(RecordRow::moves).orElse(0L);
            if (from == null || goal > searchSpace.mostPoints()) {
                IndependentSet.find(searchSpace, wanted(space), seed).ifPresent(this::keep);
            }
            Points record = set == null ? null : set.points();
            Points lead = Optional.ofNullable(from)
                    .map(PointSet::points)
                    .or(() -> resumed.map(RecordRow::nextPoints).map(Search::points))
                    .orElse(record);
            int most = Math.min(goal, searchSpace.mostPoints());
            PointSearch.Course course = new PointSearch.Course(space.title(), record, lead, seed, most, seconds);
            new PointSearch(searchSpace.withEffort(request.budget().effort()), course, engine.rounds(), this).run();
        }

        private void keep(IndependentSet found) {
            Prove.here(engine, space.plan(found.points(), COMMAND, request), found.family())
                    .ifPresent(result -> set = new RecordBook.Held(result, found.points()));
        }

        @Override
        public boolean keep(Position shattered) {
            InstanceResult result = book.prove(shattered, Map.of(), COMMAND);
            if (result.verdict() != Verdict.SHATTERED) {
                notice(": the checker did not confirm a set of %s, so it is no record", shattered.size());
                return false;
            }
            if (shattered.size() > size()) {
                effort = new PointSearch.Effort(null, effort.moves(), effort.seconds());
                startedFrom = from == null ? startedFrom : from.provenance().source();
            }
            set = new RecordBook.Held(result, shattered.points());
            save();
            return true;
        }

        @Override
        public void save(PointSearch.Effort latest) {
            effort = latest;
            save();
        }

        RecordRow save() {
            Position closest = effort.closest();
            // A later run goes on from the closest try, so that too must own up to the points it came from.
            String source = closest != null && from != null ? from.provenance().source() : startedFrom;
            return book.write(set, source, closest, effort.moves(), effort.seconds());
        }
    }

    private static Points points(List<List<Integer>> rows) {
        return new Points(Lists.map(rows, row -> Lists.map(row, x -> Rational.of(x))));
    }
}
