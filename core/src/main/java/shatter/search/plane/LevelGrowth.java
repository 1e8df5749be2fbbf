package shatter.search.plane;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import shatter.check.ProofRule;
import shatter.check.plane.CheckedGrowth;
import shatter.check.plane.GrowthRule;
import shatter.check.plane.Levels;
import shatter.model.HalfPlaneNets;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.proof.Extensions;
import shatter.proof.OrderType;
import shatter.search.Computation;
import shatter.search.Round;
import shatter.search.Rounds;
import shatter.search.Stopwatch;
import shatter.search.Workers;

/**
 * Deals the parents of one level after another. A task writes the trees of a stretch of them, has the kernel's rule check those, and
 * returns the claims. Parents must be added in order, so a task cannot stop early, and stretches are sized by the last round's rate.
 */
public final class LevelGrowth {
    /** Where the claims go. */
    public interface Log {
        Levels levels();

        /** Whether the entries of the present level are wanted. */
        boolean keepsTrees();

        /** Adds a claim to the levels. It is safe from the next {@link #commit} on. */
        void add(CheckedGrowth claim, @Nullable String entry, double seconds);

        void commit();
    }

    private static final int ENTRY_PARENTS = 256;

    /** The driver holds the results of a round, which have up to 2 kB for each parent. */
    private static final int ROUND_PARENTS = 1 << 16;

    /** What a parent is taken to cost until its level has been timed. */
    private static final double FIRST_SECONDS = 0.002;

    private record Done(CheckedGrowth claim, @Nullable String entry, double seconds) implements Serializable {}

    private record Task(int points, List<String> parents, boolean keepsTrees) implements Serializable {
        List<Done> run(String modelText) {
            Model model = ModelForm.parse(modelText);
            TreeWriter writer = new TreeWriter(HalfPlaneNets.of(model).orElseThrow(), points);
            GrowthRule rule = new GrowthRule(model);
            List<Done> done = new ArrayList<>();
            for (List<String> codes : Workers.cut(parents, 1 + parents.size() / ENTRY_PARENTS)) {
                Stopwatch clock = new Stopwatch();
                Extensions entry = writer.write(codes.stream()
                        .map(code -> OrderType.parse(points, code))
                        .toList());
                done.add(new Done(rule.check(entry), keepsTrees ? entry.line() : null, clock.seconds()));
            }
            return done;
        }
    }

    private final Rounds rounds;
    private final String model;
    private final Log log;
    private final Levels levels;
    private final String title;
    private double secondsEach = FIRST_SECONDS;

    public LevelGrowth(Rounds rounds, Model model, Log log, String title) {
        this.rounds = rounds;
        this.model = model.json().toString();
        this.log = log;
        this.levels = log.levels();
        this.title = title;
    }

    /**
     * Whether the levels of a class end before they outgrow the code of an order type. With four thresholds the class shatters 14
     * points, and with six faces 13.
     */
    public static boolean reaches(Model model) {
        return HalfPlaneNets.of(model)
                .filter(nets -> nets.units() <= 3 || nets.gates().size() == 1)
                .isPresent();
    }

    /** The rule for a class, in a form that can go to an executor. */
    public static Workers.Shared<ProofRule<CheckedGrowth>> rule(Model model) {
        String text = model.json().toString();
        return () -> new GrowthRule(ModelForm.parse(text));
    }

    /** Goes on until a level is empty, or a round ends after so many seconds. */
    public void run(double limit) {
        Stopwatch clock = new Stopwatch();
        while (!levels.waiting().isEmpty() && clock.seconds() < limit) {
            int points = levels.points();
            secondsEach = FIRST_SECONDS;
            rounds.run(
                    new Computation(() -> levels.points() > points, elapsed -> wish(), this::advance, log::commit),
                    limit - clock.seconds());
        }
    }

    private Round.Wish wish() {
        return new Round.Wish(Round.Wish.Kind.UNEVEN, Round.SHORTEST_TASK, 1, secondsLeft());
    }

    private double secondsLeft() {
        return secondsEach * levels.waiting().size();
    }

    private void advance(Round round) {
        List<OrderType> waiting = levels.waiting();
        double wanted = round.tasks() * Math.max(1, round.secondsEach(round.tasks()) / secondsEach);
        int dealt = (int) Math.min(wanted, Math.min(ROUND_PARENTS, waiting.size()));
        List<String> codes =
                waiting.subList(0, dealt).stream().map(OrderType::toString).toList();
        List<Task> tasks = Workers.cut(codes, round.tasks()).stream()
                .map(stretch -> new Task(levels.points(), stretch, log.keepsTrees()))
                .toList();
        List<Done> results = rounds.map(model, tasks, (text, task) -> task.run(text), this::status).stream()
                .flatMap(List::stream)
                .toList();
        results.forEach(done -> log.add(done.claim, done.entry, done.seconds));
        secondsEach = results.stream().mapToDouble(Done::seconds).sum() / dealt;
    }

    private String status() {
        return title + ": " + progress(levels);
    }

    /** How far the present level has come. */
    public static String progress(Levels levels) {
        return String.format(
                Locale.ROOT,
                "%,d of the %,d order types of %d points grown",
                levels.size() - levels.waiting().size(),
                levels.size(),
                levels.points());
    }
}
