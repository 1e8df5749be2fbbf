package shatter.check.symmetry;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import shatter.check.linear.Wholes;
import shatter.model.PolynomialThreshold;
import shatter.space.Positions;

/** The chain, the canonical images and the coordinates, against listing everything. */
class WallGroupTest {
    private static Set<List<Integer>> orbit(int[] start, List<int[]> generators) {
        Set<List<Integer>> seen = new HashSet<>(Set.of(list(start)));
        for (Deque<List<Integer>> left = new ArrayDeque<>(seen); !left.isEmpty(); ) {
            List<Integer> vector = left.pop();
            for (int[] generator : generators) {
                List<Integer> image = Arrays.stream(generator)
                        .mapToObj(signed -> signed % 2 == 0 ? vector.get(signed / 2) : -vector.get(signed / 2))
                        .toList();
                if (seen.add(image)) {
                    left.push(image);
                }
            }
        }
        return seen;
    }

    private static List<Integer> list(int[] vector) {
        return Arrays.stream(vector).boxed().toList();
    }

    private static int[] array(List<Integer> vector) {
        return vector.stream().mapToInt(Integer::intValue).toArray();
    }

    @Test
    void randomGroupsHaveTheOrdersAndOrbitsThatListingGives() {
        Random random = new Random(1);
        for (int trial = 0; trial < 150; trial++) {
            int walls = 2 + trial % 5;
            boolean signed = walls < 6 && random.nextBoolean();
            List<int[]> generators = new ArrayList<>();
            for (int count = 1 + random.nextInt(3); count > 0; count--) {
                List<Integer> order = new ArrayList<>(Positions.upTo(walls));
                Collections.shuffle(order.subList(random.nextInt(2), walls), random);
                generators.add(order.stream()
                        .mapToInt(wall -> 2 * wall + (signed && random.nextInt(4) == 0 ? 1 : 0))
                        .toArray());
            }
            List<Integer> base = new ArrayList<>(Positions.upTo(walls));
            Collections.shuffle(base, random);
            WallGroup group = new WallGroup(
                    walls, base.stream().mapToInt(wall -> 2 * wall).toArray(), generators);
            int order =
                    orbit(IntStream.rangeClosed(1, walls).toArray(), generators).size();
            assertThat(group.order()).isEqualTo(order);
            for (int draw = 0; draw < 4; draw++) {
                int[] vector = random.ints(walls, -1, 1 + draw).toArray();
                Set<List<Integer>> orbit = orbit(vector, generators);
                int[] canonical = group.canonical(vector).vector();
                assertThat(orbit.contains(list(canonical))).isTrue();
                assertThat(orbit.stream().limit(40).map(image -> group.canonical(array(image))))
                        .allMatch(image -> Arrays.equals(image.vector(), canonical)
                                && image.elements().intValueExact() * orbit.size() == order);
            }
        }
    }

    /** With a base of two walls, most images tie on it and differ elsewhere. */
    @Test
    void tiesOnTheBaseAreBrokenByTheRest() {
        int[] turn = IntStream.range(0, 8).map(wall -> 2 * ((wall + 1) % 8)).toArray();
        int[] mirror = IntStream.range(0, 8).map(wall -> 2 * (7 - wall)).toArray();
        WallGroup group = new WallGroup(8, new int[] {0, 2}, List.of(turn, mirror));
        Set<List<Integer>> bracelets = new HashSet<>();
        for (int labels = 0; labels < 256; labels++) {
            int[] vector = OrbitCheckerTest.sides(labels, 8);
            WallGroup.Image image = group.canonical(vector);
            bracelets.add(list(image.vector()));
            assertThat(image.elements().intValueExact()
                            * orbit(vector, List.of(turn, mirror)).size())
                    .isEqualTo(16);
        }
        // The binary bracelets of eight beads.
        assertThat(bracelets).hasSize(30);
    }

