package shatter.search.plane;

import static org.assertj.core.api.Assertions.assertThat;
import static shatter.check.plane.Plane.general;
import static shatter.check.plane.Plane.labelings;
import static shatter.check.plane.Plane.levels;
import static shatter.check.plane.Plane.model;
import static shatter.check.plane.Plane.type;

import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shatter.check.plane.Plane.Point;
import shatter.model.HalfPlaneNets;
import shatter.model.Model;
import shatter.model.Polytope;
import shatter.proof.OrderType;

/** The proposer of trees, against brute force on points with coordinates. */
class OrderTypesTest {
    private static List<List<OrderType>> survivors(Model model, int most) {
        HalfPlaneNets nets = HalfPlaneNets.of(model).orElseThrow();
        return levels(
                model, most, parents -> new TreeWriter(nets, parents.get(0).points()).write(parents));
    }

    /** A point inside the hull of the others cannot be the only zero, so just the convex polygon survives. */
    @ParameterizedTest
    @CsvSource({"1", "2", "3", "4"})
    void polygonsEndAtTwiceTheirFacesAndOne(int faces) {
        List<List<OrderType>> levels = survivors(new Polytope(faces), 12);

        assertThat(levels.get(levels.size() - 1)).isEmpty();
        assertThat(levels.subList(0, levels.size() - 1))
                .containsExactlyElementsOf(IntStream.rangeClosed(3, 2 * faces + 1)
                        .mapToObj(n -> List.of(type(IntStream.range(0, n)
                                .mapToObj(i -> new Point(i, (long) i * i))
                                .toList())))
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"threshold, 2, 5, 5", "threshold, 2, 6, 6", "relu, 2, 6, 6", "relu, 2, 7, 7", "polytope, 3, 5, 5"})
    void aRandomSetHasASurvivingTypeExactlyIfTheGatesShatterIt(String kind, int units, int size, long seed) {
        List<OrderType> level = survivors(model(kind, units), size).get(size - 3);
        Random random = new Random(seed);
        Set<Boolean> seen = new HashSet<>();
        for (int trial = 0; trial < 60; trial++) {
            List<Point> points = general(random, size);
            boolean shattered = labelings(kind, units, points).cardinality() == 1 << size;
            seen.add(shattered);

            assertThat(level.contains(type(points))).as("%s", points).isEqualTo(shattered);
        }
        assertThat(seen)
                .as("whether all five-point sets are shattered")
                .hasSize(kind.equals("threshold") && size == 5 ? 1 : 2);
    }
}
