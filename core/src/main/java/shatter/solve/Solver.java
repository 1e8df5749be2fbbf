package shatter.solve;

import java.util.List;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.fact.Balance;
import shatter.leaves.Prefix;
import shatter.proof.Proposal;
import shatter.proof.Refutation;

/** Looks for parameters that give the labels of a prefix, or for a reason why there are none. */
public interface Solver {
    /**
     * @param level how many of the prefix's ancestors got a witness from this solver. The last call at each lower level
     *     was for one of those, so its state is a good place to start.
     */
    Proposal propose(Prefix prefix, int level);

    /** The same, given some points whose labels imply all the prefix's others but the last. */
    default Proposal propose(Prefix prefix, int level, int[] telling) {
        return propose(prefix, level);
    }

    /** A proposal for each prefix, as at level 0. Some solvers share work among them. */
    default List<Proposal> proposeAll(List<? extends Prefix> prefixes) {
        return prefixes.stream().map(prefix -> propose(prefix, 0)).toList();
    }

    /** How many prefixes are worth giving to {@link #proposeAll} at once. */
    default int batch() {
        return 1;
    }

    /** Shorter forms of a witness, shortest first, that may give the same labels. */
    default Stream<Proposal> simpler(Proposal witness) {
        return Stream.empty();
    }

    /** The refutation as a certificate states it, where the checker kept only the points of a {@link Balance}. */
    default Refutation spellOut(Prefix prefix, Refutation refutation) {
        return refutation;
    }

    /** A refutation of the prefix on fewer of the points, if some more work finds one. */
    default Refutation shorten(Prefix prefix, Refutation refutation) {
        return refutation;
    }

    /** Whether a budget decides which prefixes it refutes. One refutation then must not settle others, or counts would vary. */
    default boolean mayGiveUp() {
        return false;
    }

    /** Whether, at level 0, a prefix costs only what it adds to the last one, if that got a witness. */
    default boolean goesOn() {
        return false;
    }

    /** Whether answers take microseconds, so that the tree can be surveyed before it is shared out. */
    default boolean isQuick() {
        return false;
    }

    /** Answers may depend on earlier ones within a subtree of this height, and on nothing else but the ancestors'. */
    default int memoryHeight() {
        return 0;
    }

    /** Throws an {@link InputException} if asking about all the points would take too much memory. */
    default void requireRoom() {}
}
