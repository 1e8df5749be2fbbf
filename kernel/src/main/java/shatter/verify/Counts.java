package shatter.verify;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import shatter.check.CheckedEntry;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitClosure;
import shatter.space.LabelPattern;
import shatter.space.Scope;

/**
 * How many labelings had each outcome.
 *
 * @param unchecked how many of the impossible ones rest on a solver's word alone
 */
public record Counts(
        BigInteger realized, BigInteger impossible, BigInteger undecided, BigInteger rejected, BigInteger unchecked)
        implements Serializable {
    public static final Counts NONE = of(Outcome.REALIZED, BigInteger.ZERO);

    public Counts {
        if (Stream.of(realized, undecided, rejected, unchecked, impossible.subtract(unchecked))
                .anyMatch(count -> count.signum() < 0)) {
            throw new IllegalArgumentException("a count is negative");
        }
    }

    public static Counts of(Outcome outcome, BigInteger count) {
        Function<Outcome, BigInteger> share = other -> other == outcome ? count : BigInteger.ZERO;
        return new Counts(
                share.apply(Outcome.REALIZED),
                share.apply(Outcome.IMPOSSIBLE),
                share.apply(Outcome.UNDECIDED),
                share.apply(Outcome.REJECTED),
                BigInteger.ZERO);
    }

    /** For an entry that is well formed. */
    public static Counts of(CheckedEntry entry) {
        if (entry.isMalformed()) {
            throw new IllegalArgumentException("a malformed entry covers nothing");
        }
        return ofEntry(entry.outcome(), entry.scope().countOf(new LabelPattern(entry.labelings())));
    }

    /** For an entry of this many labelings. One failure makes an entry wrong, and shows nothing about its other labelings. */
    public static Counts ofEntry(Outcome outcome, BigInteger count) {
        return outcome == Outcome.REJECTED
                ? of(outcome, BigInteger.ONE).plus(of(Outcome.UNDECIDED, count.subtract(BigInteger.ONE)))
                : of(outcome, count);
    }

    /** The labelings of the listed orbits are realized. If the list is complete, all others are impossible. */
    public static Counts of(OrbitClosure orbits) {
        Scope scope = orbits.problem().scope();
        if (!scope.isAll()) {
            throw new IllegalArgumentException("orbits count all labelings, not those of groups or the balanced ones");
        }
        BigInteger others = orbits.isComplete() ? scope.count().subtract(orbits.realized()) : BigInteger.ZERO;
        return of(Outcome.REALIZED, orbits.realized()).plus(of(Outcome.IMPOSSIBLE, others));
    }

    public static Counts onSolversWord(BigInteger count) {
        return new Counts(BigInteger.ZERO, count, BigInteger.ZERO, BigInteger.ZERO, count);
    }

    public BigInteger get(Outcome outcome) {
        return switch (outcome) {
            case REALIZED -> realized;
            case IMPOSSIBLE -> impossible;
            case UNDECIDED -> undecided;
            case REJECTED -> rejected;
        };
    }

    public Counts plus(Counts other) {
        return new Counts(
                realized.add(other.realized),
                impossible.add(other.impossible),
                undecided.add(other.undecided),
                rejected.add(other.rejected),
                unchecked.add(other.unchecked));
    }

    public BigInteger total() {
        return realized.add(impossible).add(undecided).add(rejected);
    }
}
