package shatter.solve;

import java.util.Optional;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.proof.GaveUp;

/**
 * A search for witnesses in two stages, between which a complete method may have its turn. Each witness has passed the
 * checker. Levels are as for {@link Solver#propose}.
 */
public interface WitnessSearch {
    GaveUp GAVE_UP = new GaveUp("the search found no parameters; raise --effort");

    /** A few short tries. To be called first for every prefix. */
    Optional<Witness> quick(Prefix prefix, int level);

    /** The rest of the search, under the budget that the effort gives. */
    Optional<Witness> full(Prefix prefix, int level);

    /** Takes a witness that was found elsewhere as the start for the prefix's descendants. */
    void remember(int level, Witness witness);
}
