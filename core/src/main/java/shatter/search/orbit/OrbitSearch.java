package shatter.search.orbit;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import shatter.InputException;
import shatter.Lists;
import shatter.Text;
import shatter.check.symmetry.Chamber;
import shatter.check.symmetry.CheckedOrbits;
import shatter.check.symmetry.OrbitChecker;
import shatter.check.symmetry.OrbitClosure;
import shatter.proof.Orbits;
import shatter.search.Computation;
import shatter.search.Round;
import shatter.search.Rounds;
import shatter.search.Stopwatch;
import shatter.search.Workers;
import shatter.verify.Step;

/**
 * Lists the open orbits of a {@link OrbitClosure} in rounds, until none is left. Workers write and check the entries, and the driver
 * only adds them up. A round too short to be worth sending is done where the census is.
 */
public final class OrbitSearch {
    private static final double SHORT_ROUND_SECONDS = 0.1;
    private static final double TASK_SECONDS = 3;
    private static final int MAX_ROUND = 1 << 16;

    /** The heap that the census takes for an orbit, beside a bit for each wall. */
    private static final int BYTES_PER_ORBIT = 120;

    private record Done(String entry, CheckedOrbits orbits, double seconds) implements Serializable {}

    private final OrbitChecker checker;
    private final Workers.Shared<OrbitChecker> portable;
    private final OrbitClosure closure;
    private final Rounds rounds;
    private final String title;
    private double seconds;
    private double secondsEach = SHORT_ROUND_SECONDS;

    public OrbitSearch(CheckedSymmetry checkedSymmetry, OrbitClosure closure, Rounds rounds, String title) {
        this.checker = checkedSymmetry.checker();
        this.portable = checkedSymmetry.portable();
        this.closure = closure;
        this.rounds = rounds;
        this.title = title;
    }

    /**
     * @param mostOrbits past which it gives up, with the census still open
     * @param added hears of each entry, in the order in which the census took them
     */
    public void run(long mostOrbits, Consumer<Step> added, Runnable save) {
        rounds.run(new Computation(
                () -> closure.isComplete() || orbitsMet() > mostOrbits,
                elapsed -> wish(),
                round -> advance(round, added),
                save));
    }

    private long orbitsMet() {
        return closure.orbits() + closure.open().size();
    }

    private Round.Wish wish() {
        double left = Math.max(1, closure.open().size()) * secondsEach;
        // The first second is mostly the compiler's, and so is a worker's first task.
        boolean small = left <= (seconds < 1 ? 1 : SHORT_ROUND_SECONDS);
        return new Round.Wish(small ? Round.Wish.Kind.SMALL : Round.Wish.Kind.EVEN, TASK_SECONDS, TASK_SECONDS, left);
    }

    private void advance(Round round, Consumer<Step> added) {
        requireRoom();
        Set<Chamber> open =
                closure.open().isEmpty() ? Set.of(OrbitProver.anyChamber(checker.arrangement())) : closure.open();
        double each = Math.max(1, Math.ceil(round.secondsEach(round.tasks()) / secondsEach));
        // In order, the chambers of a task lie close together.
        List<Chamber> chambers = open.stream()
                .limit((long) Math.min(MAX_ROUND, round.tasks() * each))
                .sorted()
                .toList();
        boolean here = wish().kind() == Round.Wish.Kind.SMALL && !round.chosen();
        List<Done> all = here ? survey(checker, chambers) : surveyOnWorkers(Workers.cut(chambers, round.tasks()));
        double spent = all.stream().mapToDouble(Done::seconds).sum();
        seconds += spent;
        secondsEach = spent / chambers.size();
        all.forEach(done -> added.accept(Step.adding(closure, done.entry(), done.orbits(), done.seconds())));
    }

    private List<Done> surveyOnWorkers(List<List<Chamber>> hands) {
        return Lists.flatMap(
                rounds.map(portable, hands, (known, hand) -> survey(known.get(), hand), this::status), done -> done);
    }

    /** Nothing foretells how many orbits there are, so there is no time left to show. */
    private String status() {
        return String.format(
                Locale.ROOT,
                "%s: %,d orbits listed and %,d waiting; at least %s labelings are realized",
                title,
                closure.orbits(),
                closure.open().size(),
                Text.number(closure.realized()));
    }

    private static List<Done> survey(OrbitChecker checker, List<Chamber> chambers) {
        OrbitProver prover = new OrbitProver(checker);
        List<Done> results = new ArrayList<>();
        for (Iterator<Chamber> each = chambers.iterator(); each.hasNext(); ) {
            Stopwatch clock = new Stopwatch();
            Orbits orbits = prover.survey(each);
            results.add(new Done(orbits.line(), checker.check(orbits), clock.seconds()));
        }
        return results;
    }

    private void requireRoom() {
        if (orbitsMet() * (BYTES_PER_ORBIT + checker.arrangement().walls() / 8)
                > Runtime.getRuntime().maxMemory() / 2) {
            throw new InputException(
                    "%,d orbits fill the driver's memory; run it again with a larger --driver-memory to go on from here",
                    orbitsMet());
        }
    }
}
