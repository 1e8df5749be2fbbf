package shatter.check.symmetry;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import shatter.InputException;
import shatter.Text;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.check.FalseClaim;
import shatter.check.ProofRule;
import shatter.json.Json;
import shatter.model.Problem;
import shatter.proof.Orbits;
import shatter.proof.Symmetry;
import shatter.space.Labeling;

/**
 * The rule for orbits. It opens with a {@link Symmetry}, and then checks entries of {@link Orbits} under it. Threads may share one.
 *
 * <p>Soundness: each generator is seen to permute the walls, so it takes realized labelings to realized ones. A representative's
 * witness is run exactly on every point, and so its whole orbit is realized. A neighbour is left out of the claim only if a
 * dependency that holds exactly rules it out. {@link OrbitClosure} argues that a list without open neighbours has every orbit.
 */
public final class OrbitChecker implements ProofRule<CheckedOrbits> {
    private final Problem problem;
    private final String premises;
    private final Arrangement arrangement;
    private final WallGroup group;
    private final BigInteger order;
    private final Scores scores;

    /** @throws FalseClaim if the basis is none, or a generator is no symmetry */
    public OrbitChecker(Problem problem, Symmetry symmetry) {
        this.problem = problem;
        this.arrangement = new Arrangement(problem, symmetry.basis());
        List<int[]> generators = new ArrayList<>(arrangement.permutations(symmetry.generators()));
        // Negation belongs to every group.
        generators.add(IntStream.range(0, arrangement.walls())
                .map(wall -> 2 * wall + 1)
                .toArray());
        this.group = new WallGroup(arrangement.walls(), arrangement.base(), generators);
        this.order = group.order();
        this.scores = new Scores(arrangement);
        this.premises = Sha256.of(Certificate.header(problem) + symmetry.line());
    }

    public Problem problem() {
        return problem;
    }

    /** A hash of the problem and the symmetry. */
    public String premises() {
        return premises;
    }

    public Arrangement arrangement() {
        return arrangement;
    }

    /** That of the group which the generators and negation generate. */
    public BigInteger order() {
        return order;
    }

    /** How many labelings the orbit of a chamber has. */
    public BigInteger size(int[] sides) {
        return size(group.canonical(scores.of(sides)));
    }

    /** Negation pairs off an orbit's chambers, and one of each pair meets a ball's demand. */
    private BigInteger size(WallGroup.Image canonical) {
        BigInteger chambers = order.divide(canonical.elements());
        return arrangement.isOriented() ? chambers.shiftRight(1) : chambers;
    }

    @Override
    public CheckedOrbits check(Json entry) {
        return check(Orbits.read(entry));
    }

    /** @throws FalseClaim at the first dependency, witness or size that is wrong */
    public CheckedOrbits check(Orbits orbits) {
        Barriers barriers = new Barriers(arrangement);
        orbits.dependencies().forEach(barriers::add);
        List<Chamber> listed = new ArrayList<>();
        Set<Chamber> neighbours = new LinkedHashSet<>();
        BigInteger realized = BigInteger.ZERO;
        for (Orbits.Representative representative : orbits.representatives()) {
            int[] sides = sides(representative);
            int[] own = scores.of(sides);
            WallGroup.Image canonical = group.canonical(own);
            BigInteger size = size(canonical);
            if (!size.equals(representative.size())) {
                throw wrong(representative, "its orbit has " + size + " labelings, not " + representative.size());
            }
            realized = realized.add(size);
            listed.add(Chamber.of(canonical.vector()));
            boolean[] barred = barriers.around(sides);
            for (int wall = 0; wall < sides.length; wall++) {
                if (!barred[wall]) {
                    neighbours.add(Chamber.of(group.canonical(scores.across(own, wall, sides[wall]))
                            .vector()));
                }
            }
        }
        return new CheckedOrbits(premises, listed, neighbours, realized);
    }

    /** The chamber that a representative's witness lies in, once that is seen to give its labeling. */
    private int[] sides(Orbits.Representative representative) {
        Labeling labeling = representative.labeling();
        if (labeling.size() != problem.size() || representative.values().size() != arrangement.rank()) {
            throw new InputException(
                    "each orbit needs %s and %s",
                    Text.count(problem.size(), "label"), Text.count(arrangement.rank(), "value"));
        }
        int[] sides = arrangement.sides(representative.values());
        for (int point = 0; point < labeling.size(); point++) {
            int side = arrangement.side(sides, point);
            if (side != (labeling.get(point) ? 1 : -1)) {
                throw wrong(
                        representative,
                        "the sum at point " + point + " is "
                                + (side == 0 ? "zero" : side > 0 ? "positive" : "negative"));
            }
        }
        if (arrangement.isOriented() && arrangement.side(sides, labeling.size()) <= 0) {
            throw wrong(representative, "its witness is no ball");
        }
        return sides;
    }

    private static FalseClaim wrong(Orbits.Representative representative, String how) {
        return new FalseClaim("labeling " + representative.labeling() + " is rejected: " + how);
    }
}
