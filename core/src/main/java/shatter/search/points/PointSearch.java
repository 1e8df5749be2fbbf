package shatter.search.points;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Text;
import shatter.search.Computation;
import shatter.search.Round;
import shatter.search.Rounds;
import shatter.search.Stopwatch;
import shatter.solve.fit.LatticePoints;
import shatter.space.Points;

/**
 * The rounds of a search. In each, every worker takes a {@link Climber} further. When one of them does better than any has, the
 * weaker half go on from its points; the others stay independent.
 */
public final class PointSearch {
    private static final double LONG_ROUND = 10;

    private static final double SHORTEST_TURN = 0.15;
    /** The share of the time so far that is spent on making the last record's coordinates small. */
    private static final double SHRINKING = 0.1;

    private static final double LEAST_SHRINKING = 0.5;

    /** Hears how the search goes. */
    public interface Keeper {
        /** Has a set proved and stored, and returns whether it was indeed shattered. It is no smaller than the last. */
        boolean keep(Position shattered);

        /** Every so often, and at the end. */
        void save(Effort effort);
    }

    /**
     * What has been done in one run.
     *
     * @param closest the best try at one point more than the record, if there has been one
     * @param seconds summed over tasks
     */
    public record Effort(@Nullable Position closest, long moves, double seconds) {}

    /**
     * Where a search starts, and where it stops.
     *
     * @param title what progress calls the class
     * @param record a set that is known to be shattered
     * @param lead points to climb along, shattered or not
     * @param goal the size of a set at which it stops
     * @param limit the seconds after which it stops. Proving the last record may take longer.
     */
    public record Course(
            String title, @Nullable Points record, @Nullable Points lead, long seed, int goal, double limit) {}

    private final SearchSpace searchSpace;
    private final Course course;
    private final Rounds rounds;
    private final Keeper keeper;
    private final RandomGenerator seeds;
    private final Climber.Trail fresh;
    /** The next to get a turn come first. */
    private final List<Climber.Trail> trails = new ArrayList<>();

    private int record;
    private @Nullable Position shattered;
    private @Nullable Position closest;
    /** The seconds that the last round took to find its fits again, and to prove and store what it found. */
    private double setUp;

    private double keeping;
    private long moves;
    private double taskSeconds;

    public PointSearch(SearchSpace searchSpace, Course course, Rounds rounds, Keeper keeper) {
        this.searchSpace = searchSpace;
        this.course = course;
        this.rounds = rounds;
        this.keeper = keeper;
        seeds = new SplittableRandom(course.seed);
        record = course.record == null ? 0 : course.record.size();
        Points lead = course.lead;
        fresh = Climber.Trail.from(
                null,
                lead == null ? null : Lattices.of(lead, searchSpace.fitter().domain()));
    }

    public void run() {
        if (record >= course.goal) {
            return;
        }
        // The clock starts once the workers have answered, which on a cluster may take longer than the whole limit.
        rounds.map(
                searchSpace,
                List.of(0),
                (sought, unused) -> sought.fitter().domain(),
                () -> course.title + ": waiting for a worker");
        Stopwatch clock = new Stopwatch();
        Runnable save = () -> keeper.save(new Effort(closest, moves, taskSeconds));
        rounds.run(
                new Computation(() -> record >= course.goal, this::wish, this::advance, save),
                course.limit * (1 - SHRINKING));
        double left = Math.min(course.limit - clock.seconds(), SHRINKING * clock.seconds());
        if (left > 2 * LEAST_SHRINKING) {
            shrinkAgain(left);
        }
    }

    /** A round is worth what it costs to start it, and to prove and store what it finds. More cores always help. */
    private Round.Wish wish(double elapsed) {
        double growing = Math.min(LONG_ROUND, Math.max(Round.SHORTEST_TASK, elapsed / 4));
        return Round.Wish.even(Math.max(growing, 3 * Math.max(setUp, keeping)), Double.POSITIVE_INFINITY);
    }

    private long room() {
        return SearchSpace.MAX_NUMBERS / (2L * trails.size());
    }

    /** Searches that outnumber the cores share the round, and take turns if that would leave each too little. */
    private List<Climber.Task> deal(Round round) {
        trails.addAll(Collections.nCopies(Math.max(0, round.tasks() - trails.size()), fresh));
        int waves = (int) Math.max(
                1, Math.min(round.seconds() / SHORTEST_TURN, Math.ceil((double) round.tasks() / round.slots())));
        int toBeat = closest == null ? Integer.MAX_VALUE : closest.missing();
        return trails.stream()
                .limit(Math.min(round.tasks(), waves * round.slots()))
                .map(trail -> new Climber.Task(
                        trail, record, toBeat, course.goal, seeds.nextLong(), round.seconds() / waves, room()))
                .toList();
    }

