package shatter.solve.numeric;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import shatter.Lazy;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.leaves.Prefix;
import shatter.model.MonomialSum;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.solve.SolverContext;
import shatter.solve.Vectors;
import shatter.solve.linear.ExactSimplex;
import shatter.space.Points;
import shatter.tally.Share;

/** For a sum of monomials. On positive points, a steep monomial fires on a half-space of logarithms. */
public final class MonomialSearch extends Covers {
    private static final int EXPONENT_DRAWS = 300;

    private final boolean natural;
    private final Lazy<Spread> logs;

    public MonomialSearch(MonomialSum sum, SolverContext context) {
        super(context, sum.terms(), logarithms(context.points()));
        natural = sum.natural();
        logs = new Lazy<>(() -> Spread.of(context.points(), Rational::approximateLog2));
    }

    private static List<List<Rational>> logarithms(Points points) {
        if (points.rows().stream().flatMap(List::stream).anyMatch(x -> x.signum() <= 0)) {
            return List.of();
        }
        UnaryOperator<Rational> log = x -> Rational.from(x.approximateLog2()).round(30);
        return Lists.map(points.rows(), point -> Lists.concat(List.of(Rational.ONE), Lists.map(point, log)));
    }

    @Override
    List<List<BigInteger[]>> demands() {
        if (features.isEmpty()) {
            return List.of();
        }
        return natural ? List.of(Lists.of(dimension, j -> axis(j + 1, true)), List.of()) : List.of(List.of());
    }

    @Override
    Witness witness(Goal goal, List<Share> shares) {
        // Rounding the exponents moves a sum by at most half the sizes of the features.
        List<Rational> sizes =
                Lists.of(goal.prefix().depth(), i -> Rational.sum(Lists.map(features.get(i), Rational::abs)));
        Rational height = silence().add(Collections.max(sizes).shift(-1));
        // Per term, the bias first: the power of two in its coefficient, then its exponents.
        List<List<Rational>> terms = new ArrayList<>(List.of(Collections.nCopies(dimension + 1, Rational.ZERO)));
        for (Share share : shares) {
            Rational steepness = height.divide(gap(goal, share));
            terms.add(Lists.map(
                    share.weights(), weight -> weight.multiply(steepness).round(0)));
        }
        // Dividing by the lowest monomial, if there is one, makes it the bias and all exponents natural.
        int lowest = IntStream.range(0, natural ? terms.size() : 0)
                .filter(t -> terms.stream()
                        .flatMap(other ->
                                Vectors.subtract(other, terms.get(t)).stream().skip(1))
                        .allMatch(x -> x.signum() >= 0))
                .findFirst()
                .orElse(0);
        List<Rational> numbers = new ArrayList<>();
        for (int t = 0; t < terms.size(); t++) {
            List<Rational> term = Vectors.subtract(terms.get(t), terms.get(lowest));
            Rational coefficient = Rational.of((t > 0) == goal.label() ? 1 : -1)
                    .shift(term.get(0).floor());
            if (t == lowest) {
                numbers.add(0, coefficient);
            } else {
                numbers.add(coefficient);
                numbers.addAll(term.subList(1, term.size()));
            }
        }
        return new Witness(numbers);
    }

    /** Each term is about 1 in size at one of the points. */
    @Override
    double[] start(Random random) {
        DoubleStream.Builder start = DoubleStream.builder().add(random.nextGaussian());
        for (int term = 0; term < units; term++) {
            double[] anchor = logs.get().anyPoint(random);
            double[] exponents = new double[dimension];
            Arrays.setAll(exponents, j -> random.nextGaussian() / logs.get().along(j, dimension));
            start.add(random.nextGaussian() * StrictMath.pow(2, -Dense.dot(exponents, anchor)));
            Arrays.stream(exponents).forEach(start::add);
        }
        return start.build().toArray();
    }

    /** Descent cannot find natural exponents. They are drawn at random, and linear programming gives the coefficients. */
    @Override
    Optional<Witness> otherwise(Prefix prefix, int level, Random random) {
        if (!natural) {
            return descend(prefix, level, random);
        }
        for (int draw = 0; draw < EXPONENT_DRAWS * context.effort(); draw++) {
            int highest = 1 + random.nextInt(Math.min(64, 2 * units + 1 + draw / 20));
            List<int[]> exponents = Lists.of(
                    units, term -> random.ints(dimension, 0, highest + 1).toArray());
            Optional<List<Rational>> found = separating(Lists.of(
                    prefix.depth(),
                    i -> ExactSimplex.row(monomials(context.points().get(i), exponents), prefix.get(i))));
            if (found.isPresent()) {
                List<Rational> numbers = new ArrayList<>(found.get().subList(0, 1));
                for (int term = 0; term < units; term++) {
                    numbers.add(found.get().get(term + 1));
                    Arrays.stream(exponents.get(term)).forEach(exponent -> numbers.add(Rational.of(exponent)));
                }
                return Optional.of(new Witness(numbers));
            }
        }
        return Optional.empty();
    }

    /** The constant comes first. */
    private List<Rational> monomials(List<Rational> point, List<int[]> exponents) {
        return Lists.of(
                units + 1,
                t -> IntStream.range(0, t == 0 ? 0 : dimension)
                        .mapToObj(j -> point.get(j).pow(exponents.get(t - 1)[j]))
                        .reduce(Rational.ONE, Rational::multiply));
    }
}
