package shatter.search.orbit;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import shatter.Lists;
import shatter.check.linear.Dense;
import shatter.check.linear.Wholes;
import shatter.check.symmetry.Arrangement;
import shatter.solve.linear.DualSimplex;
import shatter.solve.linear.ExactSimplex;

/**
 * Small linear programs on some of the walls: weights on given sides of them, or a dependency that forbids those sides. It
 * pivots in doubles, and keeps an answer only if that is clear by far more than rounding could explain, or cancels exactly.
 * Otherwise it asks the {@link ExactSimplex}. For one thread at a time.
 */
final class Cone {
    private static final double CLEAR = 1e-12;
    private static final int MOST_COMMON_DENOMINATOR = 48;

    private final Arrangement arrangement;
    private final int rank;
    private final List<List<BigInteger>> whole;

    /** The walls' vectors, all scaled alike so that no entry exceeds 1. */
    private final double[][] vectors;

    private final DualSimplex steps;
    private final DualSimplex.Basis basis;
    private final double[] weights;
    private final double[] signed;

    private @Nullable List<BigInteger> exactWeights;
    private SortedMap<Integer, BigInteger> dependency = new TreeMap<>();

    Cone(Arrangement arrangement) {
        this.arrangement = arrangement;
        rank = arrangement.rank();
        whole = arrangement.vectors();
        int bits = Collections.max(Lists.map(whole, Wholes::bits));
        int dropped = Math.max(0, bits - Long.SIZE);
        vectors = whole.stream()
                .map(vector -> vector.stream()
                        .mapToDouble(x -> Math.scalb(x.shiftRight(dropped).doubleValue(), dropped - bits))
                        .toArray())
                .toArray(double[][]::new);
        steps = new DualSimplex(rank, CLEAR);
        basis = new DualSimplex.Basis(rank);
        weights = basis.weights();
        signed = new double[rank];
    }

    /** Whether some weights lie on these sides of the chosen walls. If not, {@link #dependency} says why. */
    boolean isOpen(int[] sides, int[] chosen, int count) {
        exactWeights = null;
        basis.reset();
        for (int pivots = steps.start(); pivots > 0; pivots--) {
            int worst = worst(weights, sides, chosen, count);
            if (worst < 0) {
                return true;
            }
            for (int j = 0; j < rank; j++) {
                signed[j] = sides[worst] * vectors[worst][j];
            }
            if (!steps.enter(basis, worst, signed, Dense.dot(signed, weights))) {
                if (cancels(steps.support(basis, worst), steps.multipliers(basis), sides)) {
                    return false;
                }
                break;
            }
        }
        return isOpenExactly(sides, Arrays.copyOf(chosen, count));
    }

    /** By row. */
    SortedMap<Integer, BigInteger> dependency() {
        return dependency;
    }

    /** Short whole weights, after {@link #isOpen} has found some for the same arguments. */
    List<BigInteger> witness(int[] sides, int[] chosen, int count) {
        double largest = Dense.largest(weights);
        double[] rounded = new double[rank];
        for (double scale = 1; exactWeights == null && scale < 0x1p52; scale *= 2) {
            for (int k = 0; k < rank; k++) {
                rounded[k] = Math.rint(weights[k] / largest * scale);
            }
            if (worst(rounded, sides, chosen, count) < 0) {
                return Arrays.stream(rounded)
                        .mapToObj(x -> BigInteger.valueOf((long) x))
                        .toList();
            }
        }
        if (exactWeights == null) {
            isOpenExactly(sides, Arrays.copyOf(chosen, count));
        }
        return requireNonNull(exactWeights);
    }

    /** Roughly, by wall, how far the last weights found lie on these sides. */
    double[] margins(int[] sides) {
        return IntStream.range(0, sides.length)
                .mapToDouble(wall -> sides[wall] * Dense.dot(vectors[wall], weights))
                .toArray();
    }

    /** The wall that these weights are furthest from being clearly on the right side of, or -1. */
    private int worst(double[] at, int[] sides, int[] chosen, int count) {
        double least = CLEAR * Dense.sumOfSizes(at);
        int worst = -1;
        for (int i = 0; i < count; i++) {
            double margin = sides[chosen[i]] * Dense.dot(vectors[chosen[i]], at);
            if (!(margin > least)) {
                least = margin;
                worst = chosen[i];
            }
        }
        return worst;
    }

    /** Whether these walls have a dependency. On a lattice its multipliers are nearly always short fractions. */
    private boolean cancels(int[] walls, double[] multipliers, int[] sides) {
        for (int common = 1; common <= MOST_COMMON_DENOMINATOR; common++) {
            if (areNearlyWhole(multipliers, common)) {
                long factor = common;
                setDependency(
                        walls,
                        sides,
                        Lists.of(walls.length, k -> BigInteger.valueOf(Math.round(multipliers[k] * factor))));
                if (dependency.size() == walls.length && arrangement.cancels(dependency)) {
                    return true;
                }
                break;
            }
        }
        return !isOpenExactly(sides, walls);
    }

    private void setDependency(int[] walls, int[] sides, List<BigInteger> multipliers) {
        dependency = new TreeMap<>();
        for (int k = 0; k < walls.length; k++) {
            dependency.put(
                    arrangement.leader(walls[k]), multipliers.get(k).multiply(BigInteger.valueOf(sides[walls[k]])));
        }
        dependency.values().removeIf(BigInteger.ZERO::equals);
    }

    private static boolean areNearlyWhole(double[] multipliers, int common) {
        for (double multiplier : multipliers) {
            if (Math.abs(multiplier * common - Math.rint(multiplier * common)) > 1e-7) {
                return false;
            }
        }
        return true;
    }

    private boolean isOpenExactly(int[] sides, int[] walls) {
        ExactSimplex.Result result = ExactSimplex.solve(Arrays.stream(walls)
                .mapToObj(wall -> whole.get(wall).stream()
                        .map(x -> sides[wall] > 0 ? x : x.negate())
                        .toArray(BigInteger[]::new))
                .toList());
        if (result instanceof ExactSimplex.Cancelled cancelled) {
            Map<Integer, BigInteger> found = cancelled.multipliers();
            setDependency(
                    walls, sides, Wholes.reduced(Lists.of(walls.length, k -> found.getOrDefault(k, BigInteger.ZERO))));
            return false;
        }
        exactWeights = ((ExactSimplex.Separated) result).weights();
        return true;
    }
}
