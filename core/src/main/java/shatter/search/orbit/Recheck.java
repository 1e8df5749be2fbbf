package shatter.search.orbit;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import shatter.InputException;
import shatter.Internal;
import shatter.Stopwatch;
import shatter.check.symmetry.Census;
import shatter.check.symmetry.CheckedOrbits;
import shatter.check.symmetry.FalseClaim;
import shatter.check.symmetry.OrbitChecker;
import shatter.proof.Orbits;
import shatter.search.Workers;

/** Takes the entries of a written proof by orbits through the checker, side by side, and into a census. Nothing is solved. */
@Internal
public final class Recheck {
    private record Done(
            @Nullable CheckedOrbits orbits, @Nullable RuntimeException fault, double seconds) implements Serializable {}

    private final Census census;
    private final Workers workers;
    private final Workers.Shared<Premises> premises;

    public Recheck(Shortcut shortcut, Census census, Workers workers) {
        this.census = census;
        this.workers = workers;
        this.premises = workers.share(Premises.of(shortcut));
    }

    /**
     * @param added hears of each entry in turn, up to the first that fails
     * @throws FalseClaim if one is wrong
     * @throws InputException if one is malformed
     */
    public void add(List<String> entries, String status, Consumer<Step> added) {
        Workers.Shared<Premises> known = premises;
        List<List<Done>> results = workers.map(
                Workers.cut(entries, 4 * workers.slots()),
                hand -> hand.stream()
                        .map(entry -> check(known.get().checker(), entry))
                        .toList(),
                status);
        Iterator<String> each = entries.iterator();
        for (Done done : results.stream().flatMap(List::stream).toList()) {
            if (done.orbits() == null) {
                throw requireNonNull(done.fault());
            }
            added.accept(Step.adding(census, each.next(), done.orbits(), done.seconds()));
        }
    }

    private static Done check(OrbitChecker checker, String entry) {
        Stopwatch clock = new Stopwatch();
        try {
            return new Done(checker.check(Orbits.read(entry)), null, clock.seconds());
        } catch (FalseClaim | InputException e) {
            return new Done(null, e, 0);
        }
    }
}
