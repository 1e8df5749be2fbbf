package shatter.check.margin;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.model.Margin;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Refutation;
import shatter.space.Points;

/**
 * Checks that the {@link Margin} of a labeling is at least some number, or less than one. Doubles with proved error bounds are
 * tried first. Where they do not settle it, as in a tie, exact numbers do. Labels come as signs: 1 or -1 for each point, or 0 for
 * one whose label is open.
 *
 * <p>Soundness: a witness shows "at least" by the definition. For "less", take weights on each label's points of which none has
 * more than 1/k of their sum, where k is the size of the label's tail. A mean under such weights is at least the mean of the worst
 * k. So if (b, w) has margin m, the two weighted means p and q have b + w.p &gt;= m|w| and -b - w.q &gt;= m|w|. Both are positive,
 * so w is not zero, and |p - q| &gt;= 2m. Without a tail, k is 1 and the other points do not matter. With one, they all do, so all
 * must have labels, and a refutation must name them all.
 */
public final class MarginChecker {
    private final Points points;
    private final Margin asked;
    private final CentredPoints centred;

    /** @param asked for its tail */
    public MarginChecker(Points points, Margin asked) {
        this.points = points;
        this.asked = asked;
        this.centred = new CentredPoints(points);
    }

    public CentredPoints centred() {
        return centred;
    }

    public int[] signs(IntPredicate fixed, IntPredicate label) {
        int[] signs = new int[points.size()];
        Arrays.setAll(signs, i -> !fixed.test(i) ? 0 : label.test(i) ? 1 : -1);
        return signs;
    }

    /** Whether the witness gives the labels with this margin or more. */
    public boolean reaches(int[] signs, Witness witness, Rational margin) {
        if (witness.parameters().size() != points.dimension() + 1 || isOpenTail(signs)) {
            return false;
        }
        double low = atLeast(signs, witness);
        if (low > 0 && Rational.from(low).compareTo(margin) >= 0) {
            return true;
        }
        List<Rational> direction = direction(witness);
        Rational needed = margin.pow(2).multiply(Rational.dot(direction, direction));
        return IntStream.of(1, -1)
                .mapToObj(sign -> worst(signs, sign, witness))
                .flatMap(Optional::stream)
                .allMatch(worst -> worst.signum() > 0 && worst.pow(2).compareTo(needed) >= 0);
    }

    /** A number from 0 up to the witness's margin, by doubles alone. */
    public double atLeast(int[] signs, Witness witness) {
        List<Rational> exact = direction(witness);
        double[] direction = exact.stream().mapToDouble(Rational::approximate).toArray();
        double bias = witness.parameters()
                .get(0)
                .add(Rational.dot(exact, centred.offsets()))
                .approximate();
        double[] sums = centred.sumsAtLeast(signs, bias, direction);
        double worst = Math.min(worstAtLeast(signs, 1, sums), worstAtLeast(signs, -1, sums));
        return worst > 0 && !isOpenTail(signs) ? Math.max(0, Math.nextDown(worst / lengthAtMost(direction))) : 0;
    }

    /** For any level, the mean of the worst k is at least the level less 1/k of all that the sums fall short of it. */
    private double worstAtLeast(int[] signs, int sign, double[] sums) {
        double[] own = having(signs, sign).mapToDouble(i -> sums[i]).toArray();
        if (own.length == 0 || !asked.hasTail()) {
            return Arrays.stream(own).min().orElse(Double.POSITIVE_INFINITY);
        }
        Arrays.sort(own);
        double tail = asked.tailOf(own.length).approximate();
        double level = own[(int) Math.ceil(tail) - 1];
        double shortfall = 0;
        for (double sum : own) {
            shortfall += Math.max(0, level - sum);
        }
        return Math.nextDown(level - (shortfall / tail * (1 + CentredPoints.slack(own.length)) + Double.MIN_NORMAL));
    }

    /** The exact mean of the worst signed sums of one label's points, if it has any. */
    public Optional<Rational> worst(int[] signs, int sign, Witness witness) {
        List<Rational> direction = direction(witness);
        List<Rational> sums = having(signs, sign)
                .mapToObj(i -> Rational.dot(direction, points.get(i))
                        .add(witness.parameters().get(0))
                        .multiply(sign))
                .sorted()
                .toList();
        if (sums.isEmpty()) {
            return Optional.empty();
        }
        Rational tail = asked.tailOf(sums.size());
        Rational total = Rational.ZERO;
        for (int k = 0; tail.compareTo(Rational.of(k)) > 0; k++) {
            Rational part = Collections.min(List.of(Rational.ONE, tail.subtract(Rational.of(k))));
            total = total.add(sums.get(k).multiply(part));
        }
        return Optional.of(total.divide(tail));
    }

