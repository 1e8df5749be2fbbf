package shatter.bound;

import java.math.BigInteger;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** A bound on a VC dimension, or on a number of labelings. It has no value where its source gives no constant. */
public record Bound(Optional<BigInteger> value, String source, String formula, Basis basis) {
    /** Whose word a bound is. Of two with the same value, the one that comes first here is cited. */
    public enum Basis {
        /** The checker accepted its proof, and a results folder says so. */
        CHECKED,
        /** It is in a paper or a textbook. */
        PUBLISHED,
        /** It has an argument in docs/bounds.md, which no machine has checked. */
        ARGUED,
        /** A command is said to prove it, and has not been run. */
        CLAIMED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public static Bound of(long value, String source, String formula) {
        return of(BigInteger.valueOf(value), source, formula);
    }

    public static Bound of(BigInteger value, String source, String formula) {
        return new Bound(Optional.of(value), source, formula, Basis.PUBLISHED);
    }

    public static Bound argued(long value, String source, String formula) {
        return of(value, source, formula).on(Basis.ARGUED);
    }

    /** @param command what proves it */
    public static Bound claimed(long value, String source, String command) {
        return of(value, source, command).on(Basis.CLAIMED);
    }

    public static Bound order(String source, String formula) {
        return new Bound(Optional.empty(), source, formula + "; no constant is given", Basis.PUBLISHED);
    }

    public Bound on(Basis other) {
        return new Bound(value, source, formula, other);
    }

    /** For a bound that also needs a premise of this standing, and so has no firmer one itself. */
    public Bound restingOn(Basis premise) {
        return premise.compareTo(basis) > 0 ? on(premise) : this;
    }

    public boolean isClaimed() {
        return basis == Basis.CLAIMED;
    }

    /** Of those with the least value, the first on the firmest basis. */
    public static Optional<Bound> least(List<Bound> bounds) {
        return best(bounds, Comparator.naturalOrder());
    }

    public static Optional<Bound> greatest(List<Bound> bounds) {
        return best(bounds, Comparator.reverseOrder());
    }

    private static Optional<Bound> best(List<Bound> bounds, Comparator<BigInteger> order) {
        return bounds.stream()
                .filter(bound -> bound.value.isPresent())
                .min(Comparator.comparing((Bound bound) -> bound.value.orElseThrow(), order)
                        .thenComparing(Bound::basis));
    }
}
