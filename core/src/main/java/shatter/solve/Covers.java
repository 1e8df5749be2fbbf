package shatter.solve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.check.PrefixChecker;
import shatter.model.Ball;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Prefix;

/**
 * The combinatorial view of Schmitt's models. Narrow Gaussians fire on a union of k balls, and steep monomials on a union
 * of k half-spaces of logarithms, or on the complement. So share one label's points among the units until linear
 * programming separates each share from all points of the other label.
 */
final class Covers {
    private static final int PROGRAMS = 600;

    private final Problem problem;
    private final PrefixChecker checker;
    private final int units;
    private final int budget;
    private final List<List<Rational>> features = new ArrayList<>();

    /** For an RBF network, or monomials on positive points. */
    Covers(Problem problem, PrefixChecker checker, int effort) {
        this.problem = problem;
        this.checker = checker;
        this.units = problem.model() instanceof RbfNetwork rbf ? rbf.units() : ((MonomialSum) problem.model()).terms();
        this.budget = PROGRAMS * effort;
        for (List<Rational> point : problem.points().rows()) {
            features.add(
                    problem.model() instanceof RbfNetwork
                            ? new Ball().features(point)
                            : Vectors.of(
                                    point.size() + 1,
                                    j -> j == 0
                                            ? Rational.ONE
                                            : Rational.from(point.get(j - 1).approximateLog2())
                                                    .round(30)));
        }
    }

    Optional<Witness> find(Prefix prefix) {
        int width = features.get(0).size();
        List<List<BigInteger[]>> sides = new ArrayList<>();
        sides.add(problem.model() instanceof RbfNetwork ? List.<BigInteger[]>of(axis(width - 1, false)) : List.of());
        if (problem.model() instanceof MonomialSum sum && sum.natural()) {
            sides.add(0, IntStream.range(1, width).mapToObj(j -> axis(j, true)).toList());
        }
        return sides.stream()
                .flatMap(side -> Stream.of(new Search(prefix, true, side), new Search(prefix, false, side)))
                .map(search -> search.assign(0))
                .filter(Objects::nonNull)
                .findFirst();
    }

    /** The row that asks for the sign of one weight. */
    private BigInteger[] axis(int feature, boolean positive) {
        return ExactSimplex.row(Vectors.of(features.get(0).size(), j -> Rational.of(j == feature ? 1 : 0)), positive);
    }

    private record Share(List<Integer> points, List<Rational> weights) {}

    private final class Search {
        private final Prefix prefix;
        private final boolean label;
        private final List<Integer> firing = new ArrayList<>();
        private final List<Integer> quiet = new ArrayList<>();
        private final List<BigInteger[]> fixedRows;
        private final List<Share> shares = new ArrayList<>();
        private int programsLeft = budget;

        Search(Prefix prefix, boolean label, List<BigInteger[]> side) {
            this.prefix = prefix;
            this.label = label;
            IntStream.range(0, prefix.depth())
                    .forEach(point -> (prefix.get(point) == label ? firing : quiet).add(point));
            fixedRows = new ArrayList<>(side);
            quiet.forEach(point -> fixedRows.add(ExactSimplex.row(features.get(point), false)));
        }

        @Nullable
        Witness assign(int next) {
            if (next == firing.size()) {
                programsLeft--;
                Witness witness = problem.model() instanceof MonomialSum sum ? monomials(sum.natural()) : gaussians();
                return checker.realize(prefix, witness) == null ? null : witness;
            }
            for (int unit = 0; unit < Math.min(units, shares.size() + 1) && programsLeft-- > 0; unit++) {
                Share before = unit < shares.size() ? shares.get(unit) : null;
                Share after = grow(before, firing.get(next));
                if (after == null) {
                    continue;
                }
                put(unit, after);
                Witness witness = assign(next + 1);
                if (witness != null) {
                    return witness;
                }
                put(unit, before);
            }
            return null;
        }

