package shatter.search;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import shatter.Lists;
import shatter.number.Rational;
import shatter.proof.Refutation;

/** States a refutation of some of the points as one of all of them. */
final class Renumbering {
    private Renumbering() {}

    /** The same reason in its simplest form, with point i called {@code positions.get(i)}. */
    static Refutation of(Refutation refutation, List<Integer> positions) {
        if (refutation instanceof Refutation.Multipliers multipliers) {
            BigInteger common = multipliers.byPoint().values().stream()
                    .map(Rational::numerator)
                    .reduce(BigInteger.ZERO, BigInteger::gcd);
            return new Refutation.Multipliers(moved(multipliers.byPoint(), positions, Rational.of(common)));
        }
        if (refutation instanceof Refutation.Hulls hulls) {
            return new Refutation.Hulls(moved(hulls.byPoint(), positions, Rational.ONE));
        }
        if (refutation instanceof Refutation.Trees trees) {
            return new Refutation.Trees(
                    Lists.map(trees.byCase(), tree -> tree.renumbered(positions::get, trees.forms())), trees.forms());
        }
        List<Integer> points =
                refutation.points().stream().map(positions::get).sorted().toList();
        return refutation instanceof Refutation.Support
                ? new Refutation.Support(points)
                : new Refutation.Obstacle(points);
    }

    private static SortedMap<Integer, Rational> moved(
            Map<Integer, Rational> byPoint, List<Integer> positions, Rational divisor) {
        SortedMap<Integer, Rational> moved = new TreeMap<>();
        byPoint.forEach((point, value) -> moved.put(positions.get(point), value.divide(divisor)));
        return moved;
    }
}
