package shatter.tally;

import java.util.List;
import java.util.Optional;
import shatter.certificate.Certificate;
import shatter.fact.Ceiling;
import shatter.fact.Evidence;
import shatter.leaves.AllLabelings;
import shatter.model.Problem;
import shatter.space.Scope;
import shatter.verify.Verdict;

/**
 * What is proved about the VC dimension of a class on some points: a subset is shattered, and perhaps no larger one is. Where
 * the problem has groups, a subset is a set of groups, and is shattered if every labeling of those groups is realized.
 */
public final class DimensionClaim {
    private final int size;
    private final Optional<Ceiling> ceiling;

    private DimensionClaim(int size, Optional<Ceiling> ceiling) {
        this.size = size;
        this.ceiling = ceiling;
    }

    /** Where not even one point was shattered. */
    public static DimensionClaim ofNoPoints(Optional<Ceiling> ceiling) {
        return new DimensionClaim(0, ceiling);
    }

    /**
     * @param counted the problem that the tally is of
     * @param ceiling one for the whole problem
     * @throws IllegalArgumentException unless the tally shows just that subset shattered, and the ceiling allows it
     */
    public static DimensionClaim of(
            Problem whole, List<Integer> subset, Problem counted, Tally tally, Optional<Ceiling> ceiling) {
        if (subset.stream().anyMatch(point -> point < 0 || point >= whole.labels())
                || !Certificate.header(whole.on(subset)).equals(Certificate.header(counted))) {
            throw new IllegalArgumentException("the instance is not the class on that subset");
        }
        Scope all = new Scope(subset.size(), whole.groups() != null, false);
        if (!tally.labelings().count().equals(all.count())) {
            throw new IllegalArgumentException("the tally is not of the labelings of " + subset.size() + " points");
        }
        ceiling.ifPresent(known -> known.requireAbout(whole));
        if (tally.verdict() != Verdict.realizing(all)) {
            throw new IllegalArgumentException("the subset is " + tally.verdict());
        }
        if (ceiling.isPresent() && ceiling.get().size() < subset.size()) {
            throw new IllegalArgumentException(subset.size() + " points are shattered, but at most "
                    + ceiling.get().size() + " can be (" + ceiling.get().basis() + ")");
        }
        return new DimensionClaim(subset.size(), ceiling);
    }

    /** The dimension is at least this. */
    public int size() {
        return size;
    }

    /** Why the dimension is no larger, if that is known. */
    public Optional<Ceiling> exactBy() {
        return ceiling.filter(most -> most.size() == size);
    }

    public Evidence evidence() {
        return exactBy().map(Ceiling::evidence).orElse(Evidence.CHECKED);
    }

    /** The growth function at a size that is shattered. */
    public GrowthValue growth(int points) {
        if (points > size) {
            throw new IllegalArgumentException(points + " points are not known to be shattered");
        }
        return new GrowthValue(points, new AllLabelings(points, false).count(), Evidence.CHECKED);
    }
}
