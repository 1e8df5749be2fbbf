package shatter;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import shatter.json.Json;
import shatter.model.Model;
import shatter.model.ModelForm;
import shatter.model.PolynomialThreshold;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Rational;
import shatter.proof.Fit;
import shatter.proof.Refutation;
import shatter.space.Points;

/** Short ways to write what the tests of trusted code start from. No solver or construction is involved. */
public final class Given {
    public static final Model HALFSPACE = new PolynomialThreshold(1, true);

    private Given() {}

    /** Numbers with spaces between them. */
    public static List<Rational> numbers(String text) {
        return text.isEmpty()
                ? List.of()
                : Arrays.stream(text.split(" +")).map(Rational::parse).toList();
    }

    public static Witness witness(String numbers) {
        return new Witness(numbers(numbers));
    }

    public static Fit fit(String numbers) {
        return new Fit(witness(numbers));
    }

    public static Problem problem(Model model, String points) {
        return new Problem(model, points(points));
    }

    /** On the points 0, 1, 2 and so on. */
    public static Problem onLine(Model model, int points) {
        return new Problem(model, Points.of(points, 1, (i, j) -> Rational.of(i)));
    }

    /** JSON that is written with single quotes. */
    public static String json(String text) {
        return text.replace('\'', '"');
    }

    public static Model model(String text) {
        return ModelForm.read(Json.parse(json(text)));
    }

    /** For points 0, 1, 2 and so on. */
    public static Refutation multipliers(String numbers) {
        SortedMap<Integer, Rational> byPoint = new TreeMap<>();
        numbers(numbers).forEach(number -> byPoint.put(byPoint.size(), number));
        return new Refutation.Multipliers(byPoint);
    }

    public static Refutation obstacle(Integer... points) {
        return new Refutation.Obstacle(List.of(points));
    }

    /** One unit that divides its first input by its second. It has no parameters. */
    public static Model quotient() {
        return model("{'kind':'recurrent-net','inputs':['a','b'],'output':'q',"
                + "'units':[{'name':'q','gate':'quotient','from':['a','b']}]}");
    }

    public static void assertBadInput(String cause, ThrowingCallable call) {
        assertThatThrownBy(call).isInstanceOf(InputException.class).hasMessageContaining(cause);
    }

    public static void assertIllegal(String cause, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfAny(IllegalArgumentException.class, IllegalStateException.class)
                .hasMessageContaining(cause);
    }

    /** Points such as {@code "0,1 1/2,3"}. */
    public static Points points(String text) {
        return new Points(Arrays.stream(text.trim().split(" +"))
                .map(point ->
                        Arrays.stream(point.split(",")).map(Rational::parse).toList())
                .toList());
    }

    public static Points grid(int side) {
        return Points.of(side * side, 2, (i, j) -> Rational.of(j == 0 ? i / side : i % side));
    }

    public static Points randomPoints(Random random, int size, int dimension, int range) {
        return Points.of(size, dimension, (i, j) -> Rational.of(random.nextInt(2 * range + 1) - (long) range));
    }

    public static List<Rational> vector(int size, IntFunction<Rational> entry) {
        return IntStream.range(0, size).mapToObj(entry).toList();
    }

    public static Rational dot(List<Rational> left, List<Rational> right) {
        return vector(left.size(), i -> left.get(i).multiply(right.get(i))).stream()
                .reduce(Rational.ZERO, Rational::add);
    }
}
