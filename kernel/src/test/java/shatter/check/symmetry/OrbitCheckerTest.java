package shatter.check.symmetry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shatter.InputException;
import shatter.certificate.Certificate;
import shatter.check.FalseClaim;
import shatter.check.Outcome;
import shatter.model.Ball;
import shatter.model.Box;
import shatter.model.Model;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.number.Rational;
import shatter.proof.Orbits;
import shatter.proof.Symmetry;
import shatter.space.Labeling;
import shatter.space.Points;
import shatter.space.Positions;
import shatter.verify.Counts;

/** Proofs written by hand, true and forged. No solver is involved. */
class OrbitCheckerTest {
    private static final Model HALFSPACE = new PolynomialThreshold(1, true);
    private static final Model THROUGH_ORIGIN = new PolynomialThreshold(1, false);
    private static final Problem SQUARE = problem(HALFSPACE, "0 0, 0 1, 1 0, 1 1");
    private static final String XOR = "0:1 1:-1 2:-1 3:1";

    private final OrbitChecker square = new OrbitChecker(SQUARE, symmetry("0 1 2", "0 2 1 +++", "1 0 3 +++"));

    static Problem problem(Model model, String points) {
        return new Problem(
                model,
                new Points(Arrays.stream(points.split(", "))
                        .map(point -> Arrays.stream(point.split(" ", -1))
                                .map(Rational::parse)
                                .toList())
                        .toList()));
    }

    private static List<Integer> positions(String text) {
        return Arrays.stream(text.split(" ", -1)).map(Integer::valueOf).toList();
    }

    static Symmetry symmetry(String basis, String... generators) {
        return new Symmetry(
                positions(basis),
                Arrays.stream(generators)
                        .map(text -> new Symmetry.Generator(
                                positions(text.substring(0, text.lastIndexOf(' '))),
                                text.substring(text.lastIndexOf(' ') + 1)))
                        .toList());
    }

    /** @param orbits each as its labeling, its values and its size */
    private static Orbits entry(String orbits, String... dependencies) {
        List<Orbits.Representative> listed = new ArrayList<>();
        for (String orbit : orbits.isEmpty() ? new String[0] : orbits.split(", ")) {
            List<String> words = List.of(orbit.split(" ", -1));
            listed.add(new Orbits.Representative(
                    new Labeling(words.get(0)),
                    words.subList(1, words.size() - 1).stream()
                            .map(BigInteger::new)
                            .toList(),
                    new BigInteger(words.get(words.size() - 1))));
        }
        List<SortedMap<Integer, BigInteger>> sums = new ArrayList<>();
        for (String dependency : dependencies) {
            SortedMap<Integer, BigInteger> sum = new TreeMap<>();
            for (String term : dependency.split(" ", -1)) {
                sum.put(Integer.valueOf(term.split(":", -1)[0]), new BigInteger(term.split(":", -1)[1]));
            }
            sums.add(sum);
        }
        return new Orbits(listed, sums);
    }

    private static OrbitClosure count(OrbitChecker checker, Orbits... entries) {
        OrbitClosure closure = new OrbitClosure(checker);
        Arrays.stream(entries).forEach(entry -> closure.add(checker.check(Orbits.read(entry.line()))));
        return closure;
    }

    @Test
    void theExampleInTheDocsProvesFourteen() throws IOException {
        List<String> lines = Files.readString(Path.of("../docs/certificates.md"))
                .replaceFirst("(?s).*## Orbits.*?```json\n(.*?)```.*", "$1")
                .lines()
                .toList();
        OrbitChecker checker = new OrbitChecker(Certificate.readHeader(lines.get(0)), Symmetry.read(lines.get(1)));
        OrbitClosure count = count(checker, Orbits.read(lines.get(2)), Orbits.read(lines.get(3)));
        assertThat(count.isComplete()).isTrue();
        assertThat(checker.order()).isEqualTo(16);
        assertThat(count.orbits()).isEqualTo(3);
        assertThat(Counts.of(count).realized()).isEqualTo(14);
        assertThat(Counts.of(count).impossible()).isEqualTo(2);
    }

