package shatter.solve.margin;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.margin.Bracket;
import shatter.check.margin.MarginChecker;
import shatter.leaves.Prefix;
import shatter.model.Margin;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.MarginBounds;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.Solver;
import shatter.space.LabelPattern;

/** Half-spaces with a margin. It turns what a {@link HullSolver} finds into witnesses, refutations and bounds. */
public final class MarginSolver implements Solver {
    /** A margin this near to the one asked for is worth exact numbers. */
    private static final double TIE = 1e-9;

    private static final int MAX_DENOMINATOR = 1 << 20;

    /** Up to so many numbers in the points, a wrong witness is quick to reject. */
    private static final int SMALL = 5_000;

    private final MarginChecker checker;
    private final Margin asked;
    private final HullSolver hulls;
    private final List<Rational> offsets;
    private final boolean small;

    public MarginSolver(MarginChecker checker, Margin asked) {
        this.checker = checker;
        this.asked = asked;
        this.hulls = new HullSolver(checker.centred().rows(), false);
        this.offsets = checker.centred().offsets();
        this.small = (long) checker.centred().rows().length * offsets.size() <= SMALL;
    }

    /** The root mean square distance of the points from their mean. */
    public double radius() {
        return hulls.radius();
    }

    /** The closest bounds that it can find, for whole labelings in which both labels occur. Each is written out when it is taken. */
    public Stream<MarginBounds> bounds(List<LabelPattern> labels) {
        List<int[]> labelings = Lists.map(labels, each -> checker.signs(each::isFixed, each::isPositive));
        @Nullable Candidate[] best = hulls.solve(labelings, asked.tail().approximate(), null);
        return IntStream.range(0, best.length)
                .mapToObj(index -> bounds(labelings.get(index), requireNonNull(best[index])));
    }

    private MarginBounds bounds(int[] signs, Candidate best) {
        Witness witness = best.low() > 0 ? witness(best) : null;
        double low = witness == null ? 0 : checker.atLeast(signs, witness);
        Refutation.Hulls weights = weights(signs, best);
        double high = checker.atMost(signs, weights);
        if (Double.isInfinite(high)) {
            // The search was lost, and the plain means still give a bound.
            SortedMap<Integer, Rational> even = new TreeMap<>();
            IntStream.range(0, signs.length).forEach(row -> even.put(row, Rational.ONE));
            weights = new Refutation.Hulls(even);
            high = checker.atMost(signs, weights);
        }
        Bracket found = Bracket.of(Rational.from(low), Rational.from(Math.nextUp(high)));
        return new MarginBounds(
                Rational.from(found.low()), low > 0 ? witness : null, Rational.from(found.high()), weights);
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        return proposeAll(List.of(prefix)).get(0);
    }

    @Override
    public List<Proposal> proposeAll(List<? extends Prefix> prefixes) {
        List<int[]> labelings =
                Lists.map(prefixes, prefix -> checker.signs(point -> point < prefix.depth(), prefix::get));
        @Nullable Proposal[] found = new Proposal[labelings.size()];
        @Nullable
        Candidate[] last = hulls.solve(labelings, asked.tail().approximate(), (index, candidate) -> {
            found[index] = inDoubles(labelings.get(index), candidate);
            return found[index] != null;
        });
        return Lists.of(found.length, k -> {
            Candidate best = last[k];
            return best == null
                    ? constant(labelings.get(k)[0])
                    : requireNonNullElseGet(found[k], () -> exactly(labelings.get(k), best));
        });
    }

    @Override
    public int batch() {
        return small ? 1 : HullSolver.BATCH;
    }

    private Fit constant(int sign) {
        return new Fit(witness(Rational.of(sign), Collections.nCopies(offsets.size(), Rational.ZERO)));
    }

    private @Nullable Proposal inDoubles(int[] signs, Candidate candidate) {
        double margin = asked.least().approximate();
        if (candidate.low() > margin * Dense.length(candidate.direction())) {
            Witness witness = witness(candidate);
            return checker.atLeast(signs, witness) > Math.nextUp(margin) ? new Fit(witness) : null;
        }
        if (Dense.length(candidate.difference()) < 2 * margin) {
            Refutation.Hulls weights = weights(signs, candidate);
            return checker.atMost(signs, weights) < margin ? weights : null;
        }
        return null;
    }

