package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
import shatter.check.linear.ScaledRows;
import shatter.fact.CeilingProof;
import shatter.model.Lifted;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.solve.Vectors;
import shatter.space.Points;

/**
 * Independent points that are taken at their word. By Radon's argument no larger set is shattered, so the largest such set gives
 * the dimension. A net that can act as a half-space shatters the same sets, and perhaps larger ones.
 */
final class ExactlyIndependent extends IndependentPoints {
    /** Limit on the bits of all relations between features together. */
    private static final long MAX_RELATION_BITS = 1 << 20;

    private final Problem problem;
    private final Lifted model;
    private final @Nullable NetPath path;
    private final FeatureRows rows;
    private final List<Integer> largest;

    private ExactlyIndependent(Problem problem, Lifted model, @Nullable NetPath path) {
        this.problem = problem;
        this.model = model;
        this.path = path;
        this.rows = new FeatureRows(model.unoriented(), problem.points());
        this.largest = Lifting.of(
                        Lists.of(rows.size(), rows::whole), path == null ? Balances.MAX_RANK : NetPath.MAX_POINTS)
                .basis();
    }

    /** Empty unless the class is lifted or has a {@link NetPath}, and more than a {@link #FEW} points are independent. */
    static Optional<IndependentPoints> of(Problem problem) {
        Optional<NetPath> path = NetPath.of(problem);
        return problem.model()
                .lifted()
                .or(() -> path.map(found -> new PolynomialThreshold(1, true)))
                .filter(model -> Math.min(problem.size(), model.weights(problem.dimension())) > FEW)
                .<IndependentPoints>map(model -> new ExactlyIndependent(problem, model, path.orElse(null)))
                .filter(found -> found.largest().size() > FEW);
    }

    /** Each point that is independent of those before it. */
    @Override
    public List<Integer> largest() {
        return largest;
    }

    /** Whether the class shatters no dependent set. */
    @Override
    public boolean endsSearch() {
        return path == null;
    }

    @Override
    public FamilyProof family() {
        int size = largest.size();
        Points points = problem.points().subset(largest);
        ScaledRows filter = new ScaledRows(model.unoriented(), points);
        Frame frame =
                Frame.of(filter, () -> Lifting.of(filter.rows().columns(), size).basis());
        List<Integer> slots = frame.features();
        long top = slots.stream().mapToLong(filter::exponent).max().orElseThrow();
        // Whole numbers, so fine that the rounding errors of all duals together move no scaled row's sum by an eighth.
        long fine = 2L * (32 - Integer.numberOfLeadingZeros(size)) + 4 + top;
        long twos = path == null ? fine : Math.max(fine, NetPath.MARGIN_BITS);
        List<List<Rational>> duals = Lists.of(size, point -> {
            // The rows of a square frame are orthonormal, so each is its own dual.
            List<Rational> dual = frame.exactWeights(frame.rows[point]);
            return Lists.map(slots, slot -> {
                long coarser = top - filter.exponent(slot);
                return Rational.of(dual.get(slot).shift(twos - coarser).floor()).shift(coarser);
            });
        });
        List<Rational> start = new ArrayList<>(Collections.nCopies(rows.width(), Rational.ZERO));
        if (model.isOriented()) {
            start.add(harmlessWeight(points, filter).shift(twos));
        }
        FamilyProof family = familyOf(start, slots, duals);
        return path == null ? family : path.carry(family);
    }

    /** A negative weight for the last feature that moves no scaled row's sum by an eighth. */
    private Rational harmlessWeight(Points points, ScaledRows filter) {
        long tallest = IntStream.range(0, points.size())
                .mapToLong(i -> {
                    List<Rational> features = model.features(points.get(i));
                    return features.get(features.size() - 1).magnitude().longValueExact() - filter.rowExponent(i);
                })
                .max()
                .orElseThrow();
        return Rational.powerOfTwo(-tallest - 4).negate();
    }

    /** How the features that span the others do so, unless those numbers are too long to keep and check. */
    @Override
    public Optional<CeilingProof.Rank> rank() {
        return Vectors.rank(rows.columns(), largest.size(), 4096, MAX_RELATION_BITS);
    }
}
