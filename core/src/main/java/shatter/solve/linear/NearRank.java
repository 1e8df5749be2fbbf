package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.fact.CeilingProof;
import shatter.number.Rational;
import shatter.solve.ThinQr;
import shatter.solve.Vectors;

/**
 * Looks for a table of low rank within the radii of a rounded one. The exact features stay as they are. The rounded ones are fitted
 * by those and by a few free factors, going back and forth between the nearest table of that rank and the nearest within the radii.
 */
final class NearRank {
    /** Limit on points times features times the rank, which is what the checker multiplies exactly. */
    private static final long MAX_WORK = 10_000_000;

    private static final int ROUNDS = 60;

    /** Of a radius: where a fit that is off is pulled back to, and what is taken for within it. */
    private static final double AIM = 0.75;

    private static final double ENOUGH = 0.99;

    private final RoundedRows data;
    private final int[] rounded;
    private final List<Integer> spanning;
    private final double[][] stored;
    private final double[][] target;

    private NearRank(RoundedRows data, List<Integer> spanning) {
        this.data = data;
        this.spanning = spanning;
        rounded =
                IntStream.range(0, data.width()).filter(j -> data.radii[j] > 0).toArray();
        stored = Arrays.stream(rounded).mapToObj(data::evenColumn).toArray(double[][]::new);
        target = Arrays.stream(stored).map(double[]::clone).toArray(double[][]::new);
    }

    static Optional<CeilingProof.Rank> of(RoundedRows data, int rank) {
        int[] exact = data.exactFeatures();
        int points = data.rows.length;
        if ((long) points * data.width() * rank > MAX_WORK || rank >= Math.min(points, data.width())) {
            return Optional.empty();
        }
        CeilingProof.Rank ofExact = Vectors.rank(Lists.of(
                points,
                i -> Lists.of(exact.length, k -> data.filter.rows().exact(i).get(exact[k]))));
        List<Integer> spanning = Lists.map(ofExact.spanning(), k -> exact[k]);
        return ofExact.size() > rank ? Optional.empty() : new NearRank(data, spanning).fit(rank, ofExact);
    }

    private Optional<CeilingProof.Rank> fit(int rank, CeilingProof.Rank ofExact) {
        int points = data.rows.length;
        int fixed = spanning.size();
        ThinQr span = spanOf(fixed, List.of());
        double[][] rest = Arrays.stream(stored).map(double[]::clone).toArray(double[][]::new);
        for (double[] column : rest) {
            span.project(column, new double[fixed]);
        }
        List<double[]> factors = new Orthogonal(rest, points, rank - fixed, 0).axes;
        for (int round = 0; round < ROUNDS; round++) {
            span = spanOf(rank, factors);
            if (span.size() < rank) {
                break;
            }
            double[][] onAxes = new double[rounded.length][rank];
            double worst = 0;
            for (int j = 0; j < rounded.length; j++) {
                double[] left = target[j].clone();
                span.project(left, onAxes[j]);
                for (int i = 0; i < points; i++) {
                    double off = (target[j][i] - left[i] - stored[j][i]) / data.finest;
                    worst = Math.max(worst, Math.abs(off));
                    // The first factors are noisy columns, so their fit is nothing to move towards.
                    target[j][i] = stored[j][i] + (round == 0 ? 0 : Math.max(-AIM, Math.min(AIM, off)) * data.finest);
                }
            }
            if (worst < ENOUGH) {
                return Optional.of(proof(span, onAxes, ofExact));
            }
            factors = betterFactors(onAxes, fixed, rank);
        }
        return Optional.empty();
    }

    private ThinQr spanOf(int rank, List<double[]> factors) {
        ThinQr span = new ThinQr(rank);
        spanning.forEach(feature -> span.add(data.evenColumn(feature)));
        factors.forEach(span::add);
        return span;
    }

    /** One step of subspace iteration. */
    private List<double[]> betterFactors(double[][] onAxes, int fixed, int rank) {
        ThinQr loadings = new ThinQr(rank);
        IntStream.range(fixed, rank)
                .forEach(k -> loadings.add(
                        Arrays.stream(onAxes).mapToDouble(each -> each[k]).toArray()));
        List<double[]> factors = new ArrayList<>();
        for (int k = 0; k < loadings.size(); k++) {
            factors.add(new double[data.rows.length]);
            Dense.combine(factors.get(k), loadings.axis(k), target, 0, target.length);
        }
        return factors;
    }

    /** The factors are the axes that follow those of the spanning features. */
    private CeilingProof.Rank proof(ThinQr span, double[][] onAxes, CeilingProof.Rank ofExact) {
        int fixed = spanning.size();
        int rank = span.size();
        List<List<Rational>> others = new ArrayList<>();
        int seenExact = 0;
        for (int feature = 0; feature < data.width(); feature++) {
            int j = Arrays.binarySearch(rounded, feature);
            if (j >= 0) {
                double[] onSpanning = span.solve(onAxes[j], fixed);
                double undo = 1 / data.evening(feature);
                long twos = data.filter.exponent(feature);
                others.add(Lists.of(
                        rank,
                        k -> k < fixed
                                ? Rational.from(onSpanning[k] * undo)
                                        .shift(twos - data.filter.exponent(spanning.get(k)))
                                : Rational.from(onAxes[j][k] * undo).shift(twos)));
            } else if (!spanning.contains(feature)) {
                others.add(Lists.concat(
                        ofExact.others().get(seenExact++), Collections.nCopies(rank - fixed, Rational.ZERO)));
            }
        }
        List<List<Rational>> factors =
                Lists.of(rank - fixed, k -> Lists.of(data.rows.length, i -> Rational.from(span.axis(fixed + k)[i])));
        return new CeilingProof.Rank(spanning, factors, others);
    }
}
