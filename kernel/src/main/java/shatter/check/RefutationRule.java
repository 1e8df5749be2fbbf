package shatter.check;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import shatter.Lazy;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.FeatureRows;
import shatter.check.linear.Overlap;
import shatter.check.linear.ScaledRows;
import shatter.check.margin.MarginChecker;
import shatter.check.tree.TreeChecker;
import shatter.model.Lifted;
import shatter.model.LinearFormula;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Refutation;
import shatter.space.LabelPattern;
import shatter.space.Points;

/**
 * A refutation shows that no labeling of a pattern is realized.
 *
 * <p>Soundness: it names points whose labels the pattern fixes, and shows that no function of the class gives those points those
 * labels. The other labels then do not matter. It does so in one of five ways:
 *
 * <ul>
 *   <li>Multipliers, by Gordan's alternative. Weights that gave the labels would make each signed feature vector positive, and so
 *       any positive combination of them, but this one is zero. The sum is exact. On rounded points it may be as far from zero as
 *       {@link Overlap} allows. A formula gives zero a label, and has the rule of {@link LinearFormula}.
 *   <li>A support, on which {@link Balances} shows that such multipliers exist.
 *   <li>Weights on the two hulls, for a class with a margin, as {@link MarginChecker} argues. With a tail they name every point,
 *       and are the only way.
 *   <li>An obstacle: one point with both labels, or what the model's own {@code isObstacle} argues.
 *   <li>A tree for each of the class's cases, as {@link TreeChecker} argues.
 * </ul>
 */
public final class RefutationRule implements PatternRule<Refutation> {
    private static final int MAX_MULTIPLIER_BITS = 140_000;

    private final Problem problem;
    private final Model model;
    private final Lazy<ScaledRows> filter;
    private final Lazy<FeatureRows> rows;
    private final Lazy<Balances> balances;
    private final Lazy<Optional<TreeChecker>> trees;
    private final Lazy<MarginChecker> margins;

    public RefutationRule(Problem problem) {
        this(problem, null);
    }

    /** @param given this problem's filter, if there is one already */
    public RefutationRule(Problem problem, @Nullable ScaledRows given) {
        this.problem = problem;
        model = problem.model();
        Points points = problem.points();
        filter = new Lazy<>(
                () -> given != null ? given : new ScaledRows(model.linear().orElseThrow(), points));
        rows = new Lazy<>(() ->
                given != null ? given.rows() : new FeatureRows(model.linear().orElseThrow(), points));
        balances = new Lazy<>(() -> new Balances(filter.get()));
        trees = new Lazy<>(() -> TreeChecker.of(problem));
        margins = new Lazy<>(() -> new MarginChecker(points, model.margin().orElseThrow()));
    }

    @Override
    public Finding judge(LabelPattern labelings, Refutation refutation) {
        return fault(labelings::isFixed, labelings::isPositive, refutation)
                .map(Finding::rejected)
                .orElse(Finding.IMPOSSIBLE);
    }

    /** What is wrong with the refutation, or nothing if it holds. */
    public Optional<String> fault(IntPredicate fixed, IntPredicate label, Refutation refutation) {
        List<Integer> points = refutation.points();
        if (points.isEmpty()) {
            return Optional.of("the refutation names no point");
        }
        for (int point : points) {
            if (!fixed.test(point)) {
                return Optional.of("the refutation uses point " + point + ", which has no fixed label");
            }
        }
        if (refutation instanceof Refutation.Hulls hulls) {
            return model.margin()
                    .map(asked -> margins().fault(margins().signs(fixed, label), hulls, asked.least()))
                    .orElse(Optional.of("the weights of hulls refute nothing for this class"));
        }
        if (refutation instanceof Refutation.Multipliers multipliers) {
            return cancels(label, multipliers.byPoint());
        }
        if (refutation instanceof Refutation.Support support) {
            return model.linear().isPresent() && balances.get().holds(support, label)
                    ? Optional.empty()
                    : Optional.of("the listed points have no positive multipliers, or more than one choice of them");
        }
        if (refutation instanceof Refutation.Trees byCase) {
            return trees().map(checker -> checker.fault(byCase, label))
                    .orElse(Optional.of("case trees refute nothing for this class"));
        }
        return model.isHereditary() && obstructs(label, points)
                ? Optional.empty()
                : Optional.of("the listed points are no obstacle for this class");
    }

    /** A ball's last weight is negative, so its last feature may sum to more than zero. */
    private Optional<String> cancels(IntPredicate label, Map<Integer, Rational> multipliers) {
        List<Integer> points = List.copyOf(multipliers.keySet());
        List<Rational> signed = new ArrayList<>();
        for (int point : points) {
            Rational multiplier = requireNonNull(multipliers.get(point));
            if (multiplier.signum() <= 0 || !multiplier.fits(MAX_MULTIPLIER_BITS)) {
                return Optional.of("the multiplier of point " + point + " is not positive, or absurdly long");
            }
            signed.add(label.test(point) ? multiplier : multiplier.negate());
        }
        if (model.formula().isPresent()) {
            return LinearFormula.fault(model.formula().get(), Lists.map(points, problem.points()::get), signed);
        }
        Lifted linear = model.linear().orElse(null);
        if (linear == null) {
            return Optional.of("multipliers refute nothing for this class");
        }
        int[] used = points.stream().mapToInt(Integer::intValue).toArray();
        if (!model.radii().isEmpty()) {
            return new Overlap(filter.get(), problem.points(), model.radii())
                    .misfit(used, signed).stream()
                            .mapToObj(j -> "the weighted points do not cancel within the radius of feature " + j)
                            .findFirst();
        }
        List<Rational> total = rows.get().sum(used, signed);
        for (int j = 0; j < total.size(); j++) {
            int sign = total.get(j).signum();
            if (sign < 0 || (sign > 0 && !(linear.isOriented() && j == total.size() - 1))) {
                return Optional.of("the weighted points do not cancel: feature " + j + " sums to "
                        + Reading.describe(total.get(j)));
            }
        }
        return Optional.empty();
    }

    /** For a class with a margin. */
    public MarginChecker margins() {
        return margins.get();
    }

    /** Empty if the class has no cases. */
    public Optional<TreeChecker> trees() {
        return trees.get();
    }

    private boolean obstructs(IntPredicate label, List<Integer> listed) {
        List<List<Rational>> ones = new ArrayList<>();
        List<List<Rational>> zeros = new ArrayList<>();
        for (int point : new LinkedHashSet<>(listed)) {
            (label.test(point) ? ones : zeros).add(problem.points().get(point));
        }
        // No function gives one point two labels.
        return !Collections.disjoint(new HashSet<>(ones), zeros) || model.isObstacle(ones, zeros);
    }
}
