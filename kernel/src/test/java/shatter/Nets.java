package shatter;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import shatter.model.Gate;
import shatter.model.RecurrentNet;
import shatter.number.Algebra;
import shatter.number.Rational;

/** Small nets for tests, from a line of text or at random. */
public final class Nets {
    private Nets() {}

    /**
     * Units such as {@code "h relu x y +; o linear h + *"}, where + is a bias and * a free initial state. The inputs are
     * the first of x, y and z, and the output is the last unit.
     */
    public static RecurrentNet net(int inputs, int repeat, boolean cut, String units) {
        List<RecurrentNet.Unit> parsed = new ArrayList<>();
        for (String unit : units.split("; ", -1)) {
            List<String> words = List.of(unit.split(" ", -1));
            parsed.add(new RecurrentNet.Unit(
                    words.get(0),
                    words.get(1).equals("quotient") ? Gate.Simple.QUOTIENT : Gate.activation(words.get(1)),
                    words.stream().skip(2).filter(word -> word.matches("\\w+")).toList(),
                    words.contains("+"),
                    words.contains("*")));
        }
        return new RecurrentNet(
                List.of("x", "y", "z").subList(0, inputs),
                parsed,
                parsed.get(parsed.size() - 1).name(),
                cut,
                repeat);
    }

    /** On two inputs. Unless it is recurrent, each unit reads only earlier ones, and all have time to settle. */
    public static RecurrentNet random(Random random, int size, List<String> gates, boolean recurrent) {
        List<String> units = new ArrayList<>();
        for (int unit = 0; unit < size; unit++) {
            String from = Stream.concat(
                            Stream.of(" x", " y", " +", " *"),
                            IntStream.range(0, recurrent ? size : unit).mapToObj(source -> " h" + source))
                    .filter(word -> random.nextInt(3) > 0)
                    .collect(Collectors.joining());
            units.add("h" + unit + " " + gates.get(random.nextInt(gates.size())) + from);
        }
        return net(2, recurrent ? 1 + random.nextInt(2) : size, random.nextBoolean(), String.join("; ", units));
    }

    /** One hidden layer of threshold units, with every weight and bias. */
    public static RecurrentNet shallow(int inputs, int hidden) {
        String from = " x y z".substring(0, 2 * inputs);
        List<String> names = IntStream.range(0, hidden).mapToObj(j -> "h" + j).toList();
        String layer =
                names.stream().map(name -> name + " threshold" + from + " +; ").collect(Collectors.joining());
        return net(inputs, 2, false, layer + "o threshold " + String.join(" ", names) + " +");
    }

    /** The output on one point after another, with some states replaced, by time and unit. */
    public static <T> Function<List<Rational>, T> outputs(
            RecurrentNet net, Algebra<T> algebra, List<T> parameters, Map<Integer, Map<Integer, T>> replaced) {
        var runs = net.runs(
                algebra, parameters, replaced, (unit, now) -> net.update(algebra, parameters, unit, now), true);
        return point -> net.output(algebra, parameters, runs.apply(point));
    }
}
