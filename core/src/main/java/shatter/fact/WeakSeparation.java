package shatter.fact;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.model.Lifted;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.space.Labeling;

/**
 * The checked answer to whether some weights put no point on its wrong side, and at least one strictly on its right side.
 * It is no fact about realizing the labeling, and no tally takes it.
 *
 * <p>Let a_i be point i's features times a positive number, negated for label 0. A "yes" is checked as defined: a_i·w ≥ 0
 * for all i, and above 0 for one. A "no" has multipliers y_i &gt; 0 with Σ y_i a_i = 0. Then Σ y_i (a_i·w) = 0 for any w,
 * so if no term is negative, all are 0. Everything is done in whole numbers.
 */
public final class WeakSeparation {
    private final @Nullable Witness witness;
    private final int strict;

    private WeakSeparation(@Nullable Witness witness, int strict) {
        this.witness = witness;
        this.strict = strict;
    }

    /** The class as signs of weighted sums, if all weights are allowed in it. For no other is the question put. */
    public static Optional<Lifted> freeWeights(Problem problem) {
        return problem.model().lifted().filter(lifted -> !lifted.isOriented());
    }

    /** The a_i, each cleared of its least common denominator. */
    public static List<BigInteger[]> signedRows(Lifted model, Problem problem, Labeling labeling) {
        return Lists.of(problem.size(), i -> {
            List<Rational> features = model.features(problem.points().get(i));
            return Rational.wholeMultiple(labeling.get(i) ? features : Lists.map(features, Rational::negate));
        });
    }

    /** Empty if the proof does not hold. */
    public static Optional<WeakSeparation> check(Problem problem, Labeling labeling, WeakProof proof) {
        Lifted model = freeWeights(problem).orElse(null);
        if (model == null || labeling.size() != problem.size()) {
            return Optional.empty();
        }
        List<List<BigInteger>> rows = Lists.map(signedRows(model, problem, labeling), Arrays::asList);
        if (proof instanceof WeakProof.Separation separation) {
            return separation(model, rows, separation.weights());
        }
        List<BigInteger> multipliers = ((WeakProof.Overlap) proof).multipliers();
        boolean cancel = multipliers.size() == rows.size()
                && multipliers.stream().allMatch(y -> y.signum() > 0)
                && Wholes.sum(rows, multipliers).stream().allMatch(sum -> sum.signum() == 0);
        return cancel ? Optional.of(new WeakSeparation(null, 0)) : Optional.empty();
    }

    private static Optional<WeakSeparation> separation(
            Lifted model, List<List<BigInteger>> rows, List<BigInteger> weights) {
        if (weights.size() != rows.get(0).size()) {
            return Optional.empty();
        }
        List<Integer> signs = Lists.map(rows, row -> Wholes.dot(row, weights).signum());
        int strict = Collections.frequency(signs, 1);
        return signs.contains(-1) || strict == 0
                ? Optional.empty()
                : Optional.of(new WeakSeparation(model.witness(Lists.map(weights, Rational::of)), strict));
    }

    /** Weights that separate weakly, or empty if it is proved that none do. */
    public Optional<Witness> witness() {
        return Optional.ofNullable(witness);
    }

    /** How many points the witness puts strictly on their right side. The others are on its boundary. */
    public int strictPoints() {
        return strict;
    }
}
