package shatter.construct.schmitt;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import shatter.Lists;
import shatter.check.linear.Wholes;
import shatter.construct.Integers;
import shatter.number.Rational;
import shatter.solve.Vectors;
import shatter.space.Positions;

/**
 * Monomials of small degree, laid out in the plane of the first two logarithms. Unit i takes exponents from base(i) to
 * base(i) + gap. Its points lie near an anchor far out in the direction where those exponents beat every other unit's,
 * each moved along one axis just so far that the unit fires there if that exponent is in the upper half of its range.
 */
final class Fan {
    private final int n;
    private final int gap;
    private final int silence;
    private final List<long[]> bases = new ArrayList<>();
    private final List<long[]> directions = new ArrayList<>();
    private final List<BigInteger> levels = new ArrayList<>();
    private BigInteger reach = BigInteger.ONE;

    /** @param lift is added to every first exponent */
    Fan(int n, int k, int gap, int lift) {
        this.n = n;
        this.gap = gap;
        this.silence = Integers.floorLog2(k) + 1;
        long spacing = 2L * gap + 1;
        long[] direction = new long[n];
        for (int i = 0; i < k; i++) {
            long[] base = new long[n];
            base[0] = spacing * i + lift;
            base[1] = spacing * (k - 1 - i);
            bases.add(base);
            directions.add(direction.clone());
            direction[0] += 2 * base[1] - 1;
            direction[1] -= 2 * base[0] + spacing;
            levels.add(Arrays.stream(base)
                    .mapToObj(b -> BigInteger.valueOf(2 * b + gap))
                    .reduce(BigInteger.ONE, Vectors::lcm)
                    .multiply(BigInteger.valueOf(silence)));
        }
        long lowest = directions.get(k - 1)[1];
        directions.forEach(d -> d[1] -= lowest);
    }

    /**
     * Moves the anchors out until every unit is silent at every other unit's points and at the origin.
     *
     * @param offsets the logarithms of a unit's points, less its anchor
     * @return the logarithms of all points, the origin last
     */
    List<List<BigInteger>> place(IntFunction<List<List<BigInteger>>> offsets) {
        for (; ; reach = reach.shiftLeft(1)) {
            List<List<BigInteger>> points = new ArrayList<>();
            for (int unit : Positions.upTo(bases.size())) {
                for (List<BigInteger> offset : offsets.apply(unit)) {
                    points.add(Lists.of(n, j -> anchor(unit, j).add(offset.get(j))));
                }
            }
            int own = points.size() / bases.size();
            points.add(Collections.nCopies(n, BigInteger.ZERO));
            if (IntStream.range(0, bases.size())
                    .allMatch(unit -> IntStream.range(0, points.size())
                            .allMatch(p -> p / own == unit || isSilent(unit, points.get(p))))) {
                return points;
            }
        }
    }

    private boolean isSilent(int unit, List<BigInteger> point) {
        BigInteger most = BigInteger.valueOf(silence);
        for (int j = 0; j < n; j++) {
            BigInteger offset = point.get(j).subtract(anchor(unit, j));
            most = most.add(offset.multiply(BigInteger.valueOf(base(unit, j) + (offset.signum() > 0 ? gap : 0))));
        }
        return most.compareTo(levels.get(unit)) <= 0;
    }

    /** A unit's points on the n axes through its anchor. */
    List<List<BigInteger>> axes(int unit) {
        return Lists.of(n, axis -> Lists.of(n, j -> j == axis ? stride(unit, j) : BigInteger.ZERO));
    }

    /** How far along an axis the unit's point lies. */
    BigInteger stride(int unit, int axis) {
        return levels.get(unit).shiftLeft(1).divide(BigInteger.valueOf(2 * base(unit, axis) + gap));
    }

    long base(int unit, int axis) {
        return bases.get(unit)[axis];
    }

    /** The unit's coefficient and exponents, where exponent j is its base plus {@code raise(j)}. */
    List<Rational> term(int unit, Rational sign, IntUnaryOperator raise) {
        List<BigInteger> exponents = Lists.of(n, j -> BigInteger.valueOf(base(unit, j) + raise.applyAsInt(j)));
        BigInteger scale = levels.get(unit).add(Wholes.dot(exponents, Lists.of(n, j -> anchor(unit, j))));
        return UnitConstruction.monomial(sign.shift(scale.negate()), Lists.map(exponents, Rational::of));
    }

    private BigInteger anchor(int unit, int axis) {
        return reach.multiply(BigInteger.valueOf(directions.get(unit)[axis]));
    }
}
