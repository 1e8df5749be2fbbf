package shatter.solve;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import shatter.check.PrefixChecker;
import shatter.model.Model;
import shatter.model.MonomialSum;
import shatter.model.Problem;
import shatter.model.Proposal;
import shatter.model.RbfNetwork;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Prefix;

/**
 * Classes that no method here decides. It tries, in order and where each applies: {@link Covers}; random natural exponents
 * with linear programming for the coefficients; and {@link Descent} from the ancestor's parameters, then from random
 * ones. Then it gives up. Its random numbers depend on the seed and the prefix alone.
 */
final class NumericSolver implements Solver {
    private static final int STARTS = 40;
    private static final int EXPONENT_DRAWS = 300;

    private final Problem problem;
    private final PrefixChecker checker;
    private final int effort;
    private final long seed;
    private final @Nullable Covers covers;
    private final @Nullable Starts starts;
    private final @Nullable Descent descent;
    private final Map<Integer, double[]> byLevel = new HashMap<>();

    NumericSolver(Problem problem, PrefixChecker checker, int effort, long seed) {
        this.problem = problem;
        this.checker = checker;
        this.effort = effort;
        this.seed = seed;
        Model model = problem.model();
        boolean positive =
                problem.points().rows().stream().flatMap(List::stream).allMatch(x -> x.signum() > 0);
        covers = model instanceof RbfNetwork || (model instanceof MonomialSum && positive)
                ? new Covers(problem, checker, effort)
                : null;
        starts = model instanceof MonomialSum sum && sum.natural() ? null : new Starts(problem);
        descent = starts == null ? null : new Descent(problem, starts.draw(new Random(0)).length);
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        long state = seed;
        for (int point = 0; point < prefix.depth(); point++) {
            state = state * 0x9e3779b97f4a7c15L + (prefix.get(point) ? 2 : 1);
        }
        Random random = new Random(state ^ (state >>> 29));
        byLevel.remove(level);
        Optional<Witness> found = covers == null ? Optional.empty() : covers.find(prefix);
        if (found.isEmpty()) {
            found = starts != null && descent != null
                    ? descend(starts, descent, prefix, level, random)
                    : drawExponents(prefix, random);
        }
        return found.isPresent() ? found.get() : new Proposal.GaveUp("the search found no parameters; raise --effort");
    }

    private Optional<Witness> descend(Starts starts, Descent descent, Prefix prefix, int level, Random random) {
        double[] warm = byLevel.get(level - 1);
        for (int attempt = 0; attempt < STARTS * effort; attempt++) {
            double[] start = attempt == 0 && warm != null ? warm : starts.draw(random);
            double[] found =
                    start.length == 0 ? start : descent.from(start, prefix).orElse(null);
            if (found == null) {
                continue;
            }
            for (int bits : List.of(6, 14, 28, 52)) {
                Witness witness = new Witness(
                        Arrays.stream(found).mapToObj(x -> rounded(x, bits)).toList());
                if (checker.realize(prefix, witness) != null) {
                    byLevel.put(level, found);
                    return Optional.of(witness);
                }
            }
        }
        return Optional.empty();
    }

    private static Rational rounded(double value, int bits) {
        int shift = bits - Math.max(-200, Math.getExponent(value));
        return Rational.of(Math.round(Math.scalb(value, shift))).shift(-shift);
    }

    private Optional<Witness> drawExponents(Prefix prefix, Random random) {
        int n = problem.dimension();
        int terms = ((MonomialSum) problem.model()).terms();
        for (int draw = 0; draw < EXPONENT_DRAWS * effort; draw++) {
            int highest = 1 + random.nextInt(Math.min(64, 2 * terms + 1 + draw / 20));
            List<int[]> exponents = Stream.generate(
                            () -> random.ints(n, 0, highest + 1).toArray())
                    .limit(terms)
                    .toList();
            List<BigInteger[]> rows = new ArrayList<>();
            for (int i = 0; i < prefix.depth(); i++) {
                List<Rational> point = problem.points().get(i);
                rows.add(ExactSimplex.row(
                        Vectors.of(
                                terms + 1,
                                t -> IntStream.range(0, t == 0 ? 0 : n)
                                        .mapToObj(
                                                j -> point.get(j).pow(exponents.get(t - 1)[j]))
                                        .reduce(Rational.ONE, Rational::multiply)),
                        prefix.get(i)));
            }
            if (ExactSimplex.solve(rows) instanceof ExactSimplex.Separated separated) {
                List<Rational> numbers =
                        new ArrayList<>(List.of(Rational.of(separated.weights().get(0))));
                for (int t = 0; t < terms; t++) {
                    numbers.add(Rational.of(separated.weights().get(t + 1)));
                    Arrays.stream(exponents.get(t)).forEach(exponent -> numbers.add(Rational.of(exponent)));
                }
                return Optional.of(new Witness(numbers));
            }
        }
        return Optional.empty();
    }
}
