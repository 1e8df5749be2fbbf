package shatter.solve.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.check.linear.Balances;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
import shatter.check.linear.LinearFilter;
import shatter.fact.CeilingProof;
import shatter.model.Lifted;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.space.Points;

/**
 * Independent points that are taken at their word. By Radon's argument no larger set is shattered, so the largest such set gives
 * the dimension. A net that can act as a half-space shatters the same sets, and perhaps larger ones.
 */
final class ExactlyIndependent implements IndependentPoints {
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
        this.largest = Lifting.bestBasis(
                IntStream.range(0, rows.size()).mapToObj(rows::whole).toList(),
                path == null ? Balances.MAX_RANK : NetPath.MAX_POINTS);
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
        LinearFilter filter = new LinearFilter(model.unoriented(), points);
        Frame frame = Frame.of(filter, () -> Lifting.bestBasis(filter.rows().columns(), size));
        List<Integer> slots = frame.features();
        long top = slots.stream().mapToLong(filter::exponent).max().orElseThrow();
        // Whole numbers, so fine that the rounding errors of all duals together move no scaled row's sum by an eighth.
        long fine = 2L * (32 - Integer.numberOfLeadingZeros(size)) + 4 + top;
        long twos = path == null ? fine : Math.max(fine, NetPath.MARGIN_BITS);
        List<Rational> base = new ArrayList<>(
                Collections.nCopies(model.features(points.get(0)).size(), Rational.ZERO));
        List<Rational> nothing = Collections.nCopies(size, Rational.ZERO);
        List<FamilyProof.Addend> blocks = new ArrayList<>();

        for (int point = 0; point < size; point++) {
            // The rows of a square frame are orthonormal, so each is its own dual.
            List<Rational> dual = frame.exactWeights(frame.rows[point]);
            List<Rational> step = new ArrayList<>();
            for (int slot : slots) {
                long coarser = top - filter.exponent(slot);
                Rational half = Rational.of(dual.get(slot).shift(twos - coarser).floor())
                        .shift(coarser);
                base.set(slot, base.get(slot).subtract(half));
                step.add(half.shift(1));
            }
            blocks.add(new FamilyProof.Addend(List.of(point), slots, List.of(nothing, step)));
        }
        if (model.isOriented()) {
            base.set(base.size() - 1, harmlessWeight(points, filter).shift(twos));
        }
        FamilyProof family = new FamilyProof(new Witness(base), true, blocks, List.of(), 0, 0);
        return path == null ? family : path.carry(family);
    }

    /** A negative weight for the last feature that moves no scaled row's sum by an eighth. */
    private Rational harmlessWeight(Points points, LinearFilter filter) {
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
        Lifting lifting = Lifting.ofColumns(rows, Lifting.PRIMES.get(0), largest.size());
        List<Integer> spanning = lifting.basis();
        List<List<Rational>> others = new ArrayList<>();
        long room = MAX_RELATION_BITS;
        for (int feature = 0; feature < rows.width(); feature++) {
            if (!spanning.contains(feature)) {
                Lifting.Combination relation =
                        lifting.express(rows.column(feature), 4096).orElse(null);
                room -= relation == null
                        ? 0
                        : relation.numerators().stream()
                                .mapToLong(BigInteger::bitLength)
                                .sum();
                if (relation == null || room < 0) {
                    return Optional.empty();
                }
                others.add(relation.numerators().stream()
                        .map(numerator -> Rational.of(numerator).divide(Rational.of(relation.denominator())))
                        .toList());
            }
        }
        return Optional.of(new CeilingProof.Rank(spanning, others));
    }
}
