package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import shatter.check.linear.Balances;
import shatter.check.linear.ScaledRows;
import shatter.leaves.Prefix;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.GaveUp;
import shatter.proof.Proposal;
import shatter.proof.Refutation;

/**
 * Decides labels of rounded points as a plain problem with more features. Each rounded feature gets one more weight u, with two
 * rows that ask for u &gt; w and u &gt; -w, and each point's signed sum must exceed the sum of radius times u. In multipliers for
 * that problem, those two rows make up for what the points leave of the feature, which is then within its radius.
 */
final class ExactRounded {
    /** What fits in the longest number that a certificate may hold. */
    private static final int MAX_BITS = 66_000;

    private static final GaveUp TOO_CLOSE =
            new GaveUp("these labels are too close to the limit of the rounding for the solver; --exact decides them");

    private ExactRounded() {}

    /** @param filter the problem's */
    static Proposal propose(Problem problem, ScaledRows filter, Prefix prefix) {
        List<Rational> radii = problem.model().radii();
        int width = radii.size();
        int[] rounded =
                IntStream.range(0, width).filter(j -> radii.get(j).signum() > 0).toArray();
        // Past the plain solver's limit, the points as they stand may still have an answer that holds here.
        int[] added = width + rounded.length <= Balances.MAX_RANK ? rounded : new int[0];
        List<List<Rational>> rows = new ArrayList<>();
        for (int i = 0; i < prefix.depth(); i++) {
            List<Rational> row = new ArrayList<>(filter.rows().exact(i));
            if (!prefix.get(i)) {
                row.replaceAll(Rational::negate);
            }
            IntStream.of(added).forEach(j -> row.add(radii.get(j).negate()));
            rows.add(row);
        }
        for (int k = 0; k < 2 * added.length; k++) {
            List<Rational> row = new ArrayList<>(Collections.nCopies(width + added.length, Rational.ZERO));
            Rational size = Rational.powerOfTwo(filter.exponent(added[k / 2]));
            row.set(added[k / 2], k % 2 == 0 ? size : size.negate());
            row.set(width + k / 2, size);
            rows.add(row);
        }
        Predicate<List<Integer>> goesPastPoints = used -> Collections.max(used) >= prefix.depth();
        Proposal found = RowSolver.solve(rows, goesPastPoints);
        if (found instanceof Fit fit) {
            return new Fit(new Witness(fit.witness().parameters().subList(0, width)));
        }
        if (found instanceof Refutation refutation && !goesPastPoints.test(refutation.points())) {
            return refutation;
        }
        return found instanceof Refutation.Multipliers all && fit(all.byPoint().headMap(prefix.depth()))
                ? new Refutation.Multipliers(all.byPoint().headMap(prefix.depth()))
                : TOO_CLOSE;
    }

    /** Whether a certificate can hold them. */
    static boolean fit(Map<Integer, Rational> multipliers) {
        return multipliers.values().stream().allMatch(multiplier -> multiplier.fits(MAX_BITS));
    }
}
