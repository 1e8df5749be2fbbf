package shatter.fact;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import shatter.Lists;
import shatter.bound.Bound;
import shatter.certificate.Certificate;
import shatter.certificate.Sha256;
import shatter.check.RefutationRule;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.space.Positions;
import shatter.theory.Theory;

/**
 * The checked fact that a class shatters no subset of some points that is larger than a size. A shattered set has no point twice,
 * and equal points can stand in for each other, so only the first of each set of equal points matters.
 *
 * <p>Where the problem has groups, the subsets are sets of groups. If those are shattered then so are their first points, so a
 * theorem or a rank that bounds the points bounds the groups too.
 */
public final class Ceiling implements Serializable {
    private static final long serialVersionUID = 1;

    /** The proof does not hold. The message says where. */
    public static final class Refused extends Exception {
        private static final long serialVersionUID = 1;

        private Refused(String reason) {
            super(reason);
        }
    }

    /** Stands in for the problem, which cannot be serialized and may be large. */
    private final String digest;

    private final int size;
    private final Evidence evidence;
    private final String basis;

    private Ceiling(Problem problem, int size, Evidence evidence, String basis) {
        this.digest = digest(problem);
        this.size = size;
        this.evidence = evidence;
        this.basis = basis;
    }

    private static String digest(Problem problem) {
        return Sha256.of(Certificate.header(problem));
    }

    /** @throws IllegalArgumentException if it was proved for another class or other points */
    public void requireAbout(Problem problem) {
        if (!digest.equals(digest(problem))) {
            throw new IllegalArgumentException("the ceiling is about another problem");
        }
    }

    public int size() {
        return size;
    }

    public Evidence evidence() {
        return evidence;
    }

    /** Why it holds, in words. */
    public String basis() {
        return basis;
    }

    public static Ceiling check(Problem problem, CeilingProof proof) throws Refused {
        if (proof instanceof CeilingProof.Search search) {
            return excluding(problem, search);
        }
        return new Ceiling(
                problem,
                proof.size(),
                Evidence.CHECKED,
                "no larger set can be shattered, by " + source(problem, proof));
    }

    /** What gives the bound, if the proof holds. */
    private static String source(Problem problem, CeilingProof proof) throws Refused {
        if (proof instanceof CeilingProof.Rank rank) {
            requireSpanning(problem, rank);
            return "Radon's theorem and the rank of "
                    + (problem.model().radii().isEmpty()
                            ? "the points' features"
                            : "a table within the points' rounding");
        }
        String distinct = problem.groups() == null ? "the number of distinct points" : "the number of groups";
        Optional<Bound> bound = proof instanceof CeilingProof.Distinct
                ? Optional.of(Bound.of(problem.distinct().size(), distinct, "s"))
                : Theory.upperBound(problem);
        require(
                bound.flatMap(Bound::value)
                        .filter(most -> most.compareTo(BigInteger.valueOf(proof.size())) <= 0)
                        .isPresent(),
                "no such bound is as low as " + proof.size());
        return bound.orElseThrow().source();
    }

    /**
     * If each other feature is a fixed combination of r numbers on every point, the rank is at most r. On rounded points it is
     * enough to be within the radius of one, since a witness must also give its labels to the table of those combinations.
     */
    private static void requireSpanning(Problem problem, CeilingProof.Rank rank) throws Refused {
        Optional<Lifted> lifted = problem.model().linear();
        require(lifted.isPresent(), "a rank bounds nothing for this class");
        List<Rational> radii = problem.model().radii();
        for (int point = 0; point < problem.size(); point++) {
            List<Rational> features =
                    lifted.orElseThrow().radonFeatures(problem.points().get(point));
            List<Integer> others = new ArrayList<>(Positions.upTo(features.size()));
            others.removeAll(new HashSet<>(rank.spanning()));
            require(
                    others.size() == rank.others().size()
                            && others.size() + rank.spanning().size() == features.size(),
                    "the spanning features and the others are not all the features, each once");
            List<Rational> basis = new ArrayList<>(Lists.map(rank.spanning(), features::get));
            for (List<Rational> factor : rank.factors()) {
                basis.add(factor.get(point));
            }
            for (int k = 0; k < others.size(); k++) {
                Rational sum = Rational.dot(basis, rank.others().get(k));
                Rational off = sum.subtract(features.get(others.get(k))).abs();
                require(
                        off.compareTo(radii.isEmpty() ? Rational.ZERO : radii.get(others.get(k))) <= 0,
                        "a feature is not that combination of the spanning ones");
            }
        }
    }

    /** A set that holds the points of an impossible labeling is not shattered. */
    private static Ceiling excluding(Problem problem, CeilingProof.Search search) throws Refused {
        RefutationRule refutations = new RefutationRule(problem);
        ExcludedSets excluded = new ExcludedSets();
        Evidence evidence = Evidence.CHECKED;
        for (CeilingProof.Exclusion exclusion : search.excluded()) {
            NavigableSet<Integer> points = new TreeSet<>(exclusion.ones());
            points.addAll(exclusion.zeros());
            require(
                    !points.isEmpty() && points.last() < problem.labels(),
                    "an excluded set is empty, or names no point");
            if (exclusion.refutation().isPresent()) {
                Optional<String> fault = refutations.fault(
                        point -> point >= 0 && point < problem.size() && points.contains(problem.labelOf(point)),
                        point -> exclusion.ones().contains(problem.labelOf(point)),
                        exclusion.refutation().get());
                require(fault.isEmpty(), fault.orElse(""));
            } else {
                require(Theory.of(problem.model()).oracle().isPresent(), "no solver's word counts for this class");
                evidence = Evidence.SOLVER;
            }
            excluded.add(points);
        }
        Optional<List<Integer>> open = excluded.findSetWithoutAny(problem.distinct(), search.size() + 1L);
        require(open.isEmpty(), "nothing excludes the points " + open.orElse(List.of()));
        return new Ceiling(
                problem,
                search.size(),
                evidence,
                "the search excluded every larger subset"
                        + (evidence == Evidence.SOLVER ? ", some on a solver's word" : ""));
    }

    private static void require(boolean holds, String otherwise) throws Refused {
        if (!holds) {
            throw new Refused(otherwise);
        }
    }
}
