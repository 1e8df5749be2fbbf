package shatter.solve.linear;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    private WeakSolver() {}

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
        return within(Lists.map(rows, List::of), WORK * effort);
    }

    static Optional<WeakProof> within(List<List<BigInteger>> rows, double work) {
        // A row's common denominator is arbitrary, so each is scaled to make its first entry, mostly the constant, of
        // one size.
        List<Integer> leads = Lists.map(
                rows,
                row -> row.stream()
                        .filter(x -> x.signum() != 0)
                        .findFirst()
                        .map(BigInteger::bitLength)
                        .orElse(0));
        int top = Collections.max(leads);
        List<BigInteger> scales = Lists.map(leads, lead -> BigInteger.ONE.shiftLeft(top - lead));
        List<BigInteger> sum = Wholes.sum(rows, scales);
        int rank = Math.min(rows.size(), sum.size());
        int bits = rows.stream().mapToInt(Wholes::bits).max().orElseThrow();
        int first = 12 + BigInteger.valueOf(rows.size()).bitLength();
        for (int tilt = first; cost(rank, Math.max(bits, tilt)) <= work; tilt *= 2) {
            if (bits + top + tilt > MAX_BITS || (rank <= FEW && tilt > 2 * first)) {
                return Optional.of(exactly(rows, scales, sum));
            }
            List<BigInteger> factors = Lists.map(scales, BigInteger.ONE.shiftLeft(tilt)::multiply);
            Proposal found = RowSolver.solve(
                    Lists.of(
                            rows.size(),
                            i -> Lists.of(
                                    sum.size(),
                                    j -> Rational.of(rows.get(i)
                                            .get(j)
                                            .multiply(factors.get(i))
                                            .add(sum.get(j))))),
                    used -> true);
            if (found instanceof Refutation.Multipliers cancelling) {
                List<BigInteger> y = Lists.of(
                        rows.size(),
                        i -> cancelling.byPoint().getOrDefault(i, Rational.ZERO).numerator());
                BigInteger total = y.stream().reduce(BigInteger.ZERO, BigInteger::add);
                return Optional.of(new WeakProof.Overlap(Lists.of(
                        y.size(), i -> y.get(i).multiply(factors.get(i)).add(total.multiply(scales.get(i))))));
            }
            if (!(found instanceof Fit fit)) {
                break;
            }
            Optional<WeakProof> separation = roundings(fit.witness().parameters(), rows, leads)
                    .flatMap(weights -> flattened(rows, Wholes.of(weights)).stream())
                    .findFirst();
            if (separation.isPresent()) {
                return separation;
            }
        }
        return Optional.empty();
    }

    /** For a low rank, which is all that the budget allows with very long numbers. The sum is the one strict row. */
    private static WeakProof exactly(List<List<BigInteger>> rows, List<BigInteger> scales, List<BigInteger> sum) {
        ExactSimplex.Result result = ExactSimplex.solve(
                Lists.map(Lists.concat(rows, List.of(sum)), row -> ExactSimplex.signed(row, true)),
                row -> row == rows.size());
        if (result instanceof ExactSimplex.Separated separated) {
            return new WeakProof.Separation(separated.weights());
        }
        Map<Integer, BigInteger> y = ((ExactSimplex.Cancelled) result).multipliers();
        return new WeakProof.Overlap(Lists.of(
                rows.size(), i -> scales.get(i).multiply(y.get(rows.size())).add(y.getOrDefault(i, BigInteger.ZERO))));
    }

    /** The weights to a few bits of the greatest term that any of them gives, and then as they are. */
    private static Stream<List<Rational>> roundings(
            List<Rational> weights, List<List<BigInteger>> rows, List<Integer> leads) {
        List<Integer> sizes = Lists.of(
                weights.size(),
                j -> Collections.max(
                        Lists.of(rows.size(), i -> rows.get(i).get(j).bitLength() - leads.get(i))));
        int top = Collections.max(
                Lists.of(sizes.size(), j -> weights.get(j).numerator().bitLength() + sizes.get(j)));
        return Stream.concat(
                ROUNDINGS.stream()
                        .map(bits -> Lists.of(sizes.size(), j -> weights.get(j).round(bits + sizes.get(j) - top))),
                Stream.of(weights));
    }

    /** Changes the first weights so that each row with a negative sum gets 0, until there is none. Empty if all sums are then 0. */
    private static Optional<WeakProof> flattened(List<List<BigInteger>> rows, List<BigInteger> start) {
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
            flat.addAll(Lists.map(Lists.where(rows.size(), i -> signs.get(i) < 0), rows::get));
            weights = Lifting.of(Wholes.transposed(flat), start.size())
                    .cancelling(start)
                    .orElse(start);
        }
        return Optional.empty();
    }
}
