package shatter.solve.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Balances;
import shatter.check.linear.Dense;
import shatter.check.linear.ScaledRows;
import shatter.fact.CeilingProof;
import shatter.model.Problem;
import shatter.number.Binomial;
import shatter.number.Rational;
import shatter.proof.FamilyProof;
import shatter.solve.ThinQr;

/**
 * Rounded points that are independent by more than their rounding. The signed sum of their dual vectors gives each point the sum 1
 * or -1. Rounding can move that by the sum of radius times |entry| over all the duals, so points are taken, the most distinct first,
 * for as long as that stays below 1.
 */
final class RobustPoints extends IndependentPoints {
    /** The rest is left for making the duals whole. */
    private static final double MOST_REACH = 0.9;

    /** The subsets that a search would have to exclude, times their labelings, past which it has no hope. */
    private static final int HOPELESS_BITS = 24;

    private final Problem problem;
    private final RoundedRows data;

    /** Those that get a weight. */
    private final int[] features;

    private final List<Integer> taken = new ArrayList<>();
    private final List<double[]> duals = new ArrayList<>();

    private RobustPoints(Problem problem, RoundedRows data, int[] features) {
        this.problem = problem;
        this.data = data;
        this.features = features;
        int most = Math.min(Balances.MAX_RANK, features.length);
        double[][] rows = IntStream.range(0, problem.size()).mapToObj(this::row).toArray(double[][]::new);
        ThinQr span = new ThinQr(most);
        for (int point : new Orthogonal(rows, features.length, most, data.finest).taken) {
            if (!span.add(row(point)) || !extendDuals(span)) {
                break;
            }
            taken.add(point);
        }
    }

    /** The family of few points is shorter on a part of the features, if that will do. */
    static RobustPoints of(Problem problem) {
        RoundedRows data = new RoundedRows(
                new ScaledRows(problem.model().linear().orElseThrow(), problem.points()),
                problem.model().radii());
        int enough = problem.size() + problem.size() / 8 + 8;
        if (enough < data.width()) {
            int[] some = IntStream.range(0, enough)
                    .map(k -> k * data.width() / enough)
                    .toArray();
            RobustPoints few = new RobustPoints(problem, data, some);
            if (few.taken.size() == problem.size()) {
                return few;
            }
        }
        return new RobustPoints(problem, data, IntStream.range(0, data.width()).toArray());
    }

    private double[] row(int point) {
        return Arrays.stream(features)
                .mapToDouble(j -> data.rows[point][j] * data.evening(j))
                .toArray();
    }

    /** Each dual gains a multiple of the newest axis, unless that takes them too far. */
    private boolean extendDuals(ThinQr span) {
        int last = span.size() - 1;
        double[] unit = new double[span.size()];
        unit[last] = 1;
        double[] gains = span.solve(unit, span.size());
        double[] axis = span.axis(last);
        double[] sizes = new double[features.length];
        for (int k = 0; k <= last; k++) {
            double[] dual = k < last ? duals.get(k) : new double[features.length];
            for (int j = 0; j < sizes.length; j++) {
                sizes[j] += Math.abs(dual[j] + gains[k] * axis[j]);
            }
        }
        // Even in an exact feature, doubles must be able to follow the sums.
        double reach = IntStream.range(0, sizes.length)
                .mapToDouble(j -> sizes[j] * (data.radii[features[j]] * data.evening(features[j]) + 0x1p-44))
                .sum();
        if (!(reach < MOST_REACH)) {
            return false;
        }
        duals.add(new double[features.length]);
        IntStream.rangeClosed(0, last).forEach(k -> Dense.add(duals.get(k), gains[k], axis, 0, axis.length));
        return true;
    }

    @Override
    public List<Integer> largest() {
        return taken.stream().sorted().toList();
    }

    @Override
    public boolean endsSearch() {
        return taken.size() >= HOPELESS_BITS
                || Binomial.of(problem.size(), taken.size() + 1).bitLength() + taken.size() > HOPELESS_BITS;
    }

    @Override
    public FamilyProof family() {
        List<Integer> slots = Arrays.stream(features).boxed().toList();
        long top = slots.stream().mapToLong(data.filter::exponent).max().orElseThrow();
        // So fine that cutting all the duals to whole numbers moves no sum by 1/64.
        int bits = 6 + 64 - Long.numberOfLeadingZeros((long) taken.size() * features.length);
        List<List<Rational>> whole = Lists.map(largest(), point -> {
            double[] dual = duals.get(taken.indexOf(point));
            return Lists.of(
                    features.length,
                    j -> Rational.from(Math.rint(Math.scalb(dual[j] * data.evening(features[j]), bits)))
                            .shift(top - data.filter.exponent(features[j])));
        });
        return familyOf(Collections.nCopies(data.width(), Rational.ZERO), slots, whole);
    }

    @Override
    public Optional<CeilingProof.Rank> rank() {
        return NearRank.of(data, taken.size());
    }
}
