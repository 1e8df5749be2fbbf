package shatter.check;

import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.Refutation;
import shatter.number.Rational;
import shatter.space.LabelPattern;

/** Checks a reason why no labeling of a pattern can be realized. All arithmetic here is exact. */
final class Refutations {
    private static final int MAX_MULTIPLIER_BITS = 140_000;

    private Refutations() {}

    /** What is wrong with the refutation, or nothing if it holds. */
    static Optional<String> fault(Problem problem, LabelPattern labels, Refutation refutation) {
        if (refutation.points().isEmpty()) {
            return Optional.of("the refutation names no point");
        }
        for (int point : refutation.points()) {
            if (!labels.isFixed(point)) {
                return Optional.of("the refutation uses point " + point + ", which has no fixed label");
            }
        }
        if (refutation instanceof Refutation.Multipliers multipliers) {
            return cancels(problem, labels, multipliers.byPoint());
        }
        return obstructs(problem, labels, refutation.points())
                ? Optional.empty()
                : Optional.of("the listed points are no obstacle for this class");
    }

    /** Gordan's alternative: a separating polynomial would make the weighted sum of signed values positive. */
    private static Optional<String> cancels(Problem problem, LabelPattern labels, Map<Integer, Rational> multipliers) {
        if (!(problem.model() instanceof PolynomialThreshold model)) {
            return Optional.of("multipliers refute nothing for this class");
        }
        Rational[] total = new Rational[(int) model.weights(problem.dimension())];
        Arrays.fill(total, Rational.ZERO);
        for (Map.Entry<Integer, Rational> entry : multipliers.entrySet()) {
            if (entry.getValue().signum() <= 0 || !entry.getValue().fits(MAX_MULTIPLIER_BITS)) {
                return Optional.of("the multiplier of point " + entry.getKey() + " is not positive, or absurdly long");
            }
            Rational signed = labels.isPositive(entry.getKey())
                    ? entry.getValue()
                    : entry.getValue().negate();
            List<Rational> features = model.features(problem.points().get(entry.getKey()));
            for (int j = 0; j < total.length; j++) {
                total[j] = total[j].add(signed.multiply(features.get(j)));
            }
        }
        for (int j = 0; j < total.length; j++) {
            if (total[j].signum() != 0) {
                return Optional.of(
                        "the weighted points do not cancel: monomial " + j + " sums to " + Reading.describe(total[j]));
            }
        }
        return Optional.empty();
    }

    private static boolean obstructs(Problem problem, LabelPattern labels, List<Integer> listed) {
        List<List<Rational>> ones = withLabel(problem, labels, listed, true);
        List<List<Rational>> zeros = withLabel(problem, labels, listed, false);
        // No function gives one point two labels.
        return !Collections.disjoint(new HashSet<>(ones), zeros);
    }

    private static List<List<Rational>> withLabel(
            Problem problem, LabelPattern labels, List<Integer> listed, boolean label) {
        return listed.stream()
                .distinct()
                .filter(point -> labels.isPositive(point) == label)
                .map(problem.points()::get)
                .toList();
    }
}
