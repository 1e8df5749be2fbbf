package shatter.solve.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.Lifting;
import shatter.check.linear.Wholes;
import shatter.fact.WeakProof;
import shatter.fact.WeakSeparation;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.space.Labeling;
import shatter.space.Positions;

/**
 * Decides weak separation by strict separation of tilted rows. Let b be the sum of the signed rows a_i, and tilt each to a_i + εb.
 * If multipliers y cancel the tilted rows, then y_i + εΣy are Stiemke's multipliers. Otherwise some weights make them all positive,
 * and so leave no a_i far below 0. Those that are below 0 are made 0 exactly. One of the two succeeds once ε is small enough, so it
 * shrinks until the numbers are too long for the budget of arithmetic.
 */
public final class WeakSolver {
    /** The arithmetic allowed for each unit of effort, in the units of {@link #cost}. It comes to a few seconds. */
    private static final double WORK = 4e9;

    /** Tilted rows must be shorter than a half-space's points may be. */
    private static final int MAX_BITS = 29_000;

    /** Up to this rank, exact pivots are quicker than a very small ε. */
    private static final int FEW = 8;

    /** Short weights are easier to read, so they are first rounded to so many bits. */
    private static final List<Integer> ROUNDINGS = List.of(0, 1, 4, 12);

    /** A row's common denominator is arbitrary, so each gets a factor that makes its first entry, mostly 1, of one size. */
    private final List<BigInteger> scales;

    private final List<List<BigInteger>> rows;
    private final List<BigInteger> sum;
    /** Per column: the length of its longest entry. */
    private final List<Integer> bits;

    WeakSolver(List<BigInteger[]> given) {
        List<Integer> leads = Lists.map(given, WeakSolver::leadingBits);
        int top = Collections.max(leads);
        scales = Lists.map(leads, lead -> BigInteger.ONE.shiftLeft(top - lead));
        rows = Lists.of(given.size(), i -> Lists.map(List.of(given.get(i)), scales.get(i)::multiply));
        sum = Wholes.sum(rows, Collections.nCopies(rows.size(), BigInteger.ONE));
        bits = Lists.map(Wholes.transposed(rows), Wholes::bits);
    }

    private static int leadingBits(BigInteger[] row) {
        return Arrays.stream(row)
                .filter(x -> x.signum() != 0)
                .mapToInt(BigInteger::bitLength)
                .findFirst()
                .orElse(0);
    }

    /** Empty if the class has no such question, or the solver gave up. */
    public static Optional<WeakSeparation> decide(Problem problem, Labeling labeling, int effort) {
        return WeakSeparation.freeWeights(problem)
                .filter(model -> canAfford((int) Math.min(problem.size(), model.weights(problem.dimension())), effort))
                .flatMap(model -> propose(WeakSeparation.signedRows(model, problem, labeling), effort))
                .flatMap(proof -> WeakSeparation.check(problem, labeling, proof));
    }

    /** Whether there is any hope for rows of this rank. */
    public static boolean canAfford(int rank, int effort) {
        return rank <= Balances.MAX_RANK && cost(rank, 1) <= WORK * effort;
    }

    /** What it takes to solve a system of this size exactly, with entries of this many bits. */
    private static double cost(int size, int bits) {
        return StrictMath.pow(size, 3) * (bits + 8) * Math.max(1, bits / 64.0);
    }

    /** An unchecked answer for signed rows, or empty if the solver gave up. */
    public static Optional<WeakProof> propose(List<BigInteger[]> rows, int effort) {
        return new WeakSolver(rows).within(WORK * effort);
    }

    Optional<WeakProof> within(double work) {
        int rank = Math.min(rows.size(), sum.size());
        int longest = Collections.max(bits);
        int first = 12 + BigInteger.valueOf(rows.size()).bitLength();
        Optional<WeakProof> proof = byOneFeature();
        for (int tilt = first; proof.isEmpty() && cost(rank, Math.max(longest, tilt)) <= work; tilt *= 2) {
            boolean exact = longest + tilt > MAX_BITS || (rank <= FEW && tilt > 2 * first);
            proof = exact ? Optional.of(exactly()) : tilted(tilt);
        }
        return proof;
    }

