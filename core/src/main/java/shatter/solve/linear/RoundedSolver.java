package shatter.solve.linear;

import static java.util.Objects.requireNonNullElseGet;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lazy;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.Dense;
import shatter.check.linear.Lifting;
import shatter.check.linear.Overlap;
import shatter.check.linear.Wholes;
import shatter.fact.Balance;
import shatter.fact.PrefixChecker;
import shatter.fact.Weights;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.linear.BoxDistance.Status;
import shatter.solve.margin.HullSolver;

/**
 * Half-spaces on rounded points. In a tree, and with few features, the plain {@link FloatSimplex} goes first: its refutations hold
 * here too, and its witnesses nearly always survive the rounding. Otherwise {@link BoxDistance} without a box or {@link
 * RoundedHulls} does, on the features that stand above the noise. With its box it takes what those miss, and {@link
 * ExactRounded} settles what lies too close to a radius for doubles.
 */
public final class RoundedSolver extends LinearSolver {
    /** From so many points and columns on, the hulls are quicker than the active set: for one labeling, and for many. */
    private static final int HULLS_ALONE = 256;

    private static final int HULLS_IN_BATCHES = 96;

    /** The hulls' shares form no circuit, so they need multipliers, which grow with each exact feature. */
    private static final int MOST_EXACT_IN_HULLS = 64;

    /** Up to this many features, showing that rows cancel is quicker than making multipliers for them. */
    private static final int SMALL_CIRCUIT = 128;

    /** How often the search may seem stuck and the checker disagree. */
    private static final int CLOSER_LOOKS = 3;

    /** Multipliers have this many bits more than the finest radius needs. */
    private static final int SPARE_BITS = 16;

    private final Problem problem;

    // Made when first needed, since the simplex settles most trees alone.
    private final Lazy<RoundedRows> rows;
    private final Lazy<RoundedHulls> hulls;
    private final Lazy<Orthogonal> axes;
    private final Lazy<BoxDistance> onAxes;
    private final Lazy<BoxDistance> distance;

    public RoundedSolver(Problem problem, PrefixChecker checker) {
        super(problem.model().linear().orElseThrow(), checker);
        this.problem = problem;
        rows = new Lazy<>(
                () -> new RoundedRows(checker.filter(), problem.model().radii()));
        hulls = new Lazy<>(() -> new RoundedHulls(rows.get()));
        axes = new Lazy<>(() -> rows.get()
                .aboveNoise(Dense.transposed(rows.get().rows, rows.get().width())));
        onAxes = new Lazy<>(() -> new BoxDistance(axes.get().rows(problem.size())));
        distance = new Lazy<>(() -> new BoxDistance(rows.get().rows, rows.get().radii, rows.get().finest));
    }

    @Override
    Proposal beyondSimplex(Prefix prefix, boolean goOn) {
        if (goOn && suitsHulls(HULLS_ALONE)) {
            return byHulls(List.of(prefix)).get(0);
        }
        BoxDistance search = onAxes.get();
        Proposal found = search.solve(signs(prefix), goOn) == Status.SEPARATED
                ? witness(
                        prefix,
                        axes.get().onAllColumns(search.weights(), rows.get().width()))
                : refutation(prefix, search.shares());
        return found != null ? found : carefully(prefix);
    }

    @Override
    public List<Proposal> proposeAll(List<? extends Prefix> prefixes) {
        return suitsHulls(HULLS_IN_BATCHES) ? byHulls(prefixes) : super.proposeAll(prefixes);
    }

    @Override
    public int batch() {
        return suitsHulls(HULLS_IN_BATCHES) ? HullSolver.BATCH : 1;
    }

    @Override
    public boolean goesOn() {
        return super.goesOn() && !suitsHulls(HULLS_ALONE);
    }

    /** Two hulls lie apart just where a half-space with a bias parts them. */
    private boolean suitsHulls(int leastSize) {
        return checker.filter().rows().width() > problem.dimension()
                && Math.min(problem.size(), problem.dimension()) >= leastSize
                && rows.get().toCancel.length <= MOST_EXACT_IN_HULLS;
    }

