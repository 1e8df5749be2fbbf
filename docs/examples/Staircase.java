import java.util.List;
import shatter.construct.Arguments;
import shatter.construct.Construction;
import shatter.construct.Parameter;
import shatter.construct.Recipe;
import shatter.construct.net.NetBuilder;
import shatter.construct.net.Value;
import shatter.model.Gate;
import shatter.number.Rational;
import shatter.space.Points;

/** A threshold net that shatters the points 1 to n of a line: a step at each point, and one label in each weight. */
public final class Staircase implements Construction {
    @Override
    public String name() {
        return "staircase";
    }

    @Override
    public String source() {
        return "the example in the docs";
    }

    @Override
    public List<Parameter> parameters() {
        return List.of(Parameter.integer("n", "points"));
    }

    @Override
    public Recipe build(Arguments arguments) {
        int n = arguments.integer("n", 1, 1000);
        NetBuilder net = new NetBuilder(List.of("u"), "o");
        NetBuilder.Unit output = net.unit("o", Gate.THRESHOLD);
        for (int i = 1; i <= n; i++) {
            net.unit("step" + i, Gate.THRESHOLD).from("u", 1).bias(Rational.of(1 - 2L * i, 2));
            // A weight that reads few labels keeps the net on the fast path.
            Value label = Value.of(List.of(i - 1), labels -> Rational.of(labels.get(0) ? 1 : -1));
            // Step i outweighs all those before it.
            Rational size = Rational.powerOfTwo(i);
            output.from("step" + i, label.map(size::multiply));
        }
        // Each point is a sequence: its value, then one more step for the output to read the steps.
        return net.recipe(Points.of(n, 2, (point, time) -> Rational.of(time == 0 ? point + 1 : 0)));
    }
}
