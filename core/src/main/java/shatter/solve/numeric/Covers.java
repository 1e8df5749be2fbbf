package shatter.solve.numeric;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import shatter.Lists;
import shatter.leaves.Prefix;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.solve.SolverContext;
import shatter.solve.linear.ExactSimplex;

/**
 * The combinatorial view of Schmitt's models. Narrow Gaussians fire on a union of k balls, and steep monomials on a union
 * of k half-spaces of logarithms, or on the complement. So share one label's points among the units until linear
 * programming separates each share from all points of the other label. Descent comes after that.
 */
abstract class Covers extends Restarts {
    private static final int PROGRAMS = 600;

    final int units;
    final int dimension;

    /** Of each point. There are none if the view does not hold there. */
    final List<List<Rational>> features;

    private int programsLeft;

    /** Some points of one label, and weights that are positive on them and negative on all points of the other. */
    record Share(List<Integer> points, List<Rational> weights) {}

    /**
     * @param firing the points that have the label, and {@code quiet} the others
     * @param rows what every share's weights must satisfy
     */
    record Goal(Prefix prefix, boolean label, List<Integer> firing, List<Integer> quiet, List<BigInteger[]> rows) {}

    Covers(SolverContext context, int units, List<List<Rational>> features) {
        super(context);
        this.units = units;
        this.dimension = context.points().dimension();
        this.features = features;
    }

    /** Demands on the signs of the weights, each list to be tried in turn. */
    abstract List<List<BigInteger[]>> demands();

    abstract Witness witness(Goal goal, List<Share> shares);

    /** The row that asks for the sign of one weight. */
    final BigInteger[] axis(int feature, boolean positive) {
        return ExactSimplex.row(Lists.of(features.get(0).size(), j -> Rational.of(j == feature ? 1 : 0)), positive);
    }

    /** How far the share's sum stays from zero, on its own points and the quiet ones. */
    final Rational gap(Goal goal, Share share) {
        return Collections.min(Lists.map(
                Lists.concat(share.points, goal.quiet),
                point -> Rational.dot(share.weights, features.get(point)).abs()));
    }

    /** With exponents this far below zero, all units together cannot outweigh the bias. */
    final Rational silence() {
        return Rational.of(BigInteger.valueOf(units).bitLength() + 1L);
    }

    @Override
    final boolean hasJumps() {
        return false;
    }

    @Override
    public final Optional<Witness> full(Prefix prefix, int level) {
        return demands().stream()
                .flatMap(demand -> Stream.of(true, false).flatMap(label -> cover(prefix, label, demand).stream()))
                .findFirst()
                .or(() -> otherwise(prefix, level, random(context.seed(), prefix)));
    }

    Optional<Witness> otherwise(Prefix prefix, int level, Random random) {
        return descend(prefix, level, random);
    }

    private Optional<Witness> cover(Prefix prefix, boolean label, List<BigInteger[]> demand) {
        List<Integer> firing = Lists.where(prefix.depth(), point -> prefix.get(point) == label);
        List<Integer> quiet = Lists.where(prefix.depth(), point -> prefix.get(point) != label);
        programsLeft = PROGRAMS * context.effort();
        return assign(new Goal(prefix, label, firing, quiet, Lists.concat(demand, rows(quiet, false))), List.of(), 0);
    }

    private List<BigInteger[]> rows(List<Integer> points, boolean positive) {
        return Lists.map(points, point -> ExactSimplex.row(features.get(point), positive));
    }

    private Optional<Witness> assign(Goal goal, List<Share> shares, int next) {
        if (next == goal.firing.size()) {
            programsLeft--;
            return Optional.of(witness(goal, shares))
                    .filter(witness -> context.checker().realize(goal.prefix, new Fit(witness)) != null);
        }
        int point = goal.firing.get(next);
        Optional<Witness> found = Optional.empty();
        for (int unit = 0; unit < Math.min(units, shares.size() + 1) && found.isEmpty() && programsLeft-- > 0; unit++) {
            List<Share> grown = new ArrayList<>(shares);
            Share before = unit < shares.size() ? grown.remove(unit) : null;
            List<Integer> members = Lists.concat(before == null ? List.of() : before.points, List.of(point));
            Optional<List<Rational>> weights = Optional.ofNullable(before)
                    .map(Share::weights)
                    .filter(old -> Rational.dot(old, features.get(point)).signum() > 0)
                    .or(() -> separating(Lists.concat(goal.rows, rows(members, true))));
            if (weights.isPresent()) {
                grown.add(unit, new Share(members, weights.get()));
                found = assign(goal, grown, next + 1);
            }
        }
        return found;
    }

    static Optional<List<Rational>> separating(List<BigInteger[]> rows) {
        return ExactSimplex.solve(rows) instanceof ExactSimplex.Separated separated
                ? Optional.of(Lists.map(separated.weights(), Rational::of))
                : Optional.empty();
    }
}
