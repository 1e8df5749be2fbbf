package shatter.check.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static shatter.check.plane.Plane.around;
import static shatter.check.plane.Plane.code;
import static shatter.check.plane.Plane.general;
import static shatter.check.plane.Plane.labelings;
import static shatter.check.plane.Plane.left;
import static shatter.check.plane.Plane.levels;
import static shatter.check.plane.Plane.model;
import static shatter.check.plane.Plane.type;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.Lists;
import shatter.check.plane.Plane.Point;
import shatter.model.HalfPlaneNets;
import shatter.model.Polytope;
import shatter.proof.Extensions;
import shatter.proof.OrderType;

/** The rule for order types, against published counts and against brute force on points with coordinates. */
class GrowthRuleTest {
    private static String uncut(NewCorner corner, int depth) {
        StringBuilder tree = new StringBuilder().append(Extensions.OPEN);
        for (int point = 0; point < corner.points(); point++) {
            if ((corner.next(depth) >> point & 1) != 0) {
                corner.choose(depth, point);
                tree.append(uncut(corner, depth + 1));
            }
        }
        return tree.toString();
    }

    /** The counts are those of OEIS A006247. */
    @Test
    void withNoCutsTheLevelsAreAllOrderTypes() {
        NewCorner corner = new NewCorner();
        Function<OrderType, String> tree = parent -> {
            corner.start(parent);
            return uncut(corner, 0);
        };

        assertThat(levels(
                        new Polytope(1),
                        8,
                        parents -> new Extensions(
                                parents, parents.stream().map(tree).toList())))
                .extracting(List::size)
                .containsExactly(1, 2, 3, 16, 135, 3315);
    }

    /** Once the whole order is known the answer is exact, and before that it errs towards a net. */
    @ParameterizedTest
    @CsvSource({
        "threshold, 1, 5",
        "threshold, 2, 8",
        "threshold, 3, 11",
        "relu, 2, 10",
        "polytope, 3, 9",
        "polytope, 4, 12"
    })
    void theFinderAgreesWithBruteForceWhetherOrNotItListsTheNets(String kind, int units, int size) {
        NewCorner corner = new NewCorner();
        NetFinder finder = new NetFinder(HalfPlaneNets.of(model(kind, units)).orElseThrow(), corner);
        Random random = new Random(size);
        int impossible = 0;
        for (int trial = 0; trial < 4; trial++) {
            List<Point> all = new ArrayList<>(general(random, size));
            Point q = all.remove(all.indexOf(Collections.max(all, Comparator.comparingLong(Point::x))));
            List<Point> old = around(Collections.min(all, Comparator.comparingLong(Point::y)), all);
            List<Point> points = new ArrayList<>(old);
            points.add(q);
            BitSet given = labelings(kind, units, points);
            List<Point> order = around(q, points);
            finder.start(code(old));
            for (int depth = 0; depth < old.size(); depth++) {
                int next = old.indexOf(order.get(depth + 1));
                assertThat(corner.next(depth) >> next & 1).isOne();
                corner.choose(depth, next);
            }
            List<Integer> wrong = new ArrayList<>();
            for (int labels = 0; labels < 1 << size; labels++) {
                if (random.nextInt(3) == 0) {
                    finder.list(labels);
                }
                boolean early = finder.mayGive(labels, random.nextInt(size));
                if (finder.mayGive(labels, old.size()) != given.get(labels) || (given.get(labels) && !early)) {
                    wrong.add(labels);
                }
            }
            assertThat(wrong).as("%s", points).isEmpty();
            impossible += (1 << size) - given.cardinality();
        }
        assertThat(impossible).isPositive();
    }

    /** Small weights on a grid put many points exactly on a unit's line, or give them an output of exactly zero. */
    @ParameterizedTest
    @CsvSource({"threshold, 2", "threshold, 3", "relu, 1", "relu, 2"})
    void theGatesEncloseTheNets(String kind, int units) {
        Random random = new Random(units);
        List<Point> points = List.of(
                new Point(0, 0),
                new Point(1, 0),
                new Point(0, 1),
                new Point(1, 1),
                new Point(-1, 2),
                new Point(2, 3),
                new Point(-2, -1),
                new Point(3, -1),
                new Point(-1, -3),
                new Point(-3, 2));
        BitSet outside = new BitSet();
        for (int trial = 0; trial < 20_000; trial++) {
            long[] w = random.longs(4L * units + 1, -3, 4).toArray();
            int labels = 0;
            for (int i = 0; i < points.size(); i++) {
                long output = w[4 * units];
                for (int j = 0; j < 4 * units; j += 4) {
                    long sum = Math.max(
                            0,
                            w[j] * points.get(i).x() + w[j + 1] * points.get(i).y() + w[j + 2]);
                    output += w[j + 3] * (kind.equals("relu") ? sum : Long.signum(sum));
                }
                labels |= output > 0 ? 1 << i : 0;
            }
            outside.set(labels);
        }
        outside.andNot(labelings(kind, units, points));

        assertThat(outside.isEmpty()).isTrue();
    }

    @Test
    void aTypeIsTheSameForAnyNumberingAndForTheMirrorImage() {
        Random random = new Random(1);
        for (int trial = 0; trial < 45; trial++) {
            List<Point> points = general(random, 3 + trial % 9);
            List<Point> image = new ArrayList<>(points.stream()
                    .map(point -> new Point(-point.x(), point.y()))
                    .toList());
            Collections.shuffle(image, random);
            OrderType type = type(points);
            List<Point> numbered = around(Collections.min(points, Comparator.comparingLong(Point::y)), points);

            assertThat(type(image)).isEqualTo(type).isLessThanOrEqualTo(code(numbered));
            assertThat(code(numbered).left()).isDeepEqualTo(left(numbered));
            assertThat(OrderType.least(type.left())).isEqualTo(type);
            assertThat(OrderType.parse(points.size(), type.toString())).isEqualTo(type);
        }
    }

    @Test
    void levelsTakeTheClaimsOfTheirClassOnEachParentInTurn() {
        NewCorner corner = new NewCorner();
        Function<List<OrderType>, CheckedGrowth> grown =
                parents -> new GrowthRule(new Polytope(1)).check(new Extensions(parents, Lists.map(parents, parent -> {
                    corner.start(parent);
                    return uncut(corner, 0);
                })));
        CheckedGrowth first = grown.apply(List.of(OrderType.TRIANGLE));
        assertThatThrownBy(() -> new Levels(new Polytope(2)).add(first)).hasMessageContaining("another class");

        Levels levels = new Levels(new Polytope(1));
        List<OrderType> four = levels.add(first);
        assertThat(four).hasSize(2).isSorted().isEqualTo(levels.waiting());
        assertThatThrownBy(() -> levels.add(grown.apply(four.subList(1, 2)))).hasMessageContaining("lacks the tree");
        List<OrderType> some = levels.add(grown.apply(four.subList(0, 1)));
        assertThat(levels.size()).isEqualTo(2);
        assertThatThrownBy(levels::ceiling).hasMessageContaining("lacks the tree of its order type " + four.get(1));
        List<OrderType> rest = levels.add(grown.apply(four.subList(1, 2)));
        assertThat(levels.waiting()).containsExactlyInAnyOrderElementsOf(Lists.concat(some, rest));
        assertThat(levels.sizes()).containsExactly(1, 2, 3);
    }
}