    private void advance(Round round) {
        List<Climber.Report> reports =
                rounds.map(searchSpace, deal(round), (sought, task) -> new Climber(sought, task).climb(), this::status);
        moves += reports.stream().mapToLong(Climber.Report::moves).sum();
        taskSeconds += reports.stream().mapToDouble(Climber.Report::seconds).sum();
        setUp = reports.stream().mapToDouble(Climber.Report::setUp).max().orElse(0);
        Optional<Position> found = reports.stream()
                .flatMap(report -> Stream.ofNullable(report.shattered()))
                .min(Position.BEST_FIRST);
        if (found.isPresent()) {
            Stopwatch clock = new Stopwatch();
            Position small = shrunk(found.get(), Math.min(LEAST_SHRINKING, SHRINKING * course.limit));
            if (keeper.keep(small)) {
                shattered = small;
                record = small.size();
                closest = null;
            }
            keeping = Math.min(LONG_ROUND, clock.seconds()) / 2;
        }
        Optional<Position> closer = reports.stream()
                .flatMap(report -> Stream.ofNullable(report.closest()))
                .filter(position -> position.size() == record + 1)
                .min(Position.BEST_FIRST);
        closest = closer.orElse(closest);
        List<Climber.Trail> moved = reports.stream().map(Climber.Report::trail).toList();
        trails.addAll(closer.or(() -> found.filter(position -> position.size() == record))
                .map(leader -> following(leader.within(room()), moved))
                .orElse(moved));
        trails.subList(0, moved.size()).clear();
    }

    private static List<Climber.Trail> following(Position leader, List<Climber.Trail> trails) {
        List<Climber.Trail> ranked = new ArrayList<>(trails);
        ranked.sort(Comparator.comparing(trail -> requireNonNull(trail.position()), Position.BEST_FIRST));
        for (int rank = (ranked.size() + 1) / 2; rank < ranked.size(); rank++) {
            Climber.Trail trail = ranked.get(rank);
            if (Position.BEST_FIRST.compare(leader, requireNonNull(trail.position())) < 0) {
                ranked.set(rank, Climber.Trail.from(leader, null));
            }
        }
        return ranked;
    }

    private String status() {
        return course.title + ": " + Text.count(record, "point") + " shattered"
                + (closest == null
                        ? ""
                        : "; of " + closest.size() + ", " + Text.count(closest.missing(), "labeling") + " missing")
                + "; " + Text.count(moves, "move");
    }

    private String shrinkingStatus(int size) {
        return course.title + ": making the coordinates of " + Text.count(size, "point") + " small";
    }

    private Position shrunk(Position position, double seconds) {
        SearchSpace sought = searchSpace;
        int tasks = (int) Math.max(1, Math.min(Math.min(trails.size(), rounds.slots()), (1L << 19) >> position.size()));
        List<Position> results = rounds.map(
                position,
                seeds.longs(tasks).boxed().toList(),
                (large, seed) -> new Shrinking(sought, large, seed, seconds).run(),
                () -> shrinkingStatus(position.size()));
        return Collections.min(
                results, Comparator.comparingInt(small -> small.lattice().largest()));
    }

    /** A record from an earlier run has to be fitted again first, which may fail. */
    private void shrinkAgain(double seconds) {
        Stopwatch clock = new Stopwatch();
        Optional.ofNullable(shattered).or(() -> refitted(seconds / 2)).ifPresent(position -> {
            Position small = shrunk(position, seconds - clock.seconds());
            if (small.lattice().largest() < position.lattice().largest()) {
                keeper.keep(small);
            }
        });
    }

    private Optional<Position> refitted(double seconds) {
        return Optional.ofNullable(course.record)
                .flatMap(LatticePoints::exactly)
                .map(lattice -> rounds.map(
                                searchSpace,
                                List.of(lattice),
                                (sought, points) ->
                                        new Refit(sought, points, Set.of(), 64).run(Stopwatch.after(seconds)),
                                () -> shrinkingStatus(lattice.size()))
                        .get(0))
                .filter(position -> position.missing() == 0);
    }
}
