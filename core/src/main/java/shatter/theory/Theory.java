package shatter.theory;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import shatter.bound.Bound;
import shatter.bound.Counting;
import shatter.model.Ball;
import shatter.model.BallUnion;
import shatter.model.Box;
import shatter.model.FormulaModel;
import shatter.model.Intervals;
import shatter.model.MarginHalfspace;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.MonotoneDnf;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.RecurrentNet;
import shatter.model.Regions;
import shatter.model.RoundedHalfspace;
import shatter.model.Witness;
import shatter.space.Points;

/**
 * What is known of a class beyond what it computes: the theorems that bound it, and the short cuts that a count may take. The
 * defaults know nothing, which is right for any model. A class's theory overrides what holds for its own.
 */
public sealed interface Theory
        permits PolynomialTheory,
                MarginTheory,
                RegionTheory,
                OrderTheory,
                MonomialTheory,
                DnfTheory,
                RbfTheory,
                FormulaTheory,
                NetTheory,
                Theory.Unknown {
    /** For a class that has no theory. */
    record Unknown(Model model) implements Theory {}

    Model model();

    /** The list is closed, so that no plug-in can add a theorem. */
    static Theory of(Model model) {
        if (model instanceof PolynomialThreshold polynomial) {
            return new PolynomialTheory(polynomial);
        }
        if (model instanceof MarginHalfspace halfspace) {
            return new MarginTheory(halfspace);
        }
        if (model instanceof RoundedHalfspace rounded) {
            // Its witnesses are those of plain half-spaces, negating one keeps its reach, and enlarged points outgrow
            // any radii.
            return new PolynomialTheory(rounded.plain());
        }
        if (model instanceof Ball) {
            return new RegionTheory(new BallUnion(1));
        }
        if (model instanceof Regions regions) {
            return new RegionTheory(regions);
        }
        if (model instanceof Box box) {
            return new BoxTheory(box);
        }
        if (model instanceof Intervals intervals) {
            return new IntervalTheory(intervals);
        }
        if (model instanceof MonomialSum sum) {
            return new MonomialTheory(sum);
        }
        if (model instanceof MonotoneDnf dnf) {
            return new DnfTheory(dnf);
        }
        if (model instanceof FormulaModel formula) {
            return new FormulaTheory(formula);
        }
        if (model instanceof RbfNetwork network) {
            return new RbfTheory(network);
        }
        return model instanceof RecurrentNet net ? new NetTheory(net) : new Unknown(model);
    }

    /** Whether the class realizes a labeling of these points only if it realizes the complement. */
    static boolean hasComplements(Problem problem) {
        return of(problem.model()).complement(problem.points()).isPresent();
    }

    /** The least number that a theorem gives for the size of a shattered subset. */
    static Optional<Bound> upperBound(Problem problem) {
        return Bound.least(of(problem.model()).upperBounds(problem.points()));
    }

    /**
     * The least bound known on the labelings that the class realizes on any subset of this size. It holds for that many groups
     * too, whose labelings differ on their first points.
     */
    static Bound labelingBound(Problem problem, int size) {
        List<Bound> bounds = new ArrayList<>(List.of(Bound.of(BigInteger.ONE.shiftLeft(size), "all of them", "2^s")));
        of(problem.model())
                .coverBound(size, problem.dimension())
                .ifPresent(count -> bounds.add(Bound.of(count, "Cover's bound", "2 sum C(s - 1, i) for i < d")));
        upperBound(problem)
                .filter(d -> d.value().orElseThrow().bitLength() < 31)
                .ifPresent(d -> {
                    BigInteger count =
                            Counting.sauer(size, d.value().orElseThrow().longValue());
                    bounds.add(Bound.of(count, "Sauer's bound", "sum C(s, i) for i <= d")
                            .restingOn(d.basis()));
                });
        return Bound.least(bounds).orElseThrow();
    }

    /** Theorems on the size of a shattered set, among any points of this dimension. */
    default List<Bound> upperBounds(int dimension) {
        return exactDimension(dimension).stream().toList();
    }

    /** The same among these points, which may allow more. */
    default List<Bound> upperBounds(Points points) {
        return upperBounds(points.dimension());
    }

    /** Theorems that some set of a size is shattered, among all points of this dimension. */
    default List<Bound> lowerBounds(int dimension) {
        return exactDimension(dimension).stream().toList();
    }

    /** Its place among the classes that can be compared with it. */
    default Optional<Extent> extent(int dimension) {
        return Optional.empty();
    }

    /** The VC dimension itself, where it is a textbook result. */
    default Optional<Bound> exactDimension(int dimension) {
        return Optional.empty();
    }

    /** The most labelings of this many points that Cover's theorem allows, where it applies. */
    default Optional<BigInteger> coverBound(int points, int dimension) {
        return Optional.empty();
    }

    /** The weights as the papers count them. */
    default long strictWeights(int dimension) {
        return model().weights(dimension);
    }

    /** The length of the input that a point of this dimension is. */
    default long inputLength(int dimension) {
        return dimension;
    }

    /** The sizes that its bounds go by, in a sentence, where they are not plain from its parameters. */
    default Optional<String> boundSizes(int dimension) {
        return Optional.empty();
    }

    /** What turns any witness into one for the complement of its labeling of these points, if the class has such a thing. */
    default Optional<UnaryOperator<Witness>> complement(Points points) {
        return Optional.empty();
    }

    /** A way to label these points that is exact, and quicker than {@link Model#outputs}. */
    default Optional<QuickLabels> quickLabels(Points points) {
        return Optional.empty();
    }

    /** A quick way to tell which labels of these points follow from others. */
    default Optional<Implication> implication(Points points) {
        return Optional.empty();
    }

    /** The one solver whose unchecked "unsatisfiable" may count for this class, and is then marked as its word. */
    default Optional<Oracle> oracle() {
        return Optional.empty();
    }
}