    /** In a tie only the very best direction will do. On points of few digits, its entries have small whole ratios. */
    private Proposal exactly(int[] signs, Candidate best) {
        double margin = asked.least().approximate();
        if (Math.abs(Dense.length(best.difference()) / 2 - margin) <= TIE * (margin + radius())) {
            Optional<Witness> reaching = whole(best.direction())
                    .map(direction -> midway(signs, direction))
                    .filter(witness -> checker.reaches(signs, witness, asked.least()));
            if (reaching.isPresent()) {
                return new Fit(reaching.get());
            }
            Refutation.Hulls weights = weights(signs, best);
            if (checker.fault(signs, weights, asked.least()).isEmpty()) {
                return weights;
            }
        }
        return new GaveUp("the margin asked for lies between the solver's bounds");
    }

    private static Optional<List<Rational>> whole(double[] direction) {
        double largest = Dense.largest(direction);
        return IntStream.rangeClosed(1, largest > 0 ? MAX_DENOMINATOR : 0)
                .filter(times -> Arrays.stream(direction)
                        .map(entry -> entry / largest * times)
                        .allMatch(entry -> Math.abs(entry - Math.rint(entry)) < 1e-12 * times))
                .mapToObj(times ->
                        Lists.of(direction.length, j -> Rational.of(Math.round(direction[j] / largest * times))))
                .findFirst();
    }

    private Witness midway(int[] signs, List<Rational> direction) {
        Witness unbiased = witness(Rational.ZERO, direction);
        Rational zeros = checker.worst(signs, -1, unbiased).orElseThrow();
        return witness(
                zeros.subtract(checker.worst(signs, 1, unbiased).orElseThrow()).shift(-1), direction);
    }

    /** Scaled so that most of its weights are whole, which is the shortest that they can be written. */
    private Witness witness(Candidate candidate) {
        int twos = 52 - Math.getExponent(Dense.largest(candidate.direction()));
        List<Rational> direction = Lists.of(
                offsets.size(), j -> Rational.from(candidate.direction()[j]).shift(twos));
        return witness(
                Rational.from(candidate.bias()).shift(twos).subtract(Rational.dot(direction, offsets)), direction);
    }

    private static Witness witness(Rational bias, List<Rational> direction) {
        return new Witness(Lists.concat(List.of(bias), direction));
    }

    /**
     * Whole weights, of which a row at its cap has exactly 2^52. What a side lacks of its due is spread over the others, so that
     * the caps hold exactly.
     */
    private Refutation.Hulls weights(int[] signs, Candidate candidate) {
        Sides sides = new Sides(signs, asked.tail().approximate());
        Rational full = Rational.powerOfTwo(52);
        SortedMap<Integer, Rational> byPoint = new TreeMap<>();
        for (int side = 0; side < 2; side++) {
            Rational lack = asked.tailOf(sides.members[side].length).multiply(full);
            for (int row : sides.members[side]) {
                long weight = Math.round(0x1p52 * (candidate.shares()[row] / sides.caps[side]));
                if (weight > 0 || asked.hasTail()) {
                    Rational capped = Rational.of(Math.min(1L << 52, weight));
                    byPoint.put(row, capped);
                    lack = lack.subtract(capped);
                }
            }
            // Rows that have some weight are the cheapest to give more.
            for (int pass = 0; pass < 2 && asked.hasTail(); pass++) {
                for (int row : sides.members[side]) {
                    Rational weight = byPoint.getOrDefault(row, Rational.ZERO);
                    if (lack.signum() > 0 && (pass == 1 || weight.signum() > 0)) {
                        Rational more = Collections.min(List.of(lack, full.subtract(weight)));
                        byPoint.put(row, weight.add(more));
                        lack = lack.subtract(more);
                    }
                }
            }
        }
        return new Refutation.Hulls(byPoint);
    }

    /** The witness rounded to ever more bits. */
    @Override
    public Stream<Proposal> simpler(Proposal witness) {
        List<Rational> exact = ((Fit) witness).witness().parameters();
        Rational largest = exact.stream()
                .skip(1)
                .map(Rational::abs)
                .max(Rational::compareTo)
                .orElseThrow();
        return IntStream.of(0, 1, 2, 4, 8, 16)
                .filter(bits -> small && largest.signum() > 0)
                .mapToObj(bits -> new Fit(new Witness(Lists.map(
                        exact, weight -> weight.divide(largest).shift(bits + 1).round(0)))));
    }

    @Override
    public boolean isQuick() {
        return small && !asked.hasTail();
    }
}
