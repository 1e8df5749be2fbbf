package shatter.leaves;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.Optional;
import shatter.space.Scope;

/**
 * The labelings that an instance is about, as leaves numbered from 0. This alone knows how many there are, in all and in
 * any part, so that nothing else has to assume that a free label doubles a count.
 */
public sealed interface Labelings extends Serializable permits AllLabelings, Labelings.Listed, Sample {
    /** The labelings of a scope, numbered as a certificate file happens to list them. A number does not tell the labels. */
    record Listed(Scope scope) implements Labelings {
        @Override
        public BigInteger count() {
            return scope.count();
        }

        @Override
        public Optional<Scope> exhausted() {
            return Optional.of(scope);
        }

        @Override
        public Cursor cursor(BigInteger leaf, int labels, int bins) {
            throw new IllegalStateException("a file's labelings are no tree");
        }
    }

    /** Those of a scope, as the leaves of a tree. */
    static Labelings tree(Scope scope, boolean mirrored) {
        return new AllLabelings(scope, mirrored);
    }

    /** Those of a scope, in the order of a file's entries, laid end to end. */
    static Labelings listed(Scope scope) {
        return scope.isAll() ? tree(scope, false) : new Listed(scope);
    }

    /** How many labelings are in question. */
    BigInteger count();

    /** How many of them some leaves stand for. */
    default BigInteger countIn(Range leaves) {
        return leaves.size();
    }

    default Range leaves() {
        return new Range(BigInteger.ZERO, count());
    }

    /** The scope of which they have every labeling, each once. A sample has none. */
    Optional<Scope> exhausted();

    default boolean isSample() {
        return exhausted().isEmpty();
    }

    /** Whether they are all the labelings of the points, so that realizing them shatters the points. */
    default boolean areAll() {
        return exhausted().filter(Scope::isAll).isPresent();
    }

    /** Whether they are the labelings of this scope, or draws from them. */
    default boolean belongTo(Scope scope) {
        return exhausted().equals(Optional.of(scope));
    }

    /** Whether each leaf also stands for its complement. */
    default boolean areMirrored() {
        return false;
    }

    /** A cursor at this leaf, for labelings of this length, with some empty bins. */
    Cursor cursor(BigInteger leaf, int labels, int bins);
}