    @Test
    void scoresHoldTheSidesAndMoveWithThem() {
        Arrangement arrangement = new Arrangement(
                OrbitCheckerTest.problem(
                        new PolynomialThreshold(1, true),
                        "1 1234567890123, 1234567890123 1, -1 -1234567890123, -1234567890123 -1, 0 0, 2 2, -2 -2"),
                List.of(0, 1, 5));
        List<int[]> generators = arrangement.permutations(
                OrbitCheckerTest.symmetry("0 1 5", "1 0 5 +++", "2 3 6 ---").generators());
        Scores scores = new Scores(arrangement);
        for (int labels = 0; labels < 128; labels++) {
            int[] sides = OrbitCheckerTest.sides(labels, 7);
            int[] own = scores.of(sides);
            assertThat(Chamber.of(own).sides(7)).isEqualTo(sides);
            for (int[] generator : generators) {
                assertThat(scores.of(Arrays.stream(generator)
                                .map(signed -> WallGroup.at(sides, signed))
                                .toArray()))
                        .isEqualTo(Arrays.stream(generator)
                                .map(signed -> WallGroup.at(own, signed))
                                .toArray());
            }
            for (int wall = 0; wall < 7; wall++) {
                assertThat(scores.across(own, wall, sides[wall]))
                        .isEqualTo(scores.of(OrbitCheckerTest.sides(labels ^ 1 << wall, 7)));
            }
        }
    }

    @Test
    void chambersDifferAtAnyWallAndSurviveTheirText() {
        int[] sides = new Random(2).ints(130, 0, 2).map(bit -> 1 - 2 * bit).toArray();
        Chamber chamber = Chamber.of(sides);
        assertThat(Chamber.parse(chamber.toString())).isEqualTo(chamber).hasSameHashCodeAs(chamber);
        assertThat(chamber.sides(130)).isEqualTo(sides);
        for (int wall = 0; wall < 130; wall++) {
            int[] across = sides.clone();
            across[wall] = -across[wall];
            assertThat(Chamber.of(across)).isNotEqualTo(chamber).isNotEqualByComparingTo(chamber);
        }
    }

    /** The basis is dependent modulo each prime that comes first to mind. */
    @Test
    void coordinatesAreFoundWhicheverPrimesDivideTheBasis() {
        BigInteger scale = Stream.iterate(
                        BigInteger.ONE.shiftLeft(25).nextProbablePrime(), BigInteger::nextProbablePrime)
                .limit(3)
                .reduce(BigInteger.valueOf(67_108_859L * 67_108_837), BigInteger::multiply);
        BigInteger one = BigInteger.ONE;
        BigInteger zero = BigInteger.ZERO;
        List<List<BigInteger>> vectors = List.of(List.of(one, zero), List.of(one, scale), List.of(zero, scale));
        assertThat(Arrangement.coordinates(List.of(0, 1), vectors))
                .containsExactly(List.of(one, zero), List.of(zero, one), List.of(one.negate(), one));

        // To its first four digits, this number is 1.
        BigInteger far = BigInteger.ONE.shiftLeft(25).nextProbablePrime().pow(4).add(one);
        assertThat(Arrangement.coordinates(List.of(0), List.of(List.of(one), List.of(far))))
                .containsExactly(List.of(one), List.of(far));
    }

    @Test
    void coordinatesAreThoseThatTheVectorsWereMadeFrom() {
        Random random = new Random(3);
        for (int trial = 0; trial < 100; trial++) {
            int rank = 1 + trial % 4;
            long[][] made = new long[rank + 3][];
            for (int i = 0; i < made.length; i++) {
                int unit = i;
                made[i] = i < rank
                        ? IntStream.range(0, rank)
                                .mapToLong(k -> k == unit ? 6 : 0)
                                .toArray()
                        : random.longs(rank, -9, 10).toArray();
            }
            made[rank][0] = 1;
            List<List<BigInteger>> components = new ArrayList<>();
            for (int j = 0; j < rank + 2; j++) {
                long[] mix = j == 1
                        ? new long[rank]
                        : random.longs(rank, -1000, 1000).toArray();
                components.add(Arrays.stream(made)
                        .map(vector -> BigInteger.valueOf(IntStream.range(0, rank)
                                .mapToLong(k -> mix[k] * vector[k])
                                .sum()))
                        .toList());
            }
            assertThat(Arrangement.coordinates(Positions.upTo(rank), Wholes.transposed(components)).stream()
                            .map(vector -> vector.stream()
                                    .mapToLong(BigInteger::longValueExact)
                                    .toArray())
                            .toArray(long[][]::new))
                    .isDeepEqualTo(made);
        }
    }
}