    /** A feature that separates by itself names the cause best, and a factor's level could hide behind the sum of its others. */
    private Optional<WeakProof> byOneFeature() {
        for (int feature : Positions.upTo(sum.size())) {
            int sign = sum.get(feature).signum();
            if (sign != 0 && rows.stream().allMatch(row -> row.get(feature).signum() != -sign)) {
                return Optional.of(new WeakProof.Separation(
                        Lists.of(sum.size(), j -> BigInteger.valueOf(j == feature ? sign : 0))));
            }
        }
        return Optional.empty();
    }

    /** With an ε of 2^-tilt. */
    private Optional<WeakProof> tilted(int tilt) {
        Function<List<BigInteger>, List<Rational>> tilting = row ->
                Lists.of(sum.size(), j -> Rational.of(row.get(j).shiftLeft(tilt).add(sum.get(j))));
        Proposal found = RowSolver.solve(Lists.map(rows, tilting), used -> true);
        if (found instanceof Refutation.Multipliers cancelling) {
            Map<Integer, Rational> y = cancelling.byPoint();
            BigInteger total = Rational.sum(y.values()).floor();
            return Optional.of(overlap(
                    i -> y.getOrDefault(i, Rational.ZERO).shift(tilt).floor().add(total)));
        }
        return found instanceof Fit fit
                ? roundings(fit.witness().parameters())
                        .map(Wholes::of)
                        .flatMap(weights -> flattened(weights).stream())
                        .findFirst()
                : Optional.empty();
    }

    /** For a low rank, which is all that the budget allows with very long numbers. The sum is the one strict row. */
    private WeakProof exactly() {
        List<BigInteger[]> all = Lists.map(Lists.concat(rows, List.of(sum)), row -> row.toArray(BigInteger[]::new));
        ExactSimplex.Result result = ExactSimplex.solve(all, row -> row == rows.size());
        if (result instanceof ExactSimplex.Separated separated) {
            return new WeakProof.Separation(separated.weights());
        }
        Map<Integer, BigInteger> y = ((ExactSimplex.Cancelled) result).multipliers();
        return overlap(i -> y.getOrDefault(i, BigInteger.ZERO).add(y.get(rows.size())));
    }

    private WeakProof overlap(IntFunction<BigInteger> onScaledRow) {
        return new WeakProof.Overlap(
                Lists.of(rows.size(), i -> onScaledRow.apply(i).multiply(scales.get(i))));
    }

    /** Whole weights to a few bits of the greatest term that any of them gives, and then as they are. */
    private Stream<List<Rational>> roundings(List<Rational> weights) {
        int top = Collections.max(
                Lists.of(bits.size(), j -> weights.get(j).floor().bitLength() + bits.get(j)));
        Stream<List<Rational>> rounded = ROUNDINGS.stream()
                .map(kept -> Lists.of(bits.size(), j -> weights.get(j).round(kept + bits.get(j) - top)));
        return Stream.concat(rounded, Stream.of(weights));
    }

    /** Changes the first weights so that each row with a negative sum gets 0, until there is none. Empty if all sums are then 0. */
    private Optional<WeakProof> flattened(List<BigInteger> start) {
        List<List<BigInteger>> flat = new ArrayList<>();
        List<BigInteger> weights = start;
        // Each round raises the rank of the flat rows.
        for (int round = 0; round <= start.size(); round++) {
            List<BigInteger> current = weights;
            List<Integer> signs =
                    Lists.map(rows, row -> Wholes.dot(row, current).signum());
            if (!signs.contains(-1)) {
                return signs.contains(1)
                        ? Optional.of(new WeakProof.Separation(Wholes.reduced(weights)))
                        : Optional.empty();
            }
            Lists.where(rows.size(), i -> signs.get(i) < 0).forEach(i -> flat.add(rows.get(i)));
            weights = Lifting.of(Wholes.transposed(flat), start.size())
                    .cancelling(start)
                    .orElse(start);
        }
        return Optional.empty();
    }
}
