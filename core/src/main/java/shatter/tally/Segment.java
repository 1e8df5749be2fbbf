package shatter.tally;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import shatter.check.CheckedEntry;
import shatter.check.Outcome;
import shatter.check.symmetry.OrbitClosure;
import shatter.fact.Discharged;
import shatter.fact.FamilyClaim;
import shatter.leaves.AllLabelings;
import shatter.leaves.Labelings;
import shatter.leaves.Range;
import shatter.space.LabelPattern;
import shatter.space.Scope;
import shatter.verify.Conclusion;
import shatter.verify.Counts;
import shatter.verify.Coverage;

/** Consecutive leaves, and what the facts about them add up to. It can be made from facts only, and can leave an executor. */
public final class Segment implements Serializable {
    private static final long serialVersionUID = 1;

    private final Range range;
    private final Counts counts;

    Segment(Range range, Counts counts) {
        this.range = range;
        this.counts = counts;
    }

    /** What some entries of a certificate file prove, laid end to end from this leaf. */
    public static Segment of(BigInteger first, Conclusion proved) {
        return laidFrom(first, proved.counts());
    }

    private static Segment laidFrom(BigInteger first, Counts counts) {
        return new Segment(new Range(first, first.add(counts.total())), counts);
    }

    public static Segment ofAll(Scope scope, List<CheckedEntry> entries) {
        return ofAll(scope, entries, List.of(), List.of());
    }

    /**
     * All labelings of a scope, as the leaves of its tree, of which these entries settle theirs. The others are undecided.
     *
     * @param families more entries, of which these parts were checked
     * @throws IllegalArgumentException if two entries share a labeling
     */
    public static Segment ofAll(
            Scope scope, List<CheckedEntry> entries, List<FamilyClaim> families, List<Discharged> parts) {
        if (entries.stream().anyMatch(entry -> !entry.scope().equals(scope))
                || families.stream()
                        .anyMatch(family -> !family.check().problem().scope().equals(scope))) {
            throw new IllegalArgumentException("entries are about other points");
        }
        Coverage coverage = new Coverage(scope);
        entries.forEach(entry -> coverage.add(0, new LabelPattern(entry.labelings())));
        families.forEach(family -> coverage.add(0, family.labelings()));
        if (coverage.overlap().isPresent()) {
            throw new IllegalArgumentException("entries overlap");
        }
        Counts counts =
                entries.stream().map(Counts::of).reduce(Counts.of(Outcome.UNDECIDED, coverage.missing()), Counts::plus);
        for (FamilyClaim family : families) {
            counts = counts.plus(Counts.of(family.outcome(parts), scope.countOf(family.labelings())));
        }
        return new Segment(Labelings.tree(scope, false).leaves(), counts);
    }

    /**
     * What a census of orbits has proved. A complete one settles every leaf. Any other is laid from the first leaf, as a file's
     * entries are, and has only its realized labelings.
     */
    public static Segment ofOrbits(OrbitClosure count, boolean mirrored) {
        Counts counts = Counts.of(count);
        return count.isComplete()
                ? new Segment(new AllLabelings(count.problem().size(), mirrored).leaves(), counts)
                : laidFrom(BigInteger.ZERO, counts);
    }

    /** Leaves of a file that it has no entry for. */
    public static Segment undecided(Range range) {
        return new Segment(range, Counts.of(Outcome.UNDECIDED, range.size()));
    }

    public Range range() {
        return range;
    }

    public Counts counts() {
        return counts;
    }
}