    /** Why the weights do not show that the margin is less than this, or nothing if they do. */
    public Optional<String> fault(int[] signs, Refutation.Hulls hulls, Rational margin) {
        Optional<String> unfit = unfit(signs, hulls);
        if (unfit.isPresent()) {
            return unfit;
        }
        double high = distanceAtMost(signs, hulls);
        if (Double.isFinite(high) && Rational.from(high).compareTo(margin) < 0) {
            return Optional.empty();
        }
        Rational ones = total(signs, 1, hulls);
        Rational zeros = total(signs, -1, hulls).negate();
        List<Integer> used = hulls.points();
        List<Rational> parts =
                Lists.map(used, i -> requireNonNull(hulls.byPoint().get(i)).divide(signs[i] > 0 ? ones : zeros));
        List<Rational> difference = Lists.of(
                points.dimension(),
                j -> Rational.dot(parts, Lists.map(used, i -> points.get(i).get(j))));
        return Rational.dot(difference, difference).compareTo(margin.shift(1).pow(2)) < 0
                ? Optional.empty()
                : Optional.of("the two weighted means are not closer than twice " + margin.toDecimalString());
    }

    /** A number above the margin of the labels, by doubles alone. It is infinite if the weights are unfit. */
    public double atMost(int[] signs, Refutation.Hulls hulls) {
        return unfit(signs, hulls).isPresent() ? Double.POSITIVE_INFINITY : distanceAtMost(signs, hulls);
    }

    private double distanceAtMost(int[] signs, Refutation.Hulls hulls) {
        double[] shares = new double[signs.length];
        hulls.byPoint().forEach((point, weight) -> shares[point] = weight.approximate());
        return lengthAtMost(centred.halfDifferenceAtMost(signs, shares));
    }

    private Optional<String> unfit(int[] signs, Refutation.Hulls hulls) {
        for (Map.Entry<Integer, Rational> entry : hulls.byPoint().entrySet()) {
            if (entry.getKey() >= signs.length
                    || signs[entry.getKey()] == 0
                    || entry.getValue().signum() < 0) {
                return Optional.of("point " + entry.getKey() + " has a negative weight, or no fixed label");
            }
        }
        if (asked.hasTail() && hulls.byPoint().size() < signs.length) {
            return Optional.of("with a tail, the weights must name every point");
        }
        for (int sign : new int[] {1, -1}) {
            Rational most = weights(signs, sign, hulls).stream()
                    .max(Rational::compareTo)
                    .orElse(Rational.ZERO);
            if (most.signum() == 0) {
                return Optional.of("the points of one label have no weight");
            }
            Rational tail = asked.tailOf((int) having(signs, sign).count());
            if (asked.hasTail() && most.multiply(tail).compareTo(total(signs, sign, hulls)) > 0) {
                return Optional.of("a point has more of its label's weight than the tail allows");
            }
        }
        return Optional.empty();
    }

    private boolean isOpenTail(int[] signs) {
        return asked.hasTail() && having(signs, 0).findAny().isPresent();
    }

    private static List<Rational> weights(int[] signs, int sign, Refutation.Hulls hulls) {
        return hulls.byPoint().entrySet().stream()
                .filter(entry -> signs[entry.getKey()] == sign)
                .map(Map.Entry::getValue)
                .toList();
    }

    private static Rational total(int[] signs, int sign, Refutation.Hulls hulls) {
        return Rational.sum(weights(signs, sign, hulls));
    }

    private static IntStream having(int[] signs, int sign) {
        return IntStream.range(0, signs.length).filter(i -> signs[i] == sign);
    }

    private static List<Rational> direction(Witness witness) {
        return witness.parameters().subList(1, witness.parameters().size());
    }

    /** Each entry may be off by 2^-52 of its size. */
    static double lengthAtMost(double[] vector) {
        return Dense.length(vector) * (1 + CentredPoints.slack(vector.length)) + CentredPoints.UNDERFLOW;
    }
}