    @Test
    void aListThatLacksAnOrbitOrADependencyProvesNothingImpossible() {
        for (OrbitClosure count : List.of(
                count(square),
                count(square, entry("", XOR)),
                count(square, entry("1111 1 1 1 2, 1110 3 1 1 8", XOR)),
                count(square, entry("1110 3 1 1 8, 1100 1 1 -1 4", XOR)),
                count(square, entry("1111 1 1 1 2, 1100 1 1 -1 4", XOR)),
                count(square, entry("1111 1 1 1 2, 1110 3 1 1 8, 1100 1 1 -1 4")),
                count(square, entry("1111 1 1 1 2, 1100 1 1 -1 4", XOR), entry("1110 3 1 1 8")))) {
            assertThat(count.isComplete()).isFalse();
            assertThat(Counts.of(count)).isEqualTo(Counts.of(Outcome.REALIZED, count.realized()));
        }
    }

    @Test
    void theOpenOrbitIsNamed() {
        OrbitClosure closure = new OrbitClosure(square);
        assertThat(closure.add(square.check(entry("1111 1 1 1 2, 1110 3 1 1 8, 1100 1 1 -1 4"))))
                .containsExactlyElementsOf(closure.open())
                .singleElement()
                .satisfies(orbit -> assertThat(closure.labeling(orbit).text()).isIn("0110", "1001"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1110 3 1 1 4               | has 8 labelings, not 4",
                "1110 3 1 1 16              | has 8 labelings, not 16",
                "0110 -1 1 1 2              | point 3 is positive",
                "1111 3 1 1 8               | point 3 is negative",
                "0111 1 1 1 2               | point 0 is positive",
                "1110 2 1 1 8               | point 3 is zero",
                "1111 2 1 1 2               | point 3 is zero",
                "1110 3 1 1 8, 0001 -3 -1 -1 8 | listed twice",
                "1110 3 1 1 8, 1011 1 -1 3 8   | listed twice"
            })
    void aForgedOrbitIsRefused(String orbits, String why) {
        assertThatThrownBy(() -> count(square, entry(orbits, XOR)))
                .isInstanceOf(FalseClaim.class)
                .hasMessageContaining(why);
    }

    @Test
    void anOrbitCannotComeAgainInALaterEntry() {
        assertThatThrownBy(() -> count(square, entry("1111 1 1 1 2"), entry("0000 -1 -1 -1 2")))
                .hasMessageContaining("listed twice");
    }

    @ParameterizedTest
    @ValueSource(strings = {"111 1 1 1 2", "11111 1 1 1 2", "1111 1 1 2", "1111 1 1 1 1 2"})
    void aRepresentativeOfTheWrongShapeIsMalformed(String orbit) {
        assertThatThrownBy(() -> count(square, entry(orbit))).isInstanceOf(InputException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "0:1 1:-1 2:-1, not sum to zero",
        "0:1 1:-1 2:1 3:-1, not sum to zero",
        "0:0 1:0, of zero",
        "0:1 4:1, no point 4"
    })
    void aForgedDependencyIsRefused(String dependency, String why) {
        assertThatThrownBy(() -> count(square, entry("", dependency)))
                .isInstanceOf(FalseClaim.class)
                .hasMessageContaining(why);
    }

    /** Crossing their wall changes both labels, so "they differ" rules nothing out. */
    @Test
    void aDependencyMayNotHaveTwoPointsOfOneWall() {
        OrbitChecker checker = new OrbitChecker(problem(HALFSPACE, "0, 0, 1, 2, 2"), symmetry("0 2"));
        for (String dependency : List.of("0:2 1:-1 2:-2 3:1", "0:1 2:-2 3:2 4:-1")) {
            assertThatThrownBy(() -> count(checker, entry("", dependency)))
                    .hasMessageContaining("multiples of one another");
        }
    }

    @Test
    void longNumbersSurviveTheirLine() {
        Orbits entry = entry("1 9223372036854775807 9223372036854775808 2", "0:-9223372036854775809");
        assertThat(Orbits.read(entry.line())).isEqualTo(entry);
    }

    @Test
    void aDependencyBarsJustTheOneWallThatDisagrees() {
        Arrangement line = new OrbitChecker(problem(HALFSPACE, "0, 1, 2, 3, 4"), symmetry("0 1")).arrangement();
        for (String dependency :
                List.of("0:1 1:-2 2:1", "0:-1 1:2 2:-1", "0:1 1:-1 3:-1 4:1", "0:1 1:-4 2:6 3:-4 4:1")) {
            SortedMap<Integer, BigInteger> sum =
                    entry("", dependency).dependencies().get(0);
            Barriers barriers = new Barriers(line);
            barriers.add(sum);
            for (int labels = 0; labels < 32; labels++) {
                int[] sides = sides(labels, 5);
                boolean[] barred = barriers.around(sides);
                for (int wall = 0; wall < 5; wall++) {
                    int[] across = sides(labels ^ 1 << wall, 5);
                    boolean matches = sum.keySet().stream()
                                    .map(i -> across[i] * sum.get(i).signum())
                                    .distinct()
                                    .count()
                            == 1;
                    assertThat(barred[wall]).isEqualTo(matches && sum.containsKey(wall));
                }
            }
        }
    }

    static int[] sides(int labels, int size) {
        return IntStream.range(0, size).map(i -> 1 - 2 * (labels >> i & 1)).toArray();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0 0, 0 1, 1 0, 1 1 | 0 1 2   | 1 0 2 +++    | takes point 3 to no point",
                "0 0, 0 1, 1 0, 1 1 | 0 1 2   | 0 1 2 ++-    | takes point 3 to no point",
                "0 0, 0 1, 1 0, 1 1 | 0 1 2   | 0 0 0 +++    | where it takes another",
                "0 0, 0 1, 1 0      | 0 1 2   | 0 1 1 ++-    | where it takes another",
                "0 0, 0 1, 1 0, 1 1 | 0 1 2   | 0 1 4 +++    | no point 4",
                "0 0, 0 1, 1 0, 1 2 | 0 1 2   | 0 2 1 +++    | to no point",
                "0 0, 0 1, 1 0, 1 1.0000000000000000000000001 | 0 1 2 | 0 2 1 +++ | to no point",
                "0 0, 0 1, 1 0, 1 1 | 0 1     | 0 1 ++       | does not span",
                "0 0, 0 1, 1 0, 1 1 | 0 1 4   | 0 1 2 +++    | no point 4",
                "0 0, 0 1, 1 0, 1 1 | 0 1 2 3 | 0 1 2 3 ++++ | dependent",
                "0 0, 0 1, 1 0, 1 1 | 0 1 2 2 | 0 1 2 2 ++++ | dependent"
            })
    void aForgedSymmetryIsRefused(String points, String basis, String generator, String why) {
        assertThatThrownBy(() -> new OrbitChecker(problem(HALFSPACE, points), symmetry(basis, generator)))
                .isInstanceOf(FalseClaim.class)
                .hasMessageContaining(why);
    }