        private void put(int unit, @Nullable Share share) {
            if (unit < shares.size()) {
                shares.remove(unit);
            }
            if (share != null) {
                shares.add(unit, share);
            }
        }

        private @Nullable Share grow(@Nullable Share share, int point) {
            List<Integer> members = new ArrayList<>(share == null ? List.of() : share.points());
            members.add(point);
            if (share != null
                    && Vectors.dot(share.weights(), features.get(point)).signum() > 0) {
                return new Share(members, share.weights());
            }
            List<BigInteger[]> rows = new ArrayList<>(fixedRows);
            members.forEach(member -> rows.add(ExactSimplex.row(features.get(member), true)));
            return ExactSimplex.solve(rows) instanceof ExactSimplex.Separated separated
                    ? new Share(
                            members,
                            separated.weights().stream().map(Rational::of).toList())
                    : null;
        }

        /** How far the share's sum stays from zero, on its own points and the quiet ones. */
        private Rational gap(Share share) {
            return Stream.concat(share.points().stream(), quiet.stream())
                    .map(point ->
                            Vectors.dot(share.weights(), features.get(point)).abs())
                    .min(Comparator.naturalOrder())
                    .orElseThrow();
        }

        /** With exponents this far below zero, all units together cannot outweigh the bias. */
        private Rational silence() {
            return Rational.of(BigInteger.valueOf(units).bitLength() + 1L);
        }

        private Witness gaussians() {
            int n = problem.dimension();
            Rational least = shares.stream()
                    .map(share -> gap(share).divide(share.weights().get(n + 1).abs()))
                    .min(Comparator.naturalOrder())
                    .orElse(Rational.ONE);
            Rational widthSquared =
                    Rational.ONE.shift(least.divide(silence()).magnitude().subtract(BigInteger.ONE));
            List<Rational> numbers = new ArrayList<>(List.of(widthSquared, Rational.of(label ? -1 : 1)));
            for (Share share : shares) {
                List<Rational> ball = new Ball().witness(share.weights()).parameters();
                numbers.addAll(ball.subList(0, n));
                Collections.addAll(
                        numbers, Rational.of(label ? 1 : -1), ball.get(n).divide(widthSquared));
            }
            return new Witness(numbers);
        }

        private Witness monomials(boolean natural) {
            // Rounding the exponents moves a sum by at most half the sizes of the features.
            Rational rounding = features.subList(0, prefix.depth()).stream()
                    .map(row -> row.stream().map(Rational::abs).reduce(Rational.ZERO, Rational::add))
                    .max(Comparator.naturalOrder())
                    .orElseThrow()
                    .shift(-1);
            // Per term, the bias first: the power of two in its coefficient, then its exponents.
            List<List<Rational>> terms =
                    new ArrayList<>(List.of(Collections.nCopies(problem.dimension() + 1, Rational.ZERO)));
            shares.forEach(share -> terms.add(
                    Vectors.scale(share.weights(), silence().add(rounding).divide(gap(share))).stream()
                            .map(x -> x.round(0))
                            .toList()));
            // Dividing by the lowest monomial, if there is one, makes it the bias and all exponents natural.
            int lowest = IntStream.range(0, natural ? terms.size() : 0)
                    .filter(t -> terms.stream()
                            .allMatch(other -> Vectors.subtract(other, terms.get(t)).stream()
                                    .skip(1)
                                    .allMatch(x -> x.signum() >= 0)))
                    .findFirst()
                    .orElse(0);
            List<Rational> numbers = new ArrayList<>();
            for (int t = 0; t < terms.size(); t++) {
                List<Rational> term = Vectors.subtract(terms.get(t), terms.get(lowest));
                Rational coefficient =
                        Rational.of((t > 0) == label ? 1 : -1).shift(term.get(0).floor());
                if (t == lowest) {
                    numbers.add(0, coefficient);
                } else {
                    numbers.add(coefficient);
                    numbers.addAll(term.subList(1, term.size()));
                }
            }
            return new Witness(numbers);
        }
    }
}
