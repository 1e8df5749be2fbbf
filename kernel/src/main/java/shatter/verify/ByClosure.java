package shatter.verify;

import java.util.function.Consumer;
import shatter.check.symmetry.CheckedOrbits;
import shatter.check.symmetry.OrbitClosure;

/**
 * Adds up claims about orbits. Their labelings are realized, and if the list is closed then all others are impossible, as
 * {@link OrbitClosure} argues.
 */
public final class ByClosure extends Verifier<CheckedOrbits> {
    private final String source;
    private final OrbitClosure closure;
    private final Consumer<String> faults;
    private final Consumer<Step> added;

    /**
     * @param closure with the entries that were taken before, if any
     * @param faults hears why, if the list is not closed
     * @param added hears of each entry that holds
     */
    public ByClosure(String source, OrbitClosure closure, Consumer<String> faults, Consumer<Step> added) {
        this.source = source;
        this.closure = closure;
        this.faults = faults;
        this.added = added;
    }

    @Override
    void take(Line line, CheckedOrbits orbits, double seconds) {
        added.accept(line.within(() -> Step.adding(closure, line.text(), orbits, seconds)));
    }

    @Override
    public Conclusion conclude() {
        if (!closure.isComplete()) {
            faults.accept("the list of orbits in " + source + " is not closed: "
                    + closure.open().stream()
                            .findFirst()
                            .map(orbit -> "labeling " + closure.labeling(orbit)
                                    + " is next to a listed one, and is neither listed nor ruled out")
                            .orElse("it is empty"));
        }
        return new Conclusion(closure.problem().scope(), Counts.of(closure), null);
    }
}
