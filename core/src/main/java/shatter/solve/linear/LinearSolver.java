package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.InputException;
import shatter.Lazy;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.Dense;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Lifting;
import shatter.fact.PrefixChecker;
import shatter.fact.Weights;
import shatter.leaves.Prefix;
import shatter.model.Lifted;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;
import shatter.solve.Solver;
import shatter.space.Positions;

/**
 * Half-spaces, polynomials and balls. In a tree it starts with the {@link FloatSimplex} from the ancestor's basis. Failing
 * that, few features get the same from scratch and then the {@link ExactSimplex}, which always answers. Many features get
 * the {@link WideSolver} first.
 */
public sealed class LinearSolver implements Solver permits RoundedSolver {
    /** Up to this many features, exact pivots take microseconds. */
    private static final int NARROW = 16;
    /** Past this rank, exact pivots take minutes, and a basis for each level of a tree takes too much room. */
    private static final int MAX_SIMPLEX_RANK = 128;

    private static final int[] NONE = {};

    final PrefixChecker checker;
    private final Lifted model;
    private final FeatureRows rows;
    private final int features;

    // Made when first needed, since on wide data each takes long and most jobs need only one.
    /** Independent features that span all the others on these points. */
    private final Lazy<List<Integer>> spanning;

    private final Lazy<FloatSimplex> simplex;
    private final Lazy<WideSolver> wide;

    public LinearSolver(Lifted model, PrefixChecker checker) {
        this.model = model;
        this.checker = checker;
        rows = checker.filter().rows();
        features = rows.width();
        spanning = new Lazy<>(
                () -> Lifting.of(rows.columns(), Balances.MAX_RANK + 1).basis());
        simplex = new Lazy<>(() -> new FloatSimplex(checker.filter(), used()));
        wide = new Lazy<>(() -> new WideSolver(model, checker, spanning));
        if (!hasRankUpTo(Balances.MAX_RANK)) {
            throw new InputException("these points have more than 1,000 independent features, which is the limit");
        }
    }

    private boolean hasRankUpTo(int most) {
        return Math.min(features, rows.size()) <= most || spanning.get().size() <= most;
    }

    /** The features that a simplex gives a weight to. */
    private List<Integer> used() {
        if (features <= Math.max(NARROW, Math.min(rows.size(), MAX_SIMPLEX_RANK))) {
            return Positions.upTo(features);
        }
        return spanning.get().isEmpty() ? List.of(0) : spanning.get();
    }

    @Override
    public Proposal propose(Prefix prefix, int level) {
        return propose(prefix, level, NONE);
    }

    @Override
    public Proposal propose(Prefix prefix, int level, int[] telling) {
        Proposal found = features <= NARROW || (level > 0 && hasRankUpTo(MAX_SIMPLEX_RANK))
                ? simplex.get().propose(prefix, level, telling, features <= NARROW)
                : null;
        // Deeper in a tree, which call came last depends on how the tree was shared out.
        return found != null ? found : beyondSimplex(prefix, level == 0);
    }

    /** @param goOn whether it may start from what the last call found */
    Proposal beyondSimplex(Prefix prefix, boolean goOn) {
        Proposal found = features <= NARROW ? null : wide.get().propose(prefix, signs(prefix), goOn);
        if (found != null) {
            return found;
        }
        return prefix.depth() <= MAX_SIMPLEX_RANK || hasRankUpTo(MAX_SIMPLEX_RANK)
                ? exactly(prefix, point -> true)
                : new GaveUp("some points are too nearly dependent for the solver, with this many features");
    }

    /** For each row 1 or -1, or 0 if it is not in question. */
    int[] signs(Prefix prefix) {
        int[] signs = new int[rows.size()];
        Arrays.setAll(signs, row -> row == rows.points() ? 1 : row >= prefix.depth() ? 0 : prefix.get(row) ? 1 : -1);
        return signs;
    }

    /** @param isStrict the points whose sum may not be 0 */
    Proposal exactly(Prefix prefix, IntPredicate isStrict) {
        int[] signs = signs(prefix);
        List<Integer> chosen = Lists.where(signs.length, row -> signs[row] != 0);
        List<Integer> used = used();
        ExactSimplex.Result result = ExactSimplex.solve(
                Lists.map(chosen, row -> ExactSimplex.signed(Lists.map(used, rows.whole(row)::get), signs[row] > 0)),
                isStrict);
        if (result instanceof ExactSimplex.Separated separated) {
            List<Rational> weights = new ArrayList<>(Collections.nCopies(features, Rational.ZERO));
            for (int j = 0; j < used.size(); j++) {
                weights.set(used.get(j), Rational.of(separated.weights().get(j)));
            }
            return new Fit(model.witness(weights));
        }
        SortedMap<Integer, Rational> byRow = new TreeMap<>();
        ((ExactSimplex.Cancelled) result)
                .multipliers()
                .forEach((index, multiplier) ->
                        byRow.put(chosen.get(index), Rational.of(multiplier).multiply(rows.scale(chosen.get(index)))));
        return new Refutation.Multipliers(byRow.headMap(rows.points()));
    }

    @Override
    public Refutation spellOut(Prefix prefix, Refutation refutation) {
        return refutation instanceof Refutation.Support support
                ? checker.filter()
                        .balances()
                        .multipliers(support, prefix::get)
                        .map(Refutation.class::cast)
                        .orElse(support)
                : refutation;
    }

    /** The weights rounded to ever more bits. */
    @Override
    public Stream<Proposal> simpler(Proposal witness) {
        if (!(witness instanceof Weights found)) {
            return Stream.empty();
        }
        double[] weights = IntStream.range(0, features).mapToDouble(found::get).toArray();
        double largest = Dense.largest(weights);
        return IntStream.of(0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 28, 36)
                .mapToObj(bits -> new Weights(Arrays.stream(weights)
                        .map(weight -> Math.rint(Math.scalb(weight / largest, bits)))
                        .toArray()));
    }

    @Override
    public boolean goesOn() {
        return features > NARROW;
    }

    @Override
    public boolean isQuick() {
        return Math.min(features, rows.size()) <= MAX_SIMPLEX_RANK;
    }
}