    @Test
    void onlySumsOfNonzeroFeaturesHaveOrbits() {
        assertThatThrownBy(() -> new OrbitChecker(problem(new Box(), "0, 1"), symmetry("0 1")))
                .hasMessageContaining("prove nothing");
        assertThatThrownBy(() -> new OrbitChecker(problem(THROUGH_ORIGIN, "1, 0"), symmetry("0")))
                .hasMessageContaining("point 1 is zero");
    }

    @Test
    void theLimitsAreStated() {
        Problem many = new Problem(HALFSPACE, Points.of(2001, 1, (i, j) -> Rational.of(i)));
        for (ThrowingCallable tooLarge : List.<ThrowingCallable>of(
                () -> new OrbitChecker(many, symmetry("0 1")),
                () -> new OrbitChecker(SQUARE, new Symmetry(List.of(), List.of())),
                () -> new OrbitChecker(SQUARE, new Symmetry(Positions.upTo(65), List.of())))) {
            assertThatThrownBy(tooLarge).isInstanceOf(InputException.class).hasMessageContaining("1 to 64");
        }
    }

    @Test
    void orbitsCountOnlyUnderThePremisesThatTheyWereCheckedUnder() {
        CheckedOrbits checked = square.check(entry("1111 1 1 1 2"));
        for (OrbitChecker other : List.of(
                new OrbitChecker(SQUARE, symmetry("0 1 2")),
                new OrbitChecker(
                        problem(HALFSPACE, "0 0, 0 2, 1 0, 1 2"), symmetry("0 1 2", "0 2 1 +++", "1 0 3 +++")))) {
            assertThatThrownBy(() -> new OrbitClosure(other).add(checked)).isInstanceOf(IllegalStateException.class);
        }
    }

