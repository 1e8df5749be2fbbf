package shatter.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import shatter.number.Rational;
import shatter.space.DoubleRow;
import shatter.space.Points;

class RadiiTest {
    private static Arguments writer(String name, int twos, DoubleFunction<String> text) {
        return Arguments.of(name, twos, text);
    }

    private static String digits(double value, int digits) {
        return new BigDecimal(value).round(new MathContext(digits)).toString();
    }

    private static String places(double value, int places) {
        return new BigDecimal(value).setScale(places, RoundingMode.HALF_EVEN).toString();
    }

    private static float bits(double value, int bits) {
        return Float.intBitsToFloat(Float.floatToIntBits((float) value) & (-1 << (24 - bits)));
    }

    /** With the exponent of the radius for a largest entry in [4, 8), or 0 for exact. */
    static Stream<Arguments> writers() {
        return Stream.of(
                writer("float32", -21, x -> NumberOutput.toString((float) x, true)),
                writer("float32 as a double", -21, x -> NumberOutput.toString((double) (float) x, true)),
                writer("float32 by %.9g", -21, x -> digits((float) x, 9)),
                writer("float32 by %.8f", -21, x -> places((float) x, 8)),
                writer("float32 by R", -21, x -> digits((float) x, 15)),
                writer("float16 with five digits", -8, x -> digits(bits(x, 11), 5)),
                writer("float16 as a float32", -8, x -> NumberOutput.toString(bits(x, 11), true)),
                writer("bfloat16 as a float32", -5, x -> NumberOutput.toString(bits(x, 8), true)),
                writer("bfloat16 as a double", -5, x -> NumberOutput.toString((double) bits(x, 8), true)),
                writer("double", -34, x -> NumberOutput.toString(x, true)),
                writer("double by R", -34, x -> digits(x, 15)),
                writer("whole", 0, x -> places(1e17 * x, 0)),
                writer("halves", 0, x -> "" + Math.rint(30 * x) / 2),
                writer("pixels over 256", 0, x -> "" + Math.rint(32 * x) / 256),
                writer("16-bit sound", 0, x -> "" + Math.rint(4000 * x) / 32768),
                writer("one place", 0, x -> places(x, 1)),
                writer("three places", 0, x -> places(x, 3)),
                writer("four digits", 0, x -> digits(x, 4)),
                writer("six places", 0, x -> places(x, 6)),
                writer("seven places", 0, x -> places(x, 7)),
                writer("ten places", 0, x -> places(x, 10)),
                writer("money", 0, x -> places(2e4 * x, 2)),
                writer("latitudes", 0, x -> places(40 + x, 6)),
                writer("more digits than a double", 0, x -> digits(x, 25)));
    }

    private static Points table(int rows, int columns, DoubleFunction<String> text) {
        Random random = new Random(rows);
        return Points.of(
                rows,
                columns,
                (i, j) -> Rational.from(
                        new BigDecimal(text.apply(i == 0 ? -5 - random.nextDouble() : random.nextGaussian()))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("writers")
    void tellsHowAColumnWasWritten(String name, int twos, DoubleFunction<String> text) {
        for (int[] shape : new int[][] {{60, 2}, {8, 60}}) {
            assertThat(Radii.of(table(shape[0], shape[1], text)).byColumn())
                    .containsOnly(twos == 0 ? Rational.ZERO : Rational.powerOfTwo(twos));
        }
    }

    private static Points column(String cells) {
        return new Points(Arrays.stream(cells.split(" "))
                .map(cell -> List.of(Rational.parse(cell)))
                .toList());
    }

    @ParameterizedTest
    @CsvSource({
        "0.1 0.2 0.30000000000000004, , 1*2^-38",
        "0.1 1/3 0.30000000000000004, , 0",
        "1 1.0000001 2, , 0",
        "0.33333334 0.14285715 1, , 1*2^-23",
        "5.1 4.9 0.2, FLOAT32, 0",
        "5.1 4.9 0.2, FLOAT16, 0",
        "0.1 0.3333, , 0",
        "0.1 0.3333, FLOAT16, 1*2^-12",
        "16777215 3, FLOAT32, 0",
        "123456790 3, FLOAT32, 8",
        "123456790 3, , 0",
        "1700000000.123456 1700000000.124456, , 1*2^-16",
        "1700000000.123456 1731536000.124456, , 1*2^-11",
        "0.3333 0.667 1.112 0.7124 900, FLOAT16, 1*2^-8",
        "0.33333334 0.6666667 1.1111112 900, FLOAT32, 1*2^-14"
    })
    void smallTablesGoByTheirFormatAndTheirRange(String cells, FloatFormat declared, String radius) {
        assertThat(Radii.of(column(cells), Collections.singletonList(declared)).byColumn())
                .containsExactly(Rational.parse(radius));
    }

    @Test
    void typedColumnsStayExactBesideRoundedOnes() {
        Points floats = table(40, 1, x -> NumberOutput.toString((float) x, true));
        Points typed = table(40, 1, x -> places(x, 2));
        Points mixed = Points.of(
                40,
                3,
                (i, j) -> j == 0 ? floats.get(i).get(0) : j == 1 ? typed.get(i).get(0) : Rational.of(i % 2));
        assertThat(Radii.of(mixed).byColumn()).containsExactly(Rational.powerOfTwo(-21), Rational.ZERO, Rational.ZERO);
    }

    @Test
    void shortFractionsAreTheStoredValues() {
        List<FloatFormat> half = List.of(FloatFormat.FLOAT16);
        assertThat(Radii.withShortFractions(column("0 -0.007812 0.01563"), half))
                .isEqualTo(column("0 -1/128 1/64"));
        assertThat(Radii.withShortFractions(column("0.1 0.01563"), half)).isEqualTo(column("0.1 0.01563"));
        // The parts of a folder may differ in width.
        assertThat(Radii.withShortFractions(column("0.50001 1"), half)).isEqualTo(column("0.50001 1"));
    }

    @Test
    void rowsThatAreHeldAsDoublesAreReadAlike() {
        // The shortest decimal of 2^-25 lies below it, and that of the double 2^-24 is not exactly 2^-24.
        Points doubles =
                new Points(List.of(new DoubleRow(new double[] {0x1p-25}), new DoubleRow(new double[] {-1e-9 / 3})));
        assertThat(Radii.of(doubles))
                .isEqualTo(Radii.of(Points.of(2, 1, (i, j) -> doubles.get(i).get(j))));
        Points halves = new Points(List.of(new DoubleRow(new double[] {6e-8}), new DoubleRow(new double[] {0})));
        assertThat(Radii.withShortFractions(halves, List.of(FloatFormat.FLOAT16))
                        .get(0))
                .containsExactly(Rational.powerOfTwo(-24));
    }
}
