package shatter.bench;

import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import shatter.catalog.ClassDefinition;
import shatter.fact.PrefixChecker;
import shatter.leaves.Branch;
import shatter.model.Problem;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.solve.SolverContext;
import shatter.solve.numeric.FormulaSearch;
import shatter.solve.numeric.NetSearch;
import shatter.solve.numeric.Restarts;
import shatter.space.Labeling;
import shatter.space.Points;

/** Checked witnesses a second for a ReLU 2-3-1 net, as a formula and built in.  */
@Fork(value = 1, jvmArgsAppend = "-XX:+UseParallelGC")
@Warmup(iterations = 2, time = 2, timeUnit = TimeUnit.SECONDS)
@Measurement(iterations = 3, time = 2, timeUnit = TimeUnit.SECONDS)
@State(Scope.Thread)
public class Formulas {
    private static final int POINTS = 8;
    private static final String NET =
            "v1*relu(a1*x1 + b1*x2 + c1) + v2*relu(a2*x1 + b2*x2 + c2) + v3*relu(a3*x1 + b3*x2 + c3) + d";

    @Param({"formula", "mlp"})
    public String model = "formula";

    /** The descent that both share, from the same kind of starts, or all of the class's own numerical search. */
    @Param({"shared", "own"})
    public String search = "shared";

    @AuxCounters
    @State(Scope.Thread)
    public static class Found {
        public long witnesses;

        @Setup(Level.Iteration)
        public void reset() {
            witnesses = 0;
        }
    }

    /** One operation tries all labelings of the same random points. */
    @Benchmark
    public void allLabelings(Found found) {
        Random random = new Random(1);
        Points points = Points.of(POINTS, 2, (i, j) -> Rational.of(random.nextInt(-100, 101), 64));
        ClassDefinition kind = ClassDefinition.find(model);
        Map<String, String> given =
                model.equals("mlp") ? Map.of("hidden", "3", "activation", "relu") : Map.of("f", NET);
        Problem problem = kind.problem(kind.arguments(given), points, null);
        SolverContext context = new SolverContext(problem, new PrefixChecker(problem, Precision.DEFAULT), 1, 0);
        Restarts shared = new Restarts(context);
        NetSearch net = problem.model()
                .recurrent()
                .map(each -> new NetSearch(each, context))
                .orElse(null);
        FormulaSearch formula = problem.model()
                .formula()
                .map(each -> new FormulaSearch(each, context))
                .orElse(null);
        for (int leaf = 0; leaf < 1 << POINTS; leaf++) {
            Branch labels = Branch.of(Labeling.at(leaf, POINTS));
            if (search.equals("shared")) {
                found.witnesses += shared.full(labels, 0).stream().count();
            } else if (net != null) {
                found.witnesses += net.quick(labels, 0).or(() -> net.full(labels, 0)).stream()
                        .count();
            } else if (formula != null) {
                found.witnesses += formula.full(labels, 0).stream().count();
            }
        }
    }
}
