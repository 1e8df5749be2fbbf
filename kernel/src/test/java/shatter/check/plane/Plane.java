package shatter.check.plane;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import shatter.Given;
import shatter.Lists;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.model.Polytope;
import shatter.proof.Extensions;
import shatter.proof.OrderType;

/** Order types and labelings of points with coordinates, by brute force. */
public final class Plane {
    public record Point(long x, long y) {}

    private Plane() {}

    /** A polytope, or one hidden layer with this gate. */
    public static Model model(String kind, int units) {
        if (kind.equals("polytope")) {
            return new Polytope(units);
        }
        List<String> names = Lists.of(units, unit -> "'h" + unit + "'");
        List<String> hidden = Lists.map(
                names, name -> "{'name':%s,'gate':'%s','from':['u1','u2'],'bias':true}".formatted(name, kind));
        String output = "{'name':'o','gate':'%s','from':%s,'bias':true}"
                .formatted(kind.equals("relu") ? "linear" : kind, names);
        return ModelForm.parse(
                Given.json("{'kind':'recurrent-net','inputs':['u1','u2'],'units':%s,'output':'o','repeat':2}"
                        .formatted(Lists.concat(hidden, List.of(output)))));
    }

    /** The levels from the triangle on, up to an empty one or that of so many points. */
    public static List<List<OrderType>> levels(Model model, int most, Function<List<OrderType>, Extensions> trees) {
        Levels levels = new Levels(model);
        GrowthRule rule = new GrowthRule(model);
        List<List<OrderType>> all = new ArrayList<>(List.of(levels.waiting()));
        while (!levels.waiting().isEmpty() && levels.points() < most) {
            levels.add(rule.check(trees.apply(levels.waiting()).line()));
            all.add(levels.waiting());
        }
        return all;
    }

    private static long turn(Point a, Point b, Point c) {
        return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    }

    /** With no three on a line, and no two that share a coordinate. */
    public static List<Point> general(Random random, int size) {
        List<Point> points = new ArrayList<>();
        while (points.size() < size) {
            Point next = new Point(random.nextInt(1000), random.nextInt(1000));
            if (points.stream()
                    .allMatch(a -> a.x != next.x
                            && a.y != next.y
                            && points.stream().allMatch(b -> a.equals(b) || turn(a, b, next) != 0))) {
                points.add(next);
            }
        }
        return points;
    }

    /** The corner, and then the others anticlockwise around it. */
    public static List<Point> around(Point corner, List<Point> points) {
        List<Point> sorted = new ArrayList<>(points);
        sorted.remove(corner);
        sorted.sort((a, b) -> Long.signum(turn(corner, b, a)));
        sorted.add(0, corner);
        return sorted;
    }

    public static int[][] left(List<Point> points) {
        int[][] left = new int[points.size()][points.size()];
        for (int i = 0; i < points.size(); i++) {
            for (int j = 0; j < points.size(); j++) {
                for (int k = 0; k < points.size(); k++) {
                    left[i][j] |= turn(points.get(i), points.get(j), points.get(k)) > 0 ? 1 << k : 0;
                }
            }
        }
        return left;
    }

    public static OrderType type(List<Point> points) {
        return OrderType.least(left(points));
    }

    /** Of points in the order given, as docs/certificates.md defines it. */
    public static OrderType code(List<Point> points) {
        StringBuilder bits = new StringBuilder("0".repeat(120));
        for (int k = 1; k < points.size(); k++) {
            for (int j = 1; j < k; j++) {
                for (int i = 1; i < j; i++) {
                    bits.append(turn(points.get(i), points.get(j), points.get(k)) > 0 ? 1 : 0);
                }
            }
        }
        int end = bits.length();
        return new OrderType(
                points.size(), Long.parseLong(bits, end - 120, end - 60, 2), Long.parseLong(bits, end - 60, end, 2));
    }

    /** By gates that are typed here, over each side of each line through two points, with any part of those two. */
    public static BitSet labelings(String kind, int units, List<Point> points) {
        int[][] left = left(points);
        BitSet one = new BitSet();
        for (int i = 0; i < points.size(); i++) {
            for (int j = 0; j < points.size(); j++) {
                if (i != j) {
                    int side = left[i][j];
                    IntStream.of(0, 1 << i, 1 << j, 1 << i | 1 << j).forEach(pair -> one.set(side | pair));
                }
            }
        }
        int lines = kind.equals("relu") ? 2 * units - 1 : units;
        BitSet all = one;
        BitSet any = one;
        for (int line = 1; line < lines; line++) {
            all = combine(all, one, (a, b) -> a & b);
            any = combine(any, one, (a, b) -> a | b);
        }
        BitSet given = (BitSet) all.clone();
        if (!kind.equals("polytope")) {
            given.or(any);
        }
        if (kind.equals("threshold") && units == 3) {
            given.or(combine(one, combine(one, one, (a, b) -> a | b), (a, b) -> a & b));
            given.or(combine(one, combine(one, one, (a, b) -> a & b), (a, b) -> a | b));
            one.stream().forEach(c -> given.or(combine(one, one, (a, b) -> (a & b) | (c & (a | b)))));
        }
        return given;
    }

    private static BitSet combine(BitSet these, BitSet those, IntBinaryOperator gate) {
        BitSet results = new BitSet();
        int[] seconds = those.stream().toArray();
        these.stream().forEach(a -> {
            for (int b : seconds) {
                results.set(gate.applyAsInt(a, b));
            }
        });
        return results;
    }
}