    /** The first and third points always differ, and the longest on each line is the one that a generator must match. */
    @Test
    void multiplesOfOnePointShareAWall() {
        Problem problem = problem(THROUGH_ORIGIN, "1 0, 0 2, -2 0, 1/2 0");
        OrbitChecker checker = new OrbitChecker(problem, symmetry("1 2", "2 1 +-"));
        OrbitClosure count = count(checker, entry("1101 1 -1 4"));
        assertThat(count.isComplete()).isTrue();
        assertThat(count.realized()).isEqualTo(4);
        assertThatThrownBy(() -> count(checker, entry("1111 1 1 4"))).hasMessageContaining("point 0 is negative");
        assertThatThrownBy(() -> new OrbitChecker(problem, symmetry("0 1", "1 0 ++")))
                .hasMessageContaining("to no point");
    }

    /** On three points of a line, balls are intervals: all labelings but 101. */
    @Test
    void aBallMustMeetItsDemand() {
        OrbitChecker checker = new OrbitChecker(problem(new Ball(), "-1, 0, 1"), symmetry("0 1 2", "2 1 0 +++"));
        OrbitClosure closure = new OrbitClosure(checker);
        closure.add(
                checker.check(entry("111 1 2 1 1, 000 -2 -1 -2 1, 010 -1 1 -1 1, 110 1 1 -1 2", "0:1 1:-2 2:1 3:2")));
        assertThat(closure.open())
                .singleElement()
                .satisfies(orbit -> assertThat(closure.labeling(orbit).text()).isIn("100", "001"));
        closure.add(checker.check(entry("100 1 -1 -9 2", "0:1 1:-2 2:1 3:2")));
        assertThat(closure.isComplete()).isTrue();
        assertThat(closure.realized()).isEqualTo(7);
        assertThatThrownBy(() -> checker.check(entry("101 1 -1 1 1"))).hasMessageContaining("no ball");
        assertThatThrownBy(() -> checker.check(entry("111 1 1 1 1"))).hasMessageContaining("no ball");
    }

    /** In longs, each of these sums would wrap to the other sign, or to zero. */
    @Test
    void longNumbersKeepTheirSigns() {
        for (int bits = 0; bits < 70; bits++) {
            for (int more : List.of(0, 1, 30, 64)) {
                BigInteger far = BigInteger.ONE.shiftLeft(bits);
                Arrangement arrangement = new OrbitChecker(
                                problem(THROUGH_ORIGIN, "1 0, 0 1, " + far + " " + far), symmetry("0 1"))
                        .arrangement();
                BigInteger value = BigInteger.ONE.shiftLeft(more);
                assertThat(arrangement.sides(List.of(value, value))).containsExactly(1, 1, 1);
                assertThat(arrangement.sides(List.of(value, value.negate()))).containsExactly(1, -1, 0);
                assertThat(arrangement.sides(List.of(BigInteger.ZERO, value.negate())))
                        .containsExactly(0, -1, -1);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'orbits':[{'labeling':'1','values':['1/2'],'size':1}],'dependencies':[]}",
                "{'orbits':[{'labeling':'1','values':['1*2^200000'],'size':1}],'dependencies':[]}",
                "{'orbits':[],'dependencies':[{'points':[0,0],'times':['1','1']}]}",
                "{'orbits':[],'dependencies':[{'points':[0,1],'times':['1']}]}",
                "{'symmetry':{'basis':[0],'generators':[{'to':[0],'signs':'x'}]}}",
                "{'symmetry':{'basis':[0],'generators':[{'to':[0],'signs':'++'}]}}",
                "{'symmetry':{'basis':[0],'generators':[{'to':[0,1],'signs':'++'}]}}"
            })
    void aMalformedEntryIsBadInput(String text) {
        String line = text.replace('\'', '"');
        assertThatThrownBy(() -> assertThat(line.contains("symmetry") ? Symmetry.read(line) : Orbits.read(line))
                        .isNotNull())
                .isInstanceOf(InputException.class);
    }
}
