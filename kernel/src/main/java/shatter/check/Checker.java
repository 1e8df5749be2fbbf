package shatter.check;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import shatter.Lazy;
import shatter.Lists;
import shatter.Text;
import shatter.check.margin.MarginChecker;
import shatter.check.net.NetFilter;
import shatter.model.Model;
import shatter.model.Problem;
import shatter.model.Witness;
import shatter.number.Arithmetic;
import shatter.number.Precision;
import shatter.number.Rational;
import shatter.number.Real;
import shatter.number.RealArithmetic;
import shatter.number.Sign;
import shatter.number.Span;
import shatter.number.SpanArithmetic;
import shatter.number.Unclear;
import shatter.number.Undefined;
import shatter.space.Labeling;

/**
 * Checks one witness at a time by running the model on every point. It tries doubles with outward rounding, then exact
 * numbers and intervals of ever more bits. If the ceiling leaves a sign unknown, the outcome is undecided. A class with a
 * margin has its {@link MarginChecker}. Not for use by two threads at once.
 */
public final class Checker {
    /** Past this many points times weights, a feedforward net goes to the {@link NetFilter} first. */
    private static final long PLAIN_WORK = 50_000;

    private final Problem problem;
    private final Model model;
    private final Optional<NetFilter> largeNet;
    private final Lazy<MarginChecker> margins;
    private final Precision precision;
    private final Ladder<Arithmetic<?>> ladder;

    /** For each length of a witness that was admitted. */
    private final Map<Integer, List<Model.Restriction>> restrictions = new HashMap<>();

    public Checker(Problem problem, Precision precision) {
        this.problem = problem;
        this.model = problem.model();
        this.margins = new Lazy<>(
                () -> new MarginChecker(problem.points(), model.margin().orElseThrow()));
        this.precision = precision;
        this.ladder = new Ladder<>(precision.ladder());
        this.largeNet = model.weights(problem.dimension()) > PLAIN_WORK / problem.size()
                ? NetFilter.of(problem, precision)
                : Optional.empty();
    }

    public Finding check(Labeling labeling, Witness witness) {
        return switch (outcome(labeling, witness)) {
            case REALIZED -> Finding.REALIZED;
            case REJECTED ->
                Finding.rejected(violation(witness)
                        .map(violation -> "the witness is outside the class: " + violation)
                        .orElseGet(() -> wrongPoint(labeling, witness)));
            default -> new Finding(Outcome.UNDECIDED, "a sign is not clear at " + precision.ceiling() + " bits");
        };
    }

    /** As {@link #check(Labeling, Witness)}, without the work of finding a reason. */
    public Outcome outcome(Labeling labeling, Witness witness) {
        if (labeling.size() != problem.size()) {
            throw new IllegalArgumentException(labeling.size() + " labels for " + problem.size() + " points");
        }
        if (model.margin().isPresent()) {
            int[] signs = margins.get().signs(point -> true, labeling::get);
            return margins.get().reaches(signs, witness, model.margin().get().least())
                    ? Outcome.REALIZED
                    : Outcome.REJECTED;
        }
        if (violation(witness).isPresent()) {
            return Outcome.REJECTED;
        }
        Function<List<Sign>, Outcome> judge = signs -> Labels.judge(model, problem.size(), signs::get, labeling::get);
        try {
            return largeNet.flatMap(filter -> filter.signs(witness))
                    .map(judge)
                    .orElseGet(() -> ladder.climb(arithmetic -> judge.apply(signs(arithmetic, witness))));
        } catch (Undefined e) {
            return Outcome.REJECTED;
        }
    }

    /** Why the witness is outside the class, if it is. */
    public Optional<String> violation(Witness witness) {
        int size = witness.parameters().size();
        if (!restrictions.containsKey(size) && !model.admits(size, problem.dimension())) {
            return Optional.of(
                    "its " + size + " numbers make more units or terms than the class allows, or do not fit its "
                            + Text.count(model.weights(problem.dimension()), "weight"));
        }
        for (Model.Restriction restriction :
                restrictions.computeIfAbsent(size, key -> model.restrictions(key, problem.dimension()))) {
            if (!restriction.holds(witness.parameters()::get)) {
                return Optional.of(restriction.violation());
            }
        }
        return Optional.empty();
    }

    /** Each point's sign in one arithmetic, under a witness that has no {@link #violation}. It throws as that arithmetic does. */
    public <T> List<Sign> signs(Arithmetic<T> arithmetic, Witness witness) {
        if (arithmetic instanceof RealArithmetic real) {
            return Lists.map(model.signedValues(real, witness, problem.points()), real::sign);
        }
        List<T> parameters = arithmetic.constants(witness.parameters());
        return Lists.map(model.outputs(arithmetic, parameters, problem.points()), arithmetic::sign);
    }

    private String wrongPoint(Labeling labeling, Witness witness) {
        if (model.margin().isPresent()) {
            return "the witness does not give these labels with the margin asked for";
        }
        try {
            List<Reading> readings = readings(witness);
            for (int point = 0; point < readings.size(); point++) {
                if (readings.get(point).against(labeling.get(point)) == Outcome.REJECTED) {
                    return "point %d should get label %d, but its output is %s"
                            .formatted(
                                    point,
                                    labeling.get(point) ? 1 : 0,
                                    readings.get(point).describe());
                }
            }
            return "a point gets the wrong label";
        } catch (Undefined e) {
            return "the witness " + e.getMessage();
        }
    }

    /** Each point's output under a witness of the class, at the least precision that makes all signs clear. */
    public List<Reading> readings(Witness witness) {
        if (!model.isHereditary()) {
            // With a tail, no point has a label of its own.
            return List.of();
        }
        List<Span> quick = largeNet.flatMap(filter -> filter.outputs(witness)).orElse(null);
        if (quick != null && quick.stream().allMatch(output -> Double.isFinite(output.high() - output.low()))) {
            RealArithmetic reals = new RealArithmetic(SpanArithmetic.BITS);
            return readings(
                    reals, Lists.map(quick, span -> reals.hull(Rational.from(span.low()), Rational.from(span.high()))));
        }
        List<Reading> readings = List.of();
        for (RealArithmetic arithmetic : precision.reals()) {
            try {
                readings = readings(arithmetic, model.signedValues(arithmetic, witness, problem.points()));
            } catch (Unclear e) {
                continue;
            }
            if (readings.stream().noneMatch(reading -> reading.sign() == Sign.UNKNOWN)) {
                break;
            }
        }
        return readings;
    }

    private List<Reading> readings(RealArithmetic arithmetic, List<Real> values) {
        return Lists.map(values, value -> new Reading(model, value, arithmetic.sign(value)));
    }
}
