package shatter.check.symmetry;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import shatter.check.FalseClaim;
import shatter.model.Problem;
import shatter.space.Labeling;

/**
 * Gathers checked orbits, wherever they were checked, and knows when they are all there are. The argument:
 *
 * <ol>
 *   <li>The realized labelings are the chambers of the {@link Arrangement}: the open regions that its walls leave in the space
 *       of weights. For balls they are the chambers on the positive side of the demand. A closed ball can grow a little and
 *       keep its labeling, so no labeling needs weights on a wall.
 *   <li>Each generator is a linear map that permutes the walls, so its transpose permutes the chambers. So does the whole
 *       {@link WallGroup}. A representative has a witness, and so its whole orbit is realized.
 *   <li>{@link Scores} determine the sides and commute with the group. So two chambers have one canonical image just if they
 *       are in one orbit, and an orbit's size is the group's order over the stabilizer's. No canonical image is listed twice,
 *       so the sizes add up to a number of distinct realized labelings.
 *   <li>Any two chambers are joined by a path that crosses one wall at a time, since distinct walls meet in codimension 2.
 *       For each wall of each representative, the {@link OrbitChecker} saw that the other side is impossible, or else reported
 *       its canonical image, which stays open here until it is listed.
 *   <li>So if something is listed and nothing is open, the listed orbits hold every chamber next to a representative and, by
 *       the group, every chamber next to any of theirs. No path leaves them, and every other labeling is impossible.
 * </ol>
 *
 * A missing generator makes the list longer, and never the count wrong.
 */
public final class OrbitClosure {
    private final OrbitChecker checker;
    private final Set<Chamber> listed = new HashSet<>();
    private final Set<Chamber> open = new LinkedHashSet<>();
    private BigInteger realized = BigInteger.ZERO;

    public OrbitClosure(OrbitChecker checker) {
        this.checker = checker;
    }

    /**
     * Returns the orbits that it opened.
     *
     * @throws FalseClaim if an orbit is listed twice, and then nothing is added
     */
    public List<Chamber> add(CheckedOrbits orbits) {
        if (!orbits.premises.equals(checker.premises())) {
            throw new IllegalStateException("orbits were checked for another problem, or under another symmetry");
        }
        return restore(List.of(orbits.listed), List.of(orbits.neighbours), orbits.realized());
    }

    /**
     * Repeats an {@link #add} that was stored and is read back, after all those before it. This is the one way in for bare
     * numbers, and only the reader of the store may use it.
     */
    public List<Chamber> restore(List<Chamber> orbits, List<Chamber> neighbours, BigInteger labelings) {
        Set<Chamber> fresh = new HashSet<>();
        for (Chamber orbit : orbits) {
            if (listed.contains(orbit) || !fresh.add(orbit)) {
                throw new FalseClaim("the orbit of labeling " + labeling(orbit) + " is listed twice");
            }
        }
        listed.addAll(fresh);
        fresh.forEach(open::remove);
        realized = realized.add(labelings);
        List<Chamber> opened = new ArrayList<>();
        for (Chamber neighbour : neighbours) {
            if (!listed.contains(neighbour) && open.add(neighbour)) {
                opened.add(neighbour);
            }
        }
        return opened;
    }

    /** A labeling in this orbit. */
    public Labeling labeling(Chamber orbit) {
        Arrangement arrangement = checker.arrangement();
        return arrangement.labeling(arrangement.oriented(orbit));
    }

    /** The orbits that are neither listed nor ruled out, the longest waiting first. */
    public Set<Chamber> open() {
        return Collections.unmodifiableSet(open);
    }

    public Problem problem() {
        return checker.problem();
    }

    /** How many are listed. */
    public long orbits() {
        return listed.size();
    }

    /** So many labelings are proved to be realized. */
    public BigInteger realized() {
        return realized;
    }

    /** Whether all other labelings are proved impossible. */
    public boolean isComplete() {
        return !listed.isEmpty() && open.isEmpty();
    }
}