    private List<Proposal> byHulls(List<? extends Prefix> prefixes) {
        List<@Nullable Proposal> found = hulls.get()
                .solve(
                        Lists.map(prefixes, this::signs),
                        (index, weights) -> witness(prefixes.get(index), weights),
                        (index, shares) -> refutation(prefixes.get(index), shares));
        return Lists.of(prefixes.size(), k -> requireNonNullElseGet(found.get(k), () -> carefully(prefixes.get(k))));
    }

    private Proposal carefully(Prefix prefix) {
        BoxDistance search = distance.get();
        Status status = search.solve(signs(prefix), false);
        for (int look = 1; ; look++) {
            Proposal found = status == Status.SEPARATED
                    ? witness(prefix, search.weights())
                    : refutation(prefix, search.shares());
            if (found != null || status != Status.STUCK || look == CLOSER_LOOKS) {
                return found != null ? found : ExactRounded.propose(problem, checker.filter(), prefix);
            }
            status = search.search();
        }
    }

    private @Nullable Proposal witness(Prefix prefix, double[] weights) {
        Weights found = new Weights(weights);
        return checker.realize(prefix, found) == null ? null : found;
    }

    /** Null unless the checker accepts what these rough shares lead to. */
    private @Nullable Proposal refutation(Prefix prefix, double[] shares) {
        int[] support = IntStream.range(0, shares.length)
                .filter(row -> shares[row] > 0)
                .boxed()
                .sorted(Comparator.comparingDouble(row -> -shares[row]))
                .mapToInt(Integer::intValue)
                .toArray();
        int[] exact = rows.get().toCancel;
        // Many exact features make long multipliers. If the rows cancel as they are, none need be worked out.
        Balance circuit = new Balance(support);
        int width = rows.get().width() - rows.get().exactFeatures().length + exact.length;
        // A circuit has one row more than the rank, and exact features, such as a factor's, may depend on each other.
        boolean mayBeCircuit = support.length <= width + 1
                && support.length > width - Math.max(0, exact.length - 1)
                && (exact.length > MOST_EXACT_IN_HULLS || width <= SMALL_CIRCUIT);
        if (mayBeCircuit && checker.filter().cancels(prefix, circuit)) {
            return circuit;
        }
        int bits = Math.min(52, SPARE_BITS - Math.getExponent(rows.get().finest));
        List<BigInteger> whole =
                Lists.of(support.length, k -> BigInteger.valueOf(Math.round(Math.scalb(shares[support[k]], bits))));
        List<BigInteger> mended =
                support.length == 0 || exact.length == 0 ? whole : cancelling(prefix, support, whole, exact);
        SortedMap<Integer, Rational> byPoint = new TreeMap<>();
        IntStream.range(0, mended.size())
                .filter(k -> mended.get(k).signum() > 0)
                .forEach(k -> byPoint.put(support[k], Rational.of(mended.get(k))));
        Refutation found = new Refutation.Multipliers(byPoint);
        return ExactRounded.fit(byPoint) && checker.holds(prefix, found) ? found : null;
    }

    /** The multipliers, with what they leave of the exact features taken off the first rows that span it. */
    private List<BigInteger> cancelling(Prefix prefix, int[] support, List<BigInteger> multipliers, int[] exact) {
        Overlap overlap =
                new Overlap(checker.filter(), problem.points(), problem.model().radii());
        List<List<BigInteger>> columns = Lists.of(exact.length, j -> Wholes.of(overlap.column(support, exact[j])));
        List<List<BigInteger>> signed = new ArrayList<>();
        for (List<BigInteger> row : Wholes.transposed(columns)) {
            signed.add(prefix.get(support[signed.size()]) ? row : Lists.map(row, BigInteger::negate));
        }
        return new Lifting(signed, Lifting.PRIMES.get(0), Balances.MAX_RANK)
                .cancelling(multipliers)
                .orElse(List.of());
    }
}
